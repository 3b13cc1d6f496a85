"""Upgrades that look at each call of a function or method."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from codemods.codebase import Codebase
from codemods.model import Finding, Fix, Safety
from codemods.python.array_modules import either_library
from codemods.python.arrays import Arrays
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.scopes import bound_name
from codemods.python.table.guards import Change, is_old_branch
from codemods.python.table.signature import Signature, arguments
from codemods.python.table.sites import ONLY_CALLED, Sites, Use, may_hold
from codemods.python.table.template import NoFix
from codemods.python.upgrades.call import Call
from codemods.python.upgrades.decisions import Decision, Manual, Parts, Rewrite
from codemods.python.upgrades.declaration import Declaration
from codemods.python.upgrades.methods import method_calls
from codemods.python.upgrades.rewriting import Graded, Rewriter, as_value
from codemods.releases import Fate, Releases

_CLASSES = {"torch": "torch.Tensor", "numpy": "numpy.ndarray", "cupy": "cupy.ndarray"}


@dataclass(frozen=True, kw_only=True)
class Calls(Declaration):
    """Binds each call to an old signature and lets `decide` answer."""

    calls: Sequence[str]
    """Old signatures with absolute names. Of several for one name, the first that binds and has a
    decision counts. `torch.Tensor.qr(input)` and `numpy.ndarray.ptp(a)` declare methods."""
    decide: Callable[[Call], Decision] | str
    """A function of the call, or one template for all calls."""
    becomes: Sequence[str] = ()
    """The new dotted names, by which version guards are recognised."""
    as_value: str | Callable[[str, Module, ast.expr], str | Rewrite | Manual] | None = None
    """What can stand for the function where it is not called, or a function of the old name and
    that place which decides it."""
    distinctive: bool = False
    """Whether the method's name alone makes it likely that the receiver is the library's."""

    @property
    def old_names(self) -> Sequence[str]:
        """The name of each old signature."""
        return list(self.signatures)

    @property
    def triggers(self) -> tuple[str, ...]:
        """The last part of each old name."""
        return tuple({each.partition("(")[0].rpartition(".")[2]: None for each in self.calls})

    @property
    def sightings(self) -> tuple[str, ...]:
        """The old names. A method may be any attribute of its name."""
        methods = f"{_CLASSES.get(self.subject)}."
        names = (
            f".{x.removeprefix(methods)}" if x.startswith(methods) else x for x in self.old_names
        )
        return tuple(names)

    @cached_property
    def signatures(self) -> dict[str, list[Signature]]:
        """By dotted name, the parsed signatures."""
        found: dict[str, list[Signature]] = {}
        for signature in map(Signature, self.calls):
            found.setdefault(signature.function, []).append(signature)
        return found

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        for finder in self._finders(path, codebase, releases):
            yield from finder.findings()

    def guess(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """The method calls that are sites only if a run shows the receiver to be an array."""
        for finder in self._finders(path, codebase, releases):
            yield from finder.methods(doubtful=True)

    def _finders(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[_Finder]:
        project, text = codebase.analysis(Project), codebase.text(path)
        nearby = self.nearby(path, codebase, releases) if self.clues else None
        for old, signatures in self.signatures.items() if nearby or not self.clues else ():
            change = self.change(releases, old, self.becomes)
            if change.word in text and may_hold(text, change.word):
                sites = Sites(project, project.module(path), change, nearby)
                yield _Finder(self, sites, change, signatures, releases)


def upgrade(
    name: str, *calls: str, **options: Any
) -> Callable[[Callable[[Call], Decision]], Calls]:
    """Declare `Calls` with a function that decides. Its docstring is the summary."""

    def declare(decide: Callable[[Call], Decision]) -> Calls:
        summary = " ".join((decide.__doc__ or "").partition("\n\n")[0].split())
        return Calls(name=name, summary=summary, calls=calls, decide=decide, **options)

    return declare


@dataclass(frozen=True)
class _Finder:
    """The findings for one dotted name in one file."""

    rule: Calls
    sites: Sites
    change: Change
    signatures: list[Signature]
    releases: Releases

    @property
    def _stays(self) -> bool:
        """Whether the name is fine, and only some calls are not."""
        return self.rule.fate in (Fate.REJECTED, Fate.CHANGED)

    def findings(self) -> Iterator[Finding]:
        sites = self.sites
        for use in (*sites.attributes(), *sites.names()):
            yield from self._use(use)
        yield from self.methods(doubtful=False)
        for alias in () if self._stays else sites.imports():
            yield from self._import(alias)

    def methods(self, *, doubtful: bool) -> Iterator[Finding]:
        project, module, library = self.sites.project, self.sites.module, self.rule.subject
        word, distinctive = self.change.word, self.rule.distinctive
        if self.change.old == f"{_CLASSES.get(library)}.{word}":
            for call, assumes in method_calls(
                project,
                module,
                library,
                word,
                distinctive=distinctive,
                doubtful=doubtful,
                nearby=self.sites.nearby,
            ):
                if not is_old_branch(project, module, call.func, self.change):
                    yield from self._call(call, assumes, is_method=True)

    def _use(self, use: Use) -> Iterator[Finding]:
        assumes = None if use.certain else f"this is `{self.change.old}`, and no other import"
        if call := self.sites.module.call_of(use.node):
            yield from self._call(call, assumes, is_method=False)
        elif not self._stays:
            assumes = assumes or (ONLY_CALLED if self.sites.may_be_compared(use.node) else None)
            yield self._report(use.node, lambda: self._as_value(use.node), assumes)

    def _view(self, signature: Signature, **more: Any) -> Call:
        return Call(self.sites.project, self.sites.module, self.releases, signature, **more)

    def _decide(self, call: Call) -> Decision:
        decide = self.rule.decide
        return decide if isinstance(decide, str) else decide(call)

    def _call(self, node: ast.Call, assumes: str | None, *, is_method: bool) -> Iterator[Finding]:
        problems = []
        for signature in self.signatures:
            try:
                bound = signature.bind(node, is_method)
            except NoFix as problem:
                problems.append(str(problem))
                continue
            call = self._view(signature, node=node, bound=bound, is_method=is_method)
            if (decision := self._decide(call)) is not None:
                make = partial(Rewriter(self.sites, call).in_place, node, decision)
                yield self._report(node, make, assumes)
                return
        if self._stays or len(problems) < len(self.signatures):
            return
        is_starred = any(isinstance(each, ast.Starred) for each in node.args) or any(
            each.arg is None for each in node.keywords
        )
        if is_starred and (not is_method or self._has_known_receiver(node)):
            yield self._report(node, lambda: self._starred(node, is_method=is_method), assumes)
        elif assumes is None:
            yield self._report(node, lambda: _refuse(problems[0]), None)

    def _has_known_receiver(self, node: ast.Call) -> bool:
        """Whether more than the method's name speaks for the library."""
        arrays = self.sites.project.codebase.analysis(Arrays)
        receiver = arguments(node, is_method=True)[0]
        assert isinstance(receiver, ast.expr)
        return arrays.facts(self.sites.module, receiver).family == self.rule.subject

    def _starred(self, node: ast.Call, *, is_method: bool) -> Graded:
        if not is_method:
            return self._as_value(node.func)
        rewriter, decision = self._any_call()
        return rewriter.method_by_helper(node, decision)

    def _as_value(self, node: ast.expr) -> Graded:
        sites = self.sites
        if stand_in := self.rule.as_value:
            value = (
                stand_in(self.change.old, sites.module, node) if callable(stand_in) else stand_in
            )
            return as_value(sites, node, value)
        rewriter, decision = self._any_call()
        return rewriter.by_helper(node, decision)

    def _any_call(self) -> tuple[Rewriter, str | Rewrite | Manual | Parts]:
        """What the rule decides for a call whose arguments it cannot see."""
        call = self._view(self.signatures[0])
        decision = self._decide(call) if len(self.signatures) == 1 else None
        return Rewriter(self.sites, call), decision or Manual("its arguments are not visible here")

    def _import(self, alias: ast.alias) -> Iterator[Finding]:
        """An import goes with its last use, so only those that no use frees are findings."""
        if self.sites.is_reexported(alias):
            yield self._report(alias, lambda: _refuse("other modules import it from here"), None)
        elif not self.sites.references(alias):
            yield self._report(alias, lambda: (Fix((), releases=(bound_name(alias),)), None), None)

    def _report(self, node: ast.AST, make: Callable[[], Graded], assumes: str | None) -> Finding:
        module, rule = self.sites.module, self.rule
        place = rule.name, module.path, *module.span(node)
        try:
            fix, own = make()
            if fix.support and either_library(self.sites.project, module, node):
                raise NoFix("it takes a helper, which would have to choose between NumPy and CuPy")
        except NoFix as reason:
            return Finding(*place, f"{rule.summary} ({reason})" if str(reason) else rule.summary)
        if doubts := " and that ".join(filter(None, (assumes, own))):
            return Finding(*place, f"{rule.summary} (assumes that {doubts})", Safety.UNSAFE, fix)
        return Finding(*place, rule.summary, Safety.SAFE, fix)


def _refuse(reason: str) -> Graded:
    raise NoFix(reason)
