"""Side-by-side rows of code, with the changed parts marked and long lines cut."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, zip_longest
from typing import NamedTuple

from migrate.results import Entry

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_MAX_WIDTH = 400
_LEAD = 100
"""How much of a long line is kept before the place of interest."""

Span = tuple[str, bool]
"""Some text, and whether it is marked."""


class Cell(NamedTuple):
    """One line of one side. The lines of a fix that is shown alone have no number."""

    number: int | None
    spans: Sequence[Span]


class Row(NamedTuple):
    """A line before and after. A side is None where the line is added or removed."""

    old: Cell | None
    new: Cell | None
    is_changed: bool = True


def site_rows(entry: Entry) -> list[Row]:
    """A finding's lines beside its fix, or else alone with the site marked."""
    if not entry.source:
        return []
    if not entry.preview:
        first, *others = entry.source
        start, end = entry.column - 1, entry.column - 1 + entry.width
        skip = _skipped(first, start)
        before, site, after = first[skip:start], first[start:end], first[end:]
        lines = [_fitted([(before, False), (site, True), (after, False)], skip)]
        lines += [_fitted([(line, False)]) for line in others]
        return [Row(Cell(n, spans), None, False) for n, spans in enumerate(lines, entry.line)]
    matcher = SequenceMatcher(None, entry.source, entry.preview)
    return [
        _row(old, new, entry.line + start + offset, None)
        for _, start, end, new_start, new_end in matcher.get_opcodes()
        for offset, (old, new) in enumerate(
            zip_longest(entry.source[start:end], entry.preview[new_start:new_end])
        )
    ]


def other_rows(old: Sequence[str], new: Sequence[str], fixed: Sequence[Entry]) -> Iterator[Row]:
    """The blocks of a file's change that the findings' own rows do not show in full."""
    previews = {
        number: entry.preview
        for entry in fixed
        if entry.preview
        for number in range(entry.line - 1, entry.line - 1 + len(entry.source))
    }
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        before, after = old[start:end], new[new_start:new_end]
        # A block may hold unchanged lines too, since the matcher passes over very common ones.
        expected = [previews.get(number, (old[number],)) for number in range(start, end)]
        others = {old[number] for number in range(start, end) if number not in previews}
        if tag == "equal" or others <= set(after) <= set(chain(*expected)):
            continue
        for offset, (left, right) in enumerate(zip_longest(before, after), 1):
            yield _row(left, right, start + offset, new_start + offset)


def _row(old: str | None, new: str | None, number: int, new_number: int | None) -> Row:
    if old is None or new is None:
        spans = _fitted([(old or new or "", False)])
        cells = (None, Cell(new_number, spans)) if old is None else (Cell(number, spans), None)
        return Row(*cells)
    left, right = _compared(old, new)
    return Row(Cell(number, left), Cell(new_number, right), old != new)


def _compared(old: str, new: str) -> tuple[list[Span], list[Span]]:
    """Both lines, with the words marked that the other lacks."""
    first = next((at for at, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
    skip = _skipped(max(old, new, key=len), first)
    before, after = (_TOKEN.findall(line, skip, skip + _MAX_WIDTH + 1) for line in (old, new))
    blocks = SequenceMatcher(None, before, after).get_opcodes()
    left = [("".join(before[start:end]), tag != "equal") for tag, start, end, _, _ in blocks]
    right = [("".join(after[start:end]), tag != "equal") for tag, _, _, start, end in blocks]
    return _fitted(left, skip), _fitted(right, skip)


def _skipped(line: str, place: int) -> int:
    """How many characters to leave out so that `place` is in view."""
    return max(place - _LEAD, 0) if len(line) > _MAX_WIDTH else 0


def _fitted(spans: Sequence[Span], skipped: int = 0) -> list[Span]:
    """As much of the spans as fits, with an ellipsis wherever the line goes on."""
    kept, room = [("…", False)] if skipped else [], _MAX_WIDTH
    for text, is_marked in spans:
        if text[:room]:
            kept.append((text[:room], is_marked))
        room -= len(text)
        if room < 0:
            return [*kept, ("…", False)]
    return kept
