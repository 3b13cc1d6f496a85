"""Calls of methods, and whether their receivers are tensors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Index, Variable
from codemods.cpp.inference.tensors import is_tensor, receiver_is_tensor
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Site
from codemods.model import Edit, Fix
from codemods.packs.aten.macro_arguments import MacroArguments

_NAME_WRAPPERS = ("template_method", "template_function", "dependent_name")
_LIBRARY_NAME = re.compile(r"(?:at|torch|c10)(?:::native|::autograd)?::(\w+)")
_TENSOR_CLASSES = ("at::Tensor", "at::TensorBase", "torch::autograd::Variable")
_PRIMITIVES = {
    *("type", "data", "packed_accessor", "is_variable"),
    *("data_ptr", "generic_packed_accessor", "item", "element_size", "toString"),
    *("options", "scalar_type", "dtype", "device", "layout", "is_cuda", "is_sparse"),
}
"""The old methods and their replacements. ATen's own definitions of them must not be rewritten."""
_PURE = (
    "identifier",
    "qualified_identifier",
    "namespace_identifier",
    "field_identifier",
    "this",
    "number_literal",
    "field_expression",
    "pointer_expression",
    "parenthesized_expression",
    "subscript_expression",
    "subscript_argument_list",
)


@dataclass(frozen=True, slots=True)
class Call:
    """`x.name<T>(...)`, `p->name(...)` or a bare `name(...)`."""

    node: Node
    name: Node
    access: Node | None
    """The `field_expression`. None for a bare name."""

    @property
    def receiver(self) -> Node | None:
        """What stands before the dot or arrow."""
        return self.access.field("argument") if self.access else None

    @property
    def operator(self) -> str:
        """The dot or arrow, or nothing."""
        if (receiver := self.receiver) is None:
            return ""
        return "->" if "->" in self.node.source.code[receiver.end : self.name.start] else "."

    @property
    def arguments(self) -> list[Node]:
        """What stands in its parentheses."""
        return layout.arguments(self.node)

    @property
    def template_arguments(self) -> list[Node]:
        """What stands in its angle brackets."""
        named = self.name.parent
        return layout.arguments(named) if named and named.kind in _NAME_WRAPPERS else []

    def renamed(self, name: str) -> Edit:
        """Call another method instead."""
        return Edit(self.name.start, self.name.end, name)

    def on_tensor(self, codebase: Codebase) -> bool | None:
        """Whether it is a call of a tensor's method. None if the source does not say."""
        receiver = self.receiver
        if self.access is None or receiver is None or receiver.kind == "this":
            owner = codebase.analysis(Index).class_at(self.node)
            is_own = owner is not None and owner.qualified_name in _TENSOR_CLASSES
            return is_own and not self._defines_primitive(codebase)
        if (inner := as_call(receiver)) and inner.name.text == "device":
            return False
        known = receiver_is_tensor(codebase, self.access)
        if known is None and self.operator == ".":
            known = codebase.analysis(MacroArguments).is_tensor(without_parentheses(receiver))
        return False if known is not False and self._defines_primitive(codebase) else known

    def site(self, known: bool | None, *edits: Edit) -> Site:
        """A fix, which is unsafe unless the receiver is known to be a tensor."""
        assumes = None if known else f"`{spelled(self.receiver or self.node)}` is a tensor"
        return Site(self.name.start, self.node.end, Fix(edits), assumes)

    def _defines_primitive(self, codebase: Codebase) -> bool:
        index = codebase.analysis(Index)
        function = index.function_at(self.node)
        if function is None or function.name not in _PRIMITIVES:
            return False
        if owner := index.class_at(self.node):
            return owner.qualified_name in _TENSOR_CLASSES
        return index.namespace_at(self.node) in ("at", "at::native")


def as_call(node: Node | None) -> Call | None:
    """Read a node as a call of a method or of an unqualified name."""
    name = node.field("function") if node and node.kind == "call_expression" else None
    access = None
    if name and name.kind == "field_expression":
        access, name = name, name.field("field")
    while name and name.kind in _NAME_WRAPPERS:
        name = name.children[0]
    is_named = name is not None and name.kind in ("identifier", "field_identifier")
    return Call(node, name, access) if node and name and is_named else None


def calls(source: Source, *names: str) -> Iterator[Call]:
    """The calls of these names, whatever their receivers."""
    for match in source.words(rf"(?:{'|'.join(names)})(?=[\s\\]*[(<])"):
        name = source.node_at(*match.span())
        if name and (call := as_call(name.enclosing("call_expression"))) and call.name == name:
            yield call


def tensor_calls(
    source: Source, codebase: Codebase, *names: str
) -> Iterator[tuple[Call, bool | None]]:
    """The calls that are or may be on tensors, each with whether that is proven."""
    for call in calls(source, *names):
        if (known := call.on_tensor(codebase)) is not False:
            yield call, known


def call_on(node: Node) -> Call | None:
    """The call `node.name(...)`, if the node is its receiver."""
    call = as_call(node.parent.parent) if node.parent else None
    return call if call and call.receiver == node and call.operator == "." else None


def call_with(node: Node) -> Node | None:
    """The call that has the node as an argument."""
    listed = node.parent
    call = listed.parent if listed and listed.kind == "argument_list" else None
    return call if call and call.kind == "call_expression" else None


def library_name(codebase: Codebase, name: Node | None) -> str | None:
    """`zeros` for `at::zeros`, however it is reached. None for a name that is not PyTorch's."""
    if name is None or name.kind not in ("identifier", "type_identifier", "qualified_identifier"):
        return None
    meanings = codebase.analysis(Index).qualified_names(name)
    return next((match[1] for each in meanings if (match := _LIBRARY_NAME.fullmatch(each))), None)


def variable_of(codebase: Codebase, node: Node) -> Variable | None:
    """The variable that an identifier names."""
    found = codebase.analysis(Index).resolve(node) if node.kind == "identifier" else []
    return found[0] if len(found) == 1 and isinstance(found[0], Variable) else None


def declaration_of(value: Node) -> Node | None:
    """The declaration in which an expression is the whole initial value."""
    holder = value.parent
    if holder and holder.kind in ("argument_list", "initializer_list"):
        holder = holder.parent if len(holder.children) == 1 else None
    return holder.parent if holder and holder.kind == "init_declarator" else None


def variable_in(codebase: Codebase, declarator: Node | None) -> Variable | None:
    """The variable that a declarator declares."""
    names = declarator.descendants() if declarator else ()
    name = next((each for each in names if each.kind == "identifier"), None)
    if name is None:
        return None
    owner = name.enclosing("declaration", "function_definition")
    body = owner.field("body") if owner else None
    found = codebase.analysis(Index).lookup(name.text, body or name)
    variables = (each for each in found if isinstance(each, Variable))
    return next((each for each in variables if each.name_node == name), None)


def with_parentheses(node: Node) -> Node:
    """The expression with all the parentheses around it."""
    while (outer := node.parent) and outer.kind == "parenthesized_expression":
        node = outer
    return node


def without_parentheses(node: Node) -> Node:
    """The expression inside any parentheses."""
    while node.kind == "parenthesized_expression" and node.children:
        node = node.children[0]
    return node


def is_pure(node: Node) -> bool:
    """Whether an expression may be evaluated twice, or never. A macro's argument may not."""
    macro = node.fragment.macro
    parameters = (macro.parameters or ()) if macro else ()
    return all(each.kind in _PURE and each.text not in parameters for each in node.descendants())


def is_temporary_tensor(codebase: Codebase, node: Node) -> bool:
    """Whether an expression is known to give a new handle, rather than a reference to one."""
    node = without_parentheses(node)
    if node.kind == "subscript_expression":
        return is_tensor(codebase, node.children[0]) is True
    if (call := as_call(node)) and call.access:
        name, known = call.name.text, call.on_tensor(codebase)
        if not known and not (known is None and name == "contiguous"):
            return False
    else:
        name = library_name(codebase, node.field("function")) or ""
    return bool(name) and not name.endswith(("_", "_out", "_outf", "grad"))


def spelled(node: Node) -> str:
    """An expression on one line, for a message."""
    return re.sub(r"(?:\s|\\(?=\r?\n))+", " ", node.text)
