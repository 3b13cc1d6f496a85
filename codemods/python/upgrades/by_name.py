"""Removed names that code fetches with `getattr`, as the backends of array libraries do."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding
from codemods.python.clues import GAP, ITEM, unless_called
from codemods.python.lexical import masked, matches
from codemods.python.mentions import mentions_in
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.guards import is_old_branch
from codemods.python.upgrades.declaration import Declaration, retiring
from codemods.python.upgrades.searches import Site
from codemods.releases import Fate, Releases

_OWNER = re.compile(r"getattr\(\s*+([\w.]++)[,(\[]")
_CLUE = unless_called("getattr", rf"\s*+(?:self,|{ITEM},{ITEM},{GAP}[^)])")


@dataclass(frozen=True, kw_only=True)
class ByName(Declaration):
    """Reports each string that makes `getattr(module, name)` fetch what a pack knows to be gone."""

    summary: str = "`getattr` fetches a name that is gone; look up its replacement instead."
    clues: Sequence[str] = (_CLUE,)

    @property
    def triggers(self) -> tuple[str, ...]:
        """The builtin's name."""
        return ("getattr",)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        text = codebase.text(path)
        if not (_may_fetch_from_an_import(masked(text)) and self.quotes_an_old_name(text)):
            return
        project = codebase.analysis(Project)
        module = project.module(path)
        for call, old, string in _lookups(project, module):
            rule = retiring(self.pack, old, (Fate.REMOVED, Fate.STUB))
            if rule and not is_old_branch(project, module, call, rule.change(releases, old)):
                yield Site(string, advice=f"`{old}`; see {rule.name}").finding(self, module)


def _may_fetch_from_an_import(code: str) -> bool:
    owners = {_OWNER.match(code, offset) for offset in matches(_CLUE, code)}
    return any(each is None or mentions_in(code).may_be_imported(each[1]) for each in owners)


def _lookups(project: Project, module: Module) -> Iterator[tuple[ast.Call, str, ast.Constant]]:
    """Each `getattr` that must succeed, with a dotted name that it fetches and that name's text."""
    for node in module.near(_CLUE).names.get("getattr", ()):
        call = module.call_of(node)
        if call is None or len(call.args) != 2 or _is_chosen(module, call):
            continue
        if owner := project.resolve(module, call.args[0]):
            for string in _strings(module, call.args[1]):
                yield call, f"{owner.name}.{string.value!s}", string


def _is_chosen(module: Module, call: ast.Call) -> bool:
    """Whether a condition in the innermost loop may keep some names from the call."""
    for each in module.ancestors(call):
        if isinstance(each, ast.For | ast.ListComp | ast.DictComp | ast.GeneratorExp):
            conditions = (x for x in ast.walk(each) if isinstance(x, ast.If | ast.IfExp))
            return any(conditions) or any(x.ifs for x in getattr(each, "generators", ()))
    return False


def _strings(module: Module, node: ast.expr) -> Iterator[ast.Constant]:
    """The literals that an expression stands for: itself, or those that a loop goes through."""
    if isinstance(node, ast.Constant):
        yield node
    elif isinstance(node, ast.Name):
        for binding in module.scopes.reaching(node.id, node):
            if isinstance(loop := module.parent(binding.node), ast.For | ast.comprehension):
                yield from _items(module, loop.iter)


def _items(module: Module, node: ast.expr | None) -> Iterator[ast.Constant]:
    """The literal items of a display, or of the displays that a variable was assigned."""
    displays = [node]
    if isinstance(node, ast.Name):
        displays = [module.assigned_value(x.node) for x in module.scopes.reaching(node.id, node)]
    for display in displays:
        if isinstance(display, ast.List | ast.Tuple | ast.Set):
            yield from (each for each in display.elts if isinstance(each, ast.Constant))
