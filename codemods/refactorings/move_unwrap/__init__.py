"""Move the conversion of arguments from a shared caller into the callees that need it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from codemods.codebase import Codebase
from codemods.model import Outcome, RequestError
from codemods.python.inference import Inference
from codemods.refactorings.move_unwrap import obstacles, other_callers
from codemods.refactorings.move_unwrap.callee import Callee
from codemods.refactorings.move_unwrap.caller import Caller
from codemods.refactorings.move_unwrap.entry import Entries, converted_on_entry
from codemods.refactorings.move_unwrap.move import Move, UnwrapChanges
from codemods.refactorings.move_unwrap.names import Converter, find_function
from codemods.refactorings.move_unwrap.targets import Calls

__all__ = ["move_unwrap"]


def move_unwrap(
    codebase: Codebase, function: str, caller: str, callees: Sequence[str], *, unsafe: bool = False
) -> Outcome:
    """Make `callees` apply `function` to their arguments in place of `caller`.

    The outcome's notes name the other callees, which now get unconverted values. Raises
    `RequestError` for names that do not fit the code, and `SourceError`.
    """
    move = _resolve(codebase, function, caller, callees, unsafe=unsafe)
    source = Caller(move)
    if not source.deliveries and not move.changes.blocked:
        return _already_done(move)
    entries, named = Entries(move), [Callee(move, each) for each in move.callees]
    for callee in named if not move.changes.blocked else ():
        converted = converted_on_entry(move.converter, callee.definition)
        duties = callee.duties(source.deliveries)
        if missing := [each for each in duties if each.parameter not in converted]:
            obstacles.check(move, callee.definition, missing)
            other_callers.check(move, callee, duties, source.deliveries)
            entries.add(callee.definition, missing, source.shared)
    entries.finish()
    source.stop_converting(named)
    return replace(move.changes.outcome(), boundaries=(move.caller.name,))


def _resolve(
    codebase: Codebase, function: str, caller: str, callees: Sequence[str], *, unsafe: bool
) -> Move:
    names = [each.strip() for each in callees]
    for name in (function, caller, *(names or [""])):
        if not all(map(str.isidentifier, name.split("."))):
            raise RequestError(f"`{name}` is not of the form [MODULE.][CLASS.]FUNCTION")
    inference = codebase.analysis(Inference)
    source = find_function(inference.classes, caller)
    targets = tuple(dict.fromkeys(find_function(inference.classes, each) for each in names))
    converter = Converter.find(inference, function, [source, *targets])
    if source in targets or converter.definition in (source, *targets):
        raise RequestError("the function, the caller and the callees must all be different")
    changes = UnwrapChanges(inference.project, "move-unwrap", unsafe=unsafe)
    return Move(converter, source, targets, Calls(inference), changes)


def _already_done(move: Move) -> Outcome:
    """The caller passes nothing converted, which is right only if the callees convert."""
    converter, caller = move.converter, move.caller
    waiting = [each for each in move.callees if not converted_on_entry(converter, each)]
    if not waiting:
        return Outcome(())
    references = converter.references(caller.module, caller.node)
    if not references:
        raise RequestError(
            f"`{caller.name}` does not use `{converter.name}`, "
            f"and `{waiting[0].name}` does not apply it on entry either"
        )
    for reference in references:
        reason = f"What `{converter.name}` gives here is not visibly an argument for a callee"
        way = "Pass it to the call directly or through one variable"
        move.changes.block(caller.module, reference, reason, way)
    return move.changes.outcome()
