"""Questions about syntax trees that need no knowledge of names."""

import ast
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from codemods.python.source import Source
from migrate.verify.lines.site import Address

DISPLAYS = (ast.Tuple, ast.List, ast.Set, ast.Dict)
_MARKERS = (ast.expr_context, ast.operator, ast.unaryop, ast.boolop, ast.cmpop)


class Shapes:
    """Numbers for subtrees. Two that are written alike, layout apart, get the same one."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}
        self._known: dict[ast.AST, int] = {}

    def __call__(self, node: ast.AST) -> int:
        """The number of a subtree."""
        if node not in self._known:
            for each in reversed(list(descendants(node))):
                values = [getattr(each, name, None) for name in _meaningful(each._fields)]
                parts = (type(each), *map(self._part, values))
                self._known[each] = self._numbers.setdefault(parts, len(self._numbers))
        return self._known[node]

    def _part(self, value: object) -> object:
        if isinstance(value, ast.AST):
            return self._known.get(value, type(value))  # An operator has no number.
        return tuple(map(self._part, value)) if isinstance(value, list) else repr(value)


class Spans:
    """Finds the nodes of a file by their offsets."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._nodes = sorted(filter(self._has_span, descendants(source.tree)), key=source.start)
        self._starts = [source.start(each) for each in self._nodes]

    def covering(self, start: int, end: int) -> ast.AST:
        """The innermost node around a range."""
        source, index = self._source, bisect_right(self._starts, start) - 1
        for node in lineage(source, self._nodes[index]) if index >= 0 else ():
            if self._has_span(node) and source.start(node) <= start and end <= source.end(node):
                return node
        return source.tree

    def _has_span(self, node: ast.AST) -> bool:
        # Python 3.11 gives each piece of an f-string the position of the whole.
        return hasattr(node, "lineno") and not (
            isinstance(self._source.parent(node), ast.JoinedStr)
            or getattr(self._source.parent(node), "format_spec", None) is node
        )


class Addresses:
    """The ways from the root of a file to its nodes."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._known: dict[ast.AST, Address] = {source.tree: ()}

    def __call__(self, node: ast.AST) -> Address:
        """The address of a node."""
        if node not in self._known:
            parent = self._source.parent(node)
            base = self(parent)
            for name, value in fields(parent):
                if isinstance(value, list):
                    self._known |= {each: (*base, name, at) for at, each in enumerate(value)}
                elif isinstance(value, ast.AST):
                    self._known[value] = (*base, name)
        return self._known[node]


def fields(node: ast.AST) -> list[tuple[str, object]]:
    """A node's fields, without those that say nothing about its own text."""
    return [(name, getattr(node, name, None)) for name in _meaningful(node._fields)]


@cache
def _meaningful(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name not in ("ctx", "kind")]


@lru_cache(maxsize=1 << 16)  # Each tree is walked several times.
def children(node: ast.AST) -> list[ast.AST]:
    """The nodes directly below a node. Those of an expression come in order of evaluation."""
    match node:
        case ast.Name() | ast.Constant():
            return []
        case ast.Dict(keys, values):
            return [each for pair in zip(keys, values, strict=True) for each in pair if each]
        case ast.Assign(targets, value):
            return [value, *targets]
    return [each for each in ast.iter_child_nodes(node) if not isinstance(each, _MARKERS)]


def descendants(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all below it, each before its children."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += children(node)[::-1]


def lineage(source: Source, node: ast.AST) -> Iterator[ast.AST]:
    """A node and those around it, from the inside out."""
    yield node
    yield from source.ancestors(node)


def outermost(source: Source, nodes: Sequence[ast.AST]) -> list[ast.AST]:
    """The nodes that lie in none of the others."""
    return [each for each in nodes if not any(outer in nodes for outer in source.ancestors(each))]


def head(node: ast.AST) -> ast.Name | None:
    """The first name of a dotted name."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return node if isinstance(node, ast.Name) else None


def is_literal(node: ast.AST) -> bool:
    """Whether an expression is made of constants alone."""
    is_plain = isinstance(node, (*DISPLAYS, ast.Constant, ast.UnaryOp, ast.BinOp))
    return is_plain and all(map(is_literal, children(node)))


def is_stored(node: ast.AST) -> bool:
    """Whether an expression is assigned to or deleted."""
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def is_value(source: Source, node: ast.AST) -> bool:
    """Whether a node is an expression that could stand as an argument in its place."""
    if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
        return False
    parent = source.parent(node)
    return not (
        is_stored(node)
        or isinstance(parent, ast.JoinedStr)
        or getattr(parent, "format_spec", None) is node
        or (isinstance(node, ast.Attribute) and source.call_of(node))
        or (isinstance(node, ast.Tuple) and any(isinstance(x, ast.Slice) for x in node.elts))
    )
