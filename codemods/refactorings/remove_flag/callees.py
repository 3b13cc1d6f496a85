"""Follow a fixed value into the functions that it is passed to."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python import functions
from codemods.refactorings.remove_flag.arguments import call_taking
from codemods.refactorings.remove_flag.callers import Callers, Passing, is_called_plainly
from codemods.refactorings.remove_flag.definitions import Definition, Slot, definition_of
from codemods.refactorings.remove_flag.markers import Constant, markers
from codemods.refactorings.remove_flag.removal import Removal
from codemods.refactorings.remove_flag.work import Work


def follow(work: Work) -> None:
    """Remove each parameter that gets a marker, if all other callers pass that value too."""
    while any(_try(work, *each) for each in dict.fromkeys(_receivers(work))):
        pass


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
