"""Nested displays whose rows look unequal, found without a parse."""

import re
from collections import defaultdict
from collections.abc import Iterator

from codemods.python.clues import STRING

_NESTED = re.compile(r"(?:array\(|=)\s*+([\[(])(?=[^][()]*+[\[(])")
_FLAT = r"[\[(][^][()'\"]*+[\])]"
_TOKEN = re.compile(rf"[\w.]*+{_FLAT}|[\w.]*+[\[(]|[\])]|,|{STRING}|[\w.]++")
_MAKER = re.compile(r"[\w.]*(?:zeros|ones|empty|full|arange|array|rand\w*)\(")


def uneven(code: str) -> Iterator[int]:
    """The offsets of the displays in masked code that have rows of several lengths or kinds."""
    end = 0
    for found in _NESTED.finditer(code):
        if found.start(1) >= end:
            end, is_uneven = _measure(code, found.start(1))
            if is_uneven:
                yield found.start(1)


def _measure(code: str, start: int) -> tuple[int, bool]:
    """Where a display ends, and whether items at one depth differ."""
    shapes: dict[int, set[object]] = defaultdict(set)
    counts: list[int | None] = []  # The commas in each open display. None is a call's bracket.
    previous = ""
    for token in _TOKEN.finditer(code, start):
        text, is_item = token[0], None not in counts and previous in ("", "[", "(", ",")
        if is_item and _MAKER.match(text):
            shapes[len(counts)].add(text)
        if text[-1] in "[(":
            counts.append(0 if is_item and len(text) == 1 else None)
        elif text in "])":
            if (count := counts.pop()) is not None:
                shapes[len(counts)].add(count + (previous != ","))
        elif text == "," and counts[-1] is not None:
            counts[-1] += 1
        elif is_item and text[0] in "[(":
            items = text[1:-1].strip().removesuffix(",")
            shapes[len(counts)].add(items.count(",") + bool(items))
        elif is_item and text[0] in "0123456789'\"":
            shapes[len(counts)].add(None)
        if not counts:
            return token.end(), any(len(each) > 1 for each in shapes.values())
        previous = text
    return len(code), False
