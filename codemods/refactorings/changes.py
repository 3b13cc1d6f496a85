"""Collects what a refactoring of Python files wants to change, or why it cannot."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from codemods import edits
from codemods.edits import Draft
from codemods.model import Edit, Finding, Fix, Import, Outcome, Safety
from codemods.python.imports import settle_imports
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.reexports import is_reexported


class Changes:
    """One blocking site is enough for nothing to be changed."""

    def __init__(self, project: Project, rule: str, *, unsafe: bool) -> None:
        self._project = project
        self._rule = rule
        self._unsafe = unsafe
        self._edits: dict[Module, list[Edit]] = defaultdict(list)
        self._imports: dict[Module, list[Import]] = defaultdict(list)
        self._releases: dict[Module, set[str]] = defaultdict(set)
        self._done: list[Finding] = []
        self._blockers: list[Finding] = []

    @property
    def blocked(self) -> bool:
        """Whether the refactoring is going to be refused."""
        return bool(self._blockers)

    def edit(self, module: Module, *new: Edit) -> None:
        """Add edits to a file."""
        self._edits[module] += new

    def take(self, module: Module, start: int, end: int) -> str:
        """A range of the text with its edits so far, which are withdrawn from the file."""
        inside = [each for each in self._edits[module] if start <= each.start <= each.end <= end]
        self._edits[module] = [each for each in self._edits[module] if each not in inside]
        return edits.apply(module.text, inside, start, end)

    def require(self, module: Module, *imports: Import) -> None:
        """Add imports to a file."""
        self._imports[module] += imports

    def release(self, module: Module, names: Iterable[str]) -> None:
        """Remove the imports of these names if they end up unused, here and in other files."""
        self._releases[module].update(names)

    def report(self, module: Module, node: ast.AST, message: str, fix: Iterable[Edit] = ()) -> None:
        """List a site among those that were changed."""
        self._done.append(self._finding(module, node, message, Safety.SAFE, Fix(tuple(fix))))

    def block(self, module: Module, node: ast.AST, reason: str, way_forward: str) -> None:
        """Refuse because of a site."""
        self._blockers.append(self._finding(module, node, f"{reason}. {way_forward}."))

    def assume(self, module: Module, node: ast.AST, doubt: str, assumption: str) -> None:
        """Refuse because of a site of unknown type, unless unsafe fixes are wanted."""
        if self._unsafe:
            message = f"{doubt}; assumed that {assumption}"
            self._done.append(self._finding(module, node, message, Safety.UNSAFE, Fix(())))
        else:
            way = f"Annotate it, or pass --unsafe-fixes to assume that {assumption}"
            self.block(module, node, doubt, way)

    def _finding(
        self,
        module: Module,
        node: ast.AST,
        message: str,
        safety: Safety = Safety.MANUAL,
        fix: Fix | None = None,
    ) -> Finding:
        start, end = module.span(node)
        end = min(end, module.lines.end(start)) if isinstance(node, ast.stmt) else end
        return Finding(self._rule, module.path, start, end, message, safety, fix)

    def outcome(self) -> Outcome:
        """Apply the edits and settle the imports, or refuse."""
        changed = [module for module, found in self._edits.items() if found]
        for module in changed:
            if module.path not in self._project.codebase.paths:
                reason = "This file has to change too, but lies outside the given paths"
                self.block(module, module.tree.body[0], reason, "Add it to the command")
        if self._blockers:
            return Outcome(_in_order(self._blockers), refused=True)
        drafts = {
            module.path: settle_imports(
                module.path,
                Draft(module.text).edited(self._edits[module]),
                self._imports[module],
                self._releases[module],
                partial(self._is_wanted, module),
            )
            for module in changed
        }
        return Outcome(_in_order(self._done), drafts)

    def _is_wanted(self, module: Module, name: str) -> bool:
        """Whether another file gets the name from this one, or is about to."""
        return is_reexported(self._project, module, name) or any(
            need.name == name and self._project.finder.find(other.path, need.module) == module.path
            for other, needs in self._imports.items()
            for need in needs
        )


def _in_order(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(dict.fromkeys(findings), key=lambda each: (each.path, each.start)))
