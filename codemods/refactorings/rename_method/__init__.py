"""Rename a Python method, its overrides and its uses."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.rename_method import definitions, obstacles, reflection
from codemods.refactorings.rename_method.request import resolve_request
from codemods.refactorings.rename_method.uses import Uses

__all__ = ["rename_method"]


def rename_method(codebase: Codebase, method: str, new: str, *, unsafe: bool = False) -> Outcome:
    """Rename `CLASS.METHOD` to `new`, or say what blocks that.

    `unsafe` leaves alone the uses whose receiver is unknown. If the class has the new name
    already, only uses of the old one are looked for. Raises `RequestError` for names that do not
    fit the code, and `SourceError` for a file that matters and does not parse.
    """
    rename = resolve_request(codebase, method, new, unsafe=unsafe)
    obstacles.check(rename)
    definitions.rewrite(rename)
    uses = Uses(rename)
    uses.rewrite()
    reflection.rewrite(rename, uses)
    return rename.changes.outcome()
