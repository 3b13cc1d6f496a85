"""Where a new pointer certainly becomes an object of some class."""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.cpp.index import Index, Type, Variable
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp.make_tensor import brackets
from codemods.refactorings.cpp.make_tensor.allocations import Allocation
from codemods.refactorings.cpp.make_tensor.brackets import Brackets, Span
from codemods.refactorings.cpp.make_tensor.meanings import code_of, type_of

_DECLARATIONS = ("declaration", "field_declaration", "optional_parameter_declaration")


@dataclass(frozen=True, slots=True)
class Site:
    """An allocation and the class that is built from it."""

    allocation: Allocation
    built: Type
    span: Span
    """What the helper's call replaces."""
    prefix: str = ""
    """What goes before the call: `T t(x)` becomes `T t = x`."""


def site_of(index: Index, made: Allocation) -> Site | None:
    """The site of an allocation. None if anything but one constructor gets the pointer."""
    source = made.maker.source
    span = brackets.with_alternatives(source, made.span)
    while outer := brackets.around(source, span):
        if outer.head and code_of(outer.head) == "std::move":
            span = outer.head.start, outer.span[1]
            continue
        if outer.head:
            return _constructed(index, made, outer, outer.head)
        node = source.node_at(*outer.span)
        if node is None or node.kind not in ("parenthesized_expression", "initializer_list"):
            return None
        span = outer.span
    node = source.node_at(*span)
    return _converted(index, made, node) if node else None


def _constructed(index: Index, made: Allocation, outer: Brackets, head: Node) -> Site | None:
    """`Tensor(x)`, `static_cast<Tensor>(x)`, `Tensor t(x)` or the initialiser `member(x)`."""
    parent, end = head.parent, outer.span[1]
    if parent is None or parent.kind == "new_expression":
        return None
    if parent.kind == "field_initializer":
        cls = index.class_at(head)
        fields = index.members(cls, head.text) if cls else []
        is_field = len(fields) == 1 and isinstance(fields[0], Variable)
        return _site(made, index.declared_type(fields[0]) if is_field else None, made.span)
    if declaration := _declaration_of(head):
        return _site(made, _declared(index, declaration), (head.end, end), " = ")
    if parent.kind not in (
        "call_expression",
        "compound_literal_expression",
        "parameter_declaration",
    ):
        return None
    is_cast = re.match(r"static_cast\b", head.text)
    name = brackets.template_arguments(head)[0] if is_cast else head
    return _site(made, type_of(index, name), (head.start, end))


def _converted(index: Index, made: Allocation, value: Node) -> Site | None:
    """`return x`, `Tensor t = x` or `(Tensor)x`."""
    parent, span = value.parent, (value.start, value.end)
    if parent is None:
        return None
    if parent.kind == "return_statement":
        return _site(made, _returned(index, parent), span)
    if parent.kind == "cast_expression" and (name := parent.field("type")):
        return _site(made, type_of(index, name), (parent.start, parent.end))
    if parent.kind in ("init_declarator", *_DECLARATIONS):
        name = parent.field("declarator")
        if name and (declaration := _declaration_of(name)):
            return _site(made, _declared(index, declaration), span)
    return None


def _site(made: Allocation, built: Type | None, span: Span, prefix: str = "") -> Site | None:
    return Site(made, built, span, prefix) if built and not built.pointers else None


def _declaration_of(name: Node) -> Node | None:
    """The declaration of a variable whose declarator is just this name."""
    node = name
    if not brackets.name_ending_in(name):
        return None
    if (parent := name.parent) and parent.kind in ("init_declarator", "function_declarator"):
        node = parent
    found = node.parent
    is_declared = found and found.kind in _DECLARATIONS and node in found.fields("declarator")
    return found if is_declared else None


def _declared(index: Index, declaration: Node) -> Type | None:
    written = declaration.field("type")
    return type_of(index, written) if written and code_of(written) != "auto" else None


def _returned(index: Index, statement: Node) -> Type | None:
    """The written return type of the function or lambda that a statement is in."""
    owner = statement.enclosing("lambda_expression", "function_definition")
    declarator = owner.field("declarator") if owner else None
    if owner is None or declarator is None:
        return None
    for part in declarator.children:
        if part.kind == "trailing_return_type":
            return type_of(index, part.children[0])
    return _declared(index, owner) if declarator.kind == "function_declarator" else None
