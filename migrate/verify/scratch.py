"""The temporary folder of a verification, which is removed however the verification ends."""

import contextlib
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from migrate.errors import UserError

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder, by its real path. While it exists, signals end the tool by exceptions."""
    with _handling(_interrupt):
        folder = None
        try:
            with uninterrupted():
                folder = _create()
            yield folder
        finally:
            with uninterrupted():
                if folder:
                    remove(folder)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C and its like until the block is done."""
    received: list[int] = []
    try:
        with _handling(lambda number, _: received.append(number)):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


def remove(folder: Path) -> None:
    """Remove a folder, with its read-only parts, or whatever the command put in its place."""
    if folder.is_symlink() or not folder.is_dir():
        folder.unlink(missing_ok=True)
        return
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        for parent, names, _ in os.walk(folder):
            for path in (Path(parent, name) for name in names):
                with contextlib.suppress(OSError):
                    if not path.is_symlink():
                        path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


def _create() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="tensor-migrate-")).resolve()
    except OSError as error:
        raise UserError(f"cannot make a scratch folder: {error}") from error


def _interrupt(number: int, _: object) -> None:
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


@contextlib.contextmanager
def _handling(handler: Callable[[int, object], None]) -> Iterator[None]:
    """Handle the signals that end a program, except those that are ignored, as under `nohup`."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (each for each in signal.Signals if each.name in _ENDINGS):
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
