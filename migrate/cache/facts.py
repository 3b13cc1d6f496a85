"""The questions in a view's log, with their answers, in a form that can be stored and checked.

A fact is a list that starts with its kind. It is named by its hash, so that all processes and
runs give it the same name.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from codemods.codebase.layout import Layout, Probe
from codemods.codebase.search import Hits, Search, Searcher, Where
from codemods.codebase.snapshot import Log, Question, Snapshot
from migrate.cache.contents import Contents, content_digest
from migrate.cache.keys import digest_of
from migrate.sources import FileReader

Fact = list[Any]

_CONTENT, _SEARCH, _PROBE, _ALL, _UNKNOWN = "content", "search", "probe", "all", "unknown"
_NAME_LENGTH = 16


class Evidence(NamedTuple):
    """What the findings of a file rest on, beside its own content."""

    name: str
    """That of the fact which sums it up. Empty if there is nothing."""
    facts: dict[str, Fact]
    """Those that the witness has not given before, each after those that it refers to."""
    listings: list[tuple[str, str]]
    """Likewise, the folders that it has looked into, with the digests of their entries."""


def listing_digest(layout: Layout, folder: str) -> str:
    """Stands for the entries of a folder."""
    return digest_of("/".join(sorted(map(":".join, layout.entries(folder).items()))))[:_NAME_LENGTH]


class Witness:
    """Turns the logs of one process into evidence."""

    def __init__(self, snapshot: Snapshot, reader: FileReader) -> None:
        self._snapshot = snapshot
        self._reader = reader
        self._names: dict[Question, str] = {}
        self._new: dict[str, Fact] = {}
        self._listed = len(snapshot.layout.listings)

    def evidence(self, path: Path, log: Log) -> Evidence:
        """For the file on which a view has come to this log."""
        layout = self._snapshot.layout
        name = self._name(log) if log.questions - {path} else ""
        facts, self._new = self._new, {}
        folders = list(islice(reversed(layout.listings), len(layout.listings) - self._listed))
        self._listed = len(layout.listings)
        return Evidence(name, facts, [(each, listing_digest(layout, each)) for each in folders])

    def _name(self, question: Question) -> str:
        if question not in self._names:
            fact = self._fact(question)
            name = self._names[question] = digest_of(fact)[:_NAME_LENGTH]
            self._new[name] = fact
        return self._names[question]

    def _fact(self, question: Question) -> Fact:
        if isinstance(question, Path):
            return [_CONTENT, str(question), content_digest(self._reader, question)]
        if isinstance(question, Log):
            return [_ALL, " ".join(sorted(map(self._name, question.questions)))]
        if isinstance(question, Search):
            words, where, pattern = question
            hits = self._snapshot.searcher.hits(question)
            return [_SEARCH, list(words), str(where), pattern, _by_name(hits)]
        return [_UNKNOWN] if question is None else _probed(self._snapshot.layout, question)


def _by_name(hits: Hits) -> dict[str, bool]:
    return {str(path): is_read for path, is_read in hits.items()}


def _probed(layout: Layout, probe: Probe) -> Fact:
    function, *arguments = probe
    written = [[str(each)] if isinstance(each, Path) else each for each in arguments]
    answer = digest_of(layout.answer(function, *arguments))[:_NAME_LENGTH]
    return [_PROBE, f"{function.__module__}:{function.__qualname__}", written, answer]


class Checker:
    """Tells which facts of an earlier run still hold."""

    def __init__(
        self,
        snapshot: Snapshot,
        contents: Contents,
        paths: Mapping[str, Path],
        changed: Iterable[str],
        *,
        has_same_layout: bool,
    ) -> None:
        """`changed` names those files of either run that differ, are new or are gone."""
        self._snapshot = snapshot
        self._contents = contents
        self._paths = paths
        self._changed = set(changed)
        self._searcher = Searcher(snapshot, [paths[each] for each in self._changed & paths.keys()])
        self._has_same_layout = has_same_layout

    def holding(self, facts: Mapping[str, Fact]) -> dict[str, Fact]:
        """Those that do. The searches among them need not be made again in this run."""
        false: set[str] = set()
        for name, fact in facts.items():
            kind = fact[0]
            if kind == _ALL:
                holds = not false or false.isdisjoint(fact[1].split())
            elif kind == _PROBE:
                holds = self._has_same_layout or self._probe_holds(fact)
            elif kind == _CONTENT:
                holds = bool(fact[2]) and self._contents.digest(fact[1]) == fact[2]
            else:
                holds = kind == _SEARCH and self._search_holds(*fact[1:])
            if not holds:
                false.add(name)
        return {name: fact for name, fact in facts.items() if name not in false}

    def _probe_holds(self, fact: Fact) -> bool:
        arguments = (Path(*each) if isinstance(each, list) else each for each in fact[2])
        return fact == _probed(self._snapshot.layout, (pkgutil.resolve_name(fact[1]), *arguments))

    def _search_holds(
        self, words: list[str], where: str, pattern: str, hits: dict[str, bool]
    ) -> bool:
        search = Search(tuple(words), Where(where), pattern)
        before = {name: hits[name] for name in self._changed & hits.keys()}
        if before != _by_name(self._searcher.hits(search)):
            return False
        self._snapshot.searcher.remember(search, {self._paths[n]: hits[n] for n in hits})
        return True


def needed_by(names: Iterable[str], facts: Mapping[str, Fact]) -> dict[str, Fact]:
    """The named facts and those that they refer to, in their order."""
    needed = set(names)
    for name, fact in reversed(list(facts.items())):
        if fact[0] == _ALL and name in needed:
            needed.update(fact[1].split())
    return {name: fact for name, fact in facts.items() if name in needed}
