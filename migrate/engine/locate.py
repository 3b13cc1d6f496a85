"""Find the rules that a file may concern by its words, and ask only those for sites."""

import codecs
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Language, Rule, SourceError
from migrate.engine.frontends import ask, find_sites
from migrate.sources import is_notebook, language_of

Progress = Callable[[Sequence[Path], str], Iterable[Path]]
"""Wraps the files of one labelled step while they are worked through."""

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_WORD_BYTES = frozenset((string.ascii_letters + string.digits + "_").encode())
_BLANK_OTHER_BYTES = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def _words(data: bytes) -> list[bytes]:
    return data.translate(_BLANK_OTHER_BYTES).split()


def _notebook_code(path: Path, data: bytes, codebase: Codebase) -> bytes:
    """What to screen of a notebook: its code or, if it is damaged, all but the JSON escapes."""
    try:
        return codebase.text(path).encode(errors="replace")
    except SourceError:
        return re.sub(rb"\\(?:u....|.)", b" ", data)


class Locator:
    """The selected rules, indexed by trigger word. More rules do not slow screening."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._by_word: dict[Language | None, dict[bytes, list[int]]] = defaultdict(dict)
        self._unusual: list[int] = []
        """Rules with a trigger whose bytes depend on the file's encoding."""
        self._by_part: dict[Language | None, dict[bytes, list[int]]] = defaultdict(dict)
        for index, rule in enumerate(rules):
            for part in rule.trigger_parts:
                self._by_part[rule.language].setdefault(part.encode(), []).append(index)
            for trigger in rule.triggers:
                if trigger.isascii():
                    self._by_word[rule.language].setdefault(trigger.encode(), []).append(index)
                else:
                    self._unusual.append(index)

    def locate(
        self, path: Path, data: bytes, codebase: Codebase, *, guesses: bool = False
    ) -> list[Finding]:
        """The findings or guesses of a file whose content is `data`. Raises `SourceError`."""
        try:
            rules = self._screen(path, data, codebase)
            if guesses:
                return [guess for rule in rules for guess in ask(rule, rule.guess, path, codebase)]
            return find_sites(path, rules, codebase)
        except RecursionError:
            raise SourceError(path, "cannot analyse: the code is nested too deeply") from None

    def _screen(self, path: Path, data: bytes, codebase: Codebase) -> list[Rule]:
        language = language_of(path)
        if language is Language.CPP and data.startswith(_UTF16_MARKS):
            if self._screen(path, data.decode("utf-16", "replace").encode(), codebase):
                raise SourceError(path, "cannot check a file in UTF-16; save it as UTF-8")
            return []
        if is_notebook(path):
            data = _notebook_code(path, data, codebase)
        by_word = self._by_word[language]
        hits = {index for word in by_word.keys() & _words(data) for index in by_word[word]}
        for part, indices in self._by_part[language].items():
            if part in data:
                hits.update(indices)
        for index in self._unusual:
            rule = self.rules[index]
            if rule.language is language and codebase.mentions(path, *rule.triggers):
                hits.add(index)
        return [self.rules[index] for index in sorted(hits)]
