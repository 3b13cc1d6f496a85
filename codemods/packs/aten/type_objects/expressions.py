"""Expressions that give a type object, and how to ask the same of a tensor or its options."""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.packs.aten.method_calls import (
    Call,
    as_call,
    call_on,
    library_name,
    with_parentheses,
    without_parentheses,
)

BACKENDS = ("CPU", "CUDA")
_BACKEND = re.compile(r"(?:\w*::)*(?:k|Backend::|DeviceType::)(CPU|CUDA)")
_CHANGES = ("toScalarType", "toBackend", "cpu", "cuda")


@dataclass(frozen=True, slots=True)
class TypeObject:
    """`x.type()`, `at::CPU(k)` or a variable, with any changes such as `.toScalarType(k)`."""

    node: Node
    """All of it, with its parentheses."""
    root: Node
    """It without the changes."""
    getter: Call | None
    """The call of `type`, if it starts with one."""
    as_options: tuple[Edit, ...]
    """Makes it a `TensorOptions`. A variable is taken to be one already."""

    @property
    def is_changed(self) -> bool:
        """Whether another type object is derived from its root."""
        return without_parentheses(self.node) != self.root

    @property
    def tensor(self) -> Call | None:
        """The getter, if its receiver can answer in the object's place."""
        return None if self.is_changed else self.getter

    def as_dtype(self) -> tuple[Edit, ...]:
        """Make it a `ScalarType`."""
        if self.tensor:
            return (self.tensor.renamed("scalar_type"),)
        if not self.is_changed and (dtype := layout.arguments(self.root)):
            return layout.reshape(self.root, *dtype)
        return *self.as_options, Edit(self.node.end, self.node.end, ".dtype().toScalarType()")

    def asked(self, old: Call, of_tensor: str, of_options: str | None) -> tuple[Edit, ...] | None:
        """Replace the call of one of its methods. None if only a tensor could answer."""
        source, getter, end = self.node.source, self.tensor, old.node.end
        if getter is None:
            if of_options is None:
                return None
            return *self.as_options, layout.replace(source, old.name.start, end, of_options)
        if getter.receiver is None:
            return (layout.replace(source, self.node.start, end, of_tensor),)
        if source.text[getter.node.end : old.name.start] == ".":
            return (layout.replace(source, getter.name.start, end, of_tensor),)
        first_dot = source.code.index(getter.operator, getter.receiver.end)
        second_dot = source.code.index(".", self.node.end)
        return (
            Edit(first_dot, getter.node.end, ""),
            layout.replace(source, second_dot, end, getter.operator + of_tensor),
        )


def starting_at(codebase: Codebase, root: Node) -> TypeObject | None:
    """The longest type object that starts with a getter, a named type or a variable."""
    getter = as_call(root)
    if getter and getter.name.text == "type" and not getter.arguments:
        edits = [getter.renamed("options")]
    elif root.kind == "identifier":
        getter, edits = None, []
    elif backend := _named_backend(codebase, root):
        opening = root.source.code.index("(", root.start)
        getter, edits = None, [Edit(root.start, opening, f"at::device(at::k{backend}).dtype")]
    else:
        return None
    node = with_parentheses(root)
    while (change := call_on(node)) and (edit := _changed_options(change)):
        edits.append(edit)
        node = with_parentheses(change.node)
    return TypeObject(node, root, getter, tuple(edits))


def spanning(codebase: Codebase, node: Node) -> TypeObject | None:
    """Read a whole expression as a type object that starts with a getter or a named type."""
    root = without_parentheses(node)
    while (call := as_call(root)) and call.name.text in _CHANGES and call.receiver:
        root = without_parentheses(call.receiver)
    found = None if root.kind == "identifier" else starting_at(codebase, root)
    return found if found and found.node == with_parentheses(node) else None


def backend_named(node: Node) -> str | None:
    """`CPU` for `at::kCPU`, `at::Backend::CPU` and their like."""
    return match[1] if (match := _BACKEND.fullmatch(node.text)) else None


def _named_backend(codebase: Codebase, call: Node) -> str | None:
    callee = call.field("function") if len(layout.arguments(call)) == 1 else None
    name = library_name(codebase, callee) if callee and callee.text.endswith(BACKENDS) else None
    return name if name in BACKENDS else None


def _changed_options(call: Call) -> Edit | None:
    """The same change of a `TensorOptions`."""
    match call.name.text, call.arguments:
        case "toScalarType", [_]:
            return call.renamed("dtype")
        case "toBackend", [given]:
            backend = backend_named(given)
        case "cpu" | "cuda" as name, []:
            backend = name.upper()
        case _:
            return None
    text = f"device(at::k{backend})"
    return (
        layout.replace(call.node.source, call.name.start, call.node.end, text) if backend else None
    )
