"""Writes records, one file each, within limits that all the processes of a run share.

A file is opened only while it is written, since the program may close or count descriptors.
"""

from __future__ import annotations

import json
import zlib
from os import O_APPEND, O_CREAT, O_EXCL, O_WRONLY, close, getpid, stat, write
from os import open as open_file
from time import monotonic_ns

from .scene import VERSION

_UNIT = 1 << 13
"""A ledger grows by one byte for this many that were recorded."""
_PER_RUN = 448 << 20
_RESERVE = 128 << 20
"""The part of a run's share that only small records may use."""
_SMALL = 1 << 20
_PER_PROCESS = 272 << 20
_PER_SITE = 48 << 20
_FULL = "there was no room for the record of a call"
_LEAST_PER_CALL = _PER_SITE // 48
_MAX_NOTES = 16


class Store:
    """The folder of records."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._written = 0
        self._notes: dict[tuple[int, str], set[str]] = {}

    def note(self, site: int, kind: str, text: str = "") -> None:
        """Record a fact once: that a site `ran`, why it was `skipped`, or a `stranger`."""
        known = self._notes.setdefault((site, kind), set())
        if text not in known and len(known) < _MAX_NOTES:
            known.add(text)
            content = json.dumps({"version": VERSION, "kind": kind, "text": text}).encode()
            self._write(f"{site}-{zlib.crc32(content):08x}.note", content, O_EXCL)

    def has_room(self, site: int, kind: str) -> bool:
        """Whether to record a call. A `kind` of call that is new to the run may use a reserve."""
        if self._spent("run") > _PER_RUN:
            self.note(site, "skipped", _FULL)
            return False
        is_new = self._write(f"{site}-{zlib.crc32(kind.encode()):08x}.kind", b"", O_EXCL)
        return self._spent(str(site)) < _PER_SITE * (2 if is_new else 1)

    def call(self, site: int, content: bytes) -> None:
        """Record a call."""
        run, process = self._spent("run") + len(content), self._written + len(content)
        if len(content) > _SMALL and (run > _PER_RUN - _RESERVE or process > _PER_PROCESS):
            self.note(site, "skipped", _FULL)
            return
        self._written = process
        self._write(f"{site}-{monotonic_ns():020}-{getpid()}.call", content, O_EXCL)
        for ledger, size in (("run", len(content)), (site, max(len(content), _LEAST_PER_CALL))):
            self._write(f"{ledger}.ledger", bytes(size // _UNIT + 1), O_APPEND)

    def _spent(self, ledger: str) -> int:
        try:
            return stat(f"{self._folder}/{ledger}.ledger").st_size * _UNIT
        except OSError:
            return 0

    def _write(self, name: str, content: bytes, mode: int) -> bool:
        try:
            file = open_file(f"{self._folder}/{name}", O_WRONLY | O_CREAT | mode, 0o600)
            try:
                return write(file, content) == len(content)
            finally:
                close(file)
        except OSError:
            return False
