"""Choose the rules that a Python file may concern, by what its code mentions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Rule
from codemods.python.finder import Finder
from codemods.python.lexical import compiled, masked
from codemods.python.mentions import Mentions, mentions_in
from codemods.releases import DEFAULT_TARGETS


class Screen:
    """Rules, indexed by their sightings. More rules do not slow it."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._by_word: dict[str, list[int]] = defaultdict(list)
        self._by_attribute: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._names: dict[str, tuple[str, ...]] = {}
        """The dotted names that end in each word."""
        for index, rule in enumerate(rules):
            for sighting in rule.sightings:
                owner, dot, word = sighting.rpartition(".")
                if owner:
                    self._by_name[sighting].append(index)
                    self._names[word] = (*self._names.get(word, ()), sighting)
                else:
                    (self._by_attribute if dot else self._by_word)[word].append(index)

    def rules_for(self, path: Path, codebase: Codebase) -> list[Rule]:
        """Those that may have a site in a file. Raises `SourceError` if it cannot be decoded."""
        text = codebase.text(path)
        code = masked(text)
        mentions = mentions_in(code)
        libraries = {name for name in DEFAULT_TARGETS if name in text}  # A comment is evidence too.
        hits = {
            index
            for table, seen in (
                (self._by_word, mentions.words | libraries),
                (self._by_attribute, mentions.attributes),
                (self._by_name, set(self._named(path, codebase, mentions))),
            )
            for sighting in table.keys() & seen
            for index in table[sighting]
        }
        rules = (self._rules[index] for index in sorted(hits))
        return [
            x for x in rules if not x.clues or any(compiled(clue).search(code) for clue in x.clues)
        ]

    def _named(self, path: Path, codebase: Codebase, mentions: Mentions) -> Iterator[str]:
        """The dotted names that the file may refer to."""
        words = self._names.keys() & mentions.words
        finder = Finder(codebase)
        for word, reference in set(mentions.references(words)) if words else ():
            dotted = ".".join([reference.module, *reference.attributes])
            if not reference.module:
                yield from (each for each in self._names[word] if each.endswith(dotted))
                continue
            yield dotted
            if finder.find(path, reference.module):
                from codemods.python.relays import denoted  # Many runs never get here.

                is_relative = reference.module.startswith(".")
                folder = path.parent if is_relative else finder.import_root(path.parent)
                yield from codebase.lazy().shared(denoted, folder, reference, self._names[word])
