"""Rows that replace the calls of a function."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator

from codemods.model import Finding, Fix, RequestError
from codemods.python.hints import quoted_words
from codemods.python.scopes import bound_name
from codemods.python.table.expansion import Expansion, host_call
from codemods.python.table.row import Row, TableRule
from codemods.python.table.signature import Signature, arguments
from codemods.python.table.sites import Sites, Use
from codemods.python.table.template import NoFix, Template


class CallRule(TableRule):
    """Binds each call to the old signature and fills the template with its arguments."""

    def __init__(self, row: Row) -> None:
        self._signature = signature = Signature(row.call or "")
        super().__init__(row, signature.function, [*signature.named, *signature.variadic])
        self._stays = self.change.old in self.change.new
        """The function keeps its name: only its arguments change."""
        if self.template:
            _check(self.template, signature)

    @property
    def scope(self) -> str:
        """Which sites a rule of this kind handles."""
        return (
            "Arguments are bound to the signature, and omitted ones take its defaults. A call that "
            "does not bind, and the function used as a value, are reported without a fix. A fix "
            "that would change how an argument with side effects is evaluated is unsafe."
        )

    def findings(self, sites: Sites) -> Iterator[Finding]:
        """The findings among the uses of the old function in one file."""
        for use in (*sites.attributes(), *sites.names()):
            if call := sites.module.call_of(use.node):
                yield from self._call(sites, use, call)
            elif not self._stays:
                yield self.report(sites, use.node, None, "it is used as a value here")
        for alias in () if self._stays else sites.imports():
            yield from self._import(sites, alias)

    def _call(self, sites: Sites, use: Use, call: ast.Call) -> Iterator[Finding]:
        if self._stays and self._has_new_keyword(call):
            return
        try:
            if not use.certain and isinstance(use.node, ast.Attribute):
                raise NoFix("its imports allow other meanings")
            if self.template is None:
                yield self.report(sites, call, None)
                return
            fix, doubt = Expansion(sites, call, self._signature, self.template).fix()
        except NoFix as reason:
            yield self.report(sites, call, None, str(reason))
            return
        if not use.certain:
            doubt = f"assumes that this is `{self.change.old}`; its imports allow other meanings"
        if fix.edits[0].text != sites.module.code(call):
            yield self.report(sites, call, fix, doubt)

    def _has_new_keyword(self, call: ast.Call) -> bool:
        keywords = self.template.source.nodes(ast.keyword) if self.template else ()
        new = {each.arg for each in keywords if each.arg} - set(self._signature.named)
        return any(each.arg in new for each in call.keywords)

    def _import(self, sites: Sites, alias: ast.alias) -> Iterator[Finding]:
        """An import goes with its last call, so only those that no call frees are findings."""
        name, module = bound_name(alias), sites.module
        if sites.is_reexported(alias):
            yield self.report(sites, alias, None, "other modules may import it from here")
        elif name in module.analysis(quoted_words):
            yield self.report(sites, alias, None, "a quoted annotation uses it")
        elif not sites.references(alias):
            yield self.report(sites, alias, Fix((), releases=(name,)))


def _check(template: Template, signature: Signature) -> None:
    """Reject a template that could never be filled."""
    host = host_call(template)
    spread = [
        node.value
        for node in (arguments(host) if host else ())
        if isinstance(node, ast.Starred) or (isinstance(node, ast.keyword) and not node.arg)
    ]
    for name in signature.variadic:
        uses = [use for use in template.parameters if use.id == name]
        if len(uses) != 1 or uses[0] not in spread:
            raise RequestError(f"`rewrite` must pass `{name}` on once, with its stars")
    for name in template.dotted_names:
        if "." not in name and name not in sys.stdlib_module_names:
            raise RequestError(f"`{name}` is neither a parameter of `call` nor a dotted name")
