"""Functions that kept their name in another module, so that a `from` import can follow them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Safety
from codemods.python.project import Project
from codemods.python.scopes import bound_name
from codemods.python.table.rebinding import rebind
from codemods.python.table.sites import Sites
from codemods.python.table.template import Template
from codemods.python.upgrades.calls import Calls
from codemods.releases import Releases


@dataclass(frozen=True, kw_only=True)
class Moved(Calls):
    """Calls whose templates name nothing but the first of `becomes`.

    Where every use of an imported name has such a safe fix, they all change with the import.
    """

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        findings = {each.start: each for each in super().find(path, codebase, releases)}
        project = codebase.analysis(Project)
        for old in self.signatures if findings else ():
            sites = Sites(project, project.module(path), self.change(releases, old, self.becomes))
            for alias in sites.imports():
                starts = map(sites.module.start, sites.references(alias))
                uses = [findings.get(start) for start in starts]
                if uses and (fix := self._with_import(sites, alias, uses)):
                    findings |= {each.start: replace(each, fix=fix) for each in uses if each}
        yield from findings.values()

    def _with_import(
        self, sites: Sites, alias: ast.alias, uses: Sequence[Finding | None]
    ) -> Fix | None:
        name, scopes = bound_name(alias), sites.module.scopes
        scope = scopes.owner(name, alias)
        if sites.is_reexported(alias) or (scope and len(scope.bindings[name]) > 1):
            return None
        callee = re.compile(rf"[\w.]+\.{alias.name}\b")
        edits: list[Edit] = []
        for use in uses:
            fix = use.fix if use and use.safety is Safety.SAFE else None
            if fix is None or len(fix.edits) > 1 or not callee.match(fix.edits[0].text):
                return None
            edit = fix.edits[0]
            if any(edit.start < each.end and each.start < edit.end for each in edits):
                return None
            edits.append(replace(edit, text=callee.sub(name, edit.text, count=1)))
        return Fix((*rebind(sites, alias, Template(self.becomes[0])).edits, *edits))
