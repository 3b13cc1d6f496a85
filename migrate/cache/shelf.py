"""The files in `.tensor-migrate/cache`: one for each selection of rules and paths."""

import hashlib
import json
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from migrate.transaction.store import Store

_HEADER = b"tensor-migrate cache 1\n"
_KEPT = 12
"""How many files of each kind stay."""
_MAX_BYTES = 128 * 2**20


class Shelf:
    """One file of the cache: a header, a checksum and JSON.

    The checksum also covers the tool and a seal that no copy of the folder shares. So a file
    that is damaged, or that came with a clone, is not even parsed.
    """

    def __init__(self, root: Path, kind: str, name: str, tool: str) -> None:
        """Make the folder. Raises `OSError` or `SourceError` if it is of no use."""
        store = Store(root)
        store.make()
        self._folder = store.folder / "cache"
        self._folder.mkdir(exist_ok=True)
        if self._folder.is_symlink():
            raise NotADirectoryError(self._folder)
        os.utime(self._folder)
        self.opened = self._folder.stat()
        """Tells the time by the clock of the file system."""
        seal = store.ignore_file.lstat()
        self._secret = f"{tool} {name} {seal.st_ino} {seal.st_ctime_ns}\n".encode()
        self._kind = kind
        self._file = self._folder / f"{kind}-{name[:24]}"

    def load(self) -> Any:
        """What `save` was given, or None."""
        with suppress(OSError):
            status = self._file.lstat()
            if stat.S_ISREG(status.st_mode) and status.st_size <= _MAX_BYTES:
                checksum, _, body = self._file.read_bytes().removeprefix(_HEADER).partition(b"\n")
                if checksum == self._checksum(body):
                    os.utime(self._file)
                    return json.loads(body)
        return None

    def save(self, document: object) -> None:
        """Replace the file atomically, if possible. Of two runs at once, the later one wins."""
        body = json.dumps(document, separators=(",", ":"), check_circular=False).encode()
        draft = self._file.with_suffix(f".{os.urandom(6).hex()}")
        with suppress(OSError):
            try:
                if len(body) < _MAX_BYTES:
                    with draft.open("xb") as file:
                        file.writelines([_HEADER, self._checksum(body), b"\n", body])
                    os.replace(draft, self._file)
            finally:
                draft.unlink(missing_ok=True)
            self._prune()

    def _checksum(self, body: bytes) -> bytes:
        digest = hashlib.sha256(_HEADER + self._secret)
        digest.update(body)
        return digest.hexdigest().encode()

    def _prune(self) -> None:
        """Drop the files that were used longest ago, and drafts that a kill has left."""
        with os.scandir(self._folder) as entries:
            own = [each for each in entries if each.name.startswith(self._kind)]
        own.sort(key=lambda each: each.stat(follow_symlinks=False).st_mtime_ns)
        for each in own[:-_KEPT]:
            os.unlink(each)
