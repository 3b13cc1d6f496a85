"""The field in which the handle holds the implementation, and the expressions that read it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from codemods.cpp import layout
from codemods.cpp.index import Class, Function, Type, Variable
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.model import RequestError
from codemods.refactorings.cpp import syntax
from codemods.refactorings.cpp.declarations import is_static, return_type, sole_expression
from codemods.refactorings.lookup import did_you_mean


class Hold(Enum):
    """How a field or an accessor gives the implementation."""

    VALUE = auto()
    REFERENCE = auto()
    POINTER = auto()
    SMART_POINTER = auto()


@dataclass(frozen=True)
class Route:
    """An expression such as `t.impl_.get()`, which leads from a handle to its implementation."""

    handle: Node | None
    """None for an implicit `this`."""
    operator: str
    """What follows the handle: `.` or `->`."""
    name: str
    """The field or accessor."""


@dataclass
class Holder:
    """A field of the handle or of one of its bases."""

    types: Types
    impl: Class
    handle: Class
    field: Variable
    hold: Hold

    @cached_property
    def lineage(self) -> list[Class]:
        """The handle and its bases."""
        return [self.handle, *self.types.index.ancestors(self.handle)]

    @cached_property
    def accessors(self) -> dict[str, Function]:
        """The methods that only return the field, or what it points to."""
        index, found = self.types.index, dict[str, Function]()
        plain = [each for cls in self.lineage for each in cls.methods if not each.parameters]
        for method in plain:
            overloads = index.members(self.handle, method.name)
            twins = [each for each in plain if each in overloads]
            if method in twins and all(self._returns_field(each, found) for each in twins):
                found[method.name] = method
        return found

    def _returns_field(self, method: Function, known: dict[str, Function]) -> bool:
        index = self.types.index
        definitions = [method] if method.body else index.definitions(method)
        value = sole_expression(definitions[0]) if len(definitions) == 1 else None
        route = value and self._route(value, known)
        if not route or (route.handle and route.handle.kind != "this") or index.is_virtual(method):
            return False
        hold = hold_of(self.types, self.impl, index.declared_type(method), return_type(method))
        return hold is not Hold.VALUE if hold else "auto" in return_type(method)

    @cached_property
    def reach(self) -> tuple[str, Hold]:
        """How the handle's own methods get at the implementation."""
        if self.field.owner is self.handle or self.field.access != "private":
            return self.field.name, self.hold
        for each in self.accessors.values():
            returned = self.types.index.declared_type(each)
            hold = hold_of(self.types, self.impl, returned, return_type(each))
            if hold and each.is_const and each.access != "private" and each.name.isidentifier():
                return f"{each.name}()", hold
        where = f"{self.field.node.source.path}: `{self.field.qualified_name}`"
        raise RequestError(f"{where} is private and has no plain accessor; make it protected")

    def is_handle(self, cls: Class | None) -> bool:
        """Whether a class is the handle or derives from it."""
        return cls is not None and (
            cls is self.handle or self.handle in self.types.index.ancestors(cls)
        )

    def route(self, node: Node) -> Route | None:
        """Read an expression as a route by its shape. The handle's class is not checked."""
        return self._route(node, self.accessors)

    def _route(self, node: Node, accessors: dict[str, Function]) -> Route | None:
        while inner := self._peeled(node):
            node = inner
        is_call = node.kind == "call_expression" and not layout.arguments(node)
        member = node.field("function") if is_call else node
        if member is None or member.kind not in ("identifier", "field_expression"):
            return None
        name = syntax.last_name(member).text
        if name not in (accessors if is_call else (self.field.name,)):
            return None
        return Route(member.field("argument"), syntax.operator(member), name)

    def _peeled(self, node: Node) -> Node | None:
        """The operand of parentheses, `*`, `&`, `.get()` or a cast, which keep to one object."""
        if node.kind == "parenthesized_expression":
            return node.children[0]
        if node.kind == "pointer_expression":
            return node.field("argument")
        function, given = node.field("function"), layout.arguments(node)
        if node.kind != "call_expression" or function is None:
            return None
        if re.fullmatch(r"(?s)static_cast\s*<.*[*&]\s*>|std::as_const", syntax.code(function)):
            return given[0] if len(given) == 1 else None
        is_get = syntax.operator(function) == "." and syntax.last_name(function).text == "get"
        if is_get and not given and self.hold is Hold.SMART_POINTER:
            receiver = self.types.receiver(function)
            return (
                None
                if receiver and receiver.definition is self.impl
                else function.field("argument")
            )
        return None

    def class_of(self, route: Route, place: Node) -> Type | Class | None:
        """What the route starts from: a type, the class around an implicit `this`, or unknown."""
        if route.handle:
            known = self.types.of(route.handle)
            return self.types.pointee(known) if route.operator == "->" else known
        index = self.types.index
        owners = [each.owner for each in index.lookup(route.name, place)]
        return index.class_at(place) if owners and all(owners) else None


def hold_of(types: Types, impl: Class, kind: Type | None, written: list[str]) -> Hold | None:
    """How a type holds the implementation, if it does."""
    if kind is None:
        return None
    if kind.name == impl.qualified_name:
        plain = Hold.REFERENCE if "&" in written else Hold.VALUE
        return {0: plain, 1: Hold.POINTER}.get(kind.pointers)
    target = types.pointee(kind)
    is_smart = not kind.pointers and target and target.name == impl.qualified_name
    return Hold.SMART_POINTER if is_smart and "optional" not in kind.name else None


def find_holder(types: Types, impl: Class, handle: Class, via: str | None) -> Holder:
    """The one field that holds the implementation. Raises `RequestError`."""
    index, where = types.index, f"{handle.node.source.path}: `{handle.name}`"
    fields = [
        each
        for cls in (handle, *index.ancestors(handle))
        for each in cls.fields
        if not is_static(each) and via in (None, each.name)
    ]
    if via and not fields:
        hint = did_you_mean(via, (each.name for each in handle.fields))
        raise RequestError(f"{where} has no field `{via}`.{hint}")
    found = []
    for each in fields:
        kind = index.declared_type(each)
        hold = hold_of(types, impl, kind, syntax.tokens(syntax.code(each.declarator)))
        if via and not hold and (kind is None or not (kind.definition or kind.pointers)):
            hold = Hold.SMART_POINTER if _is_used_as_pointer(handle, via) else None
        if hold:
            found.append(Holder(types, impl, handle, each, hold))
    if len(found) > 1:
        names = ", ".join(f"`{each.field.name}`" for each in found)
        raise RequestError(f"{where} holds a `{impl.name}` in each of {names}; choose with --via")
    if not found and via:
        raise RequestError(f"{where} has a field `{via}`, but it does not hold a `{impl.name}`")
    if not found:
        raise RequestError(f"{where} has no field that holds a `{impl.name}`; name one with --via")
    return found[0]


def _is_used_as_pointer(handle: Class, name: str) -> bool:
    return bool(re.search(rf"\b{name}\s*(?:->|\.\s*get\s*\(\s*\))", syntax.code(handle.node)))
