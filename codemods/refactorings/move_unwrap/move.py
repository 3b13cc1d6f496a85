"""What every part of the refactoring needs to know."""

from __future__ import annotations

from dataclasses import dataclass

from codemods.python.module import Module
from codemods.refactorings.changes import Changes
from codemods.refactorings.move_unwrap.conversions import UnmovableError
from codemods.refactorings.move_unwrap.names import Converter, Definition
from codemods.refactorings.move_unwrap.targets import Calls


class UnwrapChanges(Changes):
    """Here no annotation can settle a doubt."""

    how_to_prove = "Change the code"

    def refuse(self, module: Module, error: UnmovableError) -> None:
        """Block because of a site that cannot move."""
        self.block(module, error.node, error.reason, error.way_forward)


@dataclass(frozen=True)
class Move:
    """A request whose names are resolved."""

    converter: Converter
    caller: Definition
    callees: tuple[Definition, ...]
    calls: Calls
    changes: UnwrapChanges
