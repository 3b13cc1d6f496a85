"""Builtins that `from numpy import *` hides."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Safety
from codemods.python import layout
from codemods.python.module import Module
from codemods.python.project import Project, from_module
from codemods.python.upgrades import Declaration, Example, Fate
from codemods.releases import Releases

_NEWLY_HIDDEN = ("abs", "bool", "max", "min", "pow", "round")
_STANDARD = ("math.pow", "operator.abs", "operator.pow")
"""Their namesakes in the standard library."""
NAMESPACES = ("numpy", "numpy.matlib")


def hiding_import(project: Project, module: Module, name: str) -> ast.ImportFrom | None:
    """The star import that binds NumPy's `name` over the builtin, if need be through a module."""
    wanted = {f"{each}.{name}" for each in NAMESPACES}
    for statement in module.star_imports:
        origin = project.imported(module, from_module(statement))
        relay = project.module_of(origin)
        if origin.name == "builtins":
            return None
        if relay is None or relay.exported is None:
            symbols = project.member(origin, name)
            if any(each.name in wanted for each in symbols):
                return statement
            if relay and name in relay.globals:
                return None
    return None


@dataclass(frozen=True, kw_only=True)
class HiddenBuiltins(Declaration):
    """Imports the builtins that a file uses again, right after the star import."""

    @property
    def triggers(self) -> tuple[str, ...]:
        """The builtins that NumPy 1 left alone."""
        return _NEWLY_HIDDEN

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        if "*" not in codebase.text(path):
            return
        project = codebase.analysis(Project)
        module = project.module(path)
        hidden: dict[tuple[ast.ImportFrom, str], list[str]] = {}
        for name in _NEWLY_HIDDEN:
            statement = hiding_import(project, module, name)
            if statement and module.scopes.references(name, None):
                home = _former_home(project, module, statement, name)
                hidden.setdefault((statement, home), []).append(name)
        for (statement, home), names in hidden.items():
            listed = ", ".join(names)
            fix = Fix((_after(module, statement, f"from {home} import {listed}"),))
            message = f"{self.summary} (the file uses {listed})"
            yield Finding(self.name, path, *module.span(statement), message, Safety.SAFE, fix)


def _former_home(project: Project, module: Module, hiding: ast.ImportFrom, name: str) -> str:
    """The module that the name came from: that of an earlier star import, or `builtins`."""
    for statement in module.star_imports[module.star_imports.index(hiding) + 1 :]:
        home = from_module(statement)
        inner = project.module_of(project.imported(module, home))
        defines = inner is not None and name in (inner.exported or inner.globals)
        if defines or f"{home}.{name}" in _STANDARD:
            return home
    return "builtins"


def _after(module: Module, statement: ast.stmt, code: str) -> Edit:
    start, end = module.span(statement)
    rest = module.text[end : module.lines.end(end)].partition("#")[0]
    if rest.strip() or not layout.starts_line(module, start):
        return Edit(end, end, f"; {code}")
    line = f"{layout.indent_at(module, start)}{code}\n"
    return layout.insert_lines(module, module.lines.next(end), line)


star_import = HiddenBuiltins(
    name="numpy/star-import",
    summary="`from numpy import *` now hides `abs`, `bool`, `max`, `min`, `pow` and `round`: "
    "import them from `builtins` after it.",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("from numpy import *\nmax(-3, 0), min(2, 0), round(2.5), abs(-2)", "1.19"),
        Example("from numpy import *\nbool([0, 0]), pow(2, 70), sum(A, 1)", "1.26"),
        Example("from math import *\nfrom numpy import *\npow(2, 3), max(-3, 0)", "1.26"),
    ],
)
