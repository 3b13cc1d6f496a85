"""Copies files so that data is copied once, however many runs there are."""

import contextlib
import itertools
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

_WORTH_KEEPING_BYTES = 16 << 10
_WORTH_CLONING_BYTES = 32 << 20

_Stamp = tuple[int, ...]


class _Copy(NamedTuple):
    path: Path
    stamp: _Stamp


class Copier:
    """Makes real copies, never links, and takes back those that a run left as they were."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._numbers = itertools.count()
        self._in_use: dict[_Stamp, _Copy] = {}
        self._spare: dict[_Stamp, Path] = {}
        """Both by the stamp of the original."""

    def copy(self, source: Path, target: Path) -> None:
        """Put a copy of the file `source` at `target`."""
        status = source.stat()
        original = _stamp(status)
        if original in self._spare:
            self._spare.pop(original).rename(target)
        elif status.st_size < _WORTH_CLONING_BYTES or not _clone(source, target):
            shutil.copy2(source, target)
        if status.st_size >= _WORTH_KEEPING_BYTES:
            self._in_use[original] = _Copy(target, _stamp(target.lstat()))

    def take_back(self) -> None:
        """Move the untouched copies out of a tree that is about to be removed."""
        self._store.mkdir(exist_ok=True)
        for original, (path, stamp) in self._in_use.items():
            with contextlib.suppress(OSError):
                if _stamp(path.lstat()) == stamp:
                    self._spare[original] = path.rename(self._store / str(next(self._numbers)))
        self._in_use.clear()


def _stamp(status: os.stat_result) -> _Stamp:
    """What changes when a file is written to or replaced."""
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _clone(source: Path, target: Path) -> bool:
    """Try the system's `cp`, which keeps holes and shares blocks where the file system can."""
    try:
        return not subprocess.run(["cp", "-p", source, target], capture_output=True).returncode
    except OSError:
        return False
