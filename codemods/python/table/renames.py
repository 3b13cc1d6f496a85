"""Rows that replace a name wherever it is used."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from codemods.edits import apply
from codemods.model import Edit, Finding, Fix, RequestError
from codemods.python.fstrings import keep_labels
from codemods.python.hints import quoted_words
from codemods.python.scopes import bound_name
from codemods.python.table.rebinding import rebind
from codemods.python.table.row import Row, TableRule
from codemods.python.table.sites import ONLY_CALLED, Sites, Use
from codemods.python.table.template import NoFix, Template, Writer


class RenameRule(TableRule):
    """Replaces a dotted name with another, or with an expression."""

    def __init__(self, row: Row) -> None:
        super().__init__(row, row.rename or "")
        if self.change.old in self.change.new:
            raise RequestError("`rewrite` uses the name that it replaces")

    @property
    def scope(self) -> str:
        """Which sites a rule of this kind handles."""
        return (
            "Finds the name however it was imported, also in f-strings and annotations. An import "
            "that other modules rely on keeps the name that it binds. Assignments to the name and "
            "the old branch of a version check are left alone."
        )

    def findings(self, sites: Sites) -> Iterator[Finding]:
        """The findings among the uses of the old name in one file."""
        for use in (*sites.attributes(), *sites.names()):
            if not use.relayed:
                yield self._use(sites, use)
        for alias in sites.imports():
            yield from self._import(sites, alias)
        for node in sites.module_imports():
            yield self.report(sites, node, self._module_path(sites, node))
        for string, uses in sites.quoted():
            yield self.report(sites, string, self._quoted(sites, string, uses))

    def _use(self, sites: Sites, use: Use) -> Finding:
        try:
            fix = self._fix(sites, use.node, self.template) if self.template else None
        except NoFix as reason:
            return self.report(sites, use.node, None, str(reason))
        return self.report(sites, use.node, fix, self._doubt(sites, use))

    def _doubt(self, sites: Sites, use: Use) -> str | None:
        if not use.certain:
            return f"assumes that this is `{self.change.old}`; its imports allow other meanings"
        if sites.may_be_compared(use.node):
            return f"assumes that {ONLY_CALLED}"
        for value in sites.assigned_values:
            symbol = sites.project.resolve(sites.module, value) if value else None
            if self.template and (symbol is None or self.template.dotted not in symbol.names):
                return "assumes that what this file assigns to the old name means the same"
        return None

    def _fix(self, sites: Sites, node: ast.Name | ast.Attribute, template: Template) -> Fix:
        module = sites.module
        if isinstance(node, ast.Attribute) and (sibling := self._sibling(sites, node.value)):
            end = module.end(node)
            return Fix((Edit(end - len(node.attr), end, sibling), *keep_labels(module, node)))
        if "#" in module.code(node):
            raise NoFix("a comment stands inside the name")
        writer = Writer(sites.project, module, node)
        return writer.replacement(node, apply(template.text, writer.localise(template)))

    def _sibling(self, sites: Sites, owner: ast.expr) -> str | None:
        """The new name's last part, if it lives in the module that `owner` names."""
        dotted = self.template.dotted if self.template else None
        home, _, last = (dotted or "").rpartition(".")
        owners = sites.project.candidates(sites.module, owner)
        return last if any(home in each.names for each in owners) else None

    def _import(self, sites: Sites, alias: ast.alias) -> Iterator[Finding]:
        """The import and its uses share one fix: neither can change without the other."""
        uses = sites.references(alias)
        fix = doubt = None
        try:
            if self.template and self._keeps_name(sites, alias, self.template):
                fix, uses = rebind(sites, alias, self.template), []
            elif self.template:
                parts = [self._fix(sites, use, self.template) for use in uses]
                edits = tuple(edit for part in parts for edit in part.edits)
                imports = tuple(need for part in parts for need in part.imports)
                fix = Fix(edits, imports, (bound_name(alias),))
        except NoFix as reason:
            doubt = str(reason)
        return (self.report(sites, node, fix, doubt) for node in (alias, *uses))

    def _keeps_name(self, sites: Sites, alias: ast.alias, template: Template) -> bool:
        """Whether the import must go on binding its name, so that no use changes."""
        module, name = sites.module, bound_name(alias)
        scope = module.scopes.owner(name, alias)
        return (
            alias.asname is not None
            or (template.dotted or "").rpartition(".")[2] == name
            or (scope is not None and len(scope.bindings[name]) > 1)
            or name in module.analysis(quoted_words)
            or sites.is_reexported(alias)
        )

    def _module_path(self, sites: Sites, node: ast.alias | ast.ImportFrom) -> Fix | None:
        old, new = self.change.old, self.template.dotted if self.template else None
        found = re.compile(rf"\b{re.escape(old)}\b").search(
            sites.module.text, *sites.module.span(node)
        )
        if not (found and new):
            return None
        binds_package = isinstance(node, ast.alias) and not node.asname
        if binds_package and old.partition(".")[0] not in self.change.packages:
            return None
        return Fix((Edit(*found.span(), new),))

    def _quoted(self, sites: Sites, string: ast.Constant, uses: list[ast.Attribute]) -> Fix | None:
        module, value = sites.module, str(string.value).strip()
        start = module.text.find(value, *module.span(string))
        plain = start >= 0 and value.isascii() and "\n" not in value
        if not (plain and self.template and self.template.dotted):
            return None
        writer = Writer(sites.project, module, string)
        try:
            text = writer.name(self.template.dotted)
        except NoFix:
            return None
        edits = [Edit(use.col_offset, use.end_col_offset or 0, text) for use in uses]
        moved = (replace(edit, start=start + edit.start, end=start + edit.end) for edit in edits)
        return Fix(tuple(moved), tuple(writer.imports))
