"""Everything that the steps of one move to a module share."""

from __future__ import annotations

from dataclasses import dataclass

from codemods.python.module import Module
from codemods.refactorings.move_method.move import Departure
from codemods.refactorings.move_to_module.target import Target


@dataclass
class Extraction(Departure):
    """A departure for a module. `methods` lacks those that have moved already."""

    target: Target
    names: dict[str, str]
    """The function's name for each requested method, moved already or not."""

    @property
    def destination(self) -> Module:
        """The module, which may not be on disk yet."""
        return self.inference.project.module(self.target.path)
