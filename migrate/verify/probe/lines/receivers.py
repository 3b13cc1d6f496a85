"""Tells whether an attribute that a rewrite took for an array's really is one."""

from __future__ import annotations

from types import GetSetDescriptorType

from .ambient import LIBRARIES
from .scene import dotted

_NUMBERS = frozenset(map(id, (bool, int, float, complex)))

_verdicts: dict[tuple[int, str], tuple[type, bool, bool]] = {}
"""For the libraries' own classes, which live as long as the process."""


def is_stranger(value: object, attribute: str) -> bool:
    """Whether `value.attribute` would come from somewhere else than an array library."""
    kind = type(value)
    _, is_foreign, has_dict = _verdicts.get((id(kind), attribute)) or _judge(kind, attribute)
    return is_foreign or (has_dict and attribute in object.__getattribute__(value, "__dict__"))


def _judge(kind: type, attribute: str) -> tuple[type, bool, bool]:
    owner = next((base for base in kind.__mro__ if attribute in vars(base)), None)
    is_number = id(kind) in _NUMBERS
    joins = attribute == "__add__" and (kind is list or kind is tuple)
    if (attribute.startswith("__") and is_number) or joins or kind is super:
        is_foreign = False
    elif owner is None:  # A removed method: what counts is whose it would have been.
        is_foreign = not any(map(_is_library, kind.__mro__))
    else:
        is_foreign = not _is_library(owner)
    has_dict = any(type(vars(b).get("__dict__")) is GetSetDescriptorType for b in kind.__mro__)
    verdict = kind, is_foreign, has_dict
    if is_number or _is_library(kind):
        _verdicts[id(kind), attribute] = verdict
    return verdict


def _is_library(kind: type) -> bool:
    return dotted(kind).partition(".")[0] in LIBRARIES
