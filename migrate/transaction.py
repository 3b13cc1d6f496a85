"""The one writer: all files or none, each replaced atomically."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import SourceError
from migrate.sources import FileReader


def write_all(changes: Mapping[Path, bytes], codebase: Codebase, reader: FileReader) -> None:
    """Write the files, or raise `SourceError` and leave all as `reader` read them."""
    originals = {path: reader.original(path) for path in changes}
    with ExitStack() as rollback, ExitStack() as cleanup, ExitStack() as restore:
        # The old contents are staged too, so that going back needs no free space.
        staged = {}
        for path, old in originals.items():
            if not (codebase.may_create(path) if old is None else path in codebase.paths):
                raise SourceError(path, "would have to change, but is outside the given paths")
            with _blaming(path):
                _make_folders(path.parent, rollback)
                backup = None if old is None else _stage(path, old, cleanup)
                staged[path] = _stage(path, changes[path], cleanup), backup
        for path, old in originals.items():
            with _blaming(path):
                _check_replaceable(path, old)
        for path, (new, backup) in staged.items():
            with _blaming(path):
                os.replace(new, path)
            restore.callback(partial(os.replace, backup) if backup else os.unlink, path)
        restore.pop_all()
        rollback.pop_all()


def _make_folders(folder: Path, rollback: ExitStack) -> None:
    for each in reversed((folder, *folder.parents)):
        if not each.exists():
            each.mkdir()
            rollback.callback(each.rmdir)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SourceError(path, f"cannot write: {error.strerror}") from None


def _check_replaceable(path: Path, expected: bytes | None) -> None:
    if expected is None:
        if os.path.lexists(path):
            raise SourceError(path, "was created by something else meanwhile")
        return
    if os.path.realpath(path) != str(path) or path.read_bytes() != expected:
        raise SourceError(path, "changed since it was read")
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise SourceError(path, "cannot write: the file is read-only")


def _stage(path: Path, data: bytes, cleanup: ExitStack) -> Path:
    """A temporary file beside `path` that holds `data` and has the same mode and owner.

    A new file may be read and written by whoever may do so in its folder.
    """
    descriptor, name = tempfile.mkstemp(prefix=".tensor-migrate-", dir=path.parent)
    staged = Path(name)
    cleanup.callback(staged.unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
    if not path.exists():
        staged.chmod(path.parent.stat().st_mode & 0o666)
        return staged
    if hasattr(os, "chown"):
        status = path.stat()
        with suppress(PermissionError):
            os.chown(staged, status.st_uid, status.st_gid)
    shutil.copymode(path, staged)
    return staged
