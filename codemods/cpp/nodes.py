"""Syntax nodes whose offsets are those of the file, also inside a macro's body."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from codemods.limits import MAX_CPP_DEPTH
from codemods.model import SourceError

if TYPE_CHECKING:
    import tree_sitter

    from codemods.cpp.source import Macro, Source


@cache
def _parser() -> tree_sitter.Parser:
    """The CUDA grammar serves every suffix: it reads more real files than the C++ one."""
    import tree_sitter
    import tree_sitter_cuda

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cuda.language()))


class Fragment:
    """One parse: of a file without its directives, or of a macro's body inside a wrapper."""

    def __init__(
        self,
        source: Source,
        code: str,
        shift: int = 0,
        macro: Macro | None = None,
        semicolons: Iterable[int] = (),
    ) -> None:
        self.source = source
        self.shift = shift
        """The file's offset of the first character of `code`."""
        self.macro = macro
        self.added_ends = {each + 1 for each in semicolons}
        """The offsets in `code` after semicolons that the file does not have."""
        self._tree = _parser().parse(code.encode())
        self.root = Node(self._tree.root_node, self)
        self._parents: dict[int, Node] = {}

    def parent_of(self, raw: tree_sitter.Node) -> Node | None:
        """The node around another. Raises `SourceError` if that lies too deep."""
        if raw.id not in self._parents:
            self._note_parents(raw)
        return self._parents.get(raw.id)

    def _note_parents(self, target: tree_sitter.Node) -> None:
        """tree-sitter finds a parent by walking down from the root, so note all on the way."""
        outer = self.root.raw
        for _ in range(MAX_CPP_DEPTH):
            inner = None if outer == target else outer.child_with_descendant(target)
            if inner is None:
                return
            if inner.id not in self._parents:
                self._parents[inner.id] = Node(outer, self)
            outer = inner
        line, _ = self.source.lines.position(target.start_byte + self.shift)
        cause = f"nested too deeply: the limit is {MAX_CPP_DEPTH:,} levels"
        raise SourceError(self.source.path, cause, line)

    def node_at(self, start: int, end: int) -> Node:
        """The smallest named node that spans a range of the file."""
        root = self._tree.root_node
        found = root.named_descendant_for_byte_range(start - self.shift, end - self.shift)
        return Node(found or root, self)


@dataclass(frozen=True, slots=True)
class Node:
    """A node of tree-sitter's CUDA grammar. The trees hold no comments and no directives."""

    raw: tree_sitter.Node
    fragment: Fragment

    @property
    def source(self) -> Source:
        """The file that it is in."""
        return self.fragment.source

    @property
    def kind(self) -> str:
        """The grammar's name, such as `call_expression`."""
        return self.raw.type

    @property
    def start(self) -> int:
        """Its offset in the file."""
        return self.raw.start_byte + self.fragment.shift

    @property
    def end(self) -> int:
        """The offset after it."""
        end = self.raw.end_byte
        return end + self.fragment.shift - (end in self.fragment.added_ends)

    @property
    def text(self) -> str:
        """As it is written, with comments and line continuations."""
        return self.source.text[self.start : self.end]

    @property
    def parent(self) -> Node | None:
        """The node around it."""
        return self.fragment.parent_of(self.raw)

    @property
    def children(self) -> list[Node]:
        """The named nodes directly below it."""
        return [Node(each, self.fragment) for each in self.raw.named_children]

    @property
    def is_broken(self) -> bool:
        """Whether the parser gave up on a part of it."""
        return self.raw.has_error

    def is_deeper_than(self, levels: int) -> bool:
        """Whether a node lies further below it than that."""
        below = [self.raw]
        while below and levels >= 0:
            below, levels = [child for each in below for child in each.children], levels - 1
        return bool(below)

    def field(self, name: str) -> Node | None:
        """The child in a named role, such as `function` or `arguments`."""
        return self._wrap(self.raw.child_by_field_name(name))

    def fields(self, name: str) -> list[Node]:
        """All children in a named role, such as the declarators of a declaration."""
        return [Node(each, self.fragment) for each in self.raw.children_by_field_name(name)]

    def ancestors(self) -> Iterator[Node]:
        """The nodes around it, from the inside out."""
        node = self.parent
        while node:
            yield node
            node = node.parent

    def enclosing(self, *kinds: str) -> Node | None:
        """The nearest node of one of these kinds around it."""
        return next((each for each in self.ancestors() if each.kind in kinds), None)

    def descendants(self) -> Iterator[Node]:
        """It and the named nodes below it, in the order of the text."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children)

    def errors(self, skipping: tuple[str, ...] = ()) -> Iterator[Node]:
        """Where the parser gave up or invented a token, but not below nodes of some kinds."""
        pending = [self.raw]
        while pending:
            raw = pending.pop()
            if raw.is_error or raw.is_missing:
                yield Node(raw, self.fragment)
            pending += (
                each for each in raw.children if each.has_error and each.type not in skipping
            )

    def _wrap(self, raw: tree_sitter.Node | None) -> Node | None:
        return None if raw is None else Node(raw, self.fragment)
