"""Reads the program's variables, and attributes that are simply stored."""

from __future__ import annotations

from types import FrameType
from typing import Any, Callable, Mapping, Sequence

from ..raw import fields_of

MISSING: Any = object()
_OPTIMIZED = 1


class Variables:
    """The variables around a site.

    A function's are read through closures: its `f_locals` would keep their values alive, and
    update a dict that the program may have got from `locals()`.
    """

    def __init__(
        self, frame: FrameType, names: Sequence[str], readers: Sequence[Callable[[], Any]]
    ) -> None:
        self._names = names
        self._readers = readers
        is_function = frame.f_code.co_flags & _OPTIMIZED
        self._namespace: Mapping[str, Any] = {} if is_function else frame.f_locals

    def get(self, name: str) -> Any:
        """The value of a variable, or `MISSING`."""
        if name in self._namespace:
            return self._namespace[name]
        try:
            return self._readers[self._names.index(name)]()
        except NameError:
            return MISSING

    def bound(self) -> dict[str, Any]:
        """All that have a value."""
        values = {name: self.get(name) for name in self._names}
        return {name: value for name, value in values.items() if value is not MISSING}

    def follow(self, chain: Sequence[str]) -> Any:
        """The value of `a.b.c`, or `MISSING` if finding it might run code."""
        value = self.get(chain[0]) if chain else MISSING
        for name in chain[1:]:
            if value is MISSING or any(_intercepts(kind, name) for kind in type(value).__mro__):
                return MISSING
            value = fields_of(value).get(name, MISSING)
        return value


def _intercepts(kind: type, name: str) -> bool:
    members = vars(kind)
    is_custom = type(members.get("__getattribute__")).__name__ == "function"
    return is_custom or ("__set__" in vars(type(members.get(name))) and "__slots__" not in members)
