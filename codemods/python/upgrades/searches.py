"""Upgrades whose sites are neither a dotted name nor a plain call, so a function looks for them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

from codemods.codebase import Codebase
from codemods.model import Finding, Fix, Safety
from codemods.python.excerpts import Excerpt
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.scopes import bound_name
from codemods.python.table.sites import Sites
from codemods.python.upgrades.declaration import Declaration
from codemods.releases import Releases

_EFFECTS = (ast.Call, ast.NamedExpr, ast.Await, ast.Yield, ast.YieldFrom)


def has_effects(node: ast.AST) -> bool:
    """Whether an expression does more than read and combine values."""
    return any(isinstance(each, _EFFECTS) for each in ast.walk(node))


@dataclass(frozen=True)
class Site:
    """A node to report, with a fix and what that assumes, or else with advice."""

    node: ast.AST
    fix: Fix | None = None
    assumes: str | None = None
    advice: str | None = None

    def assuming(self, doubt: str | None) -> Site:
        """The same site under one more assumption, if there is one."""
        return replace(self, assumes=" and that ".join(filter(None, (self.assumes, doubt))) or None)

    def finding(self, rule: Declaration, module: Module) -> Finding:
        """The site as a finding of the rule."""
        place = rule.name, module.path, *module.span(self.node)
        if self.fix is None:
            return Finding(*place, rule.summary + (f" ({self.advice})" if self.advice else ""))
        if self.assumes:
            message = f"{rule.summary} (assumes that {self.assumes})"
            return Finding(*place, message, Safety.UNSAFE, self.fix)
        return Finding(*place, rule.summary, Safety.SAFE, self.fix)


def leftover_import(sites: Sites, alias: ast.alias) -> Iterator[Site]:
    """An import goes with its last use, so it is a site only if no use frees it."""
    if sites.is_reexported(alias):
        yield Site(alias, advice="other modules import it from here")
    elif not sites.references(alias):
        yield Site(alias, Fix((), releases=(bound_name(alias),)))


Finder = Callable[[Project, Module], Iterable[Site]]
FocusedFinder = Callable[[Project, Module, Excerpt], Iterable[Site]]


@dataclass(frozen=True, kw_only=True)
class Search(Declaration):
    """Reports what a function finds in a file."""

    words: Sequence[str]
    """Its sightings."""
    sites: FocusedFinder

    @property
    def triggers(self) -> tuple[str, ...]:
        """The last part of each declared word."""
        return tuple(dict.fromkeys(each.rpartition(".")[2] for each in self.words))

    @property
    def sightings(self) -> tuple[str, ...]:
        """The declared words."""
        return tuple(self.words)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        if nearby := self.nearby(path, codebase, releases):
            project = codebase.analysis(Project)
            module = project.module(path)
            yield from (site.finding(self, module) for site in self.sites(project, module, nearby))


def search(name: str, *words: str, **options: Any) -> Callable[[Finder], Search]:
    """Declare a `Search` with the function that looks. Its docstring is the summary."""

    def declare(sites: Finder) -> Search:
        everywhere = wraps(sites)(lambda project, module, _: sites(project, module))
        return focused(name, *words, **options)(everywhere)

    return declare


def focused(name: str, *words: str, **options: Any) -> Callable[[FocusedFinder], Search]:
    """Like `search`, for a function that also takes the excerpt which clues or evidence leave."""

    def declare(sites: FocusedFinder) -> Search:
        summary = " ".join((sites.__doc__ or "").partition("\n\n")[0].split())
        return Search(name=name, summary=summary, words=words, sites=sites, **options)

    return declare
