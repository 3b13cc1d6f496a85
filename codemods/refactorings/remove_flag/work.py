"""The project as it stands between the rounds of edits that remove a flag."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import Draft
from codemods.model import Edit, Fix, Outcome, Safety
from codemods.python.classes import Classes
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.precedence import parenthesize
from codemods.python.project import Project
from codemods.refactorings.ledger import Ledger
from codemods.refactorings.remove_flag.markers import PREFIX, literal, markers


class Work(Ledger[Module, ast.AST]):
    """A ledger whose sites are nodes of the current text. It reports them where they first were."""

    how_to_prove = "Annotate it"

    def __init__(self, codebase: Codebase, *, unsafe: bool) -> None:
        super().__init__(codebase, "remove-flag", unsafe=unsafe)
        self.codebase = codebase
        """The project with the edits so far."""
        self.drafts: dict[Path, Draft] = {}

    @property
    def inference(self) -> Inference:
        """Inference on the current text."""
        return self.codebase.analysis(Inference)

    @property
    def classes(self) -> Classes:
        """The classes of the current text."""
        return self.inference.classes

    @property
    def project(self) -> Project:
        """The modules of the current text."""
        return self.inference.project

    def apply(self, edits: Mapping[Module, Iterable[Edit]]) -> bool:
        """Make a round of edits, which outdates every node. Returns whether there were any."""
        rounds = {module.path: found for module, each in edits.items() if (found := list(each))}
        for path, found in rounds.items():
            draft = self.drafts.get(path) or Draft(self.codebase.text(path))
            self.drafts[path] = draft.edited(found)
        if rounds:
            self.codebase = self.codebase.with_texts({p: self.drafts[p].text for p in rounds})
        return bool(rounds)

    def marked_modules(self) -> list[Module]:
        """The files that hold markers."""
        paths = [path for path, draft in self.drafts.items() if PREFIX in draft.text]
        return [self.project.module(path) for path in paths]

    def trial(self) -> Work:
        """A copy that assumes nothing, for a change that is made only if nothing blocks it."""
        copy = Work(self._codebase, unsafe=False)
        copy.codebase, copy.drafts = self.codebase, dict(self.drafts)
        return copy

    def adopt(self, trial: Work) -> bool:
        """Take over the result of a trial, if it succeeded within the given paths."""
        if trial.blocked or not trial.drafts.keys() - self.drafts.keys() <= self.codebase.paths:
            return False
        self.codebase, self.drafts = trial.codebase, trial.drafts
        self._done += trial._done
        return True

    def risk(self, module: Module, site: ast.AST, reason: str, way: str, effect: str) -> None:
        """Refuse because a site may behave differently, unless unsafe fixes are wanted."""
        if self._unsafe:
            message = f"{reason}; going on to {effect}"
            self._done.append(self._finding(module, site, message, Safety.UNSAFE, Fix(())))
        else:
            self.block(module, site, reason, f"{way}, or pass --unsafe-fixes to {effect}")

    @property
    def is_unsafe(self) -> bool:
        """Whether unsafe fixes are wanted."""
        return self._unsafe

    def finish(self) -> Outcome:
        """Write the remaining markers as literals, and hand over the net change."""
        self.apply({module: self._literals(module) for module in self.marked_modules()})
        original = self._codebase.analysis(Project)
        drafts, self.drafts = self.drafts, {}
        for path, draft in drafts.items():
            self.edit(original.module(path), *draft.edits)
        return self.outcome()

    def _literals(self, module: Module) -> list[Edit]:
        edits = []
        for node, fixed in markers(module):
            if text := literal(module, node, fixed):
                edits.append(module.replace(node, parenthesize(module, node, text)))
            else:
                reason = f"This f-string cannot hold the literal {fixed.text}"
                self.block(module, node, reason, "Format it another way")
        return edits

    def _span(self, file: Module, site: ast.AST | None) -> tuple[int, int]:
        if site is None:
            return 0, 0
        start, end = file.span(site)
        end = min(end, file.lines.end(start)) if isinstance(site, ast.stmt) else end
        draft = self.drafts.get(file.path) or Draft(file.text)
        return draft.original_offset(start), draft.original_offset(end)

    def _settled(self, file: Module, draft: Draft) -> Draft:
        return draft
