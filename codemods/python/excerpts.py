"""Look nodes up in a file, parsing only the definitions whose text can hold them."""

from __future__ import annotations

import ast
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeVar

from codemods.python.lexical import compiled, follows_dot, occurrences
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

    def __init__(self, tree: Tree, clues: tuple[Offsets, ...] = ()) -> None:
        self._tree = tree
        self._clues = clues
        self._by_kind: dict[type, list[Any]] = {}
        self._near: dict[str, Excerpt] = {}

    def near(self, clue: str) -> Excerpt:
        """At least the statements whose masked code matches a regular expression.

        Those that mention a global variable count too, if a statement that matches assigns it.
        """
        if not (clue and self._tree.root.inner):
            return self
        if clue not in self._near:
            offsets = [each.start() for each in compiled(clue).finditer(self._tree.code)]
            uses = (x for name in self._assigned(offsets) for x in self._occurrences(name))
            self._near[clue] = Excerpt(self._tree, (*self._clues, sorted([*offsets, *uses])))
        return self._near[clue]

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
            return iter({word: None for part in _all(self._tree.root) for word in own(part)})

        return _Table(find, words) if self._tree.root.inner else own(self._tree.root)

    def _occurrences(self, word: str) -> Offsets:
        return list(occurrences(word, self._tree.code)) if word else []

    def _collect(self, pick: Callable[[Part], list[N]], *clues: Offsets) -> list[N]:
        return _collect(self._tree.root, pick, (*clues, *self._clues))

    def _assigned(self, offsets: Offsets) -> set[str]:
        """The global variables that the statements at these offsets may assign."""
        root, source = self._tree.root, self._tree.source
        declared = Excerpt(self._tree, (offsets,)).nodes(ast.Global) if offsets else []
        found = {name for each in declared for name in each.names}
        inside = sum(_count(offsets, each.place.start, each.place.end) for each in root.inner)
        for name in root.nodes(ast.Name) if inside < len(offsets) else ():
            is_stored = isinstance(name.ctx, ast.Store)
            if is_stored and _count(offsets, *source.span(source.statement(name))):
                found.add(name.id)
        return found


class _Table(Mapping[str, list[N]]):
    """Nodes by their word, each looked for when it is first asked for."""

    def __init__(self, find: Callable[[str], list[N]], words: Callable[[], Iterator[str]]) -> None:
        self._find = find
        self._words = words
        self._found: dict[str, list[N]] = {}

    def __getitem__(self, word: str) -> list[N]:
        if word not in self._found:
            self._found[word] = self._find(word)
        if not self._found[word]:
            raise KeyError(word)
        return self._found[word]

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self._words())

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _all(part: Part) -> Iterator[Part]:
    yield part.load()
    for each in part.inner:
        yield from _all(each)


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
