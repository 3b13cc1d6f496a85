"""Turn a rule's decision about one site into a fix."""

from __future__ import annotations

import ast
import textwrap
from dataclasses import replace

from codemods.edits import LINE_BREAK, apply
from codemods.model import Fix
from codemods.python.source import Source
from codemods.python.table.expansion import Expansion
from codemods.python.table.signature import Signature, arguments
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix, Template, Writer
from codemods.python.upgrades.call import COMPUTED, Call
from codemods.python.upgrades.decisions import Manual, Parts, Rewrite
from codemods.python.upgrades.helpers import Helpers
from codemods.python.upgrades.results import may_use_names, one_field

Graded = tuple[Fix, str | None]
"""A fix, and what it assumes."""

_WIDTH = 88
"""Helpers are wrapped at this column, and a longer expression for a tuple becomes a helper."""


def as_value(sites: Sites, node: ast.expr, decision: str | Rewrite | Manual) -> Graded:
    """Replace a function that is not called with an expression."""
    rewrite, writer = _rewrite(decision), Writer(sites.project, sites.module, node)
    text = apply(rewrite.template, writer.localise(Template.of(rewrite.template)))
    return writer.replacement(node, text), rewrite.assumes


class Rewriter:
    """The fix for one site. Its methods raise `NoFix` if there is none."""

    def __init__(self, sites: Sites, call: Call) -> None:
        self._sites = sites
        self._call = call
        self._module = call.module
        self._old = call.signature.function
        self._word = self._old.rpartition(".")[2]
        self._helpers = Helpers(call.project, call.module, self._old)

    def in_place(self, node: ast.Call, decision: str | Rewrite | Manual | Parts) -> Graded:
        """Replace a call whose arguments are bound."""
        if not isinstance(decision, Parts):
            return self._expand(node, node, _rewrite(decision))
        used = one_field(self._module, node, list(decision.fields))
        if used and not self._call.passed("out"):
            part = list(decision.fields.values())[used.index]
            fix, assumes = self._expand(node, used.node, _rewrite(part))
            return replace(fix, edits=(*fix.edits, *used.edits)), assumes
        whole = self._joined(decision, named=may_use_names(self._module, node))
        return self._expand(node, node, whole, as_helper=len(whole.template) > _WIDTH)

    def by_helper(self, callee: ast.expr, decision: str | Rewrite | Manual | Parts) -> Graded:
        """Replace the function's name with that of a helper that has the old signature."""
        name, assumes = self._stand_in(callee, decision)
        fix = Writer(self._call.project, self._module, callee).replacement(callee, name)
        return self._supported(fix), assumes

    def method_by_helper(self, node: ast.Call, decision: str | Rewrite | Manual | Parts) -> Graded:
        """Pass the receiver and all arguments to a helper that has the old signature."""
        name, assumes = self._stand_in(node.func, decision)
        listed, names = "(self, *args, **kwargs)", ("self", "args", "kwargs")
        signature, template = Signature(self._old + listed), Template.of(name + listed, names)
        fix, _ = Expansion(self._sites, node, signature, template, is_method=True).fix()
        return self._supported(fix), assumes

    def _stand_in(
        self, callee: ast.expr, decision: str | Rewrite | Manual | Parts
    ) -> tuple[str, str | None]:
        """The name of a helper that takes all the old arguments but `out`, and what it assumes."""
        site = self._module.call_of(callee)
        if isinstance(decision, Parts):
            decision = self._joined(decision, named=not site or may_use_names(self._module, site))
        rewrite = _rewrite(decision)
        assumes = _all(rewrite.assumes, self._without_out(callee))
        parameters = self._call.signature.parameters(without="out")
        if own := _forwarded_to(rewrite, parameters):
            return self._helpers.provide(rewrite.helper or "", own), assumes
        return self._define(parameters, self._provided(rewrite)), assumes

    def _without_out(self, callee: ast.expr) -> str | None:
        """What must be assumed for a helper that does not take `out`."""
        if "out" not in self._call.signature.named:
            return None
        match parent := self._module.parent(callee):
            case ast.Call(func, _, keywords) if func is callee:
                if any(each.arg == "out" for each in keywords):
                    raise NoFix("`*` hides which arguments go with `out`")
                is_hidden = any(each.arg is None for each in keywords)
            case _:
                is_hidden = not (isinstance(parent, ast.Call) and ast.unparse(parent.func) == "map")
        return "it is not given `out`" if is_hidden else None

    def _joined(self, parts: Parts, *, named: bool) -> Rewrite:
        """An expression for the whole tuple."""
        pieces = list(map(_rewrite, [parts.whole] if parts.whole else parts.fields.values()))
        helpers = [textwrap.dedent(each.helper) for each in pieces if each.helper]
        items = ", ".join(each.template for each in pieces)
        if named and not parts.whole_has_names:
            name = f"_{self._word.title().replace('_', '')}Result"
            maker = Template.of(f'collections.namedtuple("{name}", "{" ".join(parts.fields)}")')
            helpers.append(f"{name} = {_wrapped(maker.source, maker.root, '', len(name) + 3)}")
            template = f"{name}._make({items})" if parts.whole else f"{name}({items})"
        elif parts.whole:
            return pieces[0]
        else:
            template = f"({items})"
        assumes = _all(*(each.assumes for each in pieces))
        return Rewrite(template, assumes, helper="\n".join(dict.fromkeys(helpers)))

    def _expand(
        self, node: ast.Call, target: ast.expr, rewrite: Rewrite, *, as_helper: bool = False
    ) -> Graded:
        rewrite = replace(rewrite, template=self._provided(rewrite))
        fix, doubt = self._fill(node, target, rewrite)
        if doubt or as_helper:
            outlined = Rewrite(self._outlined(rewrite.template))
            fix, doubt = self._fill(node, target, outlined)
        assumes = _all(rewrite.assumes, doubt and doubt.removeprefix("assumes that "))
        return self._supported(fix), assumes

    def _fill(self, node: ast.Call, target: ast.expr, rewrite: Rewrite) -> Graded:
        call, signature = self._call, self._call.signature
        template = Template.of(rewrite.template, [*signature.named, *signature.variadic])
        expansion = Expansion(
            self._sites,
            node,
            signature,
            template,
            call.is_method,
            rewrite.keywords,
            rewrite.movable,
        )
        fix, doubt = expansion.fix(target)
        edit, *others = fix.edits
        is_whole_value = isinstance(self._module.parent(target), ast.Assign | ast.Return)
        if isinstance(template.root, ast.Tuple) and is_whole_value and _is_bare(edit.text):
            fix = replace(fix, edits=(replace(edit, text=edit.text[1:-1]), *others))
        return fix, doubt

    def _outlined(self, template: str) -> str:
        """Move a template into a helper that takes the arguments in their old order."""
        call, signature = self._call, self._call.signature
        assert call.bound is not None
        parameters = Template.of(template, [*signature.named, *signature.variadic]).parameters
        used = {each.id for each in parameters}
        passed = sorted(call.bound.single, key=call.bound.single.__getitem__)
        names = [name for name in passed if name in used or call.literal(name) is COMPUTED]
        names += [name for name in signature.named if name in used and name not in passed]
        for stars, name in (("*", signature.star), ("**", signature.double_star)):
            if name and (name in used or call.extras(name)):
                names.append(stars + name)
        listed = ", ".join(names)
        return f"{self._define(listed, template)}({listed})"

    def _define(self, parameters: str, template: str) -> str:
        """Add a helper that returns the template, and give its name."""
        name = f"_{self._word.lstrip('_')}"
        if f"{name}(" in template.replace(f".{name}(", ""):
            name = f"_old{name}"
        old = f"{self._old.partition('.')[0]}.{self._word}"
        source = (
            f"def {name}({parameters}):\n"
            f'    """Give what `{old}` gave in earlier releases."""\n'
            f"    return {_returned(template)}"
        )
        return self._helpers.provide(source, name)

    def _provided(self, rewrite: Rewrite) -> str:
        return self._helpers.provide(rewrite.helper or "", rewrite.template)

    def _supported(self, fix: Fix) -> Fix:
        support = dict.fromkeys((self._module.path, each) for each in self._helpers.fixes)
        return replace(fix, support=tuple(support))


def _rewrite(decision: str | Rewrite | Manual) -> Rewrite:
    if isinstance(decision, Manual):
        raise NoFix(decision.advice)
    return Rewrite(decision) if isinstance(decision, str) else decision


def _all(*assumptions: str | None) -> str | None:
    return " and that ".join(dict.fromkeys(filter(None, assumptions))) or None


def _is_bare(text: str) -> bool:
    """Whether a tuple's text can do without its parentheses."""
    return text.startswith("(") and not LINE_BREAK.search(text)


def _forwarded_to(rewrite: Rewrite, parameters: str) -> str | None:
    """The rule's own helper, if it has these parameters and the template just passes them on."""
    for definition in ast.parse(textwrap.dedent(rewrite.helper or "")).body:
        if isinstance(definition, ast.FunctionDef) and ast.unparse(definition.args) == parameters:
            spec = definition.args
            passed = [each.arg for each in (*spec.posonlyargs, *spec.args)]
            passed += [f"*{spec.vararg.arg}"] if spec.vararg else []
            passed += [f"{each.arg}={each.arg}" for each in spec.kwonlyargs]
            passed += [f"**{spec.kwarg.arg}"] if spec.kwarg else []
            if rewrite.template == f"{definition.name}({', '.join(passed)})":
                return definition.name
    return None


def _returned(text: str) -> str:
    """A template as the value of a helper's `return`."""
    template = Template.of(text)
    wrapped = _wrapped(template.source, template.root, "    ", len("return "))
    if ast.dump(ast.parse(wrapped, mode="eval").body) != ast.dump(template.root):
        return text  # Wrapping lost parentheses that mattered.
    return wrapped[1:-1] if isinstance(template.root, ast.Tuple) and _is_bare(wrapped) else wrapped


def _wrapped(source: Source, node: ast.AST, indent: str, taken: int = 0) -> str:
    """A node's text, with one item on each line if it does not fit after `taken` columns."""
    code, inner = source.code, indent + "    "
    if len(indent) + taken + len(code(node)) <= _WIDTH:
        return code(node)
    match node:
        case ast.Tuple(items):
            callee, lines = "", [f"{_wrapped(source, each, inner)}," for each in items]
        case ast.Call(function):
            callee = code(function)
            lines = [f"{_wrapped(source, each, inner)}," for each in arguments(node)]
        case ast.IfExp(test, body, other):
            otherwise = _wrapped(source, other, inner, len("else "))
            callee, lines = "", [code(body), f"if {code(test)}", f"else {otherwise}"]
        case _:
            return code(node)
    return f"\n{inner}".join([f"{callee}(", *lines]) + f"\n{indent})"
