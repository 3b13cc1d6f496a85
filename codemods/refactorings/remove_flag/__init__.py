"""Fix a parameter to a value, fold the branches on it, and delete what becomes dead."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.remove_flag import callees, request, returns
from codemods.refactorings.remove_flag.definitions import family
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
    if not any(parameter for _, parameter in family(work.classes, slot)):
        work.note(f"`{function}` has no parameter `{name}`, so that counts as removed already")
        returns.check_calls(work, slot, value)
        returns.fix_reads(work, slot, value)
    if not work.blocked:
        Removal(work, value, follows_callers=True).run(slot)
    if not work.blocked:
        callees.follow(work)
    return work.finish()
