"""Code that is overwritten in place before parsing, and the brackets that give it a shape."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto

_BRACKET = re.compile(rb"[(){}\[\]]")
_TOKEN = re.compile(rb"\s*(\w+|::|\S|\Z)")
_SEPARATOR = re.compile(rb"[,;({\[]")
_REACH = 2000
"""How far back a token or the head of a statement is looked for. It keeps the work linear."""
_WORD = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"


class Place(Enum):
    """What the innermost open bracket holds."""

    NAMESPACE = auto()
    CLASS = auto()
    LIST = auto()
    """Enumerators, or the values of a braced list."""
    BLOCK = auto()
    PARENTHESES = auto()


_HEADS = (
    (re.compile(rb'\bnamespace\b|\bextern\s*"[^"]*"\s*$'), Place.NAMESPACE),
    (re.compile(rb"\benum\b[^()]*$"), Place.LIST),
    (
        re.compile(rb"(?:^|[^<,(\s])\s*\b(?:class|struct|union)\b(?:\w|\s|::)*(?:<|:(?!:)|$)"),
        Place.CLASS,
    ),
)
_BEFORE_BLOCK = re.compile(rb"[)\]:]$|\)[ a-z&]*(?:->[^,(=]*)?$|\b(?:else|try|do)$")


class Canvas:
    """ASCII code whose offsets never change."""

    def __init__(self, code: str) -> None:
        self.data = bytearray(code, "ascii")
        self.closers: dict[int, int] = {}
        """From each opening bracket to the offset after its partner."""
        self._places = {-1: Place.NAMESPACE}
        self._brackets, self._open_after = [-1], [-1]
        stack = [-1]
        for match in _BRACKET.finditer(self.data):
            if match[0] in b"({[":
                stack.append(match.start())
            elif len(stack) > 1:
                self.closers[stack.pop()] = match.end()
            self._brackets.append(match.start())
            self._open_after.append(stack[-1])

    def write(self, start: int, end: int, text: bytes = b"", fill: bytes = b" ") -> None:
        """Overwrite a range with a text that fits, padded. By default, blank it."""
        self.data[start:end] = text.ljust(end - start, fill)

    def after(self, offset: int) -> tuple[bytes, int]:
        """The next word or sign, and where it starts. It is empty at the end."""
        match = _TOKEN.match(self.data, offset)
        return (bytes(match[1]), match.start(1)) if match else (b"", len(self.data))

    def before(self, offset: int) -> tuple[bytes, int]:
        """The previous word or character, and where it starts. It is empty at the start."""
        first = max(offset - _REACH, 0)
        text = self.data[first:offset].rstrip()
        start = max(min(len(text.rstrip(_WORD)), len(text) - 1), 0)
        return bytes(text[start:]), first + start

    def head(self, offset: int) -> bytes:
        """The statement that holds an offset, up to there, with single spaces."""
        text = self.data[max(offset - _REACH, 0) : offset]
        return b" ".join(text[max(map(text.rfind, b";{}")) + 1 :].split())

    def opener(self, offset: int) -> int:
        """The innermost bracket that is open at an offset, or -1."""
        return self._open_after[bisect_left(self._brackets, offset) - 1]

    def place(self, offset: int) -> Place:
        """What kind of code is expected at an offset."""
        opener = self.opener(offset)
        if opener not in self._places:
            is_brace = self.data[opener] == ord("{")
            self._places[opener] = self._braced(opener) if is_brace else Place.PARENTHESES
        return self._places[opener]

    def _braced(self, opener: int) -> Place:
        head = self.head(opener)
        if place := next((each for form, each in _HEADS if form.search(head)), None):
            return place
        end = min(self.closers.get(opener, opener), opener + _REACH)
        if self.data.find(b";", opener, end) >= 0 or _BEFORE_BLOCK.search(head):
            return Place.BLOCK
        return Place.LIST if head or self.before(opener)[0] == b"{" else Place.BLOCK

    def pieces(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The parts of a range between its commas and semicolons outside brackets."""
        at = start
        while match := _SEPARATOR.search(self.data, at, end):
            at = self.closers.get(match.start(), match.end())
            if match[0] in b",;":
                yield start, match.start()
                start = at
        yield start, end
