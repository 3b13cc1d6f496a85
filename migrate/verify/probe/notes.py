"""What all the processes of a run report about the run itself, in files that they share."""

from __future__ import annotations

import contextlib
import json
import os

VERSION = 1
MAX_BYTES = 1 << 20
LOADED = "loaded"
"""An empty file, which says that some process started the probe."""
NOTES = "notes"
"""A JSON list a line: the version, the kind of note, and its texts."""


class Notes:
    """Appends to the files in a folder. A failure to do so never reaches the program."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._seen: set[tuple[str, ...]] = set()

    def mark_loaded(self) -> None:
        """Record that the probe runs."""
        self._append(LOADED, b"")

    def add(self, *note: str) -> None:
        """Record a note, once in each process."""
        if note not in self._seen:
            self._seen.add(note)
            self._append(NOTES, json.dumps([VERSION, *note]).encode() + b"\n")

    def _append(self, name: str, data: bytes) -> None:
        with contextlib.suppress(OSError), open(os.path.join(self._folder, name), "ab") as file:
            if file.tell() < MAX_BYTES:
                file.write(data)
