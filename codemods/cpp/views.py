"""Choose among branches that only parse as alternatives, such as two heads of one function.

Branches that hold whole statements are simply read one after the other. Of the others a view
keeps one for each `#if`; the main view keeps the first that the default target may compile.
"""

from __future__ import annotations

from codemods.cpp.conditions import Branch, Conditions
from codemods.releases import DEFAULT_TARGETS

View = tuple[int, ...]
"""The alternative to keep at each depth. Deeper down it is the first."""


class Views:
    """The views of one file. `code` is its bare code without directives."""

    def __init__(self, conditions: Conditions, code: str) -> None:
        self._conditions = conditions
        self._code = code
        self._rivals: dict[Branch, list[Branch | None]] = {}
        """For each branch that is not in every view, the alternatives by preference."""
        for branch in conditions.branches:
            if branch is branch.chain[0] and (order := self._alternatives(branch.chain)):
                self._rivals |= dict.fromkeys(branch.chain, order)

    def showing(self, offset: int) -> View:
        """The view that holds an offset. The main view is empty."""
        around = self._conditions.around(offset) if self._rivals else []
        view = [self._rivals[each].index(each) for each in around if each in self._rivals]
        while view and not view[-1]:
            view.pop()
        return tuple(view)

    def hidden(self, view: View) -> list[tuple[int, int]]:
        """The ranges that a view leaves out, by their starts."""
        ranges = []
        for branch, order in self._rivals.items():
            depth = sum(each in self._rivals for each in self._conditions.around(branch.start)) - 1
            choice = view[depth] if 0 <= depth < len(view) and view[depth] < len(order) else 0
            if order[choice] is not branch:
                ranges.append((branch.start, branch.end))
        return sorted(ranges)

    def _alternatives(self, chain: list[Branch]) -> list[Branch | None]:
        """Nothing if the branches can all be read. None stands for keeping no branch."""
        is_skipped = self._conditions.is_skipped
        if len(chain) == 1:
            return [None, *chain] if is_skipped(chain[0]) else []
        if not any(map(is_skipped, chain)) and all(map(self._is_whole, chain)):
            return []
        return [*sorted(chain, key=lambda each: is_skipped(each, DEFAULT_TARGETS["torch"]))]

    def _is_whole(self, branch: Branch) -> bool:
        """Whether it has balanced brackets and ends a statement, and starts one too."""
        code = self._code[branch.start : branch.end].strip()
        is_balanced = all(code.count(one) == code.count(two) for one, two in ("()", "{}"))
        start = branch.chain[0].start
        previous = self._code[max(start - 2000, 0) : start].rstrip()[-1:]
        is_continued = previous in ("=", ">", "(") or code.startswith(("else", "{", ":"))
        return not code or (is_balanced and code[-1] in ";}," and not is_continued)
