"""The calls of a named callee that do not come through the shared caller."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace

from codemods.python import functions
from codemods.python.module import Module
from codemods.refactorings.move_unwrap import literals, parameters, registries, removal
from codemods.refactorings.move_unwrap.callee import Callee
from codemods.refactorings.move_unwrap.conversions import UnmovableError
from codemods.refactorings.move_unwrap.flow import Delivery, Flow, flows
from codemods.refactorings.move_unwrap.move import Move
from codemods.refactorings.move_unwrap.parameters import Binding, Duty


def check(move: Move, callee: Callee, duties: list[Duty], deliveries: Sequence[Delivery]) -> None:
    """Rewrite the calls that convert in the same way, and doubt those that do not."""
    name, home = callee.definition.name, move.caller.module
    rivals = [x for call in callee.reaching for x in registries.rival_calls(move.calls, home, call)]
    assumption = f"`{move.converter.name}` leaves these arguments as they are"
    for module, call in dict.fromkeys([*callee.called, *rivals]):
        try:
            binding = None if call in callee.reaching else callee.bind(module, call)
            if binding is None or _is_indifferent(move, binding, duties):
                continue
            is_direct = (module, call) in callee.called
            is_claimed = any(each.call is call for each in deliveries)
            if is_direct and not is_claimed and _hand_over(move, module, call, binding, duties):
                continue
        except UnmovableError:
            pass
        doubt = f"This call may reach `{name}` too, which would now convert its arguments"
        move.changes.assume(module, call, doubt, assumption)
    for each in callee.handed:
        _check_handed(move, callee, each.module, each.node, assumption)


def _check_handed(
    move: Move, callee: Callee, module: Module, node: ast.expr, assumption: str
) -> None:
    """Doubt the standard functions that call what they are given."""
    call, name = module.parent(node), callee.definition.name
    call = module.parent(call) if isinstance(call, ast.keyword) else call
    if not isinstance(call, ast.Call):
        return
    word = functions.last_name(call)
    if word in ("map", "starmap", "filter", "reduce", "sorted", "sort", "min", "max", "submit"):
        doubt = f"`{word}` calls `{name}`, which would now convert its arguments"
        move.changes.assume(module, call, doubt, assumption)


def _is_indifferent(move: Move, binding: Binding, duties: Sequence[Duty]) -> bool:
    """Whether the call passes only literals that the conversions let through."""
    return all(_is_kept(move, binding, duty) for duty in duties)


def _is_kept(move: Move, binding: Binding, duty: Duty) -> bool:
    spec = binding.function.args
    is_pack = duty.parameter in (each.arg for each in (spec.vararg, spec.kwarg) if each)
    conversion = duty.conversion.element if is_pack else duty.conversion
    given = binding.sources.get(duty.parameter, ())
    if not given:
        return is_pack or duty.may_default or _keeps_default(move, binding, duty)
    values = (each.value if isinstance(each, ast.keyword) else each for each in given)
    return all(conversion and literals.is_kept(move.converter, conversion, x) for x in values)


def _keeps_default(move: Move, binding: Binding, duty: Duty) -> bool:
    default = functions.defaults(binding.function).get(duty.parameter)
    return default is not None and literals.is_kept(move.converter, duty.conversion, default)


def _hand_over(
    move: Move, module: Module, call: ast.Call, binding: Binding, wanted: Sequence[Duty]
) -> bool:
    """Remove a call's own conversions, if they are the ones that the callee now makes."""
    scope = functions.enclosing_function(module, call) or module.statement(call)
    found = [flow for flow in flows(module, scope, move.converter)[0] if _is_only_for(flow, call)]
    own = parameters.duties(binding, [each for flow in found for each in flow.deliveries])
    alike = [each for each in own if any(_is_alike(move, module, each, w) for w in wanted)]
    sites, done = {each.delivery.site for each in alike}, {each.parameter for each in alike}
    if any(each.delivery.site in sites for each in own if each not in alike):
        return False
    if not _is_indifferent(move, binding, [each for each in wanted if each.parameter not in done]):
        return False
    message = f"`{binding.function.name}` now applies `{move.converter.name}` itself"
    removal.remove(move.changes, module, [f for f in found if f.site in sites], message)
    return True


def _is_only_for(flow: Flow, call: ast.Call) -> bool:
    is_private = not (flow.reads or flow.mixed or flow.site.in_place)
    return is_private and {each.call for each in flow.deliveries} == {call}


def _is_alike(move: Move, module: Module, own: Duty, wanted: Duty) -> bool:
    """Whether two files say the same, in words that mean the same."""
    meanings, here, there = move.calls.project.meanings, own.delivery.call, wanted.delivery.call
    return replace(own, may_default=wanted.may_default) == wanted and all(
        meanings(module, name, here) == meanings(move.caller.module, name, there)
        for name in own.conversion.free_names
    )
