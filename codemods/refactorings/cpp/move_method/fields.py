"""Read and write fields that the handle may not touch through their accessors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from codemods.cpp.index import Function, Variable
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import declarations, syntax
from codemods.refactorings.cpp.move_method import usage, views
from codemods.refactorings.cpp.move_method.accessors import Accessor, Accessors
from codemods.refactorings.cpp.move_method.move import Move
from codemods.refactorings.cpp.move_method.usage import Need

Receiver = Callable[[bool], str]
"""Gives what precedes a member's name, for a const object if asked."""

_LOOSE = ("binary_expression", "conditional_expression", "assignment_expression")


@dataclass(frozen=True)
class Access:
    """One mention of a field."""

    field: Variable
    expression: Node
    """`f`, `this->f` or `x.f`."""
    name: Node
    is_const: bool
    """Whether the object was const there."""
    receiver: Receiver | None
    """None if the written receiver stays."""


def need_of(move: Move, field: Variable, expression: Node) -> Need:
    """What the code needs of a field."""
    is_array = field.declarator is not None and field.declarator.kind == "array_declarator"
    kind = move.index.declared_type(field)
    return usage.need_of(move.types, expression, kind, is_array=is_array)


class Fields:
    """Collects the accesses of one body, and rewrites them from the inside out."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._changes = move.changes
        self._steps: list[tuple[Node, Callable[[], str]]] = []

    def add(self, access: Access) -> None:
        """Choose the accessors for one mention, or refuse."""
        move, site = self._move, access.expression
        accessors = Accessors(move, access.field)
        options = [(site, need_of(move, access.field, site), False)]
        if element := usage.subscript_of(site):
            need = usage.need_of(move.types, element, usage.element_type(accessors.type))
            options.append((element, need, True))
        for target, need, is_indexed in reversed(options):
            if need is Need.ASSIGN and self._write(access, accessors, target, is_indexed):
                return
        for target, need, is_indexed in options:
            if self._plan_read(access, accessors, target, need, is_indexed):
                return
        self._refuse(access, accessors, *max((need, indexed) for _, need, indexed in options))

    def rewrite(self) -> None:
        """Make the edits, after all others in the body."""
        for node, text in sorted(self._steps, key=lambda step: step[0].end - step[0].start):
            self._changes.edit(node.source, Edit(node.start, node.end, text()))

    def _plan_read(
        self, access: Access, accessors: Accessors, target: Node, need: Need, is_indexed: bool
    ) -> bool:
        for view in (True, False):
            getter = accessors.getter(need, indexed=is_indexed, const=access.is_const, view=view)
            suffix: str | None = ""
            if getter and getter.is_view:
                suffix = views.conversion(self._move.types, target, accessors.type, getter)
            if getter and suffix is not None:
                self._steps.append((target, partial(self._read, access, getter, target, suffix)))
                return True
        return False

    def _write(self, access: Access, accessors: Accessors, target: Node, is_indexed: bool) -> bool:
        setter, write = accessors.setter(indexed=is_indexed), syntax.bracketed(target).parent
        if setter is None or write is None or not _is_discarded(write):
            return False
        getter = None
        if syntax.operator(write) != "=":
            getter = accessors.getter(Need.VALUE, indexed=is_indexed, const=False)
            if is_indexed and not getter:
                getter = accessors.getter(Need.VALUE, indexed=False, const=False, view=True)
            kind = usage.element_type(accessors.type) if is_indexed else accessors.type
            is_plain = usage.is_scalar(kind) or bool(kind and kind.name == "std::string")
            if not getter or not is_plain or not self._can_repeat(target, write):
                return False
        self._steps.append((write, lambda: self._assignment(access, setter, getter, target, write)))
        return True

    def _can_repeat(self, target: Node, write: Node) -> bool:
        """Whether the target may be evaluated twice, and read before the value is worked out."""
        value = write.field("right")
        for node in (*target.descendants(), *(value.descendants() if value else ())):
            function = node.field("function") if node.kind == "call_expression" else None
            use = function and self._move.types.member_use(syntax.last_name(function))
            methods = [e for e in (use.members if use else ()) if isinstance(e, Function)]
            if any(e.owner in self._move.lineage and not e.is_const for e in methods):
                return False
            is_query = bool(methods) or (
                function and syntax.last_name(function).text in usage.SIZES
            )
            is_effect = node.kind in ("update_expression", "assignment_expression")
            if syntax.holds(target, node) and (is_effect or (function and not is_query)):
                return False
        return True

    def _parts(self, access: Access, target: Node, *, const: bool = False) -> tuple[str, str]:
        """What precedes the field's name, and the index if the target is an element."""
        site, indices = access.expression, target.field("indices")
        if access.receiver:
            self._changes.take_node(site)
            receiver = access.receiver(const)
        else:
            receiver = self._changes.take(site.source, site.start, access.name.start)
        return receiver, self._changes.take_node(indices)[1:-1] if indices else ""

    def _read(self, access: Access, getter: Accessor, target: Node, suffix: str) -> str:
        method = getter.method
        overloads = self._move.index.members(method.owner, method.name) if method.owner else []
        has_twin = any(
            isinstance(e, Function) and not e.is_const for e in overloads if e is not method
        )
        is_telling = need_of(self._move, access.field, access.expression) is Need.BORROW
        receiver, index = self._parts(access, target, const=has_twin and is_telling)
        return f"{receiver}{method.name}({index}){suffix}"

    def _assignment(
        self, access: Access, setter: Accessor, getter: Accessor | None, target: Node, write: Node
    ) -> str:
        receiver, index = self._parts(access, target)
        right = write.field("right")
        value = self._changes.take_node(right) if right else "1"
        if getter:
            old = f"({index})" if getter.is_indexed or not index else f"()[{index}]"
            sign = syntax.operator(write)[:-1]
            value = f"({value})" if right and right.kind in _LOOSE else value
            value = f"{receiver}{getter.method.name}{old} {sign} {value}"
        return f"{receiver}{setter.method.name}({', '.join(filter(None, (index, value)))})"

    def _refuse(self, access: Access, accessors: Accessors, need: Need, is_indexed: bool) -> None:
        field = access.field
        state = "inherited privately" if field.access == "public" else field.access
        scope = "static " * declarations.is_static(field)
        lack, way = _shortfall(access, accessors, need, is_indexed)
        reason = f"The {scope}field `{field.name}` is {state}, and {lack}"
        way = f"{way}, or make `{self._move.handle.name}` a friend"
        self._changes.refuse(access.expression, reason, way)


def _shortfall(
    access: Access, accessors: Accessors, need: Need, is_indexed: bool
) -> tuple[str, str]:
    """What the accessors of a field lack, and the way forward."""
    field, writes = access.field, need is Need.ASSIGN
    getter = accessors.getter(Need.VALUE, indexed=False, const=access.is_const, view=True)
    setter = accessors.setter(indexed=is_indexed)
    if writes and setter and getter:
        lack = f"`{setter.method.name}` cannot stand in for this write"
        return lack, "Make it a statement of its own that only assigns"
    if getter and not writes:
        is_read = need <= Need.LOOK or (access.is_const and not field.has("mutable"))
        lack = f"`{getter.method.name}` does not give what this needs"
        return lack, f"Add a getter by {'' if is_read else 'mutable '}reference"
    kind = "setter" if writes and not setter else "getter"
    named = [accessors.nearest(writes=False) or "GETTER"]
    named += [accessors.nearest(writes=True) or "SETTER"] * writes
    way = f"Add one, vouch for one with --accessor {field.name}={','.join(named)}"
    return f"no plain {kind} stays public", way


def _is_discarded(write: Node) -> bool:
    """Whether nothing uses the value of an assignment."""
    parent = syntax.bracketed(write).parent
    if parent is not None and parent.kind == "for_statement":
        return parent.field("condition") != write
    if parent is not None and parent.kind == "comma_expression":
        return _is_discarded(parent)
    return parent is not None and parent.kind == "expression_statement"
