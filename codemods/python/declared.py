"""Read annotations as values."""

from __future__ import annotations

import ast

from codemods.python.classes import Classes
from codemods.python.hints import unquote
from codemods.python.module import Module
from codemods.python.project import Symbol
from codemods.python.values import (
    NONE,
    UNKNOWN,
    ClassObject,
    Container,
    Instance,
    Outside,
    Values,
    one,
    tuple_of,
    union,
)

_TYPING_MODULES = ("builtins", "typing", "typing_extensions", "collections")
_UNIONS = ("union", "optional")
_WRAPPERS = ("annotated", "final", "classvar", "required", "notrequired", "initvar")
_MAPPINGS = ("dict", "mapping", "mutablemapping", "defaultdict", "ordereddict", "chainmap")
_COLLECTIONS = (
    *("list", "tuple", "set", "frozenset", "deque", "sequence", "mutablesequence", "abstractset"),
    *("collection", "iterable", "iterator", "generator", "reversible", "valuesview", "awaitable"),
    *("asynciterable", "asynciterator", "asyncgenerator", "mutableset"),
)
_CONCRETE = ("int", "float", "complex", "bool", "str", "bytes", "bytearray", "literal")
_MAX_DEPTH = 12


class Declarations:
    """Evaluates the annotations that stand at one place."""

    def __init__(
        self, classes: Classes, module: Module, at: ast.AST, receiver: Instance | None = None
    ) -> None:
        self._classes = classes
        self._module = module
        self._at = at
        self._receiver = receiver

    def values(self, node: ast.expr, depth: int = 0) -> Values:
        """What a variable with this annotation may hold."""
        if depth > _MAX_DEPTH:
            return UNKNOWN
        match node:
            case ast.Constant(value=None):
                return NONE
            case ast.Constant():
                inner = unquote(node)
                return self.values(inner, depth + 1) if inner else UNKNOWN
            case ast.BinOp(op=ast.BitOr()):
                return self.values(node.left, depth) | self.values(node.right, depth)
            case ast.Subscript(value=head, slice=ast.Tuple(elts=arguments)):
                return self._named(head, arguments, depth)
            case ast.Subscript(value=head, slice=argument):
                return self._named(head, [argument], depth)
        return self._named(node, [], depth)

    def _named(self, head: ast.expr, arguments: list[ast.expr], depth: int) -> Values:
        project = self._classes.project
        # An annotation may name what is defined later, so the module's final meaning counts too.
        symbols = project.candidates(self._module, head, self._at) or project.candidates(
            self._module, head, self._module.tree
        )
        return union(self._symbol(each, arguments, depth + 1) for each in symbols) or UNKNOWN

    def _symbol(self, symbol: Symbol, arguments: list[ast.expr], depth: int) -> Values:
        inner = tuple(self.values(each, depth) for each in arguments)
        if cls := self._classes.of(symbol):
            return one(Instance(cls, inner))
        module = self._classes.project.module_of(symbol)
        if module and symbol.node:
            aliased = module.assigned_value(symbol.node)
            if aliased is None:
                return UNKNOWN
            return Declarations(self._classes, module, aliased).values(aliased, depth)
        if symbol.name.partition(".")[0] not in _TYPING_MODULES:
            return one(Outside(symbol.name, inner))
        variadic = any(getattr(each, "value", None) is ... for each in arguments)
        return self._standard(symbol.name.rpartition(".")[2].lower(), inner, variadic)

    def _standard(self, name: str, inner: tuple[Values, ...], variadic: bool) -> Values:
        first = inner[0] if inner else UNKNOWN
        if name in _UNIONS:
            return union(inner)
        if name in _WRAPPERS:
            return first
        if name == "tuple" and inner and not variadic:
            return tuple_of(inner)
        if name in _COLLECTIONS:
            return one(Container(first))
        if name in _MAPPINGS:
            return one(Container(inner[-1] if inner else UNKNOWN, keys=first))
        if name == "type":
            return union(
                one(ClassObject(each.cls)) if isinstance(each, Instance) else UNKNOWN
                for each in first
            )
        if name == "self" and self._receiver:
            return one(self._receiver)
        return one(Outside(f"builtins.{name}")) if name in _CONCRETE else UNKNOWN
