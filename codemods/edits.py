"""Apply edits to a text, in several rounds if need be, without losing track of the original."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from codemods.model import Edit

LINE_BREAK = re.compile(r"\r\n?|\n")


class Lines:
    """Offsets of the lines of a text. Only CR, LF and CRLF end a line, as in a compiler."""

    def __init__(self, text: str) -> None:
        self._text = text
        # Splitting is several times quicker than searching. CRLF keeps its length.
        lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
        self.starts = [0, *accumulate(len(each) + 1 for each in lines[:-1])]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1

    def start(self, offset: int) -> int:
        """Where the line that holds `offset` starts."""
        return self.starts[bisect_right(self.starts, offset) - 1]

    def end(self, offset: int) -> int:
        """Where the line that holds `offset` ends, before its line break."""
        match = LINE_BREAK.search(self._text, max(offset, self.next(offset) - len("\r\n")))
        return match.start() if match else len(self._text)

    def next(self, offset: int) -> int:
        """Where the following line starts, or the end of the text."""
        line = bisect_right(self.starts, offset)
        return self.starts[line] if line < len(self.starts) else len(self._text)

    def newline(self, offset: int) -> str:
        """The line break in use around `offset`."""
        ends = (self.end(self.start(each)) for each in (offset, 0))
        return next(
            (found[0] for end in ends if (found := LINE_BREAK.match(self._text, end))), "\n"
        )


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Sort by position and drop repeats. Insertions at one point keep their order."""
    return sorted(dict.fromkeys(edits), key=lambda edit: (edit.start, edit.end))


def apply(text: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """Return `text[start:end]` after `edits`, which lie inside it and must not overlap."""
    parts: list[str] = []
    for edit in in_order(edits):
        if edit.start < start:
            raise ValueError(f"edits overlap at offset {edit.start}")
        parts += text[start : edit.start], edit.text
        start = edit.end
    return "".join([*parts, text[start:end]])


@dataclass(frozen=True)
class Draft:
    """A file's text after any number of rounds of edits."""

    original: str
    edits: Sequence[Edit] = ()
    """The net change to `original`: ordered, and without overlap."""

    @cached_property
    def text(self) -> str:
        """The current text."""
        return apply(self.original, self.edits)

    def edited(self, edits: Iterable[Edit]) -> Draft:
        """Apply a round of edits whose offsets refer to the current text."""
        fresh = in_order(edits)
        text = apply(self.text, fresh)
        # Each changed range of the current text, with how much longer the original and the
        # new text are there. Ranges that touch merge into one net edit.
        ranges = [
            (start, start + len(old.text), old.end - old.start - len(old.text), 0)
            for start, old in zip(self._starts, self.edits, strict=True)
        ]
        ranges += [(new.start, new.end, 0, len(new.text) - new.end + new.start) for new in fresh]
        groups: list[tuple[int, int, int, int]] = []
        for start, end, before, after in sorted(ranges):
            if groups and start <= groups[-1][1]:
                last = groups.pop()
                start, end = last[0], max(end, last[1])
                before, after = before + last[2], after + last[3]
            groups.append((start, end, before, after))
        net = []
        old_shift = new_shift = 0
        for start, end, before, after in groups:
            replacement = text[start + new_shift : end + new_shift + after]
            net.append(Edit(start + old_shift, end + old_shift + before, replacement))
            old_shift += before
            new_shift += after
        return Draft(self.original, tuple(net))

    def current_offset(self, offset: int) -> int:
        """Map an offset of the original forward. One in replaced text maps to the edit's start."""
        index = bisect_right(self.edits, offset, key=lambda edit: edit.start) - 1
        if index < 0:
            return offset
        edit = self.edits[index]
        is_inside = offset == edit.start or offset < edit.end
        return self._starts[index] + (0 if is_inside else len(edit.text) + offset - edit.end)

    def original_offset(self, offset: int) -> int:
        """Map an offset of the current text back. One inside new text maps to its edit's start."""
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset
        edit = self.edits[index]
        past = offset - self._starts[index] - len(edit.text)
        return edit.end + past if past >= 0 else edit.start

    @cached_property
    def _starts(self) -> list[int]:
        """Where each edit's text starts in the current text."""
        starts = []
        shift = 0
        for edit in self.edits:
            starts.append(edit.start + shift)
            shift += len(edit.text) - (edit.end - edit.start)
        return starts
