"""Choose the rules that a file may concern, by the words in its bytes."""

import codecs
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from codemods.codebase import Codebase
from codemods.codebase.word_index import ascii_words
from codemods.model import Language, Rule, SourceError
from migrate.sources import is_notebook, language_of

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def _notebook_code(path: Path, data: bytes, codebase: Codebase) -> bytes:
    """What to screen of a notebook: its code or, if it is damaged, all but the JSON escapes."""
    try:
        return codebase.text(path).encode(errors="replace")
    except SourceError:
        return re.sub(rb"\\(?:u....|.)", b" ", data)


class Triggers:
    """Rules, indexed by trigger word."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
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

    def rules_for(self, path: Path, data: bytes, codebase: Codebase) -> list[Rule]:
        """Those whose triggers a file holds, given its bytes."""
        language = language_of(path)
        if language is Language.CPP and data.startswith(_UTF16_MARKS):
            if self.rules_for(path, data.decode("utf-16", "replace").encode(), codebase):
                raise SourceError(path, "cannot check a file in UTF-16; save it as UTF-8")
            return []
        if is_notebook(path):
            data = _notebook_code(path, data, codebase)
        by_word = self._by_word[language]
        found = by_word.keys() & ascii_words(data) if by_word else ()
        hits = {index for word in found for index in by_word[word]}
        for part, indices in self._by_part[language].items():
            if part in data:
                hits.update(indices)
        for index in self._unusual:
            rule = self._rules[index]
            if rule.language is language and codebase.mentions(path, *rule.triggers):
                hits.add(index)
        return [self._rules[index] for index in sorted(hits)]
