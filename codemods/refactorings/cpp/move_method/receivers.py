"""Find the handle behind an expression that gives the implementation."""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.cpp import layout
from codemods.cpp.index import Class, Function, Type, Variable
from codemods.cpp.nodes import Node
from codemods.cpp.source import Sources
from codemods.refactorings.cpp import syntax
from codemods.refactorings.cpp.move_method.holder import Route
from codemods.refactorings.cpp.move_method.move import Move


@dataclass(frozen=True)
class Handle:
    """The handle that a use goes through."""

    node: Node | None
    """Its expression, if that is a part of the use and stays in place."""
    text: str
    """What follows the node, up to the method's name. Empty for an implicit `this`."""
    cls: Class
    is_const: bool
    alias: Variable | None = None
    """The local through which the use went."""
    is_proven: bool = True


class Receivers:
    """Follows routes, local aliases and the parameters of moved methods."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._holder = move.holder
        self._types = move.types
        self._index = move.index

    def handle_of(self, receiver: Node) -> Handle | None:
        """The handle whose implementation an expression is or points to."""
        if route := self._holder.route(receiver):
            return self._start_of(route, receiver)
        inner = syntax.unbracketed(receiver)
        while inner.kind == "pointer_expression" and (operand := inner.field("argument")):
            inner = syntax.unbracketed(operand)
        if inner.kind == "this" and self._move.moving(inner):
            return Handle(None, "this->", self._move.handle, self.is_const_at(inner))
        found = self._index.resolve(inner) if inner.kind == "identifier" else []
        if len(found) == 1 and isinstance(found[0], Variable) and found[0].owner is None:
            return self._unwrapped(found[0], inner) or self._aliased(found[0], inner)
        return None

    def behind_arrow(self, receiver: Node) -> Handle | None:
        """The `t` of `t->m()`, if the handle's `operator->` is a plain accessor."""
        known = self._types.of(receiver)
        cls = known.definition if known and not known.pointers else None
        if known and cls and self._holder.is_handle(cls) and "operator->" in self._holder.accessors:
            return Handle(receiver, ".", cls, known.is_const)
        return None

    def is_const_at(self, place: Node) -> bool:
        """Whether `this` is going to be const at a place."""
        if method := self._move.moving(place):
            return method.is_const
        function = self._index.function_at(place)
        return function is not None and function.is_const

    def _start_of(self, route: Route, place: Node) -> Handle | None:
        start, node = self._holder.class_of(route, place), route.handle
        cls = start.definition if isinstance(start, Type) else start
        is_const = start.is_const if isinstance(start, Type) else self.is_const_at(place)
        if cls and self._holder.is_handle(cls):
            return Handle(node, route.operator, cls, is_const)
        if start is None and (node or place.fragment.macro):
            is_proven = self._is_only_on_handle(route.name)
            return Handle(node, route.operator, self._move.handle, False, is_proven=is_proven)
        return None

    def _is_only_on_handle(self, name: str) -> bool:
        """Whether every class that has a field or accessor of this name is a handle."""
        sources = self._index.codebase.analysis(Sources).mentioning(name)
        classes = {self._index.class_at(node) for source in sources for node in source.uses(name)}
        return all(
            self._holder.is_handle(cls)
            for cls in classes
            if cls and any(each.name == name for each in cls.members)
        )

    def _unwrapped(self, variable: Variable, use: Node) -> Handle | None:
        """A parameter of a moved method that the forwarder takes as a handle."""
        method = self._move.moving(use)
        if not method or not method.forwarder or not self._is_constant(variable):
            return None
        for position in method.forwarder.unwrapped:
            argument = method.forwarder.arguments[position]
            if syntax.holds(method.definition.parameters[position].node, variable.name_node):
                handle = self.handle_of(argument)
                is_copy = not {"&", "*"} & set(syntax.code(variable.declarator))
                return None if is_copy else _detached(handle, use, variable, None)
        return None

    def _aliased(self, variable: Variable, use: Node) -> Handle | None:
        """A local pointer or reference that stays what the handle holds."""
        value, function = _initializer(variable), self._index.function_at(use)
        route = value and self._holder.route(value)
        if not value or not route or not function or not syntax.holds(function.body, value):
            return None
        declared = self._index.declared_type(variable) or self._types.of(value)
        is_copy = "&" not in _before_name(variable) and not self._types.pointee(declared)
        if is_copy or variable.has("static") or not self._is_constant(variable):
            return None
        if not self._keeps_its_impl(route, variable, use, function):
            return None
        return _detached(self._start_of(route, value), use, variable, variable.name_node)

    def _is_constant(self, variable: Variable) -> bool:
        """Whether a pointer or reference leads to one object all its life."""
        is_pointer = self._types.pointee(self._index.declared_type(variable)) is not None
        if "&" in _before_name(variable) and not is_pointer:
            return True
        uses = (each for each in self._types.local_uses(variable) if each != variable.name_node)
        return all(map(self._only_reads, uses))

    def _only_reads(self, pointer: Node) -> bool:
        parent = syntax.bracketed(pointer).parent
        if parent is None or parent.kind == "update_expression":
            return False
        if parent.kind == "assignment_expression":
            return not syntax.holds(parent.field("left"), pointer)
        if parent.kind == "field_expression" and syntax.operator(parent) == ".":
            return syntax.last_name(parent).text in ("get", "use_count", "unique", "defined")
        if function := syntax.call_taking(pointer):
            return syntax.last_name(function).text not in ("swap", "move", "exchange", "tie")
        return parent.kind != "pointer_expression" or syntax.operator(parent) == "*"

    def _keeps_its_impl(self, route: Route, alias: Variable, use: Node, function: Function) -> bool:
        """Whether the same handle is in reach at the use, and has not been given another."""
        handle, block = route.handle, alias.node.parent
        scopes = (each.enclosing("lambda_expression") for each in (use, alias.node))
        if block is None or len(set(scopes)) > 1:
            return False
        is_in_loop = any(
            each.kind.startswith(("for_", "while_", "do_")) and each.start > alias.node.start
            for each in use.ancestors()
        )
        end = block.end if is_in_loop or "goto" in syntax.code(block) else use.start
        between = [each for each in block.descendants() if alias.node.end <= each.start < end]
        if any(self._may_rebind(each) for each in between):
            return False
        if handle is None or handle.kind == "this":
            return True
        found = self._index.resolve(handle) if handle.kind == "identifier" else []
        if len(found) != 1 or not syntax.holds(function.node, found[0].node):
            return False
        return [e.name_node for e in self._index.lookup(handle.text, use)] == [found[0].name_node]

    def _may_rebind(self, node: Node) -> bool:
        """Whether a node gives any handle, or its field, to something that may change it."""
        if node.kind not in ("identifier", "this", "field_expression"):
            return False
        parent, name = syntax.bracketed(node).parent, syntax.last_name(node).text
        if name == self._holder.field.name:
            return not self._only_reads(node)
        if syntax.call_of(node):
            use = self._types.member_use(syntax.last_name(node))
            return any(
                isinstance(each, Function)
                and (self._holder.is_handle(each.owner) or each.owner in self._holder.lineage)
                and not (each.is_const or each.name in (*self._holder.accessors, *self._move.names))
                for each in (use.members if use else ())
            )
        if parent is None or parent.kind == "field_expression":
            return False
        known = self._types.of(node)
        return bool(known and self._holder.is_handle(known.definition)) and (
            parent.kind == "assignment_expression" or not (known and known.is_const)
        )


def _detached(
    handle: Handle | None, use: Node, alias: Variable, declared: Node | None
) -> Handle | None:
    """A handle that is written elsewhere, as text for the place of a use."""
    if handle is None or not handle.is_proven:
        return None
    lambda_around = use.enclosing("lambda_expression")
    captures = syntax.code(lambda_around.field("captures")) if lambda_around else "[&]"
    if declared is None and captures != "[&]":
        return None
    text = (handle.node.text if handle.node else "") + handle.text
    return Handle(None, text, handle.cls, handle.is_const, alias)


def _before_name(variable: Variable) -> str:
    start = (variable.declarator or variable.node).start
    return variable.node.source.code[start : variable.name_node.start]


def _initializer(variable: Variable) -> Node | None:
    value = variable.declarator.field("value") if variable.declarator else None
    if value and re.fullmatch("argument_list|initializer_list", value.kind):
        given = layout.arguments(value)
        return given[0] if len(given) == 1 else None
    return value
