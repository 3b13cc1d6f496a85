"""Move methods from an implementation class to the handle class that holds it."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.move_method import obstacles, placement, reflection
from codemods.refactorings.move_method.request import resolve_request
from codemods.refactorings.move_method.uses import Uses

__all__ = ["move_method"]


def move_method(
    codebase: Codebase,
    method: str,
    destination: str,
    *,
    via: str | None = None,
    unsafe: bool = False,
) -> Outcome:
    """Move `CLASS.METHOD[,METHOD...]` to the class `destination`, or say what blocks the move.

    `via` is the handle's field that holds the implementation. `unsafe` accepts uses whose
    receiver is unknown. Methods that have already moved are skipped. Raises `RequestError` for
    names that do not fit the code, and `SourceError` for a file that matters and does not parse.
    """
    move = resolve_request(codebase, method, destination, via, unsafe=unsafe)
    if move is None:
        return Outcome(())
    obstacles.check(move)
    reflection.check(move)
    uses = Uses(move)
    uses.rewrite()
    placement.transfer(move, uses)
    return move.changes.outcome()
