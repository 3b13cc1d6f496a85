"""The `#if`s around an offset, and whether a release of PyTorch compiles what is there."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from codemods.cpp.lexing import Directive
from codemods.cpp.predicates import evaluate

if TYPE_CHECKING:
    from codemods.cpp.source import Macro, Source

_NOT_DEFINED = re.compile(r"!\s*defined\s*\(?\s*(\w+)\s*\)?")
_GUARD_DEFINITION = re.compile(r"\s*(?:#\s*pragma.*\s*)?#\s*define\s+(\w+)(?:[ \t]+1)?[ \t]*\r?\n")


@dataclass(eq=False, slots=True)
class Branch:
    """The text from an `#if`, `#elif` or `#else` up to the next directive of its chain."""

    directive: Directive
    condition: str
    """As an expression: `defined(X)` for `#ifdef X`, and `1` for `#else`."""
    end: int
    parent: Branch | None
    chain: list[Branch] = field(repr=False)
    """It and its alternatives, in order."""
    position: int
    """Its index in the chain."""

    @property
    def start(self) -> int:
        """The offset after its directive."""
        return self.directive.end


class Conditions:
    """The branches of one file. Get them as `source.conditions`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.branches: list[Branch] = []
        """In the order of the text."""
        self._changes: list[tuple[int, Branch | None]] = [(0, None)]
        self._skipped: dict[tuple[Branch, tuple[int, ...] | None], bool] = {}
        current = None
        for each in source.directives:
            if each.kind.startswith("if"):
                current = self._open(each, current, [])
            elif current and each.kind.startswith(("el", "endif")):
                current.end = each.start
                outer = current.parent
                self._changes.append((each.start + 1, outer))
                current = outer if each.kind == "endif" else self._open(each, outer, current.chain)
        self.guard = self._guard()
        """The include guard, if the file has one."""

    def around(self, offset: int) -> list[Branch]:
        """The branches that hold an offset, outermost first. The include guard is not one."""
        branch = self._changes[bisect_right(self._changes, offset, key=lambda at: at[0]) - 1][1]
        found = []
        while branch and branch is not self.guard:
            found.append(branch)
            branch = branch.parent
        return found[::-1]

    def covers(self, offset: int, other: int) -> bool:
        """Whether the code at `offset` is compiled whenever that at `other` is."""
        return set(self.around(offset)) <= set(self.around(other))

    def is_dead(self, offset: int, torch: tuple[int, ...] | None = None) -> bool:
        """Whether no build compiles an offset, or none against that release of PyTorch."""
        return any(self.is_skipped(each, torch) for each in self.around(offset))

    def is_skipped(self, branch: Branch, torch: tuple[int, ...] | None = None) -> bool:
        """Whether its condition is surely false, or that of an earlier alternative surely true."""
        if (branch, torch) not in self._skipped:
            is_taken = False
            for each in branch.chain:
                value = self._value(each, torch)
                self._skipped[each, torch] = is_taken or value is False
                is_taken = is_taken or bool(value)
        return self._skipped[branch, torch]

    @cached_property
    def _first_macros(self) -> dict[str, Macro]:
        return {each.name: each for each in reversed(self._source.macros.values())}

    def _value(self, branch: Branch, torch: tuple[int, ...] | None) -> bool | None:
        own = {
            word: self._source.code[macro.body : macro.directive.end]
            for word in re.findall(r"\w+", branch.condition)
            if (macro := self._first_macros.get(word)) and macro.body < branch.start
        }
        return evaluate(branch.condition, torch, own)

    def _open(self, directive: Directive, parent: Branch | None, chain: list[Branch]) -> Branch:
        condition = self._source.code[directive.argument : directive.end]
        if "__has_include" in condition:
            condition = self._source.text[directive.argument : directive.end]
        if directive.kind.endswith("def"):
            condition = f"{'!' * directive.kind.endswith('ndef')}defined({condition})"
        elif directive.kind == "else":
            condition = "1"
        branch = Branch(directive, condition, len(self._source.code), parent, chain, len(chain))
        chain.append(branch)
        self.branches.append(branch)
        self._changes.append((directive.end, branch))
        return branch

    def _guard(self) -> Branch | None:
        """An `#ifndef` around all the code, which starts by defining its name."""
        code, plain = self._source.code, self._source.plain
        first, last = len(plain) - len(plain.lstrip()), len(plain.rstrip())
        for branch in self.branches:
            name = _NOT_DEFINED.fullmatch(branch.condition)
            is_all = branch.start <= first and last <= branch.end and len(branch.chain) == 1
            if name and is_all and branch.parent is None:
                define = _GUARD_DEFINITION.match(code, branch.start)
                if define and define[1] == name[1]:
                    return branch
        return None
