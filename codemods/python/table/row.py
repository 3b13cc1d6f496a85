"""One row of a rule table, and what all rules made from rows share."""

from __future__ import annotations

import ast
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Fix, RequestError, Rule, Safety
from codemods.python.project import Project
from codemods.python.table.guards import Change
from codemods.python.table.sites import Sites, may_hold
from codemods.python.table.template import Template
from codemods.releases import Fate


@dataclass(frozen=True, slots=True)
class Row:
    """An old name or call, and what to write for it. Names are absolute: `numpy.prod`."""

    name: str
    rename: str | None = None
    """A dotted name to replace wherever it is used."""
    call: str | None = None
    """Or the signature of a function whose calls to replace, such as `lib.norm(x, p=2)`."""
    rewrite: str | None = None
    """The new expression, over the signature's parameters. A manual row may have none."""
    fix: Safety = Safety.SAFE
    message: str | None = None
    """What an unsafe fix assumes, or what to do by hand."""
    release: tuple[int, ...] | None = None
    """The library's release that version checks are judged for. None: one newer than any."""
    fate: Fate = Fate.REMOVED
    is_alias: bool = False
    """Whether the old name stood for the very object that replaces it."""


class TableRule(Rule):
    """A rule about one dotted name."""

    def __init__(self, row: Row, old: str, parameters: Iterable[str] = ()) -> None:
        if (row.rename is None) == (row.call is None):
            raise RequestError("give either `call` or `rename`")
        if "." not in old or not all(part.isidentifier() for part in old.split(".")):
            raise RequestError(f"`{old}` is not a dotted name that starts with its module")
        if row.rewrite is None and not (row.fix is Safety.MANUAL and row.message):
            raise RequestError('give `rewrite`, or `fix = "manual"` and a `message`')
        self.row = row
        self.template = None if row.rewrite is None else Template(row.rewrite, parameters)
        new = self.template.dotted_names if self.template else ()
        self.change = Change(old, new, row.release, row.fate, row.is_alias)
        self.name = row.name
        self.triggers = (self.change.word,)
        before = f"`{row.call or old}`"
        if row.rewrite is None:
            self.summary = f"{before}: {row.message}"
        else:
            after = f"`{row.rewrite.removeprefix('builtins.')}`"
            note = f"; {row.message}" if row.message else ""
            self.summary = f"Replace {before} with {after}{note}"
        self.explanation = f"{self.summary}\n\nFix: {row.fix}\n\n{self.scope}"

    @property
    @abstractmethod
    def scope(self) -> str:
        """Which sites a rule of this kind handles, for its explanation."""

    @abstractmethod
    def findings(self, sites: Sites) -> Iterator[Finding]:
        """The findings among the uses of the old name in one file."""

    def find(self, path: Path, codebase: Codebase) -> Iterable[Finding]:
        """Locate the sites of one file."""
        if not may_hold(codebase.text(path), self.change.word):
            return ()
        project = codebase.analysis(Project)
        return self.findings(Sites(project, project.module(path), self.change))

    def report(
        self, sites: Sites, node: ast.AST, fix: Fix | None, doubt: str | None = None
    ) -> Finding:
        """A finding at a node. `doubt` says why there is no fix, or what the fix assumes."""
        if fix is None or self.row.fix is Safety.MANUAL:
            safety, fix = Safety.MANUAL, None
        else:
            safety = Safety.UNSAFE if doubt else self.row.fix
        message = f"{self.summary} ({doubt})" if doubt else self.summary
        module = sites.module
        return Finding(self.name, module.path, *module.span(node), message, safety, fix)
