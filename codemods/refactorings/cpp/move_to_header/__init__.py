"""Turn static methods into free functions of a header, which is created if need be."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.model import Outcome
from codemods.refactorings.cpp.move_to_header import callers, obstacles, placement, pruning
from codemods.refactorings.cpp.move_to_header.request import is_meant, resolve_request

__all__ = ["is_meant", "move"]


def move(
    codebase: Codebase, method: str, destination: str, *, name: str | None, unsafe: bool
) -> Outcome:
    """Move `CLASS.METHOD[,METHOD...]` to the header `destination`, as `name` if given.

    For a method that has moved already, only the uses that still name its class are rewritten.
    Raises `RequestError` and `SourceError`.
    """
    extraction = resolve_request(codebase, method, destination, name, unsafe=unsafe)
    changes = extraction.changes
    obstacles.check(extraction)
    calling = callers.rewrite(extraction)
    if extraction.methods and not changes.blocked:
        placement.transfer(extraction, calling)
        pruning.prune(extraction)
    for source, site in calling.items():
        if not changes.include(source, extraction.header.path):
            reason = f"This file cannot include {extraction.header.path.name}, which includes it"
            changes.refuse(site, reason, "Choose another header, or call it from a source file")
    return changes.outcome()
