"""Single files: what they hold, and how to put a durable copy beside them. No link is followed."""

import hashlib
import os
import stat
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from codemods.model import SourceError

PERMISSIONS = 0o777
FOREIGN = "foreign"
"""In place of a digest, for whatever is not a plain file."""
_MOST_THREADS = 15
_SYNCS_PER_THREAD = 4


@contextmanager
def blaming(path: Path, action: str = "write") -> Iterator[None]:
    """Turn a failure of the system into a `SourceError` about `path`."""
    try:
        yield
    except OSError as error:
        raise SourceError(path, f"cannot {action}: {error.strerror}") from None


def digest(data: bytes | None) -> str | None:
    """What stands for a file's content. None means that there is no file."""
    return None if data is None else hashlib.sha256(data).hexdigest()


def is_direct(path: Path) -> bool:
    """Whether no link lies on the way."""
    return os.path.realpath(path) == str(path)


def digest_at(path: Path) -> str | None:
    """The `digest` of what is on disk, or `FOREIGN`."""
    if not is_direct(path):
        return FOREIGN
    if not os.path.lexists(path):
        return None
    with blaming(path, "read"):
        return digest(path.read_bytes()) if path.is_file() else FOREIGN


def mode_of(path: Path) -> int:
    """The permission bits and the special ones."""
    return stat.S_IMODE(path.stat().st_mode)


def stage(staged: Path, data: bytes, mode: int, replaces: Path | None = None) -> None:
    """Write a new file through to the disk."""
    with staging(staged, data, mode, replaces) as descriptor:
        os.fsync(descriptor)


@contextmanager
def staging(staged: Path, data: bytes, mode: int, replaces: Path | None) -> Iterator[int]:
    """Write a new file, and keep it open so that it can be synced.

    It gets the owner of the file that it `replaces`, and no special bit that this one lacks.
    """
    staged.unlink(missing_ok=True)
    descriptor = os.open(staged, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        allowed = PERMISSIONS
        if replaces and replaces.exists():
            status = replaces.stat()
            allowed |= stat.S_IMODE(status.st_mode)
            if hasattr(os, "fchown"):
                with suppress(PermissionError):
                    os.fchown(descriptor, status.st_uid, status.st_gid)
        os.chmod(descriptor if hasattr(os, "fchmod") else staged, mode & allowed)
        yield descriptor


def remove_folders(folders: Iterable[Path]) -> None:
    """Remove those that are empty, innermost first."""
    for folder in sorted(filter(is_direct, folders), reverse=True):
        with suppress(OSError):
            folder.rmdir()


def sync_files(descriptors: Mapping[Path, int]) -> None:
    """Wait until the open files are on the disk. Each comes under the path to blame for it."""

    def sync(path: Path) -> None:
        with blaming(path):
            os.fsync(descriptors[path])

    _at_once(sync, descriptors)


def sync_folders(paths: Iterable[Path]) -> None:
    """Make the names in the folders of these paths survive a loss of power."""
    _at_once(_sync_folder, {path.parent for path in paths})


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # It may be gone, and not every file system can do this.
        descriptor = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0))
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _at_once(sync: Callable[[Path], None], paths: Collection[Path]) -> None:
    """Sync in threads, if the system grants any: one flush of the disk serves all that wait."""
    pending, failures, threads = iter(list(paths)), [], []

    def work() -> None:
        try:
            for path in pending:
                sync(path)
        except Exception as error:
            failures.append(error)

    try:
        with suppress(RuntimeError):
            for _ in range(min(len(paths) // _SYNCS_PER_THREAD, _MOST_THREADS)):
                thread = threading.Thread(target=work)
                thread.start()
                threads.append(thread)
        work()
    finally:
        for thread in threads:
            thread.join()
    if failures:
        raise failures[0]
