"""Small questions about the shape of expressions."""

from __future__ import annotations

import re

from codemods.cpp.nodes import Node

NAMES = ("identifier", "type_identifier", "namespace_identifier", "field_identifier")
_AFTER_RECEIVER = re.compile(r"(?:\.|->|::|\btemplate)[\s\\]*\Z")


def code(node: Node | None) -> str:
    """A node's text without comments and with emptied literals."""
    return node.source.code[node.start : node.end] if node else ""


def tokens(text: str) -> list[str]:
    """The words and signs of a text, for comparing it whatever its layout."""
    return re.findall(r"\w+|[^\s\\]", text)


def operator(node: Node) -> str:
    """The operator of a member access, an assignment or another expression."""
    return code(node.field("operator"))


def holds(outer: Node | None, inner: Node) -> bool:
    """Whether one node's range contains another."""
    return (
        outer is not None
        and outer.source is inner.source
        and outer.start <= inner.start
        and inner.end <= outer.end
    )


def unbracketed(node: Node) -> Node:
    """An expression without the parentheses around it."""
    while node.kind == "parenthesized_expression" and len(node.children) == 1:
        node = node.children[0]
    return node


def bracketed(node: Node) -> Node:
    """An expression with the parentheses around it."""
    while (parent := node.parent) and parent.kind == "parenthesized_expression":
        node = parent
    return node


def last_name(node: Node) -> Node:
    """The `m` of `x.m<T>`, `a::m` or `m`."""
    while inner := node.field("field") or node.field("name") or _dependent(node):
        node = inner
    return node


def _dependent(node: Node) -> Node | None:
    return node.children[0] if node.kind == "dependent_name" else None


def is_bare(name: Node) -> bool:
    """Whether no receiver and no qualifier stands before a name."""
    return not _AFTER_RECEIVER.search(name.source.code, max(name.start - 80, 0), name.start)


def call_of(function: Node) -> Node | None:
    """The call in which an expression is the function."""
    parent = function.parent
    is_called = parent and parent.kind == "call_expression" and parent.field("function") == function
    return parent if is_called else None


def call_taking(argument: Node) -> Node | None:
    """The function of the call in which an expression is an argument."""
    listed = bracketed(argument).parent
    call = listed.parent if listed and listed.kind == "argument_list" else None
    return call.field("function") if call else None


def has_effects(node: Node) -> bool:
    """Whether evaluating an expression twice may differ from evaluating it once."""
    kinds = ("call_expression", "update_expression", "assignment_expression", "new_expression")
    return any(each.kind in kinds for each in node.descendants())
