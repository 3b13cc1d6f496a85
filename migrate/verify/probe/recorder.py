"""Writes the records of one process: one JSON object a line, up to a fixed size."""

from __future__ import annotations

import json
import os
from time import monotonic_ns
from typing import Any

from .elements import Elements
from .raw import digest
from .snapshot import Snapshot

VERSION = 2
MAX_BYTES = 256 << 20


class Recorder:
    """Appends each record at once, since a process may end without any cleanup."""

    def __init__(self, folder: str, stdout: str) -> None:
        self._stdout = stdout
        self._folder = folder
        self._prints_there = _is_standard_output(stdout)
        self._begin()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._begin)

    def _begin(self) -> None:
        name = f"{monotonic_ns():020}-{os.getpid()}.jsonl"
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
        self._file = os.open(os.path.join(self._folder, name), flags, 0o600)
        self.size = 0
        self._values: set[str] = set()
        self._problems: set[str] = set()
        self.write({"kind": "start", "version": VERSION})

    def write(self, record: dict[str, Any]) -> None:
        """Append a record, unless the file is full."""
        if self.size < MAX_BYTES:
            self._append(record)
        else:
            self.problem(f"a process filled its {MAX_BYTES >> 20} MiB of records; run less at once")

    def problem(self, message: str) -> None:
        """Record, once, a reason why this run cannot be trusted."""
        if message not in self._problems and len(self._problems) < 10:
            self._problems.add(message)
            self._append({"kind": "problem", "message": message})

    def printed(self) -> int:
        """How many bytes the command has printed so far."""
        return os.stat(self._stdout).st_size

    def mute(self, muted: bool) -> None:
        """Mark the start or the end of output that is not to be compared."""
        if self._prints_there:
            self.write({"kind": "mute", "muted": muted, "printed": self.printed()})

    def state(self, snapshots: dict[str, Snapshot]) -> dict[str, Any]:
        """Named values as a part of a record. Each distinct value is written only once."""
        labels: dict[int, int] = {}
        return {
            name: {
                "value": self._intern(snapshot),
                "memory": [labels.setdefault(at, len(labels)) for at in snapshot.memory.values()],
            }
            for name, snapshot in snapshots.items()
        }

    def _intern(self, snapshot: Snapshot) -> str:
        key = fingerprint(snapshot)
        if key not in self._values:
            self.write(
                {
                    "kind": "value",
                    "id": key,
                    "node": snapshot.node,
                    "slots": list(snapshot.memory),
                    "has_tensor": snapshot.has_tensor,
                }
            )
            self._values.add(key)
        return key

    def _refer(self, elements: Elements) -> dict[str, str]:
        """What stands for some elements in a value. They too are written only once."""
        if elements.key not in self._values:
            self.write({"kind": "elements", "id": elements.key, **elements.summary()})
            self._values.add(elements.key)
        return {"elements of": elements.key}

    def _append(self, record: dict[str, Any]) -> None:
        line = json.dumps(record, default=self._refer).encode() + b"\n"
        self.size += os.write(self._file, line)


def fingerprint(snapshot: Snapshot) -> str:
    """A short name that equal snapshots share."""
    return digest(repr((snapshot.node, list(snapshot.memory))).encode(errors="replace"))


def _is_standard_output(path: str) -> bool:
    try:
        return os.path.samestat(os.fstat(1), os.stat(path))
    except OSError:
        return False
