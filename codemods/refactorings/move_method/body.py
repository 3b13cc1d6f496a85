"""Retarget the body of a moved method, so that it reaches the implementation through the handle."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property

from codemods.model import Edit
from codemods.python import fstrings, functions, layout
from codemods.python.functions import Kind
from codemods.python.source import Function
from codemods.refactorings.move_method.dependencies import Dependencies
from codemods.refactorings.move_method.holder import getters, own_attribute
from codemods.refactorings.move_method.move import Method, Move
from codemods.refactorings.move_method.rebinding import Rebinding


class Accessors:
    """Getters that are exactly a read of one of the implementation's fields."""

    def __init__(self, move: Move) -> None:
        self._move = move
        self._classes = move.inference.classes
        self._leaving = {each for m in move.methods for each in (*m.definitions, *m.forwarders)}

    @cached_property
    def on_handle(self) -> dict[str, Function]:
        """By field, the handle's getter."""
        move, found = self._move, {}
        for owner, method, value in getters(self._classes, move.handle):
            if isinstance(value, ast.Attribute) and method not in self._leaving:
                base = move.holder.base(owner.module, value.value)
                if base and functions.is_parameter(owner.module, base, functions.receiver(method)):
                    found[functions.mangle(owner.name, value.attr)] = method
        return found

    @cached_property
    def on_impl(self) -> dict[str, Function]:
        """By private field, the implementation's public getter."""
        return {
            field: method
            for owner, method, value in getters(self._classes, self._move.impl)
            if (field := own_attribute(owner, method, value))
            and field.startswith("_")
            and not method.name.startswith("_")
            and method not in self._leaving
        }

    def spelled(self, field: str, *, on_handle: bool) -> str | None:
        """`name` or `name()` for the getter, unless a subclass changes what it does."""
        method = (self.on_handle if on_handle else self.on_impl).get(field)
        cls = self._move.handle if on_handle else self._move.impl
        if method is None or method.name.startswith("__"):
            return None
        if self._classes.overriders(cls, method.name):
            return None
        return method.name + ("" if functions.kind_of(method) is Kind.PROPERTY else "()")


class Body:
    """The edits for one definition."""

    def __init__(
        self,
        move: Move,
        method: Method,
        definition: Function,
        dependencies: Dependencies,
        accessors: Accessors,
    ) -> None:
        self._move = move
        self._module = move.impl.module
        self._method = method
        self._definition = definition
        self._dependencies = dependencies
        self._accessors = accessors
        self._handled: set[ast.AST] = set()
        field, prefix = move.holder.field, functions.mangle(move.handle.name, "__x")[:-3]
        self._field = field.removeprefix(prefix) if field.startswith(f"{prefix}__") else field

    def edits(self, rebinding: Rebinding) -> Iterator[Edit]:
        """Retarget the receiver and unwrapped parameters, and spell out mangled names."""
        module, method = self._module, self._method
        receiver = functions.receiver(self._definition)
        for parameter in functions.parameters(self._definition):
            name = method.renamed.get(parameter.arg, parameter.arg)
            uses = functions.parameter_uses(module, parameter)
            if name != parameter.arg:
                start = module.start(parameter)
                yield Edit(start, start + len(parameter.arg), name)
            is_class = parameter is receiver and method.kind is Kind.CLASS
            is_handle = parameter is receiver or parameter.arg in method.unwrapped
            live = [use for use in uses if use not in self._move.claimed]
            held = self._capture(name, live, rebinding) if is_handle and not is_class else None
            for use in uses:
                if is_class and use in live:
                    new = [module.replace(use, self._dependencies.implementation(use))]
                elif is_handle and use in live:
                    new = self._retarget(use, name, held)
                else:
                    new = [module.replace(use, name)] if name != use.id else []
                yield from (*new, *fstrings.keep_labels(module, use)) if new else ()
        yield from self._unmangle()

    def _capture(self, name: str, uses: list[ast.Name], rebinding: Rebinding) -> str | None:
        """A local for the implementation, if the handle may get another while it is in use."""
        module, definition = self._module, self._definition
        is_lazy = functions.is_generator(definition) or any(
            isinstance(each, Function | ast.Lambda | ast.GeneratorExp)
            and each is not definition
            and module.encloses(definition, each)
            and not isinstance(module.parent(each), ast.Call | ast.keyword)
            for use in uses
            for each in module.ancestors(use)
        )
        if not (uses and is_lazy and rebinding.writers(self._move.holder.field)):
            return None
        local = self._dependencies.local_name("impl")
        self._dependencies.prelude.append(f"{local} = {name}.{self._field}")
        return local

    def _retarget(self, use: ast.Name, name: str, held: str | None) -> list[Edit]:
        module, pointer = self._module, self._move.holder.pointer
        path = held or f"{name}.{self._field}"
        access = module.parent(use)
        if not isinstance(access, ast.Attribute):
            return [module.replace(use, self._dereferenced(use, path))]
        attribute = functions.real_name(module, access, access.attr)
        end = module.end(access)
        getter = None
        if isinstance(access.ctx, ast.Load) and not module.call_of(access):
            if not held and (getter := self._accessors.spelled(attribute, on_handle=True)):
                path, pointer = name, None
            else:
                getter = self._accessors.spelled(attribute, on_handle=False)
        reached = (getter or attribute).removesuffix("()")
        if pointer and (
            reached in pointer.own
            or reached.endswith("__")
            or type(access.ctx) not in pointer.forwards
        ):
            path = self._dereferenced(use, path)
        edits = [module.replace(use, path)]
        if getter:
            self._handled.add(access)
            edits.append(Edit(end - len(access.attr), end, getter))
        return edits

    def _dereferenced(self, use: ast.Name, path: str) -> str:
        pointer = self._move.holder.pointer
        if pointer and not pointer.dereference:
            reason = "This needs the implementation itself, and the handle has only a proxy for it"
            self._move.changes.block(self._module, use, reason, "Give the proxy a `get()` method")
        return f"{path}.{pointer.dereference}" if pointer else path

    def _unmangle(self) -> Iterator[Edit]:
        move, module = self._move, self._module
        moving = {move.old_name(each) for each in move.methods}
        for node in ast.walk(self._definition):
            if isinstance(node, ast.Attribute) and node not in self._handled:
                real = functions.real_name(module, node, node.attr)
                nested = move.inference.classes.around(module, node) != move.impl
                if real != node.attr and real not in moving and not nested:
                    yield Edit(module.end(node) - len(node.attr), module.end(node), real)
                    yield from fstrings.keep_labels(module, node)

    def inherited_docstring(self) -> str | None:
        """The forwarder's docstring, at this definition's indentation, if it has none itself."""
        handle, method = self._move.handle.module, self._method
        if self._definition is not method.main or layout.docstring(self._definition):
            return None
        docstring = next(filter(None, map(layout.docstring, method.forwarders)), None)
        return handle.code(docstring) if docstring else None
