"""The types of calls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from codemods.cpp.index import Function, Type, Variable
from codemods.cpp.index.model import agreed
from codemods.cpp.index.syntax import CLASS_KINDS, Segment, child, segments, word
from codemods.cpp.index.written import Found
from codemods.cpp.inference import aten, library
from codemods.cpp.nodes import Node

if TYPE_CHECKING:
    from codemods.cpp.inference.types import Types

_CASTS = ("static_cast", "dynamic_cast", "const_cast", "reinterpret_cast")


class Calls:
    """Overloads are narrowed by their number of arguments and `const`; the rest must agree."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self._index = types.index
        self._written = types.index.names.types

    def of(self, call: Node) -> Type | None:
        """The type of a `call_expression`."""
        callee, listed = call.field("function"), call.field("arguments")
        if callee is None or listed is None:
            return None
        if callee.kind == "primitive_type":
            return Type(word(callee))
        is_method = callee.kind == "field_expression"
        parts = segments(callee.field("field") if is_method else callee)
        if not parts:
            return self._called(self._types.of(callee), listed.children)
        given = [self._index.type_named(each) for each in parts[-1].arguments or ()]
        if is_method:
            owner = self._types.receiver(callee)
            return self.method(owner, parts[-1].word, listed.children, given)
        if parts[-1].word in _CASTS:
            return agreed(given)
        return self._named(callee, parts[-1], given, listed.children)

    def method(
        self,
        owner: Type | None,
        name: str,
        arguments: Sequence[Node] = (),
        given: Sequence[Type | None] = (),
    ) -> Type | None:
        """The result of a method, given its arguments and template arguments."""
        passed = [self._types.of(each) for each in arguments]
        if owner is None:
            return aten.method(None, name, passed, given)
        found = self._index.names.member(owner, name)
        declared = self._result(found, len(arguments), given, owner.is_const)
        if declared or (found.declarations and not aten.is_tensor_class(owner)):
            return declared or library.method(owner, name)
        bases = self._index.bases(owner.definition) if owner.definition else []
        known = (
            library.method(each, name) or aten.method(each, name, passed, given)
            for each in filter(None, (owner, *bases))
        )
        return next(filter(None, known), None)

    def _named(
        self, callee: Node, last: Segment, given: Sequence[Type | None], arguments: list[Node]
    ) -> Type | None:
        found = self._index.find(callee)
        if any(isinstance(each, Variable) for each in found.declarations):
            return self._variable(callee, found, arguments)
        if any(isinstance(each, Function) for each in found.declarations):
            this = self._types.this(callee)
            is_const = this is not None and this.is_const
            result = self._result(found, len(arguments), given, is_const)
            return result or self._library(callee, found, last, given, arguments)
        if found.declarations:
            return self._index.type_named(callee)
        return self._library(callee, found, last, given, arguments) or self._constructed(callee)

    def _library(
        self,
        callee: Node,
        found: Found,
        last: Segment,
        given: Sequence[Type | None],
        arguments: list[Node],
    ) -> Type | None:
        """The result of a function of the standard library or ATen."""
        is_bare = len(segments(callee)) == 1
        if is_bare and callee.fragment.macro:
            return None
        passed = [self._types.of(each) for each in arguments]
        for name in found.names:
            if name == "std::get" and last.arguments and arguments:
                position = word(last.arguments[0])
                return library.part(passed[0], int(position)) if position.isdigit() else None
            if result := library.function(name, given, passed):
                return result
            if result := aten.function(name, passed):
                # A bare `exp(x)` may as well be the C library's.
                is_sure = not is_bare or aten.is_factory(last.word)
                has_tensor = any(each and aten.is_tensor_class(each) for each in passed[:1])
                return result if is_sure or has_tensor else None
        return None

    def _constructed(self, callee: Node) -> Type | None:
        """A call of something outside the project has a type only if it names a known class."""
        found = self._index.type_named(callee)
        return found if found and (aten.is_class(found) or library.is_class(found)) else None

    def _variable(self, callee: Node, found: Found, arguments: list[Node]) -> Type | None:
        """The result of a named lambda or another callable object."""
        first, *others = found.declarations
        value = self._types.initializer(first) if isinstance(first, Variable) else None
        if value is None or others or value.kind != "lambda_expression":
            return self._called(self._types.of(callee), arguments)
        if trailing := child(value.field("declarator"), "trailing_return_type"):
            return self._index.type_named(trailing.children[0])
        return self._returned(value.field("body"))

    def _called(self, callable_type: Type | None, arguments: list[Node]) -> Type | None:
        return callable_type and self.method(callable_type, "operator()", arguments)

    def _result(
        self, found: Found, count: int, given: Sequence[Type | None], is_const: bool
    ) -> Type | None:
        overloads = [each for each in found.declarations if isinstance(each, Function)]
        fitting = [each for each in overloads if each.accepts(count)]
        qualified = [each for each in fitting if each.is_const == is_const]
        results = [self._declared(each, found, given) for each in fitting]
        if (result := agreed(results)) is None:
            return None
        return agreed(self._declared(each, found, given) for each in qualified) or result

    def _declared(
        self, function: Function, found: Found, given: Sequence[Type | None]
    ) -> Type | None:
        bindings = {**found.bindings, **self._written.bindings(function, given)}
        written = function.node.field("type")
        is_deduced = written and written.kind == "placeholder_type_specifier"
        if is_deduced and not child(function.declarator, "trailing_return_type"):
            return self._returned(function.body)
        return self._written.of(function, bindings)

    def _returned(self, body: Node | None) -> Type | None:
        found = agreed(map(self._types.of, _returned_values(body)))
        return found and replace(found, is_const=found.is_const and found.pointers > 0)


def _returned_values(body: Node | None) -> Iterator[Node]:
    pending = [body] if body else []
    while pending:
        node = pending.pop()
        if node.kind == "return_statement":
            yield from node.children
        elif node.kind not in ("lambda_expression", *CLASS_KINDS):
            pending += node.children
