"""Search all changeable files of a project for words."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codemods.codebase.word_index import WordIndex
from codemods.model import SourceError

if TYPE_CHECKING:
    from codemods.codebase.snapshot import Snapshot

Hits = dict[Path, bool]
"""The files that a search finds, in order. Those that it could not read are there as False."""

_WORD = re.compile(r"\w+")
_SCANS = 24
"""This many searches read all files, at about the cost of the index, which serves the rest."""
_SCANNED_FILES = 80_000
"""The index pays sooner in a project so large that each search reads the files from disk."""
_FEW_FILES = 20


class Where(StrEnum):
    """Where a word counts."""

    ANYWHERE = "anywhere"
    WHOLE = "whole"
    GROUP = "group"
    """Whole, and inside the pattern's one group. Files that cannot be read are left out."""


class Search(NamedTuple):
    """Asks for the files that hold any of the words and match the pattern."""

    words: tuple[str, ...]
    where: Where
    pattern: str = ""


class Searcher:
    """Answers searches among some files of a snapshot, each search once."""

    def __init__(self, snapshot: Snapshot, paths: Collection[Path]) -> None:
        self._snapshot = snapshot
        self._paths = paths
        self._hits: dict[Search, Hits] = {}
        self._holders: dict[tuple[str, ...], Hits] = {}
        self._groups: dict[tuple[Path, str], frozenset[str]] = {}

    def hits(self, search: Search) -> Hits:
        """What the search finds."""
        if search not in self._hits:
            self._hits[search] = self._find(*search)
        return self._hits[search]

    def remember(self, search: Search, hits: Hits) -> None:
        """Take over an answer that is known to hold."""
        self._hits[search] = hits

    def _find(self, words: tuple[str, ...], where: Where, pattern: str) -> Hits:
        def matches(path: Path) -> bool:
            return re.search(pattern, self._snapshot.text(path)) is not None

        if where is Where.ANYWHERE:
            return _sift(self._paths, lambda p: self._snapshot.mentions(p, words) and matches(p))
        holders = self._holding(words)
        if where is Where.WHOLE:
            return _sift(holders, matches) if pattern else holders
        hits = _sift(holders, lambda path: not self._captured(path, pattern).isdisjoint(words))
        return {path: True for path, is_read in hits.items() if is_read}

    def _holding(self, words: tuple[str, ...]) -> Hits:
        # A pattern that starts with its literal is found many times faster than one with `\b`.
        patterns = [rf"{word}(?<!\w{word})(?!\w)" for word in map(re.escape, words)]

        def holds(path: Path) -> bool:
            text = self._snapshot.text(path) if self._snapshot.mentions(path, words) else ""
            return bool(text) and any(re.search(each, text) for each in patterns)

        if words not in self._holders:
            paths = self._index.candidates(words) if self._index_pays() else self._paths
            self._holders[words] = _sift(paths, holds)
        return self._holders[words]

    def _index_pays(self) -> bool:
        scans, files = len(self._holders), len(self._paths)
        return files > _FEW_FILES and (scans >= _SCANS or scans * files > _SCANNED_FILES)

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self._paths, self._snapshot.text)

    def _captured(self, path: Path, pattern: str) -> frozenset[str]:
        if (path, pattern) not in self._groups:
            groups = " ".join(re.findall(pattern, self._snapshot.text(path)))
            self._groups[path, pattern] = frozenset(_WORD.findall(groups))
        return self._groups[path, pattern]


def _sift(paths: Iterable[Path], is_hit: Callable[[Path], bool]) -> Hits:
    hits = {}
    for path in paths:
        try:
            if is_hit(path):
                hits[path] = True
        except SourceError:
            hits[path] = False
    return hits
