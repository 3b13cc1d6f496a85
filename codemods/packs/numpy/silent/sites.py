"""What rules use whose sites are operators, subscripts, or parts of an argument."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from codemods.model import Fix
from codemods.python.arrays import Arrays, Facts
from codemods.python.excerpts import Excerpt
from codemods.python.fstrings import keep_labels
from codemods.python.module import Module
from codemods.python.precedence import as_primary
from codemods.python.project import Project
from codemods.python.table.guards import Change
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix, Writer
from codemods.python.upgrades.searches import Search, Site, focused

N = TypeVar("N", bound=ast.AST)


@dataclass(frozen=True)
class Swap:
    """New text for a node. In `before` and `after`, braces hold absolute dotted names."""

    node: ast.expr
    code: str
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class File:
    """One file, and the questions that rules ask about it."""

    project: Project
    module: Module
    nearby: Excerpt | None = None
    """Where to look for sites. By default, everywhere."""

    def nodes(self, kind: type[N]) -> list[N]:
        """The nodes of a type that may be sites."""
        return (self.nearby or self.module).nodes(kind)

    def facts(self, node: ast.expr) -> Facts:
        """What the source shows about a value."""
        return self.project.codebase.analysis(Arrays).facts(self.module, node)

    def rank(self, node: ast.expr | None) -> int | None:
        """The number of dimensions of an array, or of the array that nested displays make."""
        if node is None:
            return None
        match self.origin(node):
            case ast.List([first, *_]) | ast.Tuple([first, *_]):
                inner = None if isinstance(first, ast.Starred) else self.facts(first).ndim
                inner = self.rank(first) if isinstance(first, ast.List | ast.Tuple) else inner
                return None if inner is None else inner + 1
        return self.facts(node).ndim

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
            sites = Sites(self.project, self.module, Change(f"numpy.{name}", ()), self.nearby)
            for use in (*sites.attributes(), *sites.names()):
                call = self.module.call_of(use.node)
                if call and use.certain and (starred or not _is_starred(call)):
                    yield call

    def builtin_calls(self, *names: str) -> Iterator[tuple[ast.Call, ast.expr]]:
        """The calls of these builtins that have one argument, each with that argument."""
        for name in names:
            for node in (self.nearby or self.module).names.get(name, ()):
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

    def site(self, node: ast.expr, *swaps: Swap, assumes: str | None = None) -> Site:
        """An expression, with the swaps inside it that bring its old value back."""
        writer = Writer(self.project, self.module, node)

        def spelled(text: str) -> str:
            return re.sub(r"\{([\w.]+)\}", lambda found: writer.name(found[1]), text)

        try:
            edits = [
                self.module.replace(x.node, spelled(x.before) + x.code + spelled(x.after))
                for x in swaps
            ]
        except NoFix as reason:
            return Site(node, advice=str(reason))
        fix = Fix((*edits, *keep_labels(self.module, node)), tuple(writer.imports))
        return Site(node, fix, assumes)

    def expects_failure(self, node: ast.AST) -> bool:
        """Whether a test wants the node to raise an error, as it does on current releases."""
        contexts: list[ast.expr] = []
        for parent, _ in self.module.enclosing(node, (ast.With, ast.Lambda)):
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


Locator = Callable[[File], Iterable[Site]]


def expressions(
    name: str, words: Sequence[str] = ("numpy",), **options: Any
) -> Callable[[Locator], Search]:
    """Declare a `Search` with a function of a `File`. Its docstring is the summary."""

    def declare(locate: Locator) -> Search:
        @wraps(locate)
        def sites(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
            file = File(project, module, nearby)
            return (each for each in locate(file) if not file.expects_failure(each.node))

        return focused(name, *words, **options)(sites)

    return declare
