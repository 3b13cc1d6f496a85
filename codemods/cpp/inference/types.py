"""The types of expressions."""

from __future__ import annotations

import re
from dataclasses import replace

from codemods.codebase import Codebase
from codemods.cpp.index import Index, Type, Use, Variable
from codemods.cpp.index.model import agreed
from codemods.cpp.index.recursion import Guard
from codemods.cpp.index.syntax import keywords, segments, shape, word
from codemods.cpp.index.written import Bindings, Found
from codemods.cpp.inference import aten, library, uses
from codemods.cpp.inference.calls import Calls
from codemods.cpp.nodes import Node

_LITERALS = {
    "true": library.BOOL,
    "false": library.BOOL,
    "char_literal": Type("char"),
    "string_literal": Type("char", pointers=1, is_const=True),
}
_NUMBERS = (
    (re.compile(r"-?\d{1,9}"), Type("int")),
    (re.compile(r"-?\d*\.\d*"), Type("double")),
    (re.compile(r"-?\d*\.\d*f"), Type("float")),
)
_TENSOR_OPERATORS = library.words("+ - * / % & | ^ ~ < <= > >= == !=")
_LONGEST_CHAIN = 8
"""Of `operator->` calls that lead to another one."""


class Types:
    """Get the shared instance with `codebase.analysis(Types)`. None always means unknown."""

    def __init__(self, codebase: Codebase) -> None:
        self.index = codebase.analysis(Index)
        self._calls = Calls(self)
        self._guard = Guard()
        self._known: dict[Node, Type | None] = {}

    def of(self, node: Node) -> Type | None:
        """The type of an expression."""
        if node not in self._known:
            self._known[node] = aten.expanded(self._guard.run(node, lambda: self._of(node), None))
        return self._known[node]

    def pointee(self, pointer: Type | None) -> Type | None:
        """What `->` reaches from a raw or smart pointer."""
        for _ in range(_LONGEST_CHAIN):
            if pointer is None:
                return None
            if pointer.pointers:
                return aten.expanded(replace(pointer, pointers=pointer.pointers - 1))
            if held := library.held(pointer) or aten.held(pointer):
                return aten.expanded(held)
            pointer = self._calls.method(pointer, "operator->")
        return None

    def receiver(self, access: Node) -> Type | None:
        """The class whose member a `field_expression` names, for `.` and `->`."""
        found = self._part(access, "argument")
        return self.pointee(found) if _operator(access) == "->" else found

    def this(self, place: Node) -> Type | None:
        """The type of `this`."""
        cls, function = self.index.class_at(place), self.index.function_at(place)
        is_const = function is not None and function.is_const
        if cls:
            is_wrapper = (macro := cls.node.fragment.macro) and cls.node.start < macro.body
            return None if is_wrapper else Type(cls.qualified_name, (), 1, is_const, cls)
        if function is None or not function.qualifier:
            return None
        names = self.index.names.qualifier(shape(function.declarator).name).names
        return Type(names[0], (), 1, is_const, alternatives=names[1:]) if names else None

    def initializer(self, variable: Variable) -> Node | None:
        """The one expression that a variable starts with."""
        node, declarator = variable.node, variable.declarator
        if node.kind == "lambda_capture_initializer":
            return node.field("right")
        value = (declarator.field("value") if declarator else None) or node.field("value")
        if value and value.kind in ("argument_list", "initializer_list"):
            is_list = declarator is not None and "=" in keywords(declarator)
            return value.children[0] if len(value.children) == 1 and not is_list else None
        return value

    def member_use(self, name: Node) -> Use | None:
        """The use at an identifier. None for a declaration, or a name that is no member."""
        return uses.member_use(self, name)

    def member_uses(self, name: str) -> list[Use]:
        """Every use of a member name in the changeable files, whatever its class.

        One in a region that does not parse has an unknown receiver, and its node may be wider
        than the name.
        """
        found = []
        for source in self.index.files.matching(name, rf"{name}\b"):
            for node in source.uses(name):
                is_lost = word(node) != name or (node.parent and node.parent.kind == "ERROR")
                found.append(Use(node, node, None, ()) if is_lost else self.member_use(node))
        return list(filter(None, found))

    def of_variable(self, variable: Variable) -> Type | None:
        """The written or deduced type of a variable."""
        return aten.expanded(self._variable(variable, {}))

    def local_uses(self, variable: Variable) -> list[Node]:
        """The identifiers that refer to a local variable or parameter."""
        return uses.local_uses(self, variable)

    def _of(self, node: Node) -> Type | None:
        match node.kind:
            case "identifier" | "qualified_identifier":
                return self._value(self.index.find(node))
            case "this":
                return self.this(node)
            case "call_expression":
                return self._calls.of(node)
            case "field_expression":
                return self._field(node)
            case "subscript_expression":
                return self._indexed(self._part(node, "argument"), node.fields("indices"))
            case "pointer_expression":
                return self._pointer_operation(node)
            case "parenthesized_expression" | "comma_expression":
                return self.of(node.children[-1]) if node.children else None
            case "assignment_expression":
                return self._part(node, "left")
            case "update_expression":
                return self._part(node, "argument")
            case "conditional_expression":
                return self._conditional(node)
            case "binary_expression" | "unary_expression":
                return self._arithmetic(node)
            case "cast_expression" | "compound_literal_expression":
                return self.index.names.types.named(node.field("type"), {})
            case "new_expression":
                return library.pointer_to(self.index.names.types.named(node.field("type"), {}))
            case "initializer_list":
                return self._listed(node)
            case "number_literal":
                return next((kind for form, kind in _NUMBERS if form.fullmatch(word(node))), None)
        return _LITERALS.get(node.kind)

    def _part(self, node: Node, role: str) -> Type | None:
        part = node.field(role)
        return self.of(part) if part else None

    def _value(self, found: Found) -> Type | None:
        return agreed(
            self._variable(each, found.bindings) if isinstance(each, Variable) else None
            for each in found.declarations
        )

    def _variable(self, variable: Variable, bindings: Bindings) -> Type | None:
        written = variable.node.field("type")
        if written and written.kind == "decltype":
            found = self.of(written.children[0]) if written.children else None
            pointers = shape(variable.declarator).pointers
            return found and replace(found, pointers=found.pointers + pointers)
        if written and written.kind != "placeholder_type_specifier":
            return self.index.names.types.of(variable, bindings)
        return self._deduced(variable)

    def _deduced(self, variable: Variable) -> Type | None:
        """The type of an `auto` variable."""
        if variable.node.kind == "for_range_loop":
            found = self._element(self._part(variable.node, "right"))
        else:
            value = self.initializer(variable)
            found = self.of(value) if value else None
        names = variable.name_node.parent
        if names and names.kind == "structured_binding_declarator":
            return library.part(found, names.children.index(variable.name_node))
        if found is None or found.pointers:
            return found
        is_reference = names is not None and names.kind == "reference_declarator"
        return replace(found, is_const=variable.has("const") or (is_reference and found.is_const))

    def _field(self, access: Node) -> Type | None:
        owner, parts = self.receiver(access), segments(access.field("field"))
        if owner is None or len(parts) != 1 or _operator(access) not in (".", "->"):
            return None
        members = self.index.names.member(owner, parts[0].word)
        found = self._value(members) or library.field(owner, parts[0].word)
        is_mutable = any(each.has("mutable") for each in members.declarations)
        if found and owner.is_const and not found.pointers and not is_mutable:
            return replace(found, is_const=True)
        return found

    def _element(self, container: Type | None) -> Type | None:
        if container is None or container.pointers:
            return self.pointee(container)
        return library.element(container) or self._target(self._calls.method(container, "begin"))

    def _indexed(self, container: Type | None, indices: list[Node]) -> Type | None:
        if container is None or container.pointers:
            return self.pointee(container)
        if aten.is_tensor_class(container):
            return aten.TENSOR
        return library.indexed(container) or self._calls.method(container, "operator[]", indices)

    def _pointer_operation(self, node: Node) -> Type | None:
        operand = self._part(node, "argument")
        return library.pointer_to(operand) if _operator(node) == "&" else self._target(operand)

    def _target(self, pointer: Type | None) -> Type | None:
        """What unary `*` gives."""
        if pointer is None or pointer.pointers or library.held(pointer) or aten.held(pointer):
            return self.pointee(pointer)
        return self._calls.method(pointer, "operator*")

    def _listed(self, braces: Node) -> Type | None:
        """Braces have a type of their own only as the range of a loop."""
        is_range = braces.parent is not None and braces.parent.kind == "for_range_loop"
        each = agreed(map(self.of, braces.children)) if is_range else None
        return each and Type("std::initializer_list", (each,))

    def _conditional(self, node: Node) -> Type | None:
        branches = node.fields("consequence") + node.fields("alternative")
        found = [self.of(each) for each in branches if each.kind != "null"]
        if all(each and not each.pointers and aten.is_tensor_class(each) for each in found):
            return agreed(found) or (aten.TENSOR if found else None)
        return agreed(found)

    def _arithmetic(self, node: Node) -> Type | None:
        """Only operators on tensors, and the offset of a pointer."""
        operands = [self.of(each) for each in node.children]
        operator = _operator(node)
        if any(each and not each.pointers and aten.is_tensor_class(each) for each in operands):
            return aten.TENSOR if operator in _TENSOR_OPERATORS else None
        first = operands[0] if len(operands) == 2 else None
        return first if first and first.pointers and operator == "+" else None


def _operator(node: Node) -> str:
    operator = node.field("operator")
    return operator.kind if operator else ""
