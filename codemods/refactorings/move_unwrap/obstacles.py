"""What makes converting on entry differ from converting before the call."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.python import functions
from codemods.python.source import Function
from codemods.refactorings.move_unwrap import literals
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.names import Definition
from codemods.refactorings.move_unwrap.parameters import Duty
from codemods.refactorings.move_unwrap.targets import registrations


def check(move: Move, callee: Definition, duties: Sequence[Duty]) -> None:
    """Block, or assume, wherever the callee would not see what it saw before."""
    for override in move.calls.overrides(callee):
        if override not in move.callees:
            reason = f"`{override.name}` overrides `{callee.name}` and would convert nothing"
            move.changes.block(override.module, override.node, reason, "Name it after --to as well")
    for decorator in registrations(callee):
        _check_decorator(move, callee, decorator)
    _check_timing(move, callee, duties)
    for duty in duties:
        _check_context(move, duty)
        if duty.rival:
            _check_rival(move, callee, duty)


def _check_decorator(move: Move, callee: Definition, decorator: ast.expr) -> None:
    module, is_made = callee.module, isinstance(decorator, ast.Call)
    named = decorator.func if isinstance(decorator, ast.Call) else decorator
    found = list(move.calls.functions(module, named))
    if is_made:
        found = [inner for each in found for inner in _products(move, each)]
    text = f"`@{ast.unparse(named)}`"
    if any(map(_wraps, found)):
        reason = f"{text} wraps `{callee.name}`, so it would see unconverted arguments"
        move.changes.block(module, decorator, reason, "Name the wrapper after --to instead")
    elif not found:
        doubt = f"What {text} does with the arguments of `{callee.name}` is unknown"
        move.changes.assume(module, decorator, doubt, "it does not look at them")


def _products(move: Move, factory: Definition) -> list[Definition]:
    """The decorators that a factory returns."""
    values = (each.value for each in functions.own_nodes(factory.node) if type(each) is ast.Return)
    return [f for each in values if each for f in move.calls.functions(factory.module, each)]


def _wraps(decorator: Definition) -> bool:
    """Whether code of the decorator runs between a call and the function."""
    module, node = decorator.module, decorator.node
    first = functions.positional(node)[decorator.has_receiver :][:1]
    uses = [use for each in first for use in functions.parameter_uses(module, each)]
    return node.name == "__init__" or any(
        isinstance(scope := module.scopes.around(use).node, Function | ast.Lambda)
        and scope is not node
        and module.call_of(use)
        for use in uses
    )


def _check_timing(move: Move, callee: Definition, duties: Sequence[Duty]) -> None:
    parents = (move.caller.module.parent(each.delivery.call) for each in duties)
    is_started = all(isinstance(each, ast.Await | ast.YieldFrom) for each in parents)
    is_generator = functions.is_generator(callee.node)
    if not is_started and (is_generator or isinstance(callee.node, ast.AsyncFunctionDef)):
        moment = "iterated" if is_generator else "awaited"
        doubt = f"`{callee.name}` would convert only when its result is first {moment}"
        assumption = "the arguments do not change until then"
        move.changes.assume(callee.module, callee.node, doubt, assumption)


def _check_context(move: Move, duty: Duty) -> None:
    """A conversion that can fail must stay under the same handlers and context managers."""
    module, definition = move.caller.module, move.converter.definition
    parts = ast.walk(definition.node) if definition else ()
    if definition and not any(isinstance(each, ast.Raise | ast.Assert) for each in parts):
        return
    site, call = duty.delivery.site.node, duty.delivery.call
    for node in sorted({*module.ancestors(site)} ^ {*module.ancestors(call)}, key=ast.dump):
        if isinstance(node, ast.With | ast.AsyncWith) or getattr(node, "handlers", None):
            doubt = "This statement holds only one of the conversion and the call"
            assumption = f"it makes no difference to `{move.converter.name}` and its errors"
            move.changes.assume(module, node, doubt, assumption)


def _check_rival(move: Move, callee: Definition, duty: Duty) -> None:
    """`*args` was converted and `**kwargs` was not, or the reverse."""
    caller, name = move.caller, duty.parameter
    rival = getattr(duty.rival, "value", None)
    assumption = f"`{callee.name}` may convert `{name}` however it is passed"
    if not functions.is_parameter(caller.module, rival or caller.node, caller.node.args.kwarg):
        doubt = f"`{name}` may also come from here, where it is not converted"
        move.changes.assume(caller.module, duty.rival or caller.node, doubt, assumption)
        return
    for module in move.calls.project.mentioning(name):
        for call in module.nodes(ast.Call):
            values = [each.value for each in call.keywords if each.arg == name]
            if values and not literals.is_kept(move.converter, duty.conversion, values[0]):
                targets = move.calls.targets(module, call)
                if targets.is_indirect or (
                    set(targets.known) - {callee} and _passes_on(targets.known)
                ):
                    doubt = f"`{name}` is passed by keyword, which `{caller.name}` did not convert"
                    move.changes.assume(module, values[0], doubt, assumption)


def _passes_on(known: Sequence[Definition]) -> bool:
    return any(each.node.args.kwarg for each in known)
