"""What regular expressions can tell about Python code, many times quicker than a parser."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache

from codemods.python import clues

_SHORT = r"{0}(?!{0}{0})(?:[^{0}\\\n]++|\\\r\n|\\.)*+{0}?"
_LONG = r"{0}{0}{0}(?:[^{0}\\]++|\\.|{0}(?!{0}{0}))*+(?:{0}{0}{0})?"
_PIECE = re.compile(
    rf"""((?:[^'"\#]++|{_SHORT.format("'")}|{_SHORT.format('"')})*+)"""
    rf"""(\#[^\r\n]*+|{_LONG.format("'")}|{_LONG.format('"')}|)""",
    re.DOTALL,
)
"""Code with its short strings, and then a comment or a string in triple quotes."""
_FREQUENT = 3
"""Words this short are inside so many others that it pays to compile a pattern."""
LONE_RETURN = re.compile(r"\r(?!\n)")
_FIELDS_PREFIX = re.compile(r"(?:[ft]r?|r[ft])$", re.IGNORECASE)


@lru_cache(maxsize=4)
def masked(text: str) -> str:
    """The text with blanks for comments and for strings of several lines. Every offset stays.

    Strings with fields hold code, so they only lose their line breaks. A lone CR becomes LF.
    """
    pieces: list[str] = []
    for code, rest in _PIECE.findall(LONE_RETURN.sub("\n", text) if "\r" in text else text):
        if rest.startswith("#"):
            rest = " " * len(rest)
        elif "\n" in rest:
            has_fields = _FIELDS_PREFIX.search(code[-2:])
            rest = rest.replace("\n", " ") if has_fields else '""'.ljust(len(rest))
        pieces += code, rest
    return "".join(pieces)


def occurrences(word: str, code: str, start: int = 0, end: int = sys.maxsize) -> Iterator[int]:
    """The offsets in a range at which a whole word stands."""
    if 0 < len(word) <= _FREQUENT:
        pattern = compiled(clues.word(re.escape(word)))
        yield from (each.start() for each in pattern.finditer(code, start, end))
    while len(word) > _FREQUENT and (start := code.find(word, start, end)) >= 0:
        past = start + len(word)
        if not (_is_in_word(code[start - 1 : start]) or _is_in_word(code[past : past + 1])):
            yield start
        start = past


def _is_in_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def follows_dot(code: str, offset: int) -> bool:
    """Whether a word may be an attribute."""
    offset -= 1
    while offset > 0 and code[offset] in " \t\f\r\n\\":
        offset -= 1
    return code[offset] == "."


@lru_cache(maxsize=64)
def matches(pattern: str, code: str) -> list[int]:
    """The offsets at which a regular expression matches."""
    return [each.start() for each in compiled(pattern).finditer(code)]


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """The pattern, compiled once. The cache of `re` is too small for all the rules."""
    return re.compile(pattern)
