"""Everything that the steps of one move share."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from enum import Enum, auto

from codemods.python import functions, narrowing
from codemods.python.classes import Class
from codemods.python.functions import Kind
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.python.values import ClassObject, Instance, Outside, Unknown, Value
from codemods.refactorings.changes import Changes
from codemods.refactorings.move_method.holder import Holder


@dataclass
class Method:
    """One attribute that moves: a `def`, or several for a property or overloads."""

    name: str
    definitions: list[Function]
    forwarders: list[Function] = field(default_factory=list)
    unwrapped: dict[str, ast.arg] = field(default_factory=dict)
    """Parameters for which the forwarder took a handle, with the forwarder's parameter."""
    renamed: dict[str, str] = field(default_factory=dict)
    """Parameters that the forwarder has under another name."""

    @property
    def kind(self) -> Kind:
        """Whether it is a property, or a static, class or plain method."""
        return functions.kind_of(self.definitions[0])

    @property
    def main(self) -> Function:
        """The definition that runs when it is called or read."""
        return self.definitions[0 if self.kind is Kind.PROPERTY else -1]


class Receiver(Enum):
    """What an object is to the move, from least to most troublesome."""

    OTHER = auto()
    UNKNOWN = auto()
    IMPL_CLASS = auto()
    IMPL = auto()


@dataclass
class Departure:
    """Methods that leave their class, wherever they go, and the changes made so far."""

    inference: Inference
    impl: Class
    methods: list[Method]
    changes: Changes
    claimed: set[ast.AST] = field(default_factory=set, kw_only=True)
    """Names in moved code that are already right for the destination."""

    @property
    def routes(self) -> list[str]:
        """The attributes of other classes that are known to give an instance."""
        return []

    def is_routed(self, module: Module, node: ast.expr) -> bool:
        """Whether an expression goes through one of the routes."""
        return False

    def old_name(self, method: Method) -> str:
        """The attribute's mangled name on the implementation."""
        return functions.mangle(self.impl.name, method.name)

    def moving(self, module: Module, node: ast.AST) -> tuple[Method, Function] | None:
        """The moved definition that holds a node."""
        around = {node, *module.ancestors(node)}
        pairs = ((method, each) for method in self.methods for each in method.definitions)
        return next((pair for pair in pairs if pair[1] in around), None)

    def receiver(self, module: Module, node: ast.expr, name: str) -> Receiver:
        """Whether `node.name` may reach the implementation's attribute."""
        values = self.inference.values(module, node)
        return max((self.judge(each, name) for each in values), key=lambda each: each.value)

    def judge(self, value: Value, name: str) -> Receiver:
        """Whether the attribute `name` of one value may be the implementation's."""
        classes = self.inference.classes
        if not isinstance(value, Instance | ClassObject):
            is_vague = isinstance(value, Outside) and self._derives_from_outside(value.name)
            return Receiver.UNKNOWN if isinstance(value, Unknown) or is_vague else Receiver.OTHER
        cls = value.cls
        lineage = classes.lineage(cls)
        if self.impl in lineage or cls == classes.stub(self.impl):
            return Receiver.IMPL if isinstance(value, Instance) else Receiver.IMPL_CLASS
        if classes.is_protocol(cls):
            return Receiver.UNKNOWN
        if classes.owner(cls, name):
            return Receiver.OTHER
        family = [self.impl, *classes.subclasses(self.impl)]
        if any(cls in classes.lineage(each) for each in family):
            return Receiver.IMPL
        return Receiver.UNKNOWN if classes.owner(cls, "__getattr__") else Receiver.OTHER

    def _derives_from_outside(self, name: str) -> bool:
        classes = self.inference.classes
        return any(
            base is None and functions.last_name(node) == name.rpartition(".")[2]
            for each in classes.lineage(self.impl)
            for node, base in classes.bases(each)
        )


@dataclass
class Move(Departure):
    """A departure for the handle class."""

    handle: Class
    holder: Holder
    arrived: dict[str, str]
    """The methods that have moved already, each with its present name on the handle."""

    @property
    def routes(self) -> list[str]:
        """The handle's field and its accessors."""
        return [self.holder.field.rpartition("__")[2], *self.holder.accessors]

    def is_routed(self, module: Module, node: ast.expr) -> bool:
        """Whether an expression takes the implementation out of something."""
        return bool(self.holder.base(module, node))

    def receiver(self, module: Module, node: ast.expr, name: str) -> Receiver:
        """What is evidently used as a handle is no implementation."""
        verdict = super().receiver(module, node, name)
        if verdict is Receiver.UNKNOWN and self._used_as_another_class(module, node):
            return Receiver.OTHER
        return verdict

    def judge(self, value: Value, name: str) -> Receiver:
        """A pointer counts as what it points to."""
        if self.holder.is_pointer(value):
            targets = [each for group in getattr(value, "arguments", ()) for each in group]
            verdicts = [self.judge(each, name) for each in targets] or [Receiver.UNKNOWN]
            return max(verdicts, key=lambda each: each.value)
        classes = self.inference.classes
        if isinstance(value, Instance | ClassObject) and self.handle in classes.lineage(value.cls):
            return Receiver.OTHER
        return super().judge(value, name)

    def new_name(self, method: Method) -> str:
        """The attribute's mangled name on the handle."""
        return functions.mangle(self.handle.name, method.name)

    def is_replaced(self, module: Module, node: ast.AST) -> bool:
        """Whether a node stands in a forwarder that is about to go."""
        around = set(module.ancestors(node))
        return any(each in around for method in self.methods for each in method.forwarders)

    def becomes_handle(self, module: Module, node: ast.AST) -> bool:
        """Whether a node is `self`, or an unwrapped parameter, of a moved definition."""
        found = self.moving(module, node)
        if found is None:
            return False
        method, definition = found
        parameters = [p for p in functions.parameters(definition) if p.arg in method.unwrapped]
        if method.kind is not Kind.CLASS and (receiver := functions.receiver(definition)):
            parameters.append(receiver)
        return any(functions.is_parameter(module, node, each) for each in parameters)

    def _used_as_another_class(self, module: Module, node: ast.expr) -> bool:
        """Whether the same value is, on the same path, asked for what only the handle has."""
        asked = narrowing.always_asked(module, node) if isinstance(node, ast.Name) else ()
        return any(map(self._is_only_on_handle, asked))

    def _is_only_on_handle(self, name: str) -> bool:
        classes, pointer = self.inference.classes, self.holder.pointer
        return (name == self.holder.field or bool(classes.owner(self.handle, name))) and not (
            (pointer and name in pointer.own)
            or any(
                classes.owner(each, name) or classes.owner(each, "__getattr__")
                for each in (self.impl, *classes.subclasses(self.impl))
            )
        )
