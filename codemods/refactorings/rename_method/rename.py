"""Everything that the steps of one renaming share."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from codemods.model import Edit
from codemods.python import fstrings, functions
from codemods.python.classes import Class
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.refactorings.changes import Changes
from codemods.refactorings.rename_method.family import Family


@dataclass(frozen=True)
class Rename:
    """The class and names of a request, and the changes made so far."""

    inference: Inference
    cls: Class
    family: Family
    old_written: str
    new_written: str
    is_done: bool
    """Whether the class has the new name already."""
    changes: Changes

    @property
    def old(self) -> str:
        """The attribute's mangled name."""
        return functions.mangle(self.cls.name, self.old_written)

    @property
    def new(self) -> str:
        """The mangled name that it gets."""
        return functions.mangle(self.cls.name, self.new_written)

    def is_old(self, module: Module, node: ast.AST, written: str) -> bool:
        """Whether a name in code is the old one, once it is mangled."""
        return functions.real_name(module, node, written) == self.old

    def respell(self, module: Module, node: ast.AST, start: int, end: int) -> None:
        """Put the new name in a range of code, mangled by hand where the compiler would not."""
        is_mangled_alike = functions.real_name(module, node, self.new_written) == self.new
        self.replace(
            module, node, Edit(start, end, self.new_written if is_mangled_alike else self.new)
        )

    def replace(self, module: Module, node: ast.AST, edit: Edit) -> None:
        """Make and report the edit of one site."""
        self.changes.edit(module, edit, *fstrings.keep_labels(module, node))
        self.changes.report(
            module, node, f"`{self.old_written}` is now `{self.new_written}`", [edit]
        )

    def doubt(self, module: Module, node: ast.AST, doubt: str, assumption: str) -> None:
        """Raise a doubt about code that stays. None is raised again once the method is renamed."""
        if not self.is_done:
            self.changes.assume(module, node, doubt, assumption)
