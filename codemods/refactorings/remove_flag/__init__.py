"""Fix a parameter to a value, fold the branches on it, and delete what becomes dead."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.python import functions
from codemods.python.source import Function
from codemods.refactorings.remove_flag import request
from codemods.refactorings.remove_flag.arguments import call_taking
from codemods.refactorings.remove_flag.callers import Callers, Passing, is_called_plainly
from codemods.refactorings.remove_flag.definitions import Definition, Slot, definition_of, family
from codemods.refactorings.remove_flag.markers import Constant, markers
from codemods.refactorings.remove_flag.removal import Removal
from codemods.refactorings.remove_flag.work import Work

__all__ = ["remove_flag"]


def remove_flag(codebase: Codebase, flag: str, *, unsafe: bool = False) -> Outcome:
    """Remove `FUNCTION.PARAMETER=VALUE`, or say what blocks that.

    `unsafe` accepts callers that relied on another value, and unproven assumptions. If the
    parameter is gone already, only calls that still pass it change. Raises `RequestError` for
    names that do not fit the code, and `SourceError` for a file that matters and does not parse.
    """
    function, name, value = request.split(flag)
    work = Work(codebase, unsafe=unsafe)
    slot = request.find_slot(work.classes, function, name)
    if any(parameter for _, parameter in family(work.classes, slot)) or _may_mend(
        work, slot, value
    ):
        Removal(work, value, follows_callers=True).run(slot)
    while not work.blocked and any(_try(work, *each) for each in dict.fromkeys(_receivers(work))):
        pass
    return work.finish()


def _may_mend(work: Work, slot: Slot, value: Constant) -> bool:
    """Refuse for the calls that may pass a removed flag in a way that cannot be told for sure."""
    for definition, _ in family(work.classes, slot):
        node = definition.node
        signature = node.args if isinstance(node, Function) else None
        room = (
            len(functions.positional(node))
            if isinstance(node, Function)
            else 1 + sum(each.position is not None for each in definition.parameters)
        )
        callers = Callers(work, value)
        is_open = signature and signature.vararg
        callers.search(definition, Passing(slot.name, None if is_open else room, value))
        for site in (each for each in callers.sites if each.argument and each.passing.is_certain):
            if site.argument in site.call.args:
                reason = (
                    f"This call has more arguments than `{node.name}` takes without `{slot.name}`"
                )
                work.block(site.module, site.call, reason, "Remove the one that was the flag")
            elif signature and signature.kwarg:
                reason = f"`{slot.name}` is no parameter of `{node.name}`, so it ends up in `**{signature.kwarg.arg}`"
                work.block(
                    site.module, site.call, reason, "Remove it, or name the function that takes it"
                )
    return not work.blocked


def _try(work: Work, slot: Slot, value: Constant) -> bool:
    """Remove a callee's parameter too, if all its callers pass the value."""
    trial = work.trial()
    Removal(trial, value, follows_callers=False).run(slot)
    return work.adopt(trial)


def _receivers(work: Work) -> Iterator[tuple[Slot, Constant]]:
    """The parameters that a marker is passed for."""
    for module in work.marked_modules():
        for node, fixed in markers(module):
            call = call_taking(module, node)
            if call is None:
                continue
            for callee in work.inference.values(module, call.func):
                definition = definition_of(work.classes, callee)
                if definition and is_called_plainly(definition):
                    names = _bound_to(work, definition, call, node)
                    yield from ((definition.slot(each), fixed) for each in names)


def _bound_to(work: Work, callee: Definition, call: ast.Call, argument: ast.Name) -> Iterator[str]:
    """The parameter that gets an argument. Which one depends on whether the callee is bound."""
    index = call.args.index(argument) if argument in call.args else None
    for each in callee.parameters:
        if index is None:
            if functions.argument_for(call, each.name, None) is argument:
                yield each.name
        elif each.position in (index, index + 1):
            callers = Callers(work, Constant.of(None))
            callers.search(callee, Passing(each.name, each.position, None))
            if any(site.argument is argument for site in callers.sites):
                yield each.name
