"""One parsed Python file: its tree, and where each node stands in the text."""

from __future__ import annotations

import ast
import re
import warnings
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar, cast

from codemods.edits import LINE_BREAK, Lines
from codemods.limits import check_size
from codemods.model import Edit, SourceError
from codemods.python import fstrings
from codemods.python.newer import parse_newer

N = TypeVar("N", bound=ast.AST)
Function = ast.FunctionDef | ast.AsyncFunctionDef

# The parser shares one instance of each of these among all nodes, so they have no parent.
_SINGLETONS = (ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop)
_SEQUENCES = ("body", "elts", "values", "args")
_ASYNC_METHODS = ("cuda", "to", "copy_", "type")
_ASYNC_MASK = "aSyNc"
ASYNC_ARGUMENT = re.compile(r"\basync(?=\s*=(?!=))")


def parse(path: Path, text: str) -> ast.Module:
    """Parse a file without running it, or raise `SourceError`.

    `x.cuda(async=True)`, which Python took before 3.7, is let through so that it can be fixed.
    """
    try:
        return parse_strictly(path, text)
    except SourceError:
        tree = _parse_with_async(path, text)
        if tree is None:
            raise
        return tree


def _parse_with_async(path: Path, text: str) -> ast.Module | None:
    """Mask the keyword with a name of equal length, so that every position stays."""
    pattern = f"{fstrings.STRING_OR_COMMENT.pattern} | (?P<word>{ASYNC_ARGUMENT.pattern})"
    masked = re.sub(
        pattern, lambda m: _ASYNC_MASK if m["word"] else m[0], text, flags=re.VERBOSE | re.DOTALL
    )
    left = masked.count(_ASYNC_MASK)
    if masked == text:
        return None
    tree = parse_strictly(path, masked)
    for call in (each for each in ast.walk(tree) if isinstance(each, ast.Call)):
        for keyword in call.keywords:
            if keyword.arg == _ASYNC_MASK and getattr(call.func, "attr", "") in _ASYNC_METHODS:
                keyword.arg, left = "async", left - 1
    return None if left else tree


def parse_strictly(path: Path, text: str) -> ast.Module:
    """Parse a file as the newest Python would, or raise `SourceError`."""
    check_size(path, text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _parse_any_version(LINE_BREAK.sub("\n", text) if "\r" in text else text)
    except SyntaxError as error:
        raise SourceError(path, f"cannot parse: {error.msg}", error.lineno) from None
    except ValueError as error:
        raise SourceError(path, f"cannot parse: {error}") from None
    except (RecursionError, MemoryError):
        raise SourceError(
            path, "cannot parse: an expression is too long or nested too deeply"
        ) from None


def _parse_any_version(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError as error:
        try:
            return parse_newer(text)
        except SyntaxError as other:
            # The first error may only be newer syntax ahead of the real one.
            raise max(error, other, key=lambda each: each.lineno or 0) from None


def interpreter_parses(text: str) -> bool:
    """Whether the running interpreter itself knows all the syntax of a text."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


class Source:
    """A syntax tree with parents, an index by node type, and offsets into the text."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.tree = parse(path, text)
        self.lines = Lines(text)
        self._ascii = text.isascii()
        self._parents: dict[ast.AST, ast.AST] = {}
        self._by_type: dict[type, list[ast.AST]] = defaultdict(list)
        self._index()
        self.names: dict[str, list[ast.Name]] = {}
        self.attributes: dict[str, list[ast.Attribute]] = {}
        for name in self.nodes(ast.Name):
            self.names.setdefault(name.id, []).append(name)
        for attribute in self.nodes(ast.Attribute):
            self.attributes.setdefault(attribute.attr, []).append(attribute)

    def _index(self) -> None:
        pending: list[ast.AST] = [self.tree]
        while pending:
            node = pending.pop()
            self._by_type[type(node)].append(node)
            if type(node) is ast.JoinedStr:
                fstrings.repair_positions(self, node)
            for child in reversed(list(ast.iter_child_nodes(node))):
                if not isinstance(child, _SINGLETONS):
                    self._parents[child] = node
                    pending.append(child)

    def nodes(self, kind: type[N]) -> list[N]:
        """All nodes of exactly this type, outer ones first."""
        return cast("list[N]", self._by_type.get(kind, []))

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
