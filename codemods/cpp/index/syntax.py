"""Names and declarators as they are written."""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.cpp.nodes import Node

CLASS_KINDS = ("class_specifier", "struct_specifier", "union_specifier", "enum_specifier")
WORD_KINDS = ("identifier", "type_identifier", "field_identifier", "namespace_identifier")
TEMPLATE_KINDS = ("template_type", "template_function", "template_method")
_SPECIAL_NAMES = ("operator_name", "destructor_name", "operator_cast")
_NAME_WRAPPERS = (
    "qualified_identifier",
    "nested_namespace_specifier",
    "dependent_name",
    "dependent_type",
)
_POINTER_KINDS = ("pointer_declarator", "array_declarator")


@dataclass(frozen=True, slots=True)
class Segment:
    """A part of a name between `::`. The word is empty for the global namespace."""

    word: str
    node: Node | None = None
    arguments: tuple[Node, ...] | None = None
    """What stands between `<` and `>`."""


@dataclass(frozen=True, slots=True)
class Shape:
    """What a declarator says."""

    name: Node | None
    pointers: int
    function: Node | None
    """The `function_declarator`, if a function is declared."""
    is_plain: bool
    """False for pointers to functions and the like, whose type the index cannot express."""


def word(node: Node) -> str:
    """The text as the parser saw it, with spaces only between words."""
    text = (node.raw.text or b"").decode()
    return text if text.isidentifier() else re.sub(r" (?!\w)|(?<!\w) ", "", " ".join(text.split()))


def join(*parts: str) -> str:
    """A qualified name."""
    return "::".join(filter(None, parts))


def prefixes(scope: str) -> list[str]:
    """A scope and those around it, ending with the global one."""
    parts = scope.split("::") if scope else []
    return ["::".join(parts[:count]) for count in range(len(parts), -1, -1)]


def segments(node: Node | None) -> list[Segment]:
    """The parts of a name. Empty if the node is no name."""
    if node is None:
        return []
    if node.kind == "operator_cast":
        return [Segment(word(node).partition("(")[0], node)]
    if node.kind in WORD_KINDS or node.kind in _SPECIAL_NAMES:
        return [Segment(word(node), node)]
    if node.kind in TEMPLATE_KINDS and (name := node.field("name")):
        arguments = node.field("arguments")
        return [Segment(word(name), name, tuple(arguments.children if arguments else ()))]
    if node.kind not in _NAME_WRAPPERS:
        return []
    parts = [segments(each) for each in node.children]
    root = [Segment("")] if node.raw.children[0].type == "::" else []
    return root + [each for part in parts for each in part] if all(parts) else []


def whole_name(node: Node) -> Node:
    """The name with all its qualifiers and template arguments that a word is a part of."""
    while (parent := node.parent) and parent.kind in (*_NAME_WRAPPERS, *TEMPLATE_KINDS):
        node = parent
    return node


def shape(declarator: Node | None) -> Shape:
    """Read a declarator from the outside in."""
    pointers, function, is_plain = 0, None, True
    while declarator:
        kind = declarator.kind.removeprefix("abstract_")
        if not kind.endswith("_declarator") or kind == "structured_binding_declarator":
            break
        if kind in _POINTER_KINDS:
            pointers += 1
            function, is_plain = None, is_plain and function is None
        elif kind == "function_declarator":
            function = declarator
        declarator = declarator.field("declarator") or _inner(declarator, kind)
    if declarator and (parts := segments(declarator)):
        last = parts[-1].node
        if last and last.kind == "operator_cast":
            function = shape(last.field("declarator")).function
    return Shape(declarator, pointers, function, is_plain)


def _inner(declarator: Node, kind: str) -> Node | None:
    """The inner declarator, where the grammar gives it no role."""
    unlabelled = ("reference", "parenthesized", "variadic", "attributed")
    children = declarator.children if kind.startswith(unlabelled) else []
    return next((each for each in children if not each.kind.startswith("ms_")), None)


def child(node: Node | None, *kinds: str) -> Node | None:
    """The first child of one of these kinds."""
    return next((each for each in node.children if each.kind in kinds), None) if node else None


def keywords(node: Node) -> set[str]:
    """The single words directly below a node."""
    return {(each.text or b"").decode() for each in node.raw.children if each.child_count <= 1}


def is_within(offset: int, node: Node | None) -> bool:
    """Whether a node spans an offset."""
    return node is not None and node.start <= offset <= node.end
