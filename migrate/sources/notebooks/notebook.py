"""The code cells of a notebook as one Python text, and the way back from that text."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.edits import LINE_BREAK, Lines, apply
from codemods.model import Edit, SourceError
from migrate.sources.notebooks.magics import Masking, masking
from migrate.sources.notebooks.strings import edit_sources

_DIVIDER = "pass\n"
"""Stands above each cell. Being a statement, it ends any block and any run of comments."""
_WORD = re.compile(r"\w+")
_DEFINITION = re.compile(r"\b(?:import|def)\b")


@dataclass(frozen=True)
class _Cell:
    number: int
    """From 1, among the cells of all kinds."""
    source: str
    masking: Masking
    start: int
    """Where its source stands in the whole text."""

    @property
    def lines(self) -> str:
        """The source with a final line break."""
        ending = "" if self.source.endswith(("\n", "\r")) else Lines(self.source).newline(0)
        return self.source + ending


class Notebook:
    """A notebook of format 4. One for another language than Python has no code."""

    def __init__(self, path: Path, data: bytes) -> None:
        """Raises `SourceError`."""
        self._path = path
        try:
            self._document = data.decode()
            sources = _code_sources(json.loads(self._document.removeprefix("\ufeff")))
        except (ValueError, RecursionError) as error:
            raise SourceError(path, f"not a valid notebook: {error}") from None
        self._cells: list[_Cell] = []
        self.masked_words: set[str] = set()
        """The names that magics and shell lines may use unseen."""
        start = len(_DIVIDER)
        for number, source in sources.items():
            if found := masking(source):
                self._add(cell := _Cell(number, source, found, start))
                start += len(cell.lines) + len(_DIVIDER)
            else:
                self.masked_words.update(_WORD.findall(source))
        self.text = "".join(_DIVIDER + apply(c.lines, c.masking.masks) for c in self._cells)
        """What rules see."""
        self.unmasked = "".join(_DIVIDER + cell.lines for cell in self._cells)
        """What people see, with the same offsets."""
        self._lines = Lines(self.text)

    def _add(self, cell: _Cell) -> None:
        self._cells.append(cell)
        for mask, (start, end) in zip(cell.masking.masks, cell.masking.magic_lines, strict=True):
            is_timed_import = _DEFINITION.search(cell.source, start, end)
            past = end if is_timed_import else mask.end
            self.masked_words.update(_WORD.findall(cell.source, mask.start, past))

    def place(self, line: int) -> tuple[int, int]:
        """The cell and the line within it, for a line of the text."""
        starts = self._lines.starts
        # An error on a divider is about the cell that it cuts short.
        cell = self._cell_at(starts[min(line, len(starts)) - 1])
        first, last = (self._lines.position(cell.start + n)[0] for n in (0, len(cell.lines) - 1))
        return cell.number, max(min(line, last) - first, 0) + 1

    def _cell_at(self, offset: int) -> _Cell:
        return self._cells[max(bisect_right(self._cells, offset, key=lambda c: c.start) - 1, 0)]

    def edited(self, edits: Sequence[Edit]) -> bytes:
        """The file after ordered edits to the text. Raises `SourceError` if one does not fit."""
        top = "".join(each.text for each in edits if each.end == 0)
        by_cell: dict[int, list[Edit]] = defaultdict(list)
        for edit in edits[bool(top) :]:
            cell = self._cell_at(edit.start)
            by_cell[cell.number].append(self._within(cell, edit))
        cells = [cell for cell in self._cells if cell.number in by_cell] or self._cells[:1]
        if top:  # What belongs above all code goes into the first cell that can need it.
            body = cells[0].masking.body
            by_cell[cells[0].number].insert(0, Edit(body, body, top))
        for cell in cells:
            adds_names = any(_DEFINITION.search(each.text) for each in by_cell[cell.number])
            if cell.masking.is_isolated and adds_names and cell is not cells[-1]:
                raise self._refusal(cell, "later cells would not see a name added under `%%timeit`")
        return edit_sources(self._document, by_cell).encode(errors="backslashreplace")

    def _within(self, cell: _Cell, edit: Edit) -> Edit:
        """The edit in terms of the cell's own source."""
        start, end, text = edit.start - cell.start, edit.end - cell.start, edit.text
        if start < 0 or end > len(cell.lines):
            raise self._refusal(cell, "a fix would reach across cells")
        if start == end < cell.masking.body and text.endswith("\n"):
            start = end = cell.masking.body
        if any(start < mask.end and mask.start < end for mask in cell.masking.masks) or (
            LINE_BREAK.search(text) and any(a < start <= b for a, b in cell.masking.magic_lines)
        ):
            raise self._refusal(cell, "a fix does not fit on the line of a magic")
        return _keeping_end(cell, Edit(start, end, text))

    def _refusal(self, cell: _Cell, why: str) -> SourceError:
        return SourceError(self._path, f"cell {cell.number}: not changed, since {why}")


def _keeping_end(cell: _Cell, edit: Edit) -> Edit:
    """Let the cell end as it did, whatever an edit does to its last line break."""
    source, size = cell.source, len(cell.source)
    if edit.end < len(cell.lines):
        return edit
    text = (cell.lines[size : edit.start] + edit.text).rstrip("\r\n")
    if size == len(cell.lines):
        return replace(edit, text=text and text + Lines(source).newline(0))
    kept = source[: edit.start]
    return Edit(len(kept if text else kept.removesuffix("\n").removesuffix("\r")), size, text)


def _code_sources(content: object) -> dict[int, str]:
    """The source of each Python cell that is not empty, by its number. Raises `ValueError`."""
    match content:
        case {"metadata": {"kernelspec": {"language": str(language)}}} | {
            "metadata": {"language_info": {"name": str(language)}}
        } if "python" not in language.lower():
            return {}
        case {"nbformat": 4, "cells": list(cells)}:
            sources = {number: _code(number, cell) for number, cell in enumerate(cells, 1)}
            return {number: source for number, source in sources.items() if source}
    raise ValueError("expected a list of cells in nbformat 4")


def _code(number: int, cell: object) -> str:
    match cell:
        case {"cell_type": "code", "source": str(source)}:
            return source
        case {"cell_type": "code", "source": list(lines)} if all(type(x) is str for x in lines):
            return "".join(lines)
        case {"cell_type": str(kind)} if kind != "code":
            return ""
    raise ValueError(f"cell {number} lacks a type or a source")
