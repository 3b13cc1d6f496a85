"""What code does with a field, which decides what can stand in for it."""

from __future__ import annotations

import re
from enum import IntEnum, auto

from codemods.cpp import layout
from codemods.cpp.index import Function, Type
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp import declarations, macros, overloads, syntax


class Need(IntEnum):
    """From least to most."""

    VALUE = auto()
    """A copy would do."""
    LOOK = auto()
    """The object itself, and it is all the same whether it is const."""
    BORROW = auto()
    """The object itself, which is changed unless it is const."""
    ASSIGN = auto()


SIZES = {"size", "empty", "length"}
ITERATORS = {"begin", "end", "rbegin", "rend", "data"}
_ELEMENTS = {"at", "front", "back", "value"}
_OBSERVERS = {
    "c_str",
    "capacity",
    "cbegin",
    "cend",
    "compare",
    "contains",
    "count",
    "get",
    "has_value",
    "load",
    "lock",
    "str",
    "substr",
    "unique",
    "use_count",
    "value_or",
}
_MUTATORS = {"addressof", "exchange", "forward", "getline", "move", "ref", "swap", "tie"}
_RANGE_READERS = {
    "accumulate",
    "all_of",
    "any_of",
    "assign",
    "binary_search",
    "count",
    "count_if",
    "distance",
    "equal",
    "inner_product",
    "is_sorted",
    "none_of",
    "reduce",
    "string",
    "vector",
}
_VIEW = re.compile(r"(?:ArrayRef|IntList|[sS]pan|[vV]iew)$")
_COPIERS = {"copy": (0, 1), "copy_n": (0,), "transform": (0, 1), "memcpy": (1,), "insert": (1, 2)}
"""The positions of the arguments that they only read."""


def is_scalar(kind: Type | None) -> bool:
    """Whether it is a number, a pointer or an enum."""
    if kind is None:
        return False
    is_enum = kind.definition is not None and kind.definition.node.kind == "enum_specifier"
    return bool(kind.pointers) or is_enum or overloads.is_arithmetic(kind)


def _is_plain_value(types: Types, kind: Type | None) -> bool:
    """Whether a copy is as good as the object: a scalar, or a class of them that copies bitwise."""
    cls = kind.definition if kind else None
    if is_scalar(kind) or cls is None or cls.body is None:
        return is_scalar(kind)
    special = rf"~\s*{cls.name}\b|\b{cls.name}\s*\(\s*(?:const\s+)?{cls.name}\b[^)]*\)"
    if types.index.bases(cls) or any(
        re.search(special, syntax.code(each.declarator)) and "default" not in syntax.code(each.node)
        for each in cls.methods
    ):
        return False
    return all(
        is_scalar(types.index.declared_type(each)) and not each.has("mutable")
        for each in cls.fields
        if not declarations.is_static(each)
    )


def is_view(kind: Type | None) -> bool:
    """Whether it refers to elements that it does not own."""
    return kind is not None and bool(_VIEW.search(kind.name))


def element_type(kind: Type | None) -> Type | None:
    """What indexing an array or a sequence gives."""
    if kind and kind.pointers:
        return Type(kind.name, kind.arguments, kind.pointers - 1, kind.is_const, kind.definition)
    return kind.arguments[0] if kind and kind.arguments and "map" not in kind.name else None


def subscript_of(node: Node) -> Node | None:
    """The `x[i]` in which a node is `x`."""
    parent = syntax.bracketed(node).parent
    return parent if parent and parent.kind == "subscript_expression" else None


def need_of(types: Types, node: Node, kind: Type | None, *, is_array: bool = False) -> Need:
    """What the code around an expression of some type needs of it."""
    node = syntax.bracketed(node)
    parent, read = node.parent, Need.VALUE if _is_plain_value(types, kind) else Need.LOOK
    is_pointer = bool(kind and kind.pointers) and not is_array
    match parent.kind if parent else "":
        case _ if parent is None:
            return read
        case "assignment_expression":
            return Need.ASSIGN if parent.field("left") == node else Need.VALUE
        case "update_expression":
            return Need.ASSIGN
        case "subscript_expression" if not is_pointer:
            is_map = kind is not None and "map" in kind.name
            return Need.BORROW if is_map else _of_part(types, parent, element_type(kind))
        case "field_expression" if syntax.operator(parent) == ".":
            return _of_member(types, parent, kind)
        case "conditional_expression" if parent.field("condition") != node:
            return _of_part(types, parent, kind)
        case "argument_list" | "initializer_list" if is_array:
            return Need.BORROW
        case "argument_list":
            return Need.BORROW if _is_lent(types, node, parent) else read
        case "init_declarator" | "for_range_loop" | "return_statement":
            return _of_binding(types, parent)
        case "binary_expression":
            side = {">>": "right", "<<": "left"}.get(syntax.operator(parent))
            other = types.of(parent.field("left") or parent)
            is_stream = side and parent.field(side) == node and not is_scalar(other)
            return Need.BORROW if is_stream else read
        case "pointer_expression" if syntax.operator(parent) == "&":
            return Need.BORROW
        case "lambda_capture_initializer" if "&" not in syntax.code(parent):
            return Need.VALUE
        case "decltype" | "lambda_capture_initializer":
            return Need.BORROW
    return read


def _of_part(types: Types, part: Node, kind: Type | None) -> Need:
    return min(need_of(types, part, kind), Need.BORROW)


def _of_member(types: Types, access: Node, kind: Type | None) -> Need:
    name, call = syntax.last_name(access).text, syntax.call_of(access)
    if call is None:
        return _of_part(types, access, types.of(access))
    if name in SIZES:
        return Need.VALUE
    if name in _ELEMENTS:
        return _of_part(types, call, element_type(kind))
    if name in ITERATORS and _is_only_read(call):
        return Need.LOOK
    members = types.index.members(kind.definition, name) if kind and kind.definition else []
    if methods := [each for each in members if isinstance(each, Function)]:
        is_const = all(each.is_const or declarations.is_static(each) for each in methods)
        is_detached = not any({"&", "*"} & set(declarations.return_type(e)) for e in methods)
        if is_const and is_detached and _is_plain_value(types, kind):
            return Need.VALUE
        return Need.LOOK if is_const else Need.BORROW
    return Need.LOOK if name in _OBSERVERS else Need.BORROW


def _is_only_read(iterator: Node) -> bool:
    """Whether an iterator goes straight to an algorithm or constructor that reads a range."""
    while iterator.parent and iterator.parent.kind == "binary_expression":
        iterator = iterator.parent
    listed, function = iterator.parent, syntax.call_taking(iterator)
    if listed is None or listed.kind != "argument_list":
        return False
    if function is None:
        return True
    name = syntax.last_name(function).text
    return name in _RANGE_READERS or listed.children.index(iterator) in _COPIERS.get(name, ())


def _of_binding(types: Types, binder: Node) -> Need:
    """For a declaration, a range-based `for` or a `return`."""
    if binder.kind != "return_statement":
        start = binder.parent if binder.kind == "init_declarator" and binder.parent else binder
        declarator = binder.field("declarator") or binder
        written = syntax.tokens(binder.source.code[start.start : declarator.end])
    elif closure := binder.enclosing("lambda_expression"):
        written = syntax.tokens(syntax.code(closure.field("declarator")).partition("->")[2])
    else:
        function = types.index.function_at(binder)
        written = declarations.return_type(function) if function else []
    if "decltype" in written or ("&" in written and "const" not in written):
        return Need.BORROW
    return Need.LOOK if "&" in written or binder.kind == "for_range_loop" else Need.VALUE


def _is_lent(types: Types, argument: Node, listed: Node) -> bool:
    """Whether the function, constructor or macro may take an argument by mutable reference."""
    function, position = syntax.call_taking(argument), listed.children.index(argument)
    if function is None:
        declared = listed.enclosing("declaration")
        return bool(re.search("lock", syntax.code(declared.field("type")) if declared else ""))
    name = syntax.last_name(function)
    if name.text in _MUTATORS or re.fullmatch(
        r"(?s)\w+_cast\s*<(?!\s*const).*&\s*>", function.text
    ):
        return True
    if name.text in ITERATORS and listed.parent:
        return not _is_only_read(listed.parent)
    if macros.assigns(types.index, name, position):
        return True
    use = types.member_use(name)
    found = use.members if use else types.index.resolve(function)
    count = len(layout.arguments(listed))
    parameters = (
        declarations.parameter_type(each.parameters[position])
        for each in found
        if isinstance(each, Function) and each.accepts(count) and position < len(each.parameters)
    )
    return any("&" in each and "const" not in each for each in parameters)
