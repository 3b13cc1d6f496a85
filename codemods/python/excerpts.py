"""Look nodes up in a file, parsing only the definitions whose text can hold them."""

from __future__ import annotations

import ast
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from codemods.python.lexical import follows_dot, matches, occurrences
from codemods.python.lookup import Lookup
from codemods.python.parts import Part, Tree

N = TypeVar("N", bound=ast.AST)
Offsets = Sequence[int]

_KEYWORDS: dict[type[ast.AST], str] = {
    ast.Import: "import",
    ast.ImportFrom: "import",
    ast.alias: "import",
    ast.Global: "global",
    ast.ClassDef: "class",
}


class Excerpt:
    """An index of a file's nodes, or of those near some clues. Lists have outer nodes first."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._top = tree.root
        self._clues: tuple[Offsets, ...] = ()
        """An inner part counts if it holds one offset of each."""
        self._spans: Sequence[tuple[int, int]] | None = None
        self._by_kind: dict[type, list[Any]] = {}
        self._near: dict[Hashable, Excerpt] = {}

    def _narrowed(self, *clues: Offsets) -> Excerpt:
        other = Excerpt(self._tree)
        other._top, other._clues, other._spans = self._top, (*self._clues, *clues), self._spans
        return other

    def at(self, spans: Sequence[tuple[int, int]]) -> Excerpt:
        """Exactly the nodes that start in these ranges, which are sorted."""
        other = self._narrowed([start for start, _ in spans])
        other._spans = spans
        return other

    def near(self, *clues: str) -> Excerpt:
        """At least the statements that match one of these `clues`; without any, all of them.

        Those that mention a global variable count too, if its value may come from a match.
        """
        if not (clues and self._top.inner):
            return self
        if clues not in self._near:
            offsets = sorted(x for clue in clues for x in matches(clue, self._tree.code))
            uses = (x for name in self._bound_at(offsets) for x in self._occurrences(name))
            self._near[clues] = self._narrowed(sorted([*offsets, *uses]))
        return self._near[clues]

    def holding(self, word: str) -> Excerpt:
        """At least the statements that hold a whole word."""
        if not self._top.inner:
            return self
        if word not in self._near:
            self._near[word] = self._narrowed(self._occurrences(word))
        return self._near[word]

    def within(self, node: ast.AST) -> Excerpt:
        """At least what lies inside a node."""
        while node not in self._tree.parts:
            node = self._tree.parents[node]
        if node is self._top.node:
            return self
        if node not in self._near:
            self._near[node] = self._narrowed()
            self._near[node]._top = self._tree.parts[node].load()
        return self._near[node]

    def nodes(self, kind: type[N]) -> list[N]:
        """All nodes of exactly this type."""
        if kind not in self._by_kind:
            clues = [self._occurrences(_KEYWORDS[kind])] if kind in _KEYWORDS else []
            self._by_kind[kind] = self._collect(lambda part: part.nodes(kind), *clues)
        return self._by_kind[kind]

    @cached_property
    def names(self) -> Mapping[str, list[ast.Name]]:
        """The plain names, by their word."""
        return self._table(lambda part: part.names, is_attribute=False)

    def each_name(self, word: str) -> Iterator[ast.Name]:
        """The plain names with a word, in any order. A part is parsed once it is reached."""
        offsets, pending = self._occurrences(word), [self._top]
        while pending:
            part = pending.pop().load()
            yield from part.names.get(word, ())
            pending += (x for x in part.inner if _count(offsets, x.place.start, x.place.end))

    @cached_property
    def attributes(self) -> Mapping[str, list[ast.Attribute]]:
        """The attributes, by their word."""
        return self._table(lambda part: part.attributes, is_attribute=True)

    def _table(
        self, own: Callable[[Part], dict[str, list[N]]], *, is_attribute: bool
    ) -> Mapping[str, list[N]]:
        def find(word: str) -> list[N]:
            offsets = self._occurrences(word)
            if is_attribute:
                offsets = [each for each in offsets if follows_dot(self._tree.code, each)]
            return self._collect(lambda part: own(part).get(word, []), offsets)

        def words() -> Iterator[str]:
            return iter({word: None for part in _all(self._top) for word in own(part)})

        return Lookup(find, words) if self._top.inner or self._spans else own(self._top)

    def _occurrences(self, word: str) -> Offsets:
        return list(occurrences(word, self._tree.code, self._top.place.start, self._top.place.end))

    def _collect(self, pick: Callable[[Part], list[N]], *clues: Offsets) -> list[N]:
        nodes, spans = _collect(self._top, pick, (*clues, *self._clues)), self._spans
        if spans is None:
            return nodes
        return [each for each in nodes if _is_inside(spans, self._tree.source.start(each))]

    def _bound_at(self, offsets: Offsets) -> set[str]:
        """The global variables that may get something from the statements at these offsets."""
        declared = Excerpt(self._tree)._narrowed(offsets).nodes(ast.Global)
        found = {name for each in declared for name in each.names}
        root = self._tree.root
        if sum(_count(offsets, x.place.start, x.place.end) for x in root.inner) < len(offsets):
            statements = self._tree.source.analysis(_global_statements)
            found.update(*(x.changed for x in statements if _count(offsets, x.start, x.end)))
            for each in statements if found else ():
                if not found.isdisjoint(each.read):
                    found |= each.changed
        return found


class _Statement(NamedTuple):
    start: int
    end: int
    changed: set[str]
    """The variables that it assigns, or whose items or attributes it uses."""
    read: set[str]


def _global_statements(excerpt: Excerpt) -> list[_Statement]:
    """The statements outside the inner parts that have to do with the module's variables."""
    tree = excerpt._tree
    source, names = tree.source, tree.root.nodes(ast.Name)
    variables = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    members = (alias for each in tree.root.nodes(ast.ImportFrom) for alias in each.names)
    variables |= {each.asname for each in members if each.asname}
    uses: list[tuple[ast.AST, str]] = [(x, x.id) for x in names if x.id in variables]
    uses += ((each, each.asname) for each in tree.root.nodes(ast.alias) if each.asname)
    found: dict[ast.stmt, _Statement] = {}
    for node, name in uses:
        statement = source.statement(node)
        if statement not in found:
            found[statement] = _Statement(*source.span(statement), set(), set())
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
        is_used = isinstance(source.parent(node), ast.Attribute | ast.Subscript)
        (found[statement].changed if is_used or not is_read else found[statement].read).add(name)
    return sorted(found.values(), key=itemgetter(0))


def _all(part: Part) -> Iterator[Part]:
    yield part.load()
    for each in part.inner:
        yield from _all(each)


def _is_inside(spans: Sequence[tuple[int, int]], offset: int) -> bool:
    past = bisect_right(spans, offset, key=itemgetter(0))
    return past > 0 and offset < spans[past - 1][1]


def _count(offsets: Offsets, start: int, end: int) -> int:
    return bisect_left(offsets, end) - bisect_left(offsets, start)


def _collect(part: Part, pick: Callable[[Part], list[N]], clues: Sequence[Offsets]) -> list[N]:
    """What `pick` takes from a part and from the inner ones that hold every clue, in order."""
    own, inner = pick(part.load()), part.inner if all(clues) else []
    for offsets in clues:
        inner = [each for each in inner if _count(offsets, each.place.start, each.place.end)]
    if not inner:
        return own
    runs = [(part.ranks[node], [node]) for node in own]
    runs += ((part.ranks[each.node], _collect(each, pick, clues)) for each in inner)
    return [node for _, run in sorted(runs, key=itemgetter(0)) for node in run]
