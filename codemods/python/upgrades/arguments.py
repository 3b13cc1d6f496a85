"""Upgrades that keep the callee, and drop, replace or add some of its arguments."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import apply
from codemods.model import Finding, Fix
from codemods.python.fstrings import keep_labels
from codemods.python.functions import last_name
from codemods.python.module import Module
from codemods.python.precedence import parenthesize
from codemods.python.project import Project
from codemods.python.table.call_text import CallText
from codemods.python.table.signature import Signature, arguments
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix, Template, Writer
from codemods.python.upgrades.call import Call
from codemods.python.upgrades.decisions import Manual
from codemods.python.upgrades.declaration import Declaration
from codemods.python.upgrades.searches import Site, has_effects
from codemods.releases import Fate, Releases


@dataclass(frozen=True)
class Restate:
    """What becomes of some parameters. Positional arguments after them become keywords."""

    changes: Mapping[str, str | None]
    """By parameter, `keyword=template` to stand in its place or at the end, or None to drop it."""
    assumes: str | None = None


@dataclass(frozen=True, kw_only=True)
class Arguments(Declaration):
    """Binds each call to an old signature, also a subclass's `super().__init__(...)`.

    Stars may hide any argument, so a call with one is a site only for an argument that it shows.
    """

    calls: Sequence[str]
    """Old signatures with absolute names."""
    decide: Callable[[Call], Restate | Manual | None]
    fate: Fate = Fate.REJECTED

    @property
    def triggers(self) -> tuple[str, ...]:
        """The last part of each old name."""
        return tuple(dict.fromkeys(map(_word, self.calls)))

    @cached_property
    def _signatures(self) -> list[Signature]:
        return list(map(Signature, self.calls))

    @property
    def sightings(self) -> tuple[str, ...]:
        """The name of each old signature."""
        return tuple(dict.fromkeys(each.partition("(")[0] for each in self.calls))

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        project, text = codebase.analysis(Project), codebase.text(path)
        for signature in (each for each in self._signatures if _word(each.function) in text):
            module = project.module(path)
            unbound = Call(project, module, releases, signature)
            change = self.change(releases, signature.function)
            sites = Sites(project, module, change, module.near(*self.clues))
            for use in (*sites.attributes(), *sites.names()):
                doubt = None if use.certain else f"this is `{change.old}`, and no other import"
                for node in _calls(module, use.node):
                    if site := restated(unbound, node, self.decide):
                        yield site.assuming(doubt).finding(self, module)


def restated(
    unbound: Call, node: ast.Call, decide: Callable[[Call], Restate | Manual | None]
) -> Site | None:
    """The site that a decision makes of a call, if the call fits the signature."""
    shown = copy(node)
    shown.keywords = [each for each in node.keywords if each.arg]
    if not unbound.signature.star and ast.Starred in map(type, node.args):
        shown.args = []
    try:
        bound = unbound.signature.bind(shown)
    except NoFix:
        return None
    call = replace(unbound, node=shown, bound=bound)
    decision = decide(call)
    changes = decision.changes if isinstance(decision, Restate) else {}
    is_partial = arguments(shown) != arguments(node)
    if decision is None or (is_partial and not any(map(call.passed, changes))):
        return None
    if isinstance(decision, Manual):
        return Site(node, advice=decision.advice)
    try:
        fix = _Restatement(call, node, changes).fix()
    except NoFix as reason:
        return Site(node, advice=str(reason))
    return Site(node, fix, decision.assumes).assuming(_disturbed(call, changes))


def _word(signature: str) -> str:
    return signature.partition("(")[0].rpartition(".")[2]


def _calls(module: Module, callee: ast.expr) -> Iterator[ast.Call]:
    """The call of a name or, where the name is a first base class, those of its constructor."""
    if call := module.call_of(callee):
        yield call
    generic = module.parent(callee)
    base = generic if isinstance(generic, ast.Subscript) and generic.value is callee else callee
    subclass = module.parent(base)
    if isinstance(subclass, ast.ClassDef) and subclass.bases[:1] == [base]:
        for node in module.attributes.get("__init__", ()):
            owner = next((x for x in module.ancestors(node) if isinstance(x, ast.ClassDef)), None)
            is_inherited = owner is subclass and last_name(node.value) == "super"
            if is_inherited and (call := module.call_of(node)):
                yield call


def _disturbed(call: Call, changes: Mapping[str, str | None]) -> str | None:
    """What is assumed of an argument that is no longer evaluated once, in its own place."""
    uses = [
        (place, use.id)
        for place, new in changes.items()
        if new
        for use in Template.of(new.partition("=")[2], call.signature.named).parameters
    ]
    for name in dict.fromkeys([*changes, *(used for _, used in uses)]):
        node = call.argument(name)
        stays = [place for place, used in uses if used == name] == [name]
        if node and has_effects(node) and not stays:
            return f"`{ast.unparse(node)}` has no side effects"
    return None


class _Restatement:
    """The new argument list of one call, laid out like the old."""

    def __init__(self, call: Call, node: ast.Call, changes: Mapping[str, str | None]) -> None:
        self._call = call
        self._node = node
        self._changes = changes
        self._text = CallText(call.module, node)
        self._writer = Writer(call.project, call.module, node)
        values = [x.value if isinstance(x, ast.keyword) else x for x in arguments(node)]
        passed = filter(call.passed, call.signature.named)
        self._names = {
            index: name
            for name in passed
            for index, value in enumerate(values)
            if value is call.argument(name)
        }

    def fix(self) -> Fix:
        module, node = self._call.module, self._node
        opening = module.text.index("(", module.end(node.func))
        callee = module.text[module.start(node) : opening]
        listed = self._text.argument_list(list(self._items()), len(callee))
        edit = module.replace(node, self._text.completed(f"{callee}({listed})"))
        return Fix((edit, *keep_labels(module, node)), tuple(self._writer.imports))

    def _items(self) -> Iterator[tuple[str, int | None]]:
        has_shifted = False
        for index, old in enumerate(self._text.arguments):
            name = self._names.get(index, "")
            if name in self._changes:
                has_shifted = True
                if new := self._changes[name]:
                    yield self._filled(new), index
            elif has_shifted and not old.prefix:
                if not name:
                    raise NoFix("a later positional argument would take its place")
                yield f"{name}={old.value}", index
            else:
                yield old.prefix + old.value, index
        for name, new in self._changes.items():
            if new and not self._call.passed(name):
                yield self._filled(new), None

    def _filled(self, change: str) -> str:
        keyword, _, text = change.partition("=")
        template = Template.of(text, self._call.signature.named)
        values = {name: self._text.arguments[index].value for index, name in self._names.items()}
        edits = self._writer.localise(template) + [
            template.source.replace(use, parenthesize(template.source, use, values[use.id]))
            for use in template.parameters
        ]
        return f"{keyword}={apply(template.text, edits)}"
