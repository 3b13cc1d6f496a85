"""Search all changeable files of a project for words."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codemods.model import SourceError

if TYPE_CHECKING:
    from codemods.codebase.snapshot import Snapshot

Hits = dict[Path, bool]
"""The files that a search finds, in order. Those that it could not read are there as False."""

_WORD = re.compile(r"\w+")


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

    def __init__(self, snapshot: Snapshot, paths: Iterable[Path]) -> None:
        self._snapshot = snapshot
        self._paths = paths
        self._hits: dict[Search, Hits] = {}
        self._groups: dict[str, dict[str, list[Path]]] = {}

    def hits(self, search: Search) -> Hits:
        """What the search finds."""
        if search not in self._hits:
            find = self._grouped if search.where is Where.GROUP else self._scan
            self._hits[search] = find(search)
        return self._hits[search]

    def remember(self, search: Search, hits: Hits) -> None:
        """Take over an answer that is known to hold."""
        self._hits[search] = hits

    def _scan(self, search: Search) -> Hits:
        snapshot, hits = self._snapshot, {}
        for path in self._paths:
            try:
                if snapshot.mentions(path, search.words) and _fits(search, snapshot.text(path)):
                    hits[path] = True
            except SourceError:
                hits[path] = False
        return hits

    def _grouped(self, search: Search) -> Hits:
        """One pass over the files serves all searches with this pattern."""
        if search.pattern not in self._groups:
            pattern, index = re.compile(search.pattern), defaultdict(list)
            for path in self._paths:
                with suppress(SourceError):
                    groups = " ".join(pattern.findall(self._snapshot.text(path)))
                    for word in set(_WORD.findall(groups)):
                        index[word].append(path)
            self._groups[search.pattern] = index
        found = self._groups[search.pattern]
        return {path: True for word in search.words for path in found.get(word, ())}


def _fits(search: Search, text: str) -> bool:
    """Whether a text that holds one of the words somewhere is a hit."""
    # A pattern that starts with its literal is found many times faster than one with `\b`.
    wholes = (rf"{word}(?<!\w{word})(?!\w)" for word in map(re.escape, search.words))
    if search.where is Where.WHOLE and not any(re.search(each, text) for each in wholes):
        return False
    return re.search(search.pattern, text) is not None
