"""What an expression may evaluate to, as far as receiver inference cares."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass

from codemods.python.classes import Class
from codemods.python.module import Module
from codemods.python.source import Function


@dataclass(frozen=True)
class Unknown:
    """Anything at all."""


@dataclass(frozen=True)
class Outside:
    """An instance of a class that the project does not define, or a module."""

    name: str
    arguments: tuple[Values, ...] = ()


@dataclass(frozen=True)
class Instance:
    """An instance of a project class or of a subclass, with its type arguments if annotated."""

    cls: Class
    arguments: tuple[Values, ...] = ()


@dataclass(frozen=True)
class ClassObject:
    """A project class itself, or a subclass."""

    cls: Class


@dataclass(frozen=True)
class Callee:
    """A project function, bound to `receiver` if it is a method."""

    module: Module
    node: Function | ast.Lambda
    receiver: Instance | None = None


@dataclass(frozen=True)
class Container:
    """Something that gives `elements` when it is iterated, subscripted or awaited."""

    elements: Values
    keys: Values | None = None
    """Set for a mapping, whose `elements` are its values."""
    items: tuple[Values, ...] | None = None
    """Set for a tuple of known length."""


Value = Unknown | Outside | Instance | ClassObject | Callee | Container
Values = frozenset[Value]

NOTHING: Values = frozenset()
UNKNOWN: Values = frozenset({Unknown()})
NONE: Values = frozenset({Outside("builtins.NoneType")})


def one(value: Value) -> Values:
    """Exactly this value."""
    return frozenset({value})


def union(alternatives: Iterable[Values]) -> Values:
    """Any of the alternatives."""
    return NOTHING.union(*alternatives)


def tuple_of(items: Iterable[Values]) -> Values:
    """A tuple with these items."""
    known = tuple(items)
    return one(Container(union(known), items=known))


def iterated(values: Values) -> Values:
    """What a `for` loop gets."""
    return union(
        (each.elements if each.keys is None else each.keys)
        if isinstance(each, Container)
        else UNKNOWN
        for each in values - NONE
    )


def item(values: Values, index: int | None) -> Values:
    """What a subscript gets, given the index if it is a literal."""
    found = []
    for each in values - NONE:
        if not isinstance(each, Container):
            found.append(UNKNOWN)
        elif each.items and index is not None and -len(each.items) <= index < len(each.items):
            found.append(each.items[index])
        else:
            found.append(each.elements)
    return union(found)
