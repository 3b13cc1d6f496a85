"""Move methods from an implementation class to the handle class that holds it."""

from __future__ import annotations

from collections.abc import Mapping

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.move_method import obstacles, placement, reflection, stragglers
from codemods.refactorings.move_method.request import resolve_request
from codemods.refactorings.move_method.uses import Uses

__all__ = ["move_method"]


def move_method(
    codebase: Codebase,
    method: str,
    destination: str,
    *,
    via: str | None = None,
    renamed: Mapping[str, str] | None = None,
    unsafe: bool = False,
) -> Outcome:
    """Move `CLASS.METHOD[,METHOD...]` to the class `destination`, or say what blocks the move.

    `via` is the handle's field that holds the implementation. `unsafe` accepts uses whose
    receiver is unknown. Of a method that has already moved, only uses on its old class are looked
    for, and `renamed` has any name that it has got since. Raises `RequestError` for names that do
    not fit the code, and `SourceError` for a file that matters and does not parse.
    """
    move = resolve_request(codebase, method, destination, via, renamed or {}, unsafe=unsafe)
    stragglers.redirect(move)
    if move.methods:
        obstacles.check(move)
        reflection.check(move)
        uses = Uses(move)
        uses.rewrite()
        placement.transfer(move, uses)
    return move.changes.outcome()
