"""The folder `.tensor-migrate`: the journals, and the lock that guards them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from codemods.model import SourceError
from migrate.transaction import locking
from migrate.transaction.files import blaming, stage, sync_folders
from migrate.transaction.journal import FOLDER, Journal, decode, encode


class Store:
    """A project's journals. Reading and saving them needs the lock."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.folder = self.root / FOLDER
        self.pending = self.folder / "pending"
        """The journal of a write that has begun. Renaming it to `last` completes the write."""
        self.last = self.folder / "last"
        self._draft = self.folder / "draft"
        self._lock = self.folder / "lock"
        self.ignore_file = self.folder / ".gitignore"

    def holds(self, file: Path) -> bool:
        """Whether the file is there, and not in some other folder that a link leads to."""
        return os.path.lexists(file) and not self.folder.is_symlink()

    def is_unsettled(self) -> bool:
        """Whether a write is under way or was cut short."""
        return self.holds(self.pending) or self.holds(self._draft) or self._is_ignore_empty()

    def _is_ignore_empty(self) -> bool:
        return self.holds(self.ignore_file) and not self.ignore_file.lstat().st_size

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Make the folder and wait for other runs. The lock ends with the process at the latest."""
        with blaming(self.folder):
            self.make()
            with locking.locked(self._lock):
                self._draft.unlink(missing_ok=True)
                yield

    def make(self) -> None:
        """Make the folder, which git ignores. Raises `OSError`, and `SourceError` for a link."""
        if self.folder.is_symlink() or self.folder.is_file():
            raise SourceError(self.folder, "cannot hold the journal: it is a link or a file")
        self.folder.mkdir(exist_ok=True)
        if not self.holds(self.ignore_file) or self._is_ignore_empty():
            descriptor = os.open(
                self.ignore_file, os.O_RDWR | os.O_CREAT | locking.NO_FOLLOW, 0o666
            )
            with os.fdopen(descriptor, "wb") as file:
                file.write(b"*\n")

    def _seal(self) -> str:
        """What neither a copy nor a clone of the folder shares with it."""
        status = self._lock.stat()
        return f"{status.st_ino}-{status.st_ctime_ns}"

    def load(self, file: Path) -> Journal | None:
        """The journal in `pending` or `last`, if there is one."""
        with blaming(file, "read"):
            return decode(file, self.root, self._seal()) if self.holds(file) else None

    def save(self, journal: Journal, file: Path) -> None:
        """Store it atomically. Only its owner may read it, since it holds copies of files."""
        try:
            stage(self._draft, encode(journal, self._seal()), 0o600)
            os.replace(self._draft, file)
        finally:
            self._draft.unlink(missing_ok=True)
        sync_folders([file, self.folder])
