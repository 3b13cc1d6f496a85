"""Evaluate expressions that depend on themselves, as variables in loops do."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from contextlib import suppress

from codemods.python.arrays.facts import Facts, either

_MAX_DEPTH = 40
_MAX_ROUNDS = 4
_MAX_STEPS = 3000


class _CircularError(Exception):
    """The value needs itself, and nothing has been assumed about it yet."""


class Fixpoint:
    """Remembers results. A cycle starts from its other alternatives and repeats until it holds."""

    def __init__(self) -> None:
        self._known: dict[ast.AST, Facts] = {}
        self._assumed: dict[ast.AST, Facts | None] = {}
        self._consulted: set[ast.AST] = set()
        self._steps = 0

    def solve(self, node: ast.AST, evaluate: Callable[[], Facts]) -> Facts:
        """The facts of a node. A question that takes too much work has an unknown answer."""
        if node in self._known:
            return self._known[node]
        if node in self._assumed:
            self._consulted.add(node)
            if assumed := self._assumed[node]:
                return assumed
            raise _CircularError
        self._steps = self._steps + 1 if self._assumed else 0
        if len(self._assumed) > _MAX_DEPTH or self._steps > _MAX_STEPS:
            return Facts()
        self._assumed[node] = None
        try:
            self._known[node] = self._iterate(node, evaluate)
        except _CircularError:
            if len(self._assumed) > 1:
                raise
            return Facts()
        finally:
            del self._assumed[node]
            self._consulted.discard(node)
        return self._known[node]

    def _iterate(self, node: ast.AST, evaluate: Callable[[], Facts]) -> Facts:
        settled = len(self._known)
        for _ in range(_MAX_ROUNDS):
            try:
                result = evaluate()
            finally:
                while node in self._consulted and len(self._known) > settled:
                    self._known.popitem()
            if node not in self._consulted:
                return result
            assumed = self._assumed[node]
            self._assumed[node] = result = either([assumed, result]) if assumed else result
            if result == assumed:
                return result
        return Facts()


def any_of(alternatives: Iterable[Callable[[], Facts]]) -> Facts:
    """Like `either`, where an alternative may lead back to the question."""
    pending, found = list(alternatives), []
    for evaluate in pending:
        with suppress(_CircularError):
            found.append(evaluate())
    if pending and not found:
        raise _CircularError
    return either(found)
