"""Rule out a rule for a file by a glance at its text, before anything is lexed or parsed."""

import re
from collections.abc import Sequence
from functools import cache

from codemods.model import Rule


def plausible(rules: Sequence[Rule], text: str) -> list[Rule]:
    """The rules that need no clue, or of whose clues the text has one."""
    has = cache(lambda clue: _pattern(clue).search(text) is not None)
    return [rule for rule in rules if not rule.clues or any(map(has, rule.clues))]


@cache
def _pattern(clue: str) -> re.Pattern[str]:
    """A comment may stand between any two tokens, so one that starts there counts as a match."""
    *leading, pattern = clue.split()
    for token in reversed(leading):
        pattern = rf"{token}[\s\\]*+(?:/|{pattern})"
    return re.compile(pattern)
