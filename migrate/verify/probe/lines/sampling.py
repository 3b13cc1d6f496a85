"""Chooses the few calls of a site that are recorded."""

from __future__ import annotations

from typing import Any

from ..pytorch import tensor_field
from .ambient import without_overrides
from .memory import array_class
from .scene import contents, dotted

MAX_CALLS = 20
_ORDINARY_CALLS = 8
"""How many may go to calls that differ only in shapes or values."""
_LATER_CALLS = 3
_UNUSUAL_CALLS = 4
"""How many more may go to calls whose values have a new trait."""
_ALWAYS_LOOK = 128


class Sampler:
    """Prefers new dtypes and flags, then new shapes and traits, then ever later repetitions."""

    def __init__(self) -> None:
        self._calls = self._next_look = self._taken = 0
        self._ordinary = self._later = self._unusual = 0
        self._next_repeat = 2
        self._kinds: set[str] = set()
        self._forms: set[tuple[str, str]] = set()
        self._traits: set[tuple[str, str]] = set()

    def looks(self) -> bool:
        """Count a call, and say whether its operands are worth a look. Ever fewer are."""
        self._calls += 1
        if self._calls < self._next_look or self._taken >= MAX_CALLS:
            return False
        self._next_look = self._calls + 1 + self._calls // _ALWAYS_LOOK
        return True

    def takes(self, kind: str, shapes: str, traits: set[tuple[str, str]]) -> bool:
        """Whether to record a call with this `signature` and these `traits`."""
        is_repeat = self._calls >= self._next_repeat
        if kind not in self._kinds:
            self._kinds.add(kind)
        elif self._ordinary < _ORDINARY_CALLS and (is_repeat or (kind, shapes) not in self._forms):
            self._ordinary += 1
        elif is_repeat and self._later < _LATER_CALLS:
            self._later += 1
        elif self._unusual < _UNUSUAL_CALLS and not traits <= self._traits:
            self._unusual += 1
        else:
            return False
        if is_repeat:
            self._next_repeat = self._calls + 1 if self._calls < 4 else self._calls * 4
        self._forms.add((kind, shapes))
        self._traits |= traits
        self._taken += 1
        return True


def signature(operands: dict[str, Any]) -> tuple[str, str]:
    """The types, dtypes and flags of the operands, and their shapes and small integers."""
    kinds: list[object] = []
    shapes: list[object] = []
    with without_overrides():
        for value in operands.values():
            _describe(value, kinds, shapes, 2)
    return repr(kinds), repr(shapes)


def _describe(value: Any, kinds: list[object], shapes: list[object], depth: int) -> None:
    kind, found = type(value), array_class(value)
    kinds.append(value if kind is bool else dotted(kind))
    if found:
        name, base = found
        shape = tuple(base.shape.__get__(value))
        needs_grad = name == "torch" and tensor_field(value, "requires_grad")
        dtype = base.dtype.__get__(value)
        kinds.append((dtype if name == "torch" else dtype.char, needs_grad))
        shapes.append((shape, _strides(value, name, base)))
    elif kind is str or (kind is int and abs(value) < 8):
        shapes.append(value[:20] if kind is str else value)
    elif depth:
        items = contents(value) or []
        shapes.append(len(items))
        for item in items[:2]:
            _describe(item, kinds, shapes, depth - 1)


def _strides(array: Any, library: str, base: Any) -> object:
    if library != "torch":
        return base.strides.__get__(array)
    return base.stride(array) if str(tensor_field(array, "layout")) == "torch.strided" else None
