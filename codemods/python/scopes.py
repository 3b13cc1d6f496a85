"""Python's scoping rules: which statements may have bound a name where it is read."""

from __future__ import annotations

import ast
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from codemods.python.excerpts import Excerpt
from codemods.python.parts import Part
from codemods.python.source import Function, Source

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LOOPS = (ast.For, ast.AsyncFor, ast.While)
_NAMED_BINDERS: dict[type[ast.AST], str] = {
    ast.FunctionDef: "name",
    ast.AsyncFunctionDef: "name",
    ast.ClassDef: "name",
    ast.ExceptHandler: "name",
    ast.MatchAs: "name",
    ast.MatchStar: "name",
    ast.MatchMapping: "rest",
}


@dataclass(eq=False, slots=True)
class Scope:
    """A module, class, function, lambda or comprehension."""

    node: ast.AST
    parent: Scope | None
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    outer_names: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)

    @property
    def is_class(self) -> bool:
        """Whether this is the body of a class."""
        return isinstance(self.node, ast.ClassDef)


@dataclass(eq=False, slots=True)
class Binding:
    """One place that binds or deletes a name.

    `node` is a `Name`, an `arg`, an import's `alias`, a definition, a handler or a pattern.
    """

    name: str
    node: ast.AST
    scope: Scope
    remote: bool = False
    """Made from another scope, through `global` or `nonlocal`: it may happen at any time."""


@dataclass(frozen=True, slots=True)
class _Timeline:
    """The bindings that give one variable a value."""

    bindings: list[Binding]
    starts: list[tuple[int, int]]
    """For each binding the offset from which it holds and its index, in order of the offsets."""
    remote: list[int]

    def until(self, offset: int) -> int:
        """How many bindings have taken effect at an offset."""
        return bisect_right(self.starts, (offset, len(self.starts)))

    def between(self, first: int, last: int) -> Iterator[int]:
        """The indexes of the bindings that take effect at or between two offsets."""
        return (index for _, index in self.starts[self.until(first - 1) : self.until(last)])


def bound_name(alias: ast.alias) -> str:
    """The name that one entry of an import statement binds."""
    return alias.asname or alias.name.partition(".")[0]


class Scopes:
    """The scopes of one file."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.module = Scope(source.tree, None)
        self._scopes: dict[ast.AST, Scope] = {source.tree: self.module}
        self._around: dict[ast.AST, Scope] = {}
        self._reads: dict[tuple[str, Scope], dict[Binding, list[ast.Name]]] = {}
        self._references: dict[tuple[str, Excerpt], dict[Scope | None, list[ast.Name]]] = {}
        self._timelines: dict[tuple[str, Scope], _Timeline] = {}
        self._reaching: dict[tuple[str, ast.AST], list[Binding]] = {}
        source.nodes(ast.Global)  # These bind names of the module from anywhere.
        source.for_each_part(self._bind)

    def _bind(self, part: Part) -> None:
        declarations: list[ast.Global | ast.Nonlocal] = [
            *part.nodes(ast.Global),
            *part.nodes(ast.Nonlocal),
        ]
        for declaration in declarations:
            self.around(declaration).outer_names |= dict.fromkeys(declaration.names, declaration)
        binders = sorted(self._binders(part), key=lambda each: each[0] in each[2].outer_names)
        for name, node, scope in binders:
            owner = self._owner(name, scope) if name in scope.outer_names else scope
            owner = owner or self.module
            binding = Binding(name, node, owner, remote=owner is not scope)
            owner.bindings.setdefault(name, []).append(binding)

    def _binders(self, part: Part) -> Iterator[tuple[str, ast.AST, Scope]]:
        source = self._source
        for name in part.nodes(ast.Name):
            if not isinstance(name.ctx, ast.Load):
                scope = self.around(name)
                if isinstance(source.parent(name), ast.NamedExpr):
                    while isinstance(scope.node, _COMPREHENSIONS) and scope.parent:
                        scope = scope.parent
                yield name.id, name, scope
        for argument in part.nodes(ast.arg):
            yield argument.arg, argument, self.of(source.parent(source.parent(argument)))
        for alias in part.nodes(ast.alias):
            if alias.name != "*":
                yield bound_name(alias), alias, self.around(alias)
        for kind, attribute in _NAMED_BINDERS.items():
            for node in part.nodes(kind):
                if bound := getattr(node, attribute):
                    yield bound, node, self.around(node)

    def of(self, node: ast.AST) -> Scope:
        """The scope that a module, definition, lambda or comprehension opens."""
        if node not in self._scopes:
            self._scopes[node] = Scope(node, self.around(node))
        self._source.parse_definition(node)
        return self._scopes[node]

    def around(self, node: ast.AST) -> Scope:
        """The scope in which `node` is evaluated."""
        path = []
        scope = None
        while scope is None:
            path.append(node)
            scope = self._around.get(node) or self._entered_at(node)
            if scope is None:
                node = self._source.parent(node)
        self._around |= dict.fromkeys(path, scope)
        return scope

    def _entered_at(self, node: ast.AST) -> Scope | None:
        """The scope of `node` if it differs from that of its parent."""
        if node is self._source.tree:
            return self.module
        parent = self._source.parent(node)
        if isinstance(parent, Function | ast.ClassDef):
            return self.of(parent) if isinstance(node, ast.stmt) else None
        if isinstance(parent, ast.Lambda):
            return self.of(parent) if node is parent.body else None
        if isinstance(parent, _COMPREHENSIONS):
            return self.of(parent)
        if isinstance(parent, ast.comprehension) and node is parent.iter:
            whole = self._source.parent(parent)
            if isinstance(whole, _COMPREHENSIONS) and whole.generators[0] is parent:
                return self.around(whole)
        return None

    def owner(self, name: str, at: ast.AST) -> Scope | None:
        """The scope whose variable `name` means at a node; None for builtins and unknowns."""
        return self._owner(name, self.around(at))

    def _owner(self, name: str, start: Scope) -> Scope | None:
        scope: Scope | None = start
        while scope:
            if scope is start or not scope.is_class:
                if isinstance(scope.outer_names.get(name), ast.Global):
                    return self.module if name in self.module.bindings else None
                if name in scope.bindings:
                    return scope
            scope = scope.parent
        return None

    def references(self, name: str, scope: Scope | None) -> list[ast.Name]:
        """Every `Name` node that means the variable `name` of `scope`."""
        excerpt = self._source.within((scope or self.module).node)
        key = name, excerpt
        if key not in self._references:
            by_owner: dict[Scope | None, list[ast.Name]] = {}
            for node in excerpt.names.get(name, ()):
                by_owner.setdefault(self.owner(name, node), []).append(node)
            self._references[key] = by_owner
        return list(self._references[key].get(scope, ()))

    def reads(self, binding: Binding) -> list[ast.Name]:
        """The uses of a variable that may see the value of one of its bindings."""
        name, scope = key = binding.name, binding.scope
        if key not in self._reads:
            found = defaultdict(list)
            for use in self.references(name, scope):
                for each in self.reaching(name, use) if isinstance(use.ctx, ast.Load) else ():
                    found[each].append(use)
            self._reads[key] = found
        return self._reads[key].get(binding, [])

    def reaching(self, name: str, at: ast.AST) -> list[Binding]:
        """The bindings whose value `name` may have at a node. Empty for a builtin.

        At the module node itself, these are the bindings that its functions may see.
        """
        if (name, at) not in self._reaching:
            self._reaching[name, at] = self._find_reaching(name, at)
        return list(self._reaching[name, at])

    def _find_reaching(self, name: str, at: ast.AST) -> list[Binding]:
        owner = self.owner(name, at)
        if owner is None:
            return []
        if at is self._source.tree or not self._runs_in_line(at, owner):
            return self.final(name, owner)
        reaching = self._flow(self._timeline(name, owner), at)
        if not reaching and owner.is_class and name in self.module.bindings:
            return self.final(name, self.module)
        return reaching

    def final(self, name: str, scope: Scope) -> list[Binding]:
        """The bindings whose value may be seen from outside the scope's own flow."""
        return [each for each in scope.bindings.get(name, ()) if self._gives_value(each)]

    def may_change_in(self, expression: ast.expr, name: ast.Name) -> bool:
        """Whether a variable may be assigned while an expression that reads it is evaluated."""
        owner = self.owner(name.id, name)
        if owner is None:
            return False
        timeline = self._timeline(name.id, owner)
        nearby = (timeline.bindings[i] for i in timeline.between(*self._source.span(expression)))
        return bool(timeline.remote) or any(
            self._source.encloses(expression, each.node) for each in nearby
        )

    def _runs_in_line(self, at: ast.AST, owner: Scope) -> bool:
        scope: Scope | None = self.around(at)
        while scope and scope is not owner:
            if isinstance(scope.node, Function | ast.Lambda | ast.GeneratorExp):
                return False
            scope = scope.parent
        return not isinstance(owner.node, _COMPREHENSIONS)

    def _gives_value(self, binding: Binding) -> bool:
        return not isinstance(getattr(binding.node, "ctx", None), ast.Del)

    def _timeline(self, name: str, owner: Scope) -> _Timeline:
        if (name, owner) not in self._timelines:
            bindings = self.final(name, owner)
            starts = sorted((self._effective_from(each), i) for i, each in enumerate(bindings))
            remote = [index for index, each in enumerate(bindings) if each.remote]
            self._timelines[name, owner] = _Timeline(bindings, starts, remote)
        return self._timelines[name, owner]

    def _flow(self, timeline: _Timeline, at: ast.AST) -> list[Binding]:
        """Drop the bindings that are overwritten before `at`, or come after it outside a loop."""
        source, bindings = self._source, timeline.bindings
        position = source.start(at)
        earlier = (timeline.starts[each] for each in reversed(range(timeline.until(position))))
        certain = ((x, bindings[i]) for x, i in earlier if self.dominates(bindings[i], at))
        floor, last = next(certain, (0, None))
        found = {*timeline.remote, *timeline.between(floor, position)}
        for loop in (at, *(each for each, _ in source.enclosing(at, _LOOPS))):
            if isinstance(loop, _LOOPS) and not (last and source.encloses(loop, last.node)):
                nearby = timeline.between(*source.span(loop))
                found.update(each for each in nearby if source.encloses(loop, bindings[each].node))
        return [bindings[index] for index in sorted(found)]

    def _effective_from(self, binding: Binding) -> int:
        """The offset from which the binding holds: the right-hand side runs before it."""
        source = self._source
        node = binding.node
        if isinstance(node, ast.ExceptHandler):
            return source.start(node)
        if isinstance(node, ast.Name):
            if isinstance(source.parent(node), ast.NamedExpr):
                return source.end(source.parent(node))
            statement = source.statement(node)
            if isinstance(statement, ast.For | ast.AsyncFor):
                return source.end(statement.iter)
            if not isinstance(statement, ast.With | ast.AsyncWith):
                return source.end(statement)
        return source.end(node)

    def dominates(self, binding: Binding, at: ast.AST) -> bool:
        """Whether every path to a node passes an earlier binding."""
        source = self._source
        node = binding.node
        if binding.remote or isinstance(source.parent(node), ast.NamedExpr):
            return False
        if isinstance(node, ast.arg):
            return True
        if isinstance(node, ast.ExceptHandler | ast.pattern):
            return source.encloses(node, at)
        statement = source.statement(node)
        if isinstance(statement, ast.AnnAssign) and statement.value is None:
            return False
        if isinstance(statement, ast.For | ast.AsyncFor):
            return self._is_in(statement.body, at)
        return self._is_in(source.block(statement), at)

    def _is_in(self, block: list[ast.stmt], node: ast.AST) -> bool:
        source = self._source
        is_whole_file = block is source.tree.body
        return is_whole_file or source.start(block[0]) <= source.start(node) < source.end(block[-1])
