"""Take the methods out of the implementation and put them into the handle."""

from __future__ import annotations

from codemods.cpp import layout
from codemods.cpp.index import Declaration, Function
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.model import Edit
from codemods.refactorings.cpp import declarations
from codemods.refactorings.cpp.move_method import destination, heads, names
from codemods.refactorings.cpp.move_method.body import Body
from codemods.refactorings.cpp.move_method.destination import Destination, Way
from codemods.refactorings.cpp.move_method.move import Forwarder, Method, Move
from codemods.refactorings.cpp.move_method.names import Speller
from codemods.refactorings.cpp.move_method.obstacles import is_conditional


def transfer(move: Move) -> None:
    """Move every method, in the order in which they were declared."""
    crowded: set[int] = set()
    for method in sorted(move.methods, key=lambda each: each.declaration.node.start):
        definition = method.definition
        parts = [*heads.parts_of(definition), *filter(None, [definition.body])]
        target = destination.choose(move, method, names.needs_of(move, definition, parts))
        if target and definition.body:
            _Transfer(move, method, target, crowded).make(definition.body)
    source = move.handle.node.source
    move.changes.edit(source, *(Edit(at, at, source.lines.newline(at)) for at in crowded))


class _Transfer:
    """Texts are put together without indentation and with LF, and fitted to their file last."""

    def __init__(self, move: Move, method: Method, target: Destination, crowded: set[int]) -> None:
        """`crowded` collects the lines that come directly after a new member."""
        self._crowded = crowded
        self._move = move
        self._method = method
        self._target = target
        self._changes = move.changes
        self._places = [move.handle.members[-1].node if move.handle.members else move.handle.node]
        self._inside = Speller(move, list(self._places), move.handle.qualified_name)
        if target.way is not Way.IN_CLASS:
            self._places.append(target.place)

    def make(self, body: Node) -> None:
        move, method, target = self._move, self._method, self._target
        declared, defined = method.declaration, method.definition
        indent = layout.indentation(body.source, declarations.start_of(defined))
        text = Body(move, method, body, self._places).rewritten()
        gap = body.source.text[declarations.head_end(defined) : body.start]
        text = declarations.reindented(gap + text, indent, "")
        above = declarations.comments_of(declared)
        beside = declarations.comments_of(defined) if defined is not declared else []
        if target.way is Way.IN_CLASS:
            self._declare([*above, *beside], text)
        else:
            self._declare(above, None)
            self._define(beside, text)
        for each in {declared, defined}:
            if each is declared or target.way is not Way.IN_PLACE:
                self._changes.remove(each)
        message = f"Move `{declarations.label(declared)}` to `{move.handle.qualified_name}`"
        self._changes.report(declared.node.source, declared.name_node, message)

    def _declare(self, comments: list[str], body: str | None) -> None:
        """Put the method into the class, with its body or without."""
        move, method = self._move, self._method
        if method.forwarder:
            self._replace(method.forwarder, comments, body)
            return
        header, declared = move.handle.node.source, method.declaration
        parts = heads.parts_of(declared)
        for word in (each for part in parts for each in names.first_names(part)):
            if body is not None or not self._is_declared(word):
                self._include_for(word)
        needs = names.needs_of(move, declared, parts)
        if needs.has_foreign_names:
            names.carry_includes(move, declared.node.source, header, needs)
        head = heads.in_class(move, method, self._inside, with_body=body is not None)
        self._add_member("\n".join([*comments, head + (body or ";")]))

    def _is_declared(self, word: Node) -> bool:
        """Whether the handle's class knows a name already, if only by a forward declaration."""
        index = self._move.index
        is_member = any(each.owner for each in index.resolve(whole_name(word)))
        return not is_member and bool(index.lookup(word.text, self._places[0]))

    def _include_for(self, word: Node) -> None:
        header = self._move.handle.node.source
        for path in names.needs_of(self._move, self._method.declaration, [word]).files:
            if not self._changes.include(header, path):
                reason = f"The signature needs {path.name}, which {header.path.name} cannot include"
                self._changes.refuse(word, reason, "Declare it in a header of its own")

    def _replace(self, forwarder: Forwarder, comments: list[str], body: str | None) -> None:
        declared = forwarder.declaration
        self._comment(declared, comments)
        if declared.body:
            self._set_body(declared, body or ";")
        elif self._target.way is not Way.IN_FORWARDER:
            self._changes.remove(forwarder.definition)

    def _define(self, comments: list[str], body: str) -> None:
        """Put the definition outside the class."""
        move, method, target = self._move, self._method, self._target
        if method.forwarder and target.way is Way.IN_FORWARDER:
            self._comment(method.forwarder.definition, comments)
            self._set_body(method.forwarder.definition, body)
            return
        outside = Speller(move, [target.place], move.index.namespace_at(target.place))
        inside = Speller(move, self._places, move.handle.qualified_name)
        text = heads.out_of_class(move, method, inside, outside) + body
        source, old = target.source, method.definition
        if target.way is Way.IN_PLACE:
            self._write(source, declarations.start_of(old), old.node.end, text, old.outer.start)
        else:
            text, like = "\n\n" + "\n".join([*comments, text]), target.place.start
            if source.lines.start(target.offset) == target.offset:
                text, like = f"{text[1:]}\n", target.offset
            self._write(source, target.offset, target.offset, text, like)

    def _comment(self, function: Function, comments: list[str]) -> None:
        """Add comments above a function and its own, unless it has them."""
        source, start = function.node.source, declarations.start_of(function)
        own = " ".join(" ".join(declarations.comments_of(function)).split())
        if new := [each for each in comments if " ".join(each.split()) not in own]:
            at = declarations.comment_start(source, start)
            self._write(source, at, at, "\n".join([*new, ""]), start)

    def _set_body(self, function: Function, body: str) -> None:
        start = declarations.head_end(function)
        like = declarations.start_of(function)
        self._write(function.node.source, start, function.node.end, body, like)

    def _add_member(self, text: str) -> None:
        """After the last method of the same access, or else under a new label at the end."""
        handle, declared = self._move.handle, self._method.declaration
        source = handle.node.source
        plain = [each for each in handle.members if not is_conditional(handle, each)]
        peers: list[Declaration] = [each for each in plain if each.access == declared.access]
        peers = [each for each in peers if isinstance(each, Function)] or peers
        if peers and declarations.is_deduced(declared):  # Its callers must come after it.
            at = declarations.comment_start(source, declarations.start_of(peers[0]))
            self._write(source, at, at, f"{text}\n\n", at)
        elif peers:
            at = declarations.end_of(peers[-1])
            self._write(source, at, at, f"\n\n{text}", declarations.start_of(peers[-1]))
            following = source.lines.next(at)
            line = source.text[following : source.lines.end(following)].strip()
            if at == source.lines.end(at) and line and not line.startswith("}"):
                self._crowded.add(following)
        else:
            at = len(source.text[: handle.node.end - 1].rstrip())
            member = declarations.reindented(f"\n{text}", "", "  ")
            self._write(source, at, at, f"\n\n {declared.access}:{member}\n", handle.node.start)

    def _write(self, source: Source, start: int, end: int, text: str, like: int) -> None:
        """Replace a range by a text that is indented like the line of `like`."""
        indent, newline = layout.indentation(source, like), source.lines.newline(start)
        self._changes.edit(
            source, Edit(start, end, declarations.reindented(text, "", indent, newline))
        )
