"""Declarations whose sites are operators, subscripts, or parts of an argument."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Safety
from codemods.python.arrays import Arrays, Facts
from codemods.python.fstrings import keep_labels
from codemods.python.module import Module
from codemods.python.precedence import as_primary
from codemods.python.project import Project
from codemods.python.table.guards import Change
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix, Writer
from codemods.python.upgrades import Declaration
from codemods.releases import Releases


@dataclass(frozen=True)
class Swap:
    """New text for a node. In `before` and `after`, braces hold absolute dotted names."""

    node: ast.expr
    code: str
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Site:
    """An expression, and the swaps inside it that bring its old value back, if any do."""

    node: ast.expr
    swaps: Sequence[Swap]
    assumes: str | None = None


@dataclass(frozen=True)
class File:
    """One file, and the questions that rules ask about it."""

    project: Project
    module: Module

    def facts(self, node: ast.expr) -> Facts:
        """What the source shows about a value."""
        return self.project.codebase.analysis(Arrays).facts(self.module, node)

    def symbol(self, node: ast.expr) -> str | None:
        """The absolute name that an expression is."""
        found = self.project.resolve(self.module, node)
        return found.name if found else None

    def callee(self, node: ast.AST) -> str | None:
        """The absolute name that an expression calls."""
        return self.symbol(node.func) if isinstance(node, ast.Call) else None

    def calls(self, *names: str, starred: bool = False) -> Iterator[ast.Call]:
        """The calls of NumPy's top-level functions, by default those without starred arguments."""
        for name in filter(self.module.text.__contains__, names):
            sites = Sites(self.project, self.module, Change(f"numpy.{name}", ()))
            for use in (*sites.attributes(), *sites.names()):
                call = self.module.call_of(use.node)
                if call and use.certain and (starred or not _is_starred(call)):
                    yield call

    def builtin_calls(self, *names: str) -> Iterator[tuple[ast.Call, ast.expr]]:
        """The calls of these builtins that have one argument, each with that argument."""
        for name in names:
            for node in self.module.names.get(name, ()):
                match self.module.call_of(node):
                    case ast.Call(args=[value], keywords=[]) as call if not _is_starred(call):
                        if self.symbol(node) == f"builtins.{name}":
                            yield call, value

    def origin(self, node: ast.expr) -> ast.expr:
        """The expression that a variable was assigned, if only one can be. Else the node."""
        if isinstance(node, ast.Name):
            bindings = self.module.scopes.reaching(node.id, node)
            if len(bindings) == 1:
                return self.module.assigned_value(bindings[0].node) or node
        return node

    def reads(self, value: ast.expr) -> list[ast.expr]:
        """The places where a value is used: where it stands, or through its variable."""
        scopes = self.module.scopes
        match self.module.parent(value):
            case ast.Assign([ast.Name(name) as target]) | ast.AnnAssign(ast.Name(name) as target):
                return [
                    use
                    for use in scopes.references(name, scopes.owner(name, target))
                    if use is not target
                    and [each.node for each in scopes.reaching(name, use)] == [target]
                ]
        return [value]

    def passed_to(self, node: ast.expr, function: str) -> Swap:
        """Put a call of a function, given by its absolute name, around a node."""
        return Swap(node, self.module.code(node), f"{{{function}}}(", ")")

    def converted(self, node: ast.expr, dtype: str) -> Swap:
        """Give an array another dtype."""
        return Swap(node, as_primary(self.module.code(node)), after=f".astype({{numpy.{dtype}}})")

    def expects_failure(self, node: ast.AST) -> bool:
        """Whether a test wants the node to raise an error, as it does on current releases."""
        contexts: list[ast.expr] = []
        for parent in self.module.ancestors(node):
            if isinstance(parent, ast.With):
                contexts += [item.context_expr for item in parent.items]
            elif isinstance(parent, ast.Lambda) and isinstance(
                call := self.module.parent(parent), ast.Call
            ):
                contexts.append(call.func)
        return any("raises" in ast.unparse(each).lower() for each in contexts)


def argument(call: ast.Call, position: int, name: str) -> ast.expr | None:
    """What a call passes for a parameter, either way."""
    named = (each.value for each in call.keywords if each.arg == name)
    return call.args[position] if position < len(call.args) else next(named, None)


def _is_starred(call: ast.Call) -> bool:
    return ast.Starred in map(type, call.args) or any(not each.arg for each in call.keywords)


@dataclass(frozen=True, kw_only=True)
class Expressions(Declaration):
    """Lets `locate` search a file."""

    locate: Callable[[File], Iterable[Site]]
    words: Sequence[str] = ("numpy",)

    @property
    def triggers(self) -> tuple[str, ...]:
        """Whole words, one of which every site has in its file."""
        return tuple(self.words)

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        """Locate the sites of one file."""
        project = codebase.analysis(Project)
        file = File(project, project.module(path))
        for site in self.locate(file):
            if not file.expects_failure(site.node):
                yield self._report(file, site)

    def _report(self, file: File, site: Site) -> Finding:
        module = file.module
        place = self.name, module.path, *module.span(site.node)
        if not site.swaps:
            return Finding(*place, self.summary)
        writer = Writer(file.project, module, site.node)
        try:
            edits = [_edit(module, writer, swap) for swap in site.swaps]
        except NoFix as reason:
            return Finding(*place, f"{self.summary} ({reason})")
        fix = Fix((*edits, *keep_labels(module, site.node)), tuple(writer.imports))
        if site.assumes:
            message = f"{self.summary} (assumes that {site.assumes})"
            return Finding(*place, message, Safety.UNSAFE, fix)
        return Finding(*place, self.summary, Safety.SAFE, fix)


def _edit(module: Module, writer: Writer, swap: Swap) -> Edit:
    before, after = (
        re.sub(r"\{([\w.]+)\}", lambda found: writer.name(found[1]), text)
        for text in (swap.before, swap.after)
    )
    return module.replace(swap.node, before + swap.code + after)


def expressions(
    name: str, **options: Any
) -> Callable[[Callable[[File], Iterable[Site]]], Expressions]:
    """Declare `Expressions` with a function that locates. Its docstring is the summary."""

    def declare(locate: Callable[[File], Iterable[Site]]) -> Expressions:
        summary = " ".join((locate.__doc__ or "").partition("\n\n")[0].split())
        return Expressions(name=name, summary=summary, locate=locate, **options)

    return declare
