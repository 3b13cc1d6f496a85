"""Collects what a refactoring of Python files wants to change, or why it cannot."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from codemods.edits import Draft
from codemods.model import Import
from codemods.python.imports import settle_imports
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.reexports import is_reexported
from codemods.refactorings.ledger import Ledger


class Changes(Ledger[Module, ast.AST]):
    """A ledger that also settles the imports."""

    how_to_prove = "Annotate it"

    def __init__(self, project: Project, rule: str, *, unsafe: bool) -> None:
        super().__init__(project.codebase, rule, unsafe=unsafe)
        self.project = project
        self._imports: dict[Module, list[Import]] = defaultdict(list)
        self._releases: dict[Module, set[str]] = defaultdict(set)

    def require(self, module: Module, *imports: Import) -> None:
        """Add imports to a file."""
        self._imports[module] += imports

    def release(self, module: Module, names: Iterable[str]) -> None:
        """Remove the imports of these names if they end up unused, here and in other files."""
        self._releases[module].update(names)

    def _span(self, file: Module, site: ast.AST | None) -> tuple[int, int]:
        node = site or file.tree.body[0]
        start, end = file.span(node)
        return start, min(end, file.lines.end(start)) if isinstance(node, ast.stmt) else end

    def _settled(self, file: Module, draft: Draft) -> Draft:
        is_wanted = partial(self._is_wanted, file)
        return settle_imports(
            file.path, draft, self._imports[file], self._releases[file], is_wanted
        )

    def _is_wanted(self, module: Module, name: str) -> bool:
        """Whether another file gets the name from this one, or is about to."""
        return is_reexported(self.project, module, name) or any(
            need.name == name and self.project.finder.find(other.path, need.module) == module.path
            for other, needs in self._imports.items()
            for need in needs
        )
