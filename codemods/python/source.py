"""One parsed Python file: its tree, and where each node stands in the text."""

from __future__ import annotations

import ast
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import cast

from codemods.edits import Lines
from codemods.model import Edit
from codemods.python.excerpts import Excerpt
from codemods.python.parts import Part, Tree

Function = ast.FunctionDef | ast.AsyncFunctionDef

_SEQUENCES = ("body", "elts", "values", "args")


class Source(Excerpt):
    """A syntax tree with parents, an index by node type, and offsets into the text.

    With `is_lazy`, a function or class is parsed when it is first asked for. Every answer is the
    same, but any question may raise the `SourceError` of a definition that does not parse.
    """

    def __init__(self, path: Path, text: str, *, is_lazy: bool = False) -> None:
        self.path = path
        self.text = text
        self._ascii = text.isascii()
        self._parents: dict[ast.AST, ast.AST] = {}
        super().__init__(Tree(self, self._parents, is_lazy=is_lazy))
        self.tree = cast("ast.Module", self._tree.root.node)

    @cached_property
    def lines(self) -> Lines:
        """Where the lines start."""
        return Lines(self.text)

    def part_of(self, node: ast.AST) -> Part:
        """The innermost part that is or holds a node."""
        parts = self._tree.parts
        return next(parts[each] for each in (node, *self.ancestors(node)) if each in parts).load()

    def parse_definition(self, node: ast.AST) -> None:
        """See to it that a function or class is parsed."""
        if part := self._tree.parts.get(node):
            part.load()

    def for_each_part(self, visit: Callable[[Part], None]) -> None:
        """Visit what is parsed now, outer parts first, and later each part once it is parsed."""
        self._tree.watch(visit)

    def parent(self, node: ast.AST) -> ast.AST:
        """The node that holds `node`, which must not be the module."""
        return self._parents[node]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes around `node`, from the inside out."""
        while node in self._parents:
            node = self._parents[node]
            yield node

    def node_at(self, start: int, end: int) -> ast.AST:
        """The innermost node that covers a span."""
        found: ast.AST = self.tree
        pending = list(self._children_near(found, start))
        while pending:
            node = pending.pop()
            if not hasattr(node, "lineno"):
                pending += ast.iter_child_nodes(node)
            elif self.start(node) <= start and end <= self.end(node):
                found, pending = node, list(self._children_near(node, start))
        return found

    def _children_near(self, node: ast.AST, offset: int) -> Iterator[ast.AST]:
        """The children that may hold an offset, without a walk through a long sequence."""
        for name, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if name in _SEQUENCES and len(children) > 1:
                past = bisect_right(children, offset, key=self.start)
                children = children[max(past - 1, 0) : past]
            yield from (each for each in children if isinstance(each, ast.AST))

    def encloses(self, outer: ast.AST, node: ast.AST) -> bool:
        """Whether `node` is `outer` or lies inside it."""
        return node is outer or outer in self.ancestors(node)

    def statement(self, node: ast.AST) -> ast.stmt:
        """The innermost statement that is or holds `node`."""
        while not isinstance(node, ast.stmt):
            node = self._parents[node]
        return node

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The list of statements that `statement` belongs to."""
        parent = self.parent(statement)
        blocks = (getattr(parent, name, ()) for name in ("body", "orelse", "finalbody"))
        return cast("list[ast.stmt]", next(block for block in blocks if statement in block))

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
        return start + len(self.text[start : start + utf8_column].encode()[:utf8_column].decode())
