"""Turn static methods into functions of a module, which is created if need be."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.move_method import obstacles, reflection
from codemods.refactorings.move_to_module import placement
from codemods.refactorings.move_to_module.callers import Callers
from codemods.refactorings.move_to_module.request import is_meant, resolve_request

__all__ = ["is_meant", "move"]


def move(
    codebase: Codebase, method: str, destination: str, *, name: str | None, unsafe: bool
) -> Outcome:
    """Move `CLASS.METHOD[,METHOD...]` to the dotted module `destination`, as `name` if given.

    For a method that has moved already, only the uses that still name its class are rewritten.
    Raises `RequestError` and `SourceError`.
    """
    extraction = resolve_request(codebase, method, destination, name, unsafe=unsafe)
    changes = extraction.changes
    for each in extraction.methods:
        for obstacle in obstacles.in_class(extraction, each):
            changes.block(*obstacle)
    reflection.check(extraction)
    callers = Callers(extraction)
    callers.rewrite()
    placement.transfer(extraction, callers)
    if not changes.blocked:
        callers.add_imports(changes.outcome())
    return changes.outcome()
