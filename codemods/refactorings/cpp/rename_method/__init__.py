"""Rename a C++ method, its overrides and its uses."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.cpp.rename_method import obstacles
from codemods.refactorings.cpp.rename_method.request import resolve_request
from codemods.refactorings.cpp.rename_method.uses import Uses

__all__ = ["rename_method"]


def rename_method(codebase: Codebase, method: str, new: str, *, unsafe: bool = False) -> Outcome:
    """Rename `CLASS::METHOD[(TYPES)]` to `new`, or say what blocks that.

    `unsafe` leaves alone the uses whose receiver is unknown. If the class has the new name
    already, only uses of the old one are looked for. Raises `RequestError` for names that do not
    fit the code.
    """
    rename = resolve_request(codebase, method, new, unsafe=unsafe)
    if not rename.is_done:
        obstacles.check(rename)
    Uses(rename).rewrite()
    return rename.changes.outcome()
