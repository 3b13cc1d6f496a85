"""What files hold, read only if their status does not vouch for an earlier reading."""

import os
from collections.abc import Mapping
from pathlib import Path

from codemods.model import SourceError
from migrate.sources import FileReader

UNREADABLE = ""
"""In place of a digest."""
_COARSEST_TICK_NS = 2 * 10**9

Reading = list[str]
"""A file's stamp, which is empty if it vouches for nothing, and the digest of its content."""


def content_digest(reader: FileReader, path: Path) -> str:
    """The digest of a file, or `UNREADABLE`."""
    try:
        return reader.digest(path)
    except SourceError:
        return UNREADABLE


class Contents:
    """The digests of files by name, as of `opened`, the status of something just touched."""

    def __init__(
        self, reader: FileReader, before: Mapping[str, Reading], opened: os.stat_result
    ) -> None:
        self._reader = reader
        self._before = before
        self._opened = opened
        self._stamps: dict[str, str] = {}
        self.readings: dict[str, Reading] = {}

    def digest(self, name: str) -> str:
        """The digest of a file, or `UNREADABLE`."""
        if name not in self.readings:
            stamp, is_settled = self._stamp(name)
            self._stamps[name] = stamp
            reading = self._before.get(name)
            if not (reading and is_settled and reading[0] == stamp):
                digest = content_digest(self._reader, Path(name))
                reading = [stamp if is_settled and digest else "", digest]
            self.readings[name] = reading
        return self.readings[name][1]

    def has_changed(self, name: str) -> bool:
        """Whether a file may differ from the earlier reading."""
        digest, before = self.digest(name), self._before.get(name)
        return digest == UNREADABLE or before is None or before[1] != digest

    def are_undisturbed(self) -> bool:
        """Whether no file has been touched since its digest was asked for."""
        return all(self._stamp(name)[0] == stamp for name, stamp in self._stamps.items())

    def _stamp(self, name: str) -> tuple[str, bool]:
        """The status, and whether it is old enough that any further write would alter it."""
        try:
            status = os.stat(name)
        except OSError:
            return "", False
        modified, changed = status.st_mtime_ns, status.st_ctime_ns
        margin = 0 if status.st_dev == self._opened.st_dev else _COARSEST_TICK_NS
        is_settled = max(modified, changed) + margin < self._opened.st_mtime_ns
        return f"{status.st_size} {modified} {changed} {status.st_ino}", is_settled
