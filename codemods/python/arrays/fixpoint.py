"""Evaluate expressions that depend on themselves, as variables in loops do."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress

from codemods.python.arrays.facts import Facts, either

_MAX_DEPTH = 40
_MAX_ROUNDS = 4
_MAX_STEPS = 600


class _CircularError(Exception):
    """The value needs itself, and nothing has been assumed about it yet."""


class Fixpoint:
    """Remembers results. A cycle starts from its other alternatives and repeats until it holds."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Facts] = {}
        self._assumed: dict[Hashable, Facts | None] = {}
        self._consulted: set[Hashable] = set()
        self._steps = 0

    def solve(self, key: Hashable, evaluate: Callable[[], Facts]) -> Facts:
        """The facts of an expression or a field. They are unknown if they take too much work."""
        if key in self._known:
            return self._known[key]
        if key in self._assumed:
            self._consulted.add(key)
            if assumed := self._assumed[key]:
                return assumed
            raise _CircularError
        self._steps = self._steps + 1 if self._assumed else 0
        if len(self._assumed) > _MAX_DEPTH or self._steps > _MAX_STEPS:
            return Facts()
        self._assumed[key] = None
        try:
            self._known[key] = self._iterate(key, evaluate)
        except _CircularError:
            if len(self._assumed) > 1:
                raise
            return Facts()
        finally:
            del self._assumed[key]
            self._consulted.discard(key)
        return self._known[key]

    def _iterate(self, key: Hashable, evaluate: Callable[[], Facts]) -> Facts:
        settled = len(self._known)
        for _ in range(_MAX_ROUNDS):
            try:
                result = evaluate()
            except _CircularError:
                self._forget(key, settled)
                raise
            if key not in self._consulted:
                return result
            assumed = self._assumed[key]
            self._assumed[key] = result = either([assumed, result]) if assumed else result
            if result == assumed:
                return result
            self._forget(key, settled)
        return Facts()

    def _forget(self, key: Hashable, settled: int) -> None:
        """Drop the results that may rest on a wrong assumption about `key`."""
        while key in self._consulted and len(self._known) > settled:
            self._known.popitem()


def any_of(alternatives: Iterable[Callable[[], Facts]]) -> Facts:
    """Like `either`, where an alternative may lead back to the question."""
    pending, found = list(alternatives), []
    for evaluate in pending:
        with suppress(_CircularError):
            found.append(evaluate())
    if pending and not found:
        raise _CircularError
    return either(found)
