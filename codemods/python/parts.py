"""A syntax tree in parts: the module, and the definitions that are parsed only on demand."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from codemods.limits import check_size
from codemods.model import PartError, SourceError
from codemods.python import fstrings, outline
from codemods.python.lexical import masked
from codemods.python.outline import Definition
from codemods.python.parsing import parse

if TYPE_CHECKING:
    from codemods.python.source import Source

N = TypeVar("N", bound=ast.AST)

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# The parser shares one instance of each context and operator among all nodes.
_NOT_CHILDREN = frozenset({"ctx", "op", "ops", "id", "attr", "arg", "kind", "type_comment"})
_PADDING_PER_CHARACTER = 10
"""Blank lines give a part its line numbers, unless it takes so many that renumbering is quicker."""


class Tree:
    """The parts of one file. Without `is_lazy` there is only the root."""

    def __init__(self, source: Source, parents: dict[ast.AST, ast.AST], *, is_lazy: bool) -> None:
        self.source = source
        self.parents = parents
        self.parts: dict[ast.AST, Part] = {}
        self._watchers: list[Callable[[Part], None]] = []
        self._loaded: list[Part] = []
        text = source.text
        check_size(source.path, text)
        self.code = masked(text) if is_lazy and outline.has_outline(text) else ""
        """The masked text, if there are parts to look for in it."""
        whole = Definition(0, 0, len(text), "", "")
        self.root = Part(self, ast.Module([], []), whole, 1, "")

    def parse_root(self) -> None:
        """Parse the module's own statements, or else the whole file. Raises `SourceError`."""
        try:
            self.root.load()
        except PartError:
            self.code = ""
            self.root.load()

    def watch(self, visit: Callable[[Part], None]) -> None:
        """Visit the parts that are parsed, now and later."""
        self._watchers.append(visit)
        for part in sorted(self._loaded, key=lambda each: (each.place.start, -each.place.end)):
            visit(part)

    def announce(self, part: Part) -> None:
        """Note that a part has been parsed."""
        self._loaded.append(part)
        for visit in self._watchers:
            visit(part)


class Part:
    """The module or a definition, with an index of its nodes but not those of `inner` parts.

    A definition's own node counts to the part around it.
    """

    def __init__(
        self, tree: Tree, node: ast.AST, place: Definition, line: int, indent: str
    ) -> None:
        self.node = node
        self.place = place
        self.inner: list[Part] = []
        self.order: list[ast.AST] = []
        """The nodes, outer ones first. Empty until the part is parsed."""
        self._tree = tree
        self._line = line
        self._indent = indent
        self._by_type: dict[type, list[Any]] = defaultdict(list)
        self._is_loaded = False
        tree.parts[node] = self

    def load(self) -> Part:
        """Parse the part, if that has not happened yet. Raises `PartError`."""
        if not self._is_loaded:
            parsed, postponed = self._parse()
            self.node.__class__ = type(parsed)
            self.node.__dict__ = parsed.__dict__
            self._is_loaded = True
            self._index(postponed)
            self._tree.announce(self)
        return self

    def nodes(self, kind: type[N]) -> list[N]:
        """The nodes of exactly this type."""
        return self._by_type.get(kind, [])

    @cached_property
    def names(self) -> dict[str, list[ast.Name]]:
        """The plain names, by their word."""
        return _grouped(self.nodes(ast.Name), "id")

    @cached_property
    def attributes(self) -> dict[str, list[ast.Attribute]]:
        """The attributes, by their word."""
        return _grouped(self.nodes(ast.Attribute), "attr")

    @cached_property
    def ranks(self) -> dict[ast.AST, int]:
        """The position of each node in `order`."""
        return dict(zip(self.order, range(len(self.order)), strict=True))

    def _postponable(self) -> tuple[str, list[Definition]]:
        """The definitions directly inside, with their indentation."""
        code, place = self._tree.code, self.place
        if not code or place.keyword.endswith("def"):
            return "", []
        if not place.keyword:
            return "", list(outline.definitions(code, 0, place.end, ""))
        indent = outline.member_indent(code, place)
        if self._indent or indent is None:
            return "", []
        members = outline.definitions(code, place.header, place.end, indent)
        # The last statement says where the class ends.
        return indent, [each for each in members if each.end < place.end]

    def _parse(self) -> tuple[ast.AST, list[Part]]:
        """The part's tree, and a part for each definition that it leaves for later."""
        source, place = self._tree.source, self.place
        indent, later = self._postponable()
        above = self._line - 1 - bool(self._indent)
        is_padded = above < _PADDING_PER_CHARACTER * (place.end - place.start)
        pieces = ["\n" * above * is_padded, "if 1:\n" * bool(self._indent)]
        offset = place.start
        for each in later:
            pieces += source.text[offset : each.start], each.stand_in(source.text, indent)
            offset = each.end
        pieces.append(source.text[offset : place.end])
        try:
            parsed: Any = parse(source.path, "".join(pieces))
        except SourceError:
            if not self._tree.code:
                raise
            raise PartError from None
        if not is_padded:
            ast.increment_lineno(parsed, above)
        for _ in range(bool(place.keyword) + bool(self._indent)):
            if len(parsed.body) != 1:
                raise PartError
            parsed = parsed.body[0]
        return parsed, self._postpone(parsed.body, later, indent)

    def _postpone(self, body: list[ast.stmt], later: list[Definition], indent: str) -> list[Part]:
        stand_ins = {each.lineno: each for each in body if isinstance(each, _DEFINITIONS)}
        text, offset, line = self._tree.source.text, self.place.start, self._line
        parts = []
        for each in later:
            line, offset = line + text.count("\n", offset, each.start), each.start
            node = stand_ins.get(line + text.count("\n", each.start, each.header))
            if node is None or node.decorator_list:
                raise PartError
            parts.append(Part(self._tree, node, each, line, indent))
        return parts

    def _index(self, postponed: list[Part]) -> None:
        self.inner = postponed
        source, parents, order = self._tree.source, self._tree.parents, self.order
        by_type, unparsed = self._by_type, {each.node: each for each in postponed}
        pending = [self.node]
        while pending:
            node = pending.pop()
            kind = type(node)
            if node is not self.node:
                order.append(node)
                by_type[kind].append(node)
            if node in unparsed:
                _parse_on_demand(node, unparsed[node])
                continue
            if isinstance(node, ast.JoinedStr):
                fstrings.repair_positions(source, node)
            for name in _child_fields(node._fields):
                value = getattr(node, name, None)
                for child in reversed(value) if type(value) is list else (value,):
                    if isinstance(child, ast.AST):
                        parents[child] = node
                        pending.append(child)


@cache
def _child_fields(fields: tuple[str, ...]) -> tuple[str, ...]:
    """Those that may hold nodes, last first."""
    return tuple(each for each in reversed(fields) if each not in _NOT_CHILDREN)


def _grouped(nodes: Sequence[N], field: str) -> dict[str, list[N]]:
    groups: dict[str, list[N]] = {}
    for node in nodes:
        groups.setdefault(getattr(node, field), []).append(node)
    return groups


def _parse_on_demand(node: Any, part: Part) -> None:
    """Make a stand-in parse its part as soon as more than its name and start is read."""
    kept = {name: getattr(node, name) for name in ("name", "lineno", "col_offset")}
    node.__dict__ = kept | {"part": part}
    node.__class__ = _UNPARSED[type(node)]


def _unparsed(kind: type[ast.AST]) -> type[ast.AST]:
    def field(name: str) -> property:
        return property(lambda node: getattr(node.part.load().node, name))

    missing = {*kind._fields, "_fields", "end_lineno", "end_col_offset"} - {"name"}
    return type(kind.__name__, (kind,), {name: field(name) for name in missing})


_UNPARSED = {kind: _unparsed(kind) for kind in _DEFINITIONS}
