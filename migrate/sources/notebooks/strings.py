"""Edit the source of cells in a notebook's JSON text, and leave every other character alone."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from codemods.edits import apply
from codemods.model import Edit

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")
_CHARACTER = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.|.", re.DOTALL)

Span = tuple[int, int]


def edit_sources(document: str, edits: Mapping[int, Sequence[Edit]]) -> str:
    """Apply edits to the sources of the cells with these numbers. The JSON must be valid."""
    cells = _items(document, _member(document, document.index("{"), "cells"))
    changes: list[Edit] = []
    for number, (start, _) in enumerate(cells, 1):
        if number in edits:
            source = _Source(document, _member(document, start, "source"))
            changes += map(source.spelled, edits[number])
    return apply(document, changes)


def _items(document: str, start: int) -> Iterator[Span]:
    """The values of the array at `start`, or the keys and values of the object in turn."""
    position = start + 1
    while (gap := _BETWEEN.match(document, position)) and document[gap.end()] not in "]}":
        position = _DECODER.raw_decode(document, gap.end())[1]
        yield gap.end(), position


def _member(document: str, start: int, name: str) -> int:
    """Where the value of an object's member starts. Of repeated keys the last counts."""
    items = list(_items(document, start))
    pairs = zip(items[::2], items[1::2], strict=True)
    return {json.loads(document[slice(*key)]): value[0] for key, value in pairs}[name]


class _Source:
    """One cell's source, which is a string or a list of lines."""

    def __init__(self, document: str, start: int) -> None:
        self._document = document
        if document[start] == "[":
            strings = list(_items(document, start))
            between = f",{document[start + 1 : strings[0][0]]}"
            if len(strings) > 1:
                between = document[strings[0][1] : strings[1][0]]
            self._separator = f'"{between}"'
        else:
            strings, self._separator = [(start, _DECODER.raw_decode(document, start)[1])], ""
        self._characters = [
            each for a, b in strings for each in _CHARACTER.finditer(document, a + 1, b - 1)
        ]

    def spelled(self, edit: Edit) -> Edit:
        """The same edit to the JSON. A character that it copies keeps its escape."""
        characters = self._characters
        spelling = {json.loads(f'"{c[0]}"'): c[0] for c in characters[edit.start : edit.end]}
        is_ascii = self._document.isascii()
        text = "".join(
            (spelling.get(each) or json.dumps(each, ensure_ascii=is_ascii)[1:-1])
            + self._separator * (each == "\n")
            for each in edit.text
        )
        if edit.end < len(characters):
            return Edit(characters[edit.start].start(), characters[edit.end].start(), text)
        end = characters[-1].end()
        if edit.text.endswith("\n"):
            text = text.removesuffix(self._separator)
        if edit.start == 0:
            return Edit(characters[0].start(), end, text)
        previous = characters[edit.start - 1]
        starts_line = bool(text) and previous[0] == r"\n"
        return Edit(previous.end(), end, self._separator * starts_line + text)
