"""One parsed Python file: its tree, and where each node stands in the text."""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, chain, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from codemods.edits import Lines
from codemods.model import Edit
from codemods.python.excerpts import Excerpt, N
from codemods.python.parts import Part, Tree

Function = ast.FunctionDef | ast.AsyncFunctionDef

T = TypeVar("T")
Kinds = type[ast.AST] | tuple[type[ast.AST], ...]

_SEQUENCES = ("body", "elts", "values", "args", "keywords")
_CHARACTERS_PER_NODE = 7
_WIDE = re.compile(r"[^\0-\x7f]")


class Source(Excerpt):
    """A syntax tree with parents, an index by node type, and offsets into the text.

    With `is_lazy`, a function or class is parsed when it is first asked for. Every answer is the
    same, but any question may raise `PartError`.
    """

    def __init__(self, path: Path, text: str, *, is_lazy: bool = False) -> None:
        self.path = path
        self.text = text
        self._ascii = text.isascii()
        self._parents: dict[ast.AST, ast.AST] = {}
        self._places: dict[ast.AST, tuple[list[Any], int]] = {}
        self._children_of_kinds: dict[Kinds, dict[ast.AST, ast.AST | None]] = {}
        self._wide_ends: dict[int, list[tuple[int, int]]] = {}
        self._analyses: dict[object, object] = {}
        super().__init__(Tree(self, self._parents, is_lazy=is_lazy))
        self._tree.parse_root()
        self.tree = cast("ast.Module", self._tree.root.node)
        self._last_found: ast.AST = self.tree
        """Where `node_at` starts: sites come in order, and a long sum is a deep tree."""

    @cached_property
    def lines(self) -> Lines:
        """Where the lines start."""
        return Lines(self.text)

    def analysis(self, build: Callable[[Self], T]) -> T:
        """`build(self)`, computed once. It must depend on this file alone."""
        if build not in self._analyses:
            self._analyses[build] = build(self)
        return cast("T", self._analyses[build])

    def parse_definition(self, node: ast.AST) -> None:
        """See to it that a function or class is parsed."""
        if part := self._tree.parts.get(node):
            part.load()

    def for_each_part(self, visit: Callable[[Part], None]) -> None:
        """Visit what is parsed now, outer parts first, and later each part once it is parsed."""
        self._tree.watch(visit)

    def watch_size(self, report: Callable[[int], None]) -> None:
        """Report about how many characters of dense code each part has, once it is parsed."""
        self._tree.watch(lambda part: report(_CHARACTERS_PER_NODE * len(part.order)))

    def parent(self, node: ast.AST) -> ast.AST:
        """The node that holds `node`, which must not be the module."""
        return self._parents[node]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes around `node`, from the inside out."""
        while node in self._parents:
            node = self._parents[node]
            yield node

    def enclosing(self, node: ast.AST, kinds: Kinds) -> Iterator[tuple[ast.AST, ast.AST]]:
        """The ancestors of these kinds, from the inside out, each with its child on the way.

        The others are passed only once, however many nodes of a long sum ask.
        """
        known = self._children_of_kinds.setdefault(kinds, {self.tree: None})
        while node in self._parents:
            passed = []
            while node not in known and not isinstance(self._parents[node], kinds):
                passed.append(node)
                node = self._parents[node]
            child = known.get(node, node)
            known |= dict.fromkeys(passed, child)
            if child is None:
                return
            node = self._parents[child]
            yield node, child

    def node_at(self, start: int, end: int) -> ast.AST:
        """The innermost node that covers a span."""
        around = chain([self._last_found], self.ancestors(self._last_found))
        found = next((each for each in around if self._covers(each, start, end)), self.tree)
        pending = list(self._children_near(found, start))
        while pending:
            node = pending.pop()
            if not hasattr(node, "lineno"):
                pending += ast.iter_child_nodes(node)
            elif self._covers(node, start, end):
                found, pending = node, list(self._children_near(node, start))
        self._last_found = found
        return found

    def _covers(self, node: ast.AST, start: int, end: int) -> bool:
        return hasattr(node, "lineno") and self.start(node) <= start and end <= self.end(node)

    def _children_near(self, node: ast.AST, offset: int) -> Iterator[ast.AST]:
        """The children that may hold an offset, without a walk through a long sequence."""
        if isinstance(node, ast.Dict):  # Some keys may be missing, so go by the values.
            past = bisect_right(node.values, offset, key=self.start)
            yield from filter(None, (*node.keys[past : past + 1], *node.values[past - 1 : past]))
            return
        for name, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if name in _SEQUENCES and len(children) > 1:
                past = bisect_right(children, offset, key=self.start)
                children = children[max(past - 1, 0) : past]
            yield from (each for each in children if isinstance(each, ast.AST))

    def encloses(self, outer: ast.AST, node: ast.AST) -> bool:
        """Whether `node` is `outer` or lies inside it."""
        return node is outer or any(each is outer for each, _ in self.enclosing(node, type(outer)))

    def statement(self, node: ast.AST) -> ast.stmt:
        """The innermost statement that is or holds `node`."""
        if not isinstance(node, ast.stmt):
            node, _ = next(self.enclosing(node, ast.stmt))
        return cast("ast.stmt", node)

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The list of statements that `statement` belongs to."""
        return self.place(statement)[0]

    def place(self, node: N) -> tuple[list[N], int]:
        """The list in which its parent holds a node, such as a block, and its index there."""
        if node not in self._places:
            for _, items in ast.iter_fields(self.parent(node)):
                for index, item in enumerate(items if isinstance(items, list) else ()):
                    self._places[item] = items, index
        return self._places[node]

    def call_of(self, node: ast.AST) -> ast.Call | None:
        """The call whose callee is `node`."""
        parent = self.parent(node)
        return parent if isinstance(parent, ast.Call) and parent.func is node else None

    def start(self, node: ast.AST) -> int:
        """The offset of the node's first character. Parentheses around it are not part of it."""
        located = cast("ast.expr", node)
        return self._offset(located.lineno, located.col_offset)

    def end(self, node: ast.AST) -> int:
        """The offset just past the node."""
        located = cast("ast.expr", node)
        return self._offset(located.end_lineno or 1, located.end_col_offset or 0)

    def span(self, node: ast.AST) -> tuple[int, int]:
        """The node's start and end."""
        return self.start(node), self.end(node)

    def code(self, node: ast.AST) -> str:
        """The node's own text."""
        return self.text[self.start(node) : self.end(node)]

    def brief(self, node: ast.AST) -> str:
        """The node's text on one short line, for a message."""
        code = " ".join(self.code(node).split())
        return code if len(code) <= 40 else f"{code[:37]}..."

    def replace(self, node: ast.AST, text: str) -> Edit:
        """An edit that puts `text` in the node's place."""
        return Edit(self.start(node), self.end(node), text)

    def _offset(self, line: int, utf8_column: int) -> int:
        start = self.lines.starts[line - 1]
        if self._ascii:
            return start + utf8_column
        if line not in self._wide_ends:
            self._wide_ends[line] = _wide_ends(self.text[start : self.lines.end(start)])
        ends = self._wide_ends[line]
        byte, column = ends[bisect_right(ends, utf8_column, key=itemgetter(0)) - 1]
        return start + column + utf8_column - byte


def _wide_ends(line: str) -> list[tuple[int, int]]:
    """The UTF-8 column and the column of the start, and past each character outside ASCII."""
    columns = [0, *(each.end() for each in _WIDE.finditer(line))]
    sizes = (len(line[start:end].encode()) for start, end in pairwise(columns))
    return list(zip(accumulate(sizes, initial=0), columns, strict=True))
