"""The places on the way to a node at which control may turn away from it.

Nodes share the start of their way, and what follows from it is worked out once. So many sites in
one long function or `elif` chain cost no more each than one.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from codemods.python.source import Source

T = TypeVar("T")

_BRANCHING = (ast.If, ast.IfExp, ast.ListComp, ast.SetComp, ast.GeneratorExp)
_LEAVING = (ast.If, ast.Assert, ast.Try, ast.expr)


@dataclass(frozen=True, eq=False, slots=True)
class Gate:
    """The step to `child`: past an `earlier` statement or operand, or else into the parent."""

    parent: ast.AST
    child: ast.AST
    earlier: ast.AST | None
    outer: Gate | None


class Gates:
    """The gates of one file. Get them with `source.analysis(Gates)`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._last: dict[ast.AST, Gate | None] = {source.tree: None}

    def fold(self, node: ast.AST, step: Callable[[T, Gate], T], known: dict[Gate | None, T]) -> T:
        """Take `known[None]` through the gates before a node. `known` keeps each step's result."""
        gate, pending = self._last_before(node), []
        while gate and gate not in known:
            pending.append(gate)
            gate = gate.outer
        for each in reversed(pending):
            known[each] = step(known[each.outer], each)
        return known[pending[0] if pending else gate]

    def _last_before(self, node: ast.AST) -> Gate | None:
        steps = []
        while node not in self._last:
            parent, earlier = self._source.parent(node), self._earlier(node)
            steps.append((parent, node, earlier))
            node = earlier or parent
        gate = self._last[node]
        for parent, child, earlier in reversed(steps):
            if isinstance(earlier, _LEAVING) if earlier else _may_skip(parent):
                gate = Gate(parent, child, earlier, gate)
            self._last[child] = gate
        return gate

    def _earlier(self, node: ast.AST) -> ast.AST | None:
        source = self._source
        is_operand = isinstance(source.parent(node), ast.BoolOp)
        if not (is_operand or isinstance(node, ast.stmt)):
            return None
        siblings, index = source.place(node)
        return siblings[index - 1] if index else None


def _may_skip(parent: ast.AST) -> bool:
    return isinstance(parent, _BRANCHING) or bool(getattr(parent, "decorator_list", ()))
