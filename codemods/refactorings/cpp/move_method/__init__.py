"""Move C++ methods from an implementation class to the handle class that holds it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.cpp.move_method import obstacles, placement
from codemods.refactorings.cpp.move_method.request import resolve_request
from codemods.refactorings.cpp.move_method.uses import Uses

__all__ = ["move_method"]


def move_method(
    codebase: Codebase,
    method: str,
    destination: str,
    *,
    via: str | None = None,
    accessors: Sequence[str] = (),
    renamed: Mapping[str, str] | None = None,
    unsafe: bool = False,
) -> Outcome:
    """Move `CLASS::METHOD[(TYPES)][,...]` to the class `destination`, or say what blocks the move.

    `via` is the handle's field that holds the implementation, and each of `accessors` is
    `FIELD=GETTER[,SETTER]`. `unsafe` accepts uses whose receiver is unknown. Of a method that
    has already moved, only uses on its old class are looked for, and `renamed` has any name that
    it has got since. Raises `RequestError` for names that do not fit the code.
    """
    move = resolve_request(
        codebase, method, destination, via, accessors, renamed or {}, unsafe=unsafe
    )
    obstacles.check(move)
    Uses(move).redirect_stragglers()
    if move.methods and not move.changes.blocked:
        Uses(move).rewrite()
        placement.transfer(move)
    return move.changes.outcome()
