"""One run's use of the cache: check what an earlier run left, recall it, and add to it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from codemods.codebase import Codebase
from codemods.model import Finding, Rule, SourceError
from migrate.cache import findings as codec
from migrate.cache.contents import Contents, Reading
from migrate.cache.facts import Checker, Evidence, Fact, Witness, listing_digest, needed_by
from migrate.cache.keys import request_key, tool_key
from migrate.cache.shelf import Shelf
from migrate.sources import FileReader

_Record = list[Any]
"""The name of the evidence, whether the file is marked, and its encoded findings or None."""


class _Document(TypedDict):
    """What is stored."""

    records: dict[str, _Record | None]
    """For every file of the run, in order."""
    readings: dict[str, Reading]
    listings: list[Sequence[str]]
    """The folders that the facts of the layout follow from, with their digests."""
    facts: dict[str, Fact]
    room: int
    """How many facts there may be before it is worth looking for those that nothing needs."""


_EMPTY = _Document(records={}, readings={}, listings=[], facts={}, room=0)


class Known(NamedTuple):
    """What was found in a file."""

    findings: Sequence[Finding]
    is_marked: bool
    """Whether it may have suppression comments."""


class Cache:
    """The findings that still hold for the files of a codebase, as they are on disk."""

    @classmethod
    def open(
        cls, codebase: Codebase, reader: FileReader, rules: Sequence[Rule], *context: object
    ) -> Cache | None:
        """None if there is no place for it. `context` is all else that shaped the request."""
        # Hooks name other files every time, and must not crowd out the runs on whole folders.
        kind = "folders" if codebase.folders else "files"
        try:
            name = request_key(rules, codebase.root, *context)
            return cls(codebase, reader, Shelf(codebase.root, kind, name, tool_key()))
        except (OSError, SourceError):
            return None

    def __init__(self, codebase: Codebase, reader: FileReader, shelf: Shelf) -> None:
        self._snapshot = snapshot = codebase.snapshot
        self._reader = reader
        self._shelf = shelf
        old: _Document = shelf.load() or _EMPTY
        self._room = old["room"]
        self._contents = Contents(reader, old["readings"], shelf.opened)
        paths, records = {str(path): path for path in snapshot.layout.paths}, old["records"]
        changed = {*filter(self._contents.has_changed, paths), *(paths.keys() ^ records.keys())}
        is_same = paths.keys() == records.keys() and all(
            listing_digest(snapshot.layout, folder) == digest for folder, digest in old["listings"]
        )
        checker = Checker(snapshot, self._contents, paths, changed, has_same_layout=is_same)
        self._facts = checker.holding(old["facts"])
        self._records: dict[str, _Record | None] = dict.fromkeys(paths)
        for name, record in records.items():
            if record and name not in changed and (not record[0] or record[0] in self._facts):
                self._records[name] = record
        self._listings = {(folder, digest) for folder, digest in old["listings"] if is_same}
        self._is_saved = is_same and self._contents.readings == old["readings"]

    def witness(self) -> Witness:
        """Gathers the evidence for `keep`, here or in a forked process."""
        layout = self._snapshot.layout
        unnoted = layout.listings.keys() - {folder for folder, _ in self._listings}
        self._listings.update((folder, listing_digest(layout, folder)) for folder in unnoted)
        return Witness(self._snapshot, self._reader)

    def recall(self, path: Path) -> Known | None:
        """What an earlier run found in a file, if that still holds."""
        record = self._records[str(path)]
        if record is None:
            return None
        _, is_marked, findings = record
        return Known(codec.decode(path, findings) if findings else (), is_marked)

    def keep(
        self, path: Path, findings: Sequence[Finding], evidence: Evidence, *, is_marked: bool
    ) -> None:
        """Add what was found in a file. Evidence must come in its witness's order."""
        self._facts |= evidence.facts
        self._listings.update(evidence.listings)
        encoded = codec.encode(findings) if findings else None
        self._records[str(path)] = [evidence.name, is_marked, encoded]
        self._is_saved = False

    def save(self) -> None:
        """Store what is new, unless files changed under the run."""
        if not self._is_saved and self._contents.are_undisturbed():
            self._shelf.save(self._document())
        self._is_saved = True

    def _document(self) -> _Document:
        facts, room = self._facts, self._room
        if len(facts) > room:
            facts = needed_by((each[0] for each in self._records.values() if each), facts)
            room = len(facts) + len(facts) // 8
        return _Document(
            records=self._records,
            readings=self._contents.readings,
            listings=[*sorted(self._listings)],
            facts=facts,
            room=room,
        )
