"""Turn a rule's decision about one site into a fix."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from codemods.model import Fix
from codemods.python.table.expansion import Expansion
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix, Template, Writer
from codemods.python.upgrades.call import COMPUTED, Call
from codemods.python.upgrades.decisions import Manual, Parts, Rewrite
from codemods.python.upgrades.helpers import add_helper
from codemods.python.upgrades.results import may_use_names, one_field

Graded = tuple[Fix, str | None]
"""A fix, and what it assumes."""


def _rewrite(decision: str | Rewrite | Manual) -> Rewrite:
    if isinstance(decision, Manual):
        raise NoFix(decision.advice)
    return Rewrite(decision) if isinstance(decision, str) else decision


class Rewriter:
    """The fix for one site. Its methods raise `NoFix` if there is none."""

    def __init__(self, sites: Sites, call: Call) -> None:
        self._sites = sites
        self._call = call
        self._module = call.module
        self._word = call.signature.function.rpartition(".")[2]

    def in_place(self, node: ast.Call, decision: str | Rewrite | Manual | Parts) -> Graded:
        """Replace a call whose arguments are bound."""
        if not isinstance(decision, Parts):
            return self._expand(node, node, _rewrite(decision))
        if not self._call.passed("out") and (
            used := one_field(self._module, node, list(decision.fields))
        ):
            part = list(decision.fields.values())[used.index]
            fix, assumes = self._expand(node, used.node, _rewrite(part))
            return replace(fix, edits=(*fix.edits, *used.edits)), assumes
        rewrite, is_bulky = self._joined(decision, named=may_use_names(self._module, node))
        return self._expand(node, node, rewrite, as_helper=is_bulky)

    def by_helper(self, callee: ast.expr, decision: str | Rewrite | Manual | Parts) -> Graded:
        """Replace the function's name with that of a helper that has the old signature."""
        if isinstance(decision, Parts):
            decision = self._joined(decision, named=True)[0]
        rewrite = _rewrite(decision)
        template, support = self._with_helper(rewrite)
        name = template.partition("(")[0]
        if not rewrite.helper or ast.unparse(ast.parse(template)) != self._forwarding(name):
            name, own = self._define(self._call.signature.parameters(without="out"), template)
            support += own
        fix = Writer(self._call.project, self._module, callee).replacement(callee, name)
        return self._supported(fix, support), rewrite.assumes

    def _forwarding(self, name: str) -> str:
        return f"{name}({', '.join(x for x in self._call.signature.named if x != 'out')})"

    def _joined(self, parts: Parts, *, named: bool) -> tuple[Rewrite, bool]:
        """An expression for the whole tuple, and whether it is too much to write inline."""
        if parts.whole is None:
            each = list(map(_rewrite, parts.fields.values()))
            assumes = " and ".join(dict.fromkeys(x.assumes for x in each if x.assumes)) or None
            helper = next((x.helper for x in each if x.helper), None)
            whole = Rewrite(f"({', '.join(x.template for x in each)})", assumes, helper=helper)
        else:
            whole = _rewrite(parts.whole)
        if not named or parts.whole_has_names:
            return whole, False
        maker = f'collections.namedtuple("{self._word}", "{" ".join(parts.fields)}")'
        items = whole.template if parts.whole is None else f"(*{whole.template})"
        return replace(whole, template=maker + items), True

    def _expand(
        self, node: ast.Call, target: ast.expr, rewrite: Rewrite, *, as_helper: bool = False
    ) -> Graded:
        template, support = self._with_helper(rewrite)
        fix, doubt = self._fill(node, target, template, rewrite)
        if doubt or as_helper:
            template, own = self._outlined(template)
            support += own
            fix, doubt = self._fill(node, target, template, rewrite)
        assumes = rewrite.assumes or (doubt and doubt.removeprefix("assumes that "))
        return self._supported(fix, support), assumes

    def _fill(self, node: ast.Call, target: ast.expr, text: str, rewrite: Rewrite) -> Graded:
        call, signature = self._call, self._call.signature
        template = Template(text, [*signature.named, *signature.variadic])
        expansion = Expansion(
            self._sites, node, signature, template, call.is_method, rewrite.keywords
        )
        return expansion.fix(target)

    def _outlined(self, template: str) -> tuple[str, list[Fix]]:
        """Move a template into a helper that takes the arguments in their old order."""
        call, signature = self._call, self._call.signature
        assert call.bound is not None
        used = {each.id for each in Template(template, signature.named).parameters}
        passed = sorted(call.bound.single, key=call.bound.single.__getitem__)
        names = [name for name in passed if name in used or call.literal(name) is COMPUTED]
        names += [name for name in signature.named if name in used and name not in passed]
        stars = [f"*{signature.star}"] * bool(signature.star)
        stars += [f"**{signature.double_star}"] * bool(signature.double_star)
        listed = ", ".join([*names, *stars])
        name, support = self._define(listed, template)
        return f"{name}({listed})", support

    def _define(self, parameters: str, template: str) -> tuple[str, list[Fix]]:
        source = f"def _{self._word.lstrip('_')}({parameters}):\n    return {template}\n"
        return self._add(source)

    def _with_helper(self, rewrite: Rewrite) -> tuple[str, list[Fix]]:
        if rewrite.helper is None:
            return rewrite.template, []
        name, support = self._add(rewrite.helper)
        declared = rewrite.helper.partition("def ")[2].partition("(")[0]
        return re.sub(rf"(?<![\w.]){declared}\b", name, rewrite.template), support

    def _add(self, source: str) -> tuple[str, list[Fix]]:
        name, fix = add_helper(self._call.project, self._module, source, self._word)
        return name, [fix] if fix else []

    def _supported(self, fix: Fix, support: list[Fix]) -> Fix:
        return replace(fix, support=tuple((self._module.path, each) for each in support))
