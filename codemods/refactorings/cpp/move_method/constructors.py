"""The constructors that a body calls by naming their class."""

from __future__ import annotations

from collections.abc import Iterator

from codemods.cpp.index import Function
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp import overloads
from codemods.refactorings.cpp.move_method.move import Move

_MAKERS = ("new_expression", "call_expression", "compound_literal_expression")
_LISTS = ("argument_list", "initializer_list", "parameter_list")


def closed_one(move: Move, name: Node) -> Function | None:
    """A constructor that may be called where a class is named, and that the handle cannot use."""
    constructions = list(_arguments(name))
    named = move.index.type_named(name) if constructions else None
    cls = named.definition if named and not named.pointers else None
    own = [each for each in cls.methods if each.name == cls.name] if cls else []
    if all(map(move.is_open, own)):
        return None
    reached = (e for given in constructions for e in overloads.taking(move.types, given, own))
    return next((each for each in reached if not move.is_open(each)), None)


def _arguments(name: Node) -> Iterator[list[Node]]:
    """Those of each object that is made where a name stands, if that name is a class."""
    parent = name.parent
    if parent and parent.kind in _MAKERS:
        yield _listed(parent.field("arguments") or parent.field("value"))
    elif parent and parent.kind == "declaration" and parent.field("type") == name:
        for each in parent.fields("declarator"):
            declared = each.field("declarator") or each
            if each.kind == "function_declarator":  # The grammar's reading of `T t(a, b);`.
                yield _listed(each.field("parameters"))
            elif each.kind in ("identifier", "init_declarator") and declared.kind == "identifier":
                yield _listed(each.field("value"))


def _listed(value: Node | None) -> list[Node]:
    if value is None:
        return []
    return list(value.children) if value.kind in _LISTS else [value]
