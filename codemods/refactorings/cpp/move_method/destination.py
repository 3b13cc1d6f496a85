"""Choose the file and the place for a moved body."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from codemods.cpp.index import Function
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source, Sources
from codemods.refactorings.cpp import declarations
from codemods.refactorings.cpp.changes import is_header
from codemods.refactorings.cpp.move_method import names
from codemods.refactorings.cpp.move_method.move import Method, Move
from codemods.refactorings.cpp.move_method.names import Needs


class Way(Enum):
    """How the definition gets to its place."""

    IN_CLASS = auto()
    IN_FORWARDER = auto()
    """Into the forwarder's definition outside the class."""
    IN_PLACE = auto()
    """Where the old definition is."""
    AFTER = auto()
    """After a definition, or at the end of a file."""


@dataclass(frozen=True)
class Destination:
    """A place for a definition."""

    way: Way
    place: Node
    """The handle's class, a definition outside it, or a whole file."""
    offset: int = 0
    """Where the text goes, for `AFTER`."""

    @property
    def source(self) -> Source:
        """The file."""
        return self.place.source


def choose(move: Move, method: Method, needs: Needs) -> Destination | None:
    """The first place that can see the handle, the implementation and all that the body needs."""
    changes, definition = move.changes, method.definition
    wanted = {**needs.files, move.handle.node.source.path: definition.name_node}
    if not method.is_static:
        wanted.setdefault(move.impl.node.source.path, definition.name_node)
    options = list(_options(move, method))
    is_conditional = (
        definition is not method.declaration
        and bool(definition.node.source.conditions.around(definition.node.start))
        and not is_header(definition.node.source.path)
    )
    if is_conditional:
        options = [each for each in options if each.way is Way.IN_PLACE]
    is_hidden = not changes.sees(move.handle.node.source, move.impl.node.source.path)
    if is_hidden:
        options.sort(key=lambda each: each.way is Way.IN_CLASS)
    for option in options:
        if all(changes.can_see(option.source, path) for path in wanted):
            for path in wanted:
                changes.include(option.source, path)
            names.carry_includes(move, definition.node.source, option.source, needs)
            return option
    if not options:
        reason = f"`{method.name}` is defined under an `#if`, so only some builds have it"
        changes.refuse(definition.name_node, reason, "Put the `#if` inside its body")
        return None
    source = options[0].source
    path = next(each for each in wanted if not changes.can_see(source, each))
    reason = f"`{method.name}` needs {path.name} here, which {source.path.name} cannot include"
    way = "Declare what it needs in a header that does not include the handle's"
    changes.refuse(wanted[path], reason, way)
    return None


def _options(move: Move, method: Method) -> Iterator[Destination]:
    definition, forwarder = method.definition, method.forwarder
    inline = Destination(Way.IN_CLASS, move.handle.node)
    if forwarder and forwarder.definition is not forwarder.declaration:
        yield Destination(Way.IN_FORWARDER, forwarder.definition.outer)
        if not is_header(forwarder.definition.node.source.path):
            yield from _beside_the_old(move, method)
        return
    signature = method.signature
    is_bound_to_header = (
        signature.is_template
        or move.handle.is_template
        or signature.has("constexpr")
        or declarations.is_deduced(signature)
    )
    is_inline = is_header(definition.node.source.path) or definition is method.declaration
    if is_bound_to_header or is_inline:
        yield inline
    if not is_bound_to_header:
        yield from _in_handles_source(move)
        if not is_inline:
            yield inline
        yield from _beside_the_old(move, method)


def _in_handles_source(move: Move) -> Iterator[Destination]:
    """After the handle's last definition in a source file, or in the one named like its header."""
    index, header = move.index, move.handle.node.source.path
    replaced = [each.signature for each in move.methods]
    declared = (each for each in move.handle.methods if not each.body and each not in replaced)
    defined: list[Function] = [
        each
        for method in declared
        for each in index.definitions(method)
        if not is_header(each.node.source.path)
        and not each.node.source.conditions.around(each.node.start)
    ]
    if defined:
        last = max(defined, key=lambda e: (e.node.source.path.stem == header.stem, e.node.end))
        yield Destination(Way.AFTER, last.outer, declarations.end_of(last))
    for path in index.codebase.paths:
        is_its = path.stem == header.stem and path.suffix in (".cc", ".cpp", ".cxx")
        if is_its and header in index.files.seen_from(path):
            yield _at_the_end(index.codebase.analysis(Sources)[path])


def _beside_the_old(move: Move, method: Method) -> Iterator[Destination]:
    """In the source file of the old definition, whose local helpers are then still in reach."""
    definition = method.definition
    source = definition.node.source
    if is_header(source.path):
        return
    is_inside = names.encloses(move.index.namespace_at(definition.outer), move.handle.scope)
    follows = move.handle.node.source is not source or move.handle.node.end < definition.node.start
    if definition is not method.declaration and is_inside and follows:
        yield Destination(Way.IN_PLACE, definition.outer)
    else:
        yield _at_the_end(source)


def _at_the_end(source: Source) -> Destination:
    return Destination(Way.AFTER, source.main.root, len(source.text))
