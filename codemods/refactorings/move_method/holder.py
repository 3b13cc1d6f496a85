"""How the handle holds the implementation: in which field, and through what kind of pointer."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from codemods.model import RequestError
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.functions import Kind
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.python.values import (
    UNKNOWN,
    ClassObject,
    Instance,
    Outside,
    Value,
    Values,
    one,
    union,
)
from codemods.refactorings.lookup import did_you_mean

_DEREFERENCE_NAMES = ("get", "target", "deref")
_RUNTIME_POINTER = Outside("reference_runtime.intrusive_ptr")


@dataclass(frozen=True)
class Pointer:
    """A smart pointer between the handle and the implementation."""

    cls: Class | None
    """None for the pointer of `reference_runtime`."""
    dereference: str | None = "get()"
    """What follows the dot to get the implementation itself."""
    own: Collection[str] = frozenset(
        {"assign", "defined", "get", "move", "reclaim", "release", "reset", "unique"}
        | {"use_count", "weak_use_count"}
    )
    """Attributes that it answers itself."""
    forwards: Collection[type[ast.expr_context]] = (ast.Load, ast.Store)
    """The kinds of access to other attributes that it passes on."""


@dataclass(frozen=True)
class Holder:
    """The handle's way to its implementation."""

    field: str
    """Mangled."""
    values: Values
    """Everything that the field is seen to hold."""
    proven: bool
    """Whether the field's type, not just its use, shows that it holds the implementation."""
    pointer: Pointer | None
    accessors: dict[str, bool]
    """Handle attributes that just return the implementation, and whether each must be called."""

    def is_pointer(self, value: Value) -> bool:
        """Whether a value is of the field's pointer class."""
        if self.pointer and self.pointer.cls:
            return isinstance(value, Instance) and value.cls == self.pointer.cls
        return _is_runtime_pointer(value)

    def links(self, module: Module, node: ast.expr) -> list[ast.Attribute | ast.Call]:
        """The steps by which `node` goes from some object to its implementation, last first.

        Empty if `node` is not spelled that way. The object is the `value` of the final entry.
        """
        inner = self.dereferenced(node)
        steps = _steps(node, inner) if inner else []
        node = inner or node
        callee = node.func if isinstance(node, ast.Call) and _takes_nothing(node) else node
        if isinstance(callee, ast.Attribute):
            name = functions.real_name(module, callee, callee.attr)
            if {**self.accessors, self.field: False}.get(name) is (callee is not node):
                return steps + _steps(node, callee.value)
        return []

    def dereferenced(self, node: ast.expr) -> ast.expr | None:
        """The pointer in `pointer.get()`."""
        callee = node.func if isinstance(node, ast.Call) and _takes_nothing(node) else node
        if self.pointer and isinstance(callee, ast.Attribute):
            spelled = callee.attr + ("" if callee is node else "()")
            return callee.value if spelled == self.pointer.dereference else None
        return None

    def base(self, module: Module, node: ast.expr) -> ast.expr | None:
        """The object whose implementation `node` is, going by its spelling alone."""
        steps = self.links(module, node)
        return steps[-1].value if steps and isinstance(steps[-1], ast.Attribute) else None


def _takes_nothing(call: ast.Call) -> bool:
    return not call.args and not call.keywords


def _steps(node: ast.expr, stop: ast.expr) -> list[ast.Attribute | ast.Call]:
    steps: list[ast.Attribute | ast.Call] = []
    while node is not stop and isinstance(node, ast.Attribute | ast.Call):
        steps.append(node)
        node = node.func if isinstance(node, ast.Call) else node.value
    return steps


def _is_runtime_pointer(value: Value) -> bool:
    return isinstance(value, Outside) and value.name.endswith(".intrusive_ptr")


def getters(classes: Classes, cls: Class) -> Iterator[tuple[Class, Function, ast.expr]]:
    """The class's plain methods and properties that take nothing and return one expression.

    Ones that a subclass overrides are left out.
    """
    for owner in classes.lineage(cls):
        for method in owner.methods:
            name = functions.mangle(owner.name, method.name)
            value = functions.sole_return(method)
            if (
                value
                and isinstance(method, ast.FunctionDef)
                and functions.decorator_names(method) in ([], ["property"])
                and len(functions.parameters(method)) == len(functions.positional(method)) == 1
                and classes.owner(cls, name) == owner
                and all(isinstance(each, Function) for each in owner.members[name])
            ):
                yield owner, method, value


def own_attribute(owner: Class, method: Function, node: ast.expr | None) -> str | None:
    """The mangled `name` of a node that is `self.name` in the method."""
    if isinstance(node, ast.Attribute) and functions.is_parameter(
        owner.module, node.value, functions.receiver(method)
    ):
        return functions.mangle(owner.name, node.attr)
    return None


def find_holder(inference: Inference, impl: Class, handle: Class, via: str | None) -> Holder:
    """Work out how `handle` holds `impl`. Raises `RequestError` if it is not clear that it does."""
    classes = inference.classes
    if impl in classes.lineage(handle) or handle in classes.lineage(impl):
        raise RequestError(
            f"{handle.module.path}: `{handle.name}` and `{impl.name}` are related by inheritance; "
            "the destination must hold the implementation in a field"
        )
    search = _Search(inference, impl, handle)
    field = search.named_field(via) if via else search.only_field()
    values = search.held(field)
    pointers = filter(None, (search.pointer(each) for each in values))
    holder = Holder(field, values, search.is_proven(values), next(pointers, None), {})
    for owner, method, value in getters(classes, handle):
        name = functions.mangle(owner.name, method.name)
        base = holder.base(owner.module, value)
        if (
            base
            and functions.is_parameter(owner.module, base, functions.receiver(method))
            and not classes.overriders(handle, name)
        ):
            holder.accessors[name] = functions.kind_of(method) is not Kind.PROPERTY
    return holder


class _Search:
    """Weighs the evidence for each field of the handle."""

    def __init__(self, inference: Inference, impl: Class, handle: Class) -> None:
        self._inference = inference
        self._classes = inference.classes
        self._impl = impl
        self._handle = handle
        self._lineage = self._classes.lineage(handle)
        stubs = filter(None, map(self._classes.stub, self._lineage))
        self._fields = [
            name
            for name in dict.fromkeys(n for each in (*self._lineage, *stubs) for n in each.members)
            if not any(each.functions(name) for each in self._lineage)
        ]

    def named_field(self, via: str) -> str:
        via = via.removeprefix("self.")
        for each in self._lineage:
            if (name := functions.mangle(each.name, via)) in each.members or any(
                each.module.encloses(each.node, use) for use in each.module.attributes.get(via, ())
            ):
                return name
        raise RequestError(
            f"{self._handle.module.path}: `{self._handle.name}` has no field `{via}`."
            + did_you_mean(via, self._fields)
        )

    def only_field(self) -> str:
        member = self._inference.member
        found = (
            [each for each in self._fields if self.is_proven(member(self._handle, each))]
            or [each for each in self._fields if self.is_proven(self.held(each))]
            or [each for each in self._fields if self._is_used_like_impl(each)]
        )
        if len(found) == 1:
            return found[0]
        problem = f"several fields ({', '.join(found)})" if found else "no field that"
        verb = " that hold" if found else " visibly holds"
        raise RequestError(
            f"{self._handle.module.path}: `{self._handle.name}` has {problem}{verb} a "
            f"`{self._impl.name}`; name the field with --via"
        )

    def is_proven(self, values: Values) -> bool:
        targets = values | union(
            union(each.arguments)
            for each in values
            if isinstance(each, Instance | Outside) and self.pointer(each)
        )
        return any(
            isinstance(each, Instance) and self._impl in self._classes.lineage(each.cls)
            for each in targets
        )

    def held(self, field: str) -> Values:
        """The field's values. For a bare constructor parameter, what the constructions pass."""
        values = self._inference.member(self._handle, field)
        if values & UNKNOWN or any(self.pointer(each) for each in values):
            values |= union(self._passed(each) for each in self._stores(field))
        return values

    def _stores(self, field: str) -> Iterator[tuple[str, int | None]]:
        """The constructor parameters that end up in the field, with their positions."""
        for owner in self._lineage:
            for init in owner.functions("__init__"):
                names = [each.arg for each in functions.positional(init)[1:]]
                for target in owner.members.get(field, ()):
                    value = owner.module.assigned_value(target)
                    if value and owner.module.encloses(init, target):
                        for each in functions.parameters(init)[1:]:
                            uses = functions.parameter_uses(owner.module, each)
                            if any(owner.module.encloses(value, use) for use in uses):
                                yield each.arg, names.index(each.arg) if each.arg in names else None

    def _passed(self, parameter: tuple[str, int | None]) -> Values:
        project, name = self._inference.project, self._handle.name
        symbol = self._classes.symbol(self._handle)
        return union(
            self._argument(module, argument)
            for module in project.matching(name, rf"\b{re.escape(name)}\s*\(")
            for use in (*module.names.get(name, ()), *module.attributes.get(name, ()))
            if (call := module.call_of(use))
            and (argument := functions.argument_for(call, *parameter))
            and project.resolve(module, use) == symbol
        )

    def _argument(self, module: Module, node: ast.expr) -> Values:
        """An argument's values; a pointer's target is read off `make(Impl)` or `ptr(Impl())`."""
        values = self._inference.values(module, node)
        if not isinstance(node, ast.Call) or not node.args:
            return values
        if functions.last_name(node) == "make_intrusive" and values == UNKNOWN:
            values = one(_RUNTIME_POINTER)
        targets = [
            one(Instance(each.cls))
            for each in self._inference.values(module, node.args[0])
            if isinstance(each, Instance | ClassObject)
        ]
        return union(
            one(replace(each, arguments=(union(targets),)))
            if targets and isinstance(each, Instance | Outside) and self.pointer(each)
            else one(each)
            for each in values
        )

    def _is_used_like_impl(self, field: str) -> bool:
        if not any(each in UNKNOWN or self.pointer(each) for each in self.held(field)):
            return False
        asked = {
            node.attr
            for owner in self._lineage
            for method in owner.methods
            for node in ast.walk(method)
            if isinstance(node, ast.Attribute) and own_attribute(owner, method, node.value) == field
        }
        return any(self._classes.owner(self._impl, name) for name in asked)

    def pointer(self, value: Value) -> Pointer | None:
        """What kind of smart pointer a value is, if it is one."""
        if _is_runtime_pointer(value):
            return Pointer(None)
        if not isinstance(value, Instance):
            return None
        classes, cls = self._classes, value.cls
        lineage = classes.lineage(cls)
        if self._impl in lineage or self._handle in lineage or cls in classes.lineage(self._impl):
            return None
        hooks = {ast.Load: "__getattr__", ast.Store: "__setattr__", ast.Del: "__delattr__"}
        forwards = [access for access, hook in hooks.items() if classes.owner(cls, hook)]
        ways = [
            name + ("()" if methods and functions.kind_of(methods[0]) is not Kind.PROPERTY else "")
            for name in _DEREFERENCE_NAMES
            if (owner := classes.owner(cls, name))
            for methods in [owner.functions(name)]
            if not methods or len(functions.parameters(methods[0])) == 1
        ]
        if not forwards and not ways:
            return None
        own = {name for each in lineage for name in each.members}
        return Pointer(cls, next(iter(ways), None), own, forwards)
