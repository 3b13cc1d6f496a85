"""The files that moved code needs, and the classes for which a forward declaration will do."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from codemods.cpp.index import Class, Declaration, Function, Variable
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.refactorings.cpp import declarations, syntax
from codemods.refactorings.cpp.move_method import names
from codemods.refactorings.cpp.move_method.names import Needs
from codemods.refactorings.cpp.move_to_header import texts
from codemods.refactorings.cpp.move_to_header.extraction import Extraction, parts


@dataclass
class Requirements:
    """What some functions need, wherever they stand."""

    needs: list[tuple[Source, Needs]] = field(default_factory=list)
    """For each function, its old file and what it names."""
    files: dict[Path, Node] = field(default_factory=dict)
    """The files to include, each with a word that needs it."""
    forward: dict[str, None] = field(default_factory=dict)
    """Forward declarations."""


def of(move: Extraction, functions: list[Function], avoid: Collection[Path]) -> Requirements:
    """What functions need. Classes that mere declarations name need not be complete."""
    found = Requirements()
    for function in dict.fromkeys(functions):
        needs = names.needs_of(move, function, parts(function))
        found.needs.append((function.node.source, needs))
        for path, word in _files(move, function, found, avoid):
            found.files.setdefault(path, word)
    return found


def _files(
    move: Extraction, function: Function, found: Requirements, avoid: Collection[Path]
) -> Iterator[tuple[Path, Node]]:
    index, source = move.index, function.node.source
    for macro in _macro_words(move, function):
        yield from ((e, function.name_node) for e, _ in index.files.macros(macro, source.path))
    for part in parts(function):
        for word in names.first_names(part):
            if move.changes.is_edited(source, word.start):
                continue
            paths = names.needs_of(move, function, [word]).files
            meant = index.resolve(word)
            is_cyclic = any(not index.files.seen_from(each).isdisjoint(avoid) for each in paths)
            if text := _forward(
                move, word, meant, may_stay_incomplete=not function.body and is_cyclic
            ):
                found.forward[text] = None
            else:
                yield from paths.items()
                yield from ((each, word) for each in _classes_behind(move, function, meant))
        for word in (each for each in part.descendants() if each.kind == "field_identifier"):
            use = move.types.member_use(word)
            members = [e for e in use.members if not move.moved(e)] if use else []
            yield from ((each.node.source.path, word) for each in members)
            yield from ((each, word) for each in _classes_behind(move, function, members))


def _macro_words(move: Extraction, function: Function) -> list[str]:
    """The words before its name, among which are the macros that the parser does not see."""
    start = declarations.start_of(function)
    words = syntax.tokens(function.node.source.code[start : function.name_node.start])
    return [*words, *filter(None, [None if function.body else texts.export_macro(move)])]


def _classes_behind(
    move: Extraction, function: Function, meant: list[Declaration]
) -> Iterator[Path]:
    """The files that define the types of the variables and results that a body works with."""
    index = move.index
    seen = index.files.seen_from(function.node.source.path)
    for each in meant if function.body else ():
        kind = index.declared_type(each) if isinstance(each, Function | Variable) else None
        if kind and not syntax.holds(function.outer, each.node):
            for cls in index.lookup(kind.name, function.name_node):
                if isinstance(cls, Class) and cls.body and cls.node.source.path in seen:
                    yield cls.node.source.path


def _forward(
    move: Extraction, word: Node, meant: list[Declaration], *, may_stay_incomplete: bool
) -> str | None:
    """`class X;` for a plain class of the same namespace, if that is all there was or can be."""
    classes = [each for each in meant if isinstance(each, Class)]
    if not classes or not names.is_unqualified(word):
        return None
    cls, keyword = classes[0], classes[0].node.kind.removesuffix("_specifier")
    is_plain = cls.scope == move.namespace and not cls.is_template and keyword != "enum"
    is_default = word.enclosing("call_expression", "compound_literal_expression") is not None
    is_enough = not any(e.body for e in classes) or (may_stay_incomplete and not is_default)
    return f"{keyword} {cls.name};" if is_plain and is_enough else None
