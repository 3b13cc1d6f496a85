"""Turn the rounds of fixes to one file into sites."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python.source import Function
from migrate.steps import FixId, Step
from migrate.verify.lines.planning import results
from migrate.verify.lines.planning.forms import Forms
from migrate.verify.lines.planning.history import History
from migrate.verify.lines.planning.methods import assumed_methods
from migrate.verify.lines.planning.obstacles import (
    DEFINITION,
    UncheckableError,
    is_passed_on,
    obstacle,
    silent_obstacle,
)
from migrate.verify.lines.planning.operands import Split
from migrate.verify.lines.planning.widening import widen
from migrate.verify.lines.site import Address, Site, Unchecked


def plan_sites(path: Path, steps: Sequence[Step], codebase: Codebase) -> list[Site | Unchecked]:
    """The checks for a rewritten file. Every fix is in at least one entry.

    `codebase` has the original texts. Addresses refer to the text after the last step.
    """
    fixes = {FixId.of(finding, step.before) for step in steps for finding in step.findings}
    if not fixes:
        return []
    try:
        return _Planner(History(path, steps, codebase)).plan(fixes)
    except RecursionError:
        return [Unchecked(path, tuple(sorted(fixes)), "an expression is nested too deeply")]


class _Planner:
    def __init__(self, history: History) -> None:
        self._history = history
        self._path = history.old.path
        self._roots: dict[ast.AST, list[ast.AST]] = defaultdict(list)
        self._entries: list[Site | Unchecked] = []

    def plan(self, fixes: set[FixId]) -> list[Site | Unchecked]:
        self._find_roots()
        self._merge_nested()
        redefining = self._fixes(
            change
            for root, changes in self._roots.items()
            if isinstance(root, Function | ast.ClassDef)
            for change in changes
        )
        for root in sorted(self._roots, key=self._history.old.span):
            try:
                self._require_site(root, redefining)
                self._entries += list(self._sites(root))
            except UncheckableError as error:
                self._refuse(self._fixes(self._roots[root]), str(error), self._witness(root))
        self._refuse_rest(fixes.difference(*(each.fixes for each in self._entries)))
        return self._entries

    def _find_roots(self) -> None:
        """Group the changed nodes by the unit that they are checked in."""
        history = self._history
        for change, fixes in history.changes.items():
            if reason := silent_obstacle(history, change):
                self._refuse(fixes, reason)
            elif is_passed_on(history, change):
                reason = "the function is passed on, and not called here"
                self._refuse(fixes, reason, self._witness(change))
            elif producer := results.producer(history, change):
                self._roots[widen(history, producer)].append(change)
            else:
                self._roots[widen(history, change)].append(change)

    def _merge_nested(self) -> None:
        """Edits of one fix that lie inside one another may be right only together."""
        old = self._history.old
        for root in list(self._roots):
            fixes = self._fixes(self._roots[root])
            for outer in old.ancestors(root) if isinstance(root, ast.expr) else ():
                if fixes & self._fixes(self._roots.get(outer, ())):
                    self._roots[outer] += self._roots.pop(root)
                    break
                if isinstance(outer, ast.stmt):
                    break

    def _require_site(self, root: ast.AST, redefining: set[FixId]) -> None:
        fixes = self._fixes(self._roots[root])
        if fixes & redefining:
            raise UncheckableError(DEFINITION)
        if refused := fixes & self._history.refusals.keys():
            raise UncheckableError(self._history.refusals[min(refused)])
        if reason := obstacle(self._history, root):
            raise UncheckableError(reason)

    def _sites(self, root: ast.AST) -> Iterator[Site]:
        history = self._history
        for new in history.replacements(root):
            split = Split(history, root, new, self._roots)
            forms = Forms(history, split)
            site = Site(
                self._path,
                tuple(sorted(self._fixes(split.changes))),
                history.address(new),
                forms.old,
                forms.new,
                forms.operands,
                results.unused_items(history, new),
                isinstance(history.new.parent(new), ast.Expr),
                assumed_methods(history, split, forms),
            )
            for before, after in results.projections(history, root, self._roots[root]):
                code = ast.unparse(ast.parse(f"{before}{forms.old.code}{after}"))
                yield replace(site, old=replace(forms.old, code=code))

    def _witness(self, node: ast.AST) -> Address | None:
        """The new statement that runs when a changed node does."""
        history = self._history
        match history.replacements(history.old.statement(node)):
            case [ast.FunctionDef() | ast.AsyncFunctionDef() as function] if isinstance(
                node, Function
            ):
                body = function.body[ast.get_docstring(function) is not None :]
                return history.address(body[0]) if body else None
            case [statement] if not isinstance(node, ast.ClassDef):
                return history.address(statement)
        return None

    def _refuse_rest(self, fixes: set[FixId]) -> None:
        """Account for the fixes that left every expression as it was."""
        importing = set().union(*self._history.importing.values())
        for fix in sorted(fixes):
            what = "only an import" if fix in importing else "no expression of this file"
            self._refuse({fix}, self._history.refusals.get(fix, f"the fix changes {what}"))

    def _refuse(self, fixes: set[FixId], reason: str, at: Address | None = None) -> None:
        if fixes:
            self._entries.append(Unchecked(self._path, tuple(sorted(fixes)), reason, at))

    def _fixes(self, changes: Iterable[ast.AST]) -> set[FixId]:
        return {fix for change in changes for fix in self._history.changes[change]}
