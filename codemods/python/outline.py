"""Where the functions and classes of a block lie, found without parsing it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from codemods.python.lexical import LONE_RETURN, compiled

_HEADER = re.compile(r"[ \t]*((?:async[ \t]+)?def|class)[ \t]+(\w+)[ \t]*[(:\[]")
_FIRST_MEMBER = re.compile(r":[ \t]*\r?\n\s*?([ \t]+)\S")


class Definition(NamedTuple):
    """A function or class, from the start of its first line to that of the next statement."""

    start: int
    header: int
    """Where the line of `def` or `class` starts. Decorators stand before it."""
    end: int
    keyword: str
    name: str

    def stand_in(self, text: str, indent: str) -> str:
        """An empty definition that has the same name and place, and as many lines."""
        before, after = text.count("\n", self.start, self.header), text.count("\n", *self[1:3])
        return "\n" * before + f"{indent}{self.keyword} {self.name}():0" + "\n" * after


def has_outline(text: str) -> bool:
    """Whether lines and names are spelled as the searches here expect."""
    is_plain = text.isascii() or unicodedata.is_normalized("NFKC", text)
    return is_plain and "\f" not in text and not ("\r" in text and LONE_RETURN.search(text))


def definitions(code: str, start: int, end: int, indent: str) -> Iterator[Definition]:
    """The definitions at one indentation in a range of masked code.

    A line in brackets that is indented too little is taken for a statement. What is then left
    between the definitions has a bracket too many, and does not parse.
    """
    statement = compiled(rf"\n(?<!\\\n)(?<!\\\r\n)(?={indent}[^\s)\]}}])")
    starts = [start, *(each.end() for each in statement.finditer(code, start, end)), end]
    first = None
    for line, following in pairwise(starts):
        if code.startswith(f"{indent}@", line):
            first = line if first is None else first
            continue
        header = _HEADER.match(code, line)
        if header and header.start(1) == line + len(indent):
            yield Definition(line if first is None else first, line, following, *header.groups())
        first = None


def member_indent(code: str, cls: Definition) -> str | None:
    """The indentation of a class's body, unless that stands on the line of its header."""
    found = _FIRST_MEMBER.search(code, cls.header, cls.end)
    return found[1] if found else None
