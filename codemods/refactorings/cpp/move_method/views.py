"""Where a getter that returns a view, such as `ArrayRef`, can stand in for a container."""

from __future__ import annotations

import re

from codemods.cpp import layout
from codemods.cpp.index import Function, Type
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp import declarations, overloads, syntax
from codemods.refactorings.cpp.move_method import usage
from codemods.refactorings.cpp.move_method.accessors import Accessor
from codemods.refactorings.cpp.move_method.usage import Need

_ELEMENT_METHODS = {*usage.SIZES, *usage.ITERATORS, "front", "back", "at"}


def conversion(types: Types, site: Node, field: Type | None, getter: Accessor) -> str | None:
    """What has to follow the getter's call at a mention of the field. None if nothing would do."""
    site, view = syntax.bracketed(site), types.index.declared_type(getter.method)
    parent = site.parent
    if parent is None or parent.kind in ("subscript_expression", "for_range_loop"):
        return ""
    if parent.kind == "field_expression":
        name = syntax.last_name(parent).text
        return "" if name in _ELEMENT_METHODS and _has(types, view, name) else None
    if syntax.operator(parent) in ("==", "!=") and not _is_comparable(view):
        return None
    wanted = _receivers(types, site, parent)
    if wanted and all(overloads.is_same(each, view) for each in wanted):
        return ""
    is_argument = parent.kind == "argument_list"
    if wanted and all(overloads.is_same(each, field) for each in wanted):
        is_copied = is_argument or usage.need_of(types, site, field) is Need.VALUE
        is_vector = field is not None and field.name == "std::vector"
        return ".vec()" if is_copied and is_vector and _has(types, view, "vec") else None
    is_kept = parent.kind.startswith(("init_", "return", "assignment", "lambda", "conditional"))
    return "" if getter.is_given and not is_kept else None


def _has(types: Types, view: Type | None, method: str) -> bool:
    """A view from outside the project is taken to be like PyTorch's, or else like `std::span`."""
    if view and view.definition:
        return bool(types.index.members(view.definition, method))
    is_pytorchs = view is not None and view.name.endswith(("ArrayRef", "IntList"))
    return is_pytorchs or method not in ("vec", "at")


def _is_comparable(view: Type | None) -> bool:
    cls = view.definition if view else None
    return cls is None or bool(re.search(r"\boperator\s*==", cls.node.source.code))


def _receivers(types: Types, site: Node, parent: Node) -> list[Type | None]:
    """The types that an expression may initialise or be assigned to."""
    index = types.index
    if parent.kind == "assignment_expression":
        return [types.of(parent.field("left") or site)]
    if parent.kind == "init_declarator" and parent.parent:
        written = parent.parent.field("type")
        is_deduced = syntax.code(written) == "auto"
        return [index.type_named(written) if written and not is_deduced else types.of(site)]
    if parent.kind == "return_statement" and not parent.enclosing("lambda_expression"):
        owner = index.function_at(parent)
        is_written = owner and not declarations.is_deduced(owner)
        return [index.declared_type(owner) if owner and is_written else types.of(site)]
    function = syntax.call_taking(site)
    if function is None:
        return []
    use, given = types.member_use(syntax.last_name(function)), layout.arguments(parent)
    position = given.index(site)
    return [
        index.declared_type(each.parameters[position].node)
        for each in (use.members if use else index.resolve(function))
        if isinstance(each, Function) and each.accepts(len(given))
        if position < len(each.parameters)
    ]
