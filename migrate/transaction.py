"""The one writer: all files or none, each replaced atomically."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from codemods.codebase import Codebase, Reader
from codemods.model import SourceError


def write_all(changes: Mapping[Path, bytes], codebase: Codebase, reader: Reader) -> None:
    """Replace the files, or raise `SourceError` and leave all as `reader` read them."""
    with ExitStack() as cleanup:
        # The old contents are staged too, so that going back needs no free space.
        staged = {}
        for path, data in changes.items():
            if path not in codebase.paths:
                raise SourceError(path, "would have to change, but is outside the given paths")
            with _blaming(path):
                staged[path] = _stage(path, data, cleanup), _stage(path, reader.data(path), cleanup)
        for path in changes:
            with _blaming(path):
                _check_replaceable(path, reader.data(path))
        with ExitStack() as rollback:
            for path, (new, old) in staged.items():
                with _blaming(path):
                    os.replace(new, path)
                rollback.callback(os.replace, old, path)
            rollback.pop_all()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SourceError(path, f"cannot write: {error.strerror}") from None


def _check_replaceable(path: Path, expected: bytes) -> None:
    if os.path.realpath(path) != str(path) or path.read_bytes() != expected:
        raise SourceError(path, "changed since it was read")
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise SourceError(path, "cannot write: the file is read-only")


def _stage(path: Path, data: bytes, cleanup: ExitStack) -> Path:
    """A temporary file beside `path` that holds `data` and has the same mode and owner."""
    descriptor, name = tempfile.mkstemp(prefix=".tensor-migrate-", dir=path.parent)
    staged = Path(name)
    cleanup.callback(staged.unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
    if hasattr(os, "chown"):
        status = path.stat()
        with suppress(PermissionError):
            os.chown(staged, status.st_uid, status.st_gid)
    shutil.copymode(path, staged)
    return staged
