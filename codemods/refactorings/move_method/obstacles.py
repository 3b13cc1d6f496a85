"""Reasons to refuse that lie in a method itself or in the classes around it."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python import functions
from codemods.python.functions import Kind
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.python.values import Instance
from codemods.refactorings.move_method.move import Departure, Method, Move

Obstacle = tuple[Module, ast.AST, str, str]
"""Where it is, why it blocks, and a way forward."""

_FRAME_READERS = ("locals", "globals", "eval", "exec", "super")
_BINDERS = ("property", "staticmethod", "classmethod", "getter", "setter", "deleter")
_TIED_TO_CLASS = ("abstractmethod", "override", "singledispatchmethod", "register")
_MERGE = "Fold the variants into one method first"
_KEEP_HELPER = "Apply it to a helper that stays, and move a method that calls the helper"


def check(move: Move) -> None:
    """Block the move for everything that would behave differently on the handle."""
    for method in move.methods:
        obstacles = [*in_class(move, method), *_in_handle(move, method)]
        for definition in method.definitions:
            obstacles += _in_body(move, method, definition)
            obstacles += _in_decorators(move, method, definition)
        for obstacle in obstacles:
            move.changes.block(*obstacle)


def in_class(move: Departure, method: Method) -> Iterator[Obstacle]:
    """What ties a method to its class, wherever it is to go."""
    yield from _in_hierarchy(move, method)
    yield from _in_class_body(move, method)
    module = move.impl.module
    for definition in method.definitions:
        yield from _in_frame(move, definition)
        for decorator in definition.decorator_list:
            if (name := functions.last_name(decorator)) in _TIED_TO_CLASS:
                yield module, decorator, f"`@{name}` ties the method to its class", _KEEP_HELPER


def _in_hierarchy(move: Departure, method: Method) -> Iterator[Obstacle]:
    classes, name, impl = move.inference.classes, move.old_name(method), move.impl
    for other in classes.overriders(impl, name):
        yield other.module, other.members[name][0], f"`{other.name}` overrides `{name}`", _MERGE
    for base in classes.lineage(impl)[1:]:
        if name in base.members and not classes.is_protocol(base):
            reason = f"`{impl.name}.{name}` overrides `{base.name}.{name}`, which would take over"
            yield base.module, base.members[name][0], reason, _MERGE


def _in_handle(move: Move, method: Method) -> Iterator[Obstacle]:
    classes, name, impl = move.inference.classes, move.old_name(method), move.impl
    pointer = move.holder.pointer
    if pointer and method.name in pointer.own:
        reason = f"The pointer in `{move.holder.field}` has a `{method.name}` of its own"
        yield impl.module, method.main, reason, "Rename the method first"
    held = set(move.holder.values)
    for value in filter(move.holder.is_pointer, move.holder.values):
        held = held.union(*getattr(value, "arguments", ())) - {value}
    # A constructor that copies a handle is given one, but stores what that holds.
    for cls in {each.cls for each in held if isinstance(each, Instance)} - {move.handle}:
        for each in [] if impl in classes.lineage(cls) else [cls, *classes.subclasses(cls)]:
            owner = classes.owner(each, name)
            if owner and impl not in classes.lineage(owner) and not classes.is_protocol(owner):
                reason = f"`{move.holder.field}` may hold a `{each.name}`, with its own `{name}`"
                yield owner.module, owner.members[name][0], reason, _MERGE
    if not method.forwarders:
        new = move.new_name(method)
        for other in classes.overriders(move.handle, new):
            reason = f"`{other.name}.{new}` would override the moved method"
            yield other.module, other.members[new][0], reason, "Rename one of the two first"


def _in_class_body(move: Departure, method: Method) -> Iterator[Obstacle]:
    module, impl, name = move.impl.module, move.impl, method.name
    if name.startswith("__") and name.endswith("__"):
        reason = f"Python calls `{name}` implicitly, so its uses cannot be found"
        yield module, method.main, reason, "Give it an ordinary name first"
    for node in impl.members[move.old_name(method)]:
        if node not in method.definitions:
            reason = f"`{name}` is also assigned, which hides or replaces the method"
            yield module, node, reason, "Remove the assignment first"
        elif node not in impl.node.body:
            yield (
                module,
                node,
                f"`{name}` is defined conditionally",
                "Define it once, at class level",
            )
    for use in module.scopes.references(name, module.scopes.of(impl.node)):
        if isinstance(use.ctx, ast.Load) and not move.moving(module, use):
            reason = f"The body of `{impl.name}` builds something else from `{name}`"
            yield module, use, reason, "Turn that into a method and move both"


def _in_body(move: Move, method: Method, definition: Function) -> Iterator[Obstacle]:
    module = move.impl.module
    receiver = functions.receiver(definition)
    if receiver is None and method.kind is not Kind.STATIC:
        yield module, definition, "The method has no named receiver", "Give it a `self` parameter"
    retargeted = [p for p in functions.parameters(definition) if p.arg in method.unwrapped]
    for parameter in filter(None, (receiver, *retargeted)):
        for binding in module.scopes.of(definition).bindings[parameter.arg]:
            if binding.node is not parameter:
                reason = f"`{parameter.arg}` is rebound"
                yield module, binding.node, reason, "Use another name for the new value"


def _in_frame(move: Departure, definition: Function) -> Iterator[Obstacle]:
    module = move.impl.module
    for node in ast.walk(definition):
        if not isinstance(node, ast.Name) or module.scopes.owner(node.id, node):
            continue
        call = module.call_of(node)
        is_nested = move.inference.classes.around(module, node) != move.impl
        if node.id in ("super", "__class__") and is_nested:
            continue
        if node.id in ("super", "__class__"):
            reason = f"`{node.id}` means something else outside `{move.impl.name}`"
            yield module, node, reason, "Keep that part in a method of its own, and move the rest"
        elif call and (node.id in _FRAME_READERS or (node.id == "vars" and not call.args)):
            reason = f"`{node.id}` reads variables by name"
            yield module, node, reason, "Name the variables directly"


def _in_decorators(move: Move, method: Method, definition: Function) -> Iterator[Obstacle]:
    module = move.impl.module
    for decorator in definition.decorator_list:
        name = functions.last_name(decorator)
        if method.kind is not Kind.STATIC and name not in (*_BINDERS, *_TIED_TO_CLASS):
            if "cache" in name.lower() or "memo" in name.lower():
                reason = f"`@{name}` would keep results for each handle, not each implementation"
                yield module, decorator, reason, _KEEP_HELPER
            elif _inspects_receiver(move, decorator):
                reason = f"`@{name}` looks at the receiver, which would become the handle"
                yield module, decorator, reason, _KEEP_HELPER


def _inspects_receiver(move: Move, decorator: ast.expr) -> bool:
    """Whether a decorator of the project does more with `self` than pass it to the method."""
    project = move.inference.project
    callee = decorator.func if isinstance(decorator, ast.Call) else decorator
    for symbol in project.candidates(move.impl.module, callee):
        module, outer = project.module_of(symbol), symbol.node
        for inner in ast.walk(outer) if module and outer else ():
            if not module or inner is outer or not isinstance(inner, Function | ast.Lambda):
                continue
            if module.scopes.around(inner).is_class:
                if getattr(inner, "name", "") == "__get__":
                    return True
            elif _wrapper_inspects(module, inner):
                return True
    return False


def _wrapper_inspects(module: Module, wrapper: Function | ast.Lambda) -> bool:
    nested = (each for each in functions.own_nodes(wrapper) if isinstance(each, Function))
    first = next(iter(functions.positional(wrapper)), wrapper.args.vararg)
    if first is None:
        return False
    uses = functions.parameter_uses(module, first)
    returned = [use for use in uses if isinstance(module.parent(use), ast.Return)]
    if next(nested, None) or (returned and not _calls_outer_parameter(module, wrapper)):
        return False  # The middle layer of a decorator with arguments: it gets the function.
    return any(_looks_at(module, use, is_rest=first is wrapper.args.vararg) for use in uses)


def _calls_outer_parameter(module: Module, wrapper: Function | ast.Lambda) -> bool:
    return any(
        isinstance(node, ast.Call) and _is_wrapped_function(module, node.func)
        for node in functions.own_nodes(wrapper)
    )


def _is_wrapped_function(module: Module, node: ast.expr) -> bool:
    bindings = module.scopes.reaching(node.id, node) if isinstance(node, ast.Name) else []
    return bool(bindings) and all(isinstance(each.node, ast.arg) for each in bindings)


def _looks_at(module: Module, use: ast.Name, *, is_rest: bool) -> bool:
    parent = module.parent(use)
    if is_rest:
        index = getattr(parent, "slice", None)
        skips_first = getattr(getattr(index, "lower", index), "value", 0)
        counted = isinstance(parent, ast.Call) and functions.last_name(parent) == "len"
        return not (isinstance(parent, ast.Starred) or counted or skips_first)
    return not (isinstance(parent, ast.Call) and _is_wrapped_function(module, parent.func))
