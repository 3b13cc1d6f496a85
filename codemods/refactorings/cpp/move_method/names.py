"""Keep the meaning of the types, functions and constants that moved code names."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from codemods.cpp.index import Class, Declaration, Function
from codemods.cpp.index.syntax import segments, whole_name
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source, Sources
from codemods.refactorings.cpp import syntax
from codemods.refactorings.cpp.move_method.move import Departure
from codemods.refactorings.cpp.move_method.standard import spare_headers

_WORD = re.compile(r"(\.|->|::)?\s*\b([A-Za-z_]\w*)")
_NOT_A_USE = ("field_designator", "attribute", "destructor_name")


def first_names(node: Node) -> Iterator[Node]:
    """The words below a node that are looked up from where they stand: `a` of `a::b` or `a.b`."""
    for each in node.descendants():
        if each.kind in syntax.NAMES and each.kind != "field_identifier":
            whole = whole_name(each)
            is_label = whole.parent is not None and whole.parent.kind in _NOT_A_USE
            if whole.start == each.start and not is_label:
                yield each


def unparsed_words(body: Node) -> Iterator[tuple[str, Node]]:
    """The names in live code and pragmas that have no node, each with the node before it."""
    source, nodes = body.source, list(body.descendants())
    parsed = {each.start for each in nodes if not each.children}
    for match in _WORD.finditer(source.code, body.start, body.end):
        start, directive = match.start(2), source.directive_at(match.start(2))
        is_code = directive is None or directive.kind == "pragma"
        if is_code and not (match[1] or start in parsed or source.conditions.is_dead(start)):
            yield match[2], next(each for each in reversed(nodes) if each.start <= start)


def is_unqualified(word: Node) -> bool:
    """Whether a word is a whole name, but for template arguments."""
    return len(segments(whole_name(word))) == 1


def encloses(outer: str, inner: str) -> bool:
    """Whether one scope is, or lies around, another."""
    return not outer or f"{inner}::".startswith(f"{outer}::")


@dataclass(frozen=True)
class Speller:
    """Spells names for one place."""

    move: Departure
    places: Sequence[Node]
    """Where lookups start: the innermost scope, then the place in the file if that is elsewhere."""
    scope: str
    """The qualified name of the innermost scope."""
    taken: frozenset[str] = frozenset()
    """Names that parameters hide there."""

    def spell(self, word: Node) -> str:
        """The first word of a name, qualified if it would otherwise mean something else."""
        found = self.move.index.resolve(word)
        if not found:
            return self._foreign(word)
        return (
            word.text if self.keeps(word.text, found) else self.qualified(found[0].qualified_name)
        )

    def keeps(self, name: str, found: Sequence[Declaration]) -> bool:
        """Whether a word would refer to the same declarations."""
        wanted, now = {each.qualified_name for each in found}, self._lookup(name)
        if name in self.taken or self.move.arrives(name, self.scope):
            return False
        return now == wanted if now else all(encloses(each.scope, self.scope) for each in found)

    def qualified(self, name: str) -> str:
        """A qualified name, without the scopes that this place is in."""
        parts = name.split("::")
        for start in reversed(range(len(parts) - 1)):
            scope = "::".join(parts[:start])
            now, wanted = self._lookup(parts[start]), "::".join(parts[: start + 1])
            if now == {wanted} or (not now and encloses(scope, self.scope)):
                return "::".join(parts[start:])
        return f"::{name}"

    def of_class(self, cls: Class) -> str:
        """How to name a class."""
        return cls.name if self.keeps(cls.name, [cls]) else self.qualified(cls.qualified_name)

    def _lookup(self, name: str) -> set[str]:
        found = [self.move.index.lookup(name, place) for place in self.places]
        if any(each.owner for each in found[0]):
            del found[1:]
        return {each.qualified_name for group in found for each in group}

    def _foreign(self, word: Node) -> str:
        """A name from outside the project, which a `using` may have brought in."""
        options = self.move.index.qualified_names(word)
        if options and word.text not in options and self.lost_namespaces(word):
            return min(options, key=len)
        is_hidden = word.text in self.taken or self._lookup(word.text)
        return f"::{word.text}" if is_hidden else word.text

    def lost_namespaces(self, word: Node) -> list[str]:
        """Where a `using` had a word from outside the project sought, and none does here."""
        index = self.move.index
        cls = index.class_at(word)
        around = cls.qualified_name if cls else index.namespace_at(word)
        here = {n for place in self.places for n in index.names.find(segments(word), place).names}
        options = index.qualified_names(word)
        outermost = (
            each
            for each in options
            if not any(each.endswith(f"::{other}") for other in options if "::" in other)
        )
        scopes = (each.rpartition("::")[0] for each in outermost if each not in here)
        return [each for each in scopes if not encloses(each, around)]


@dataclass
class Needs:
    """The files that declare what some code names."""

    files: dict[Path, Node]
    """Each with a word that needs it."""
    members: set[str]
    """The names after `.` and `->`, whose classes have to be complete."""
    foreign: set[str]
    """The names from outside the project, up to their second word."""

    @property
    def has_foreign_names(self) -> bool:
        """Whether it may rely on headers from outside the project."""
        return bool(self.foreign)


def needs_of(move: Departure, function: Function, parts: Sequence[Node]) -> Needs:
    """What parts of a function need from outside it and outside the implementation's class."""
    index, needs = move.index, Needs({}, set(), set())
    for part in parts:
        needs.members |= {e.text for e in part.descendants() if e.kind == "field_identifier"}
        for word in first_names(part):
            found = index.resolve(whole_name(word))
            if any(syntax.holds(function.outer, each.node) or move.moved(each) for each in found):
                continue
            paths = [each.node.source.path for each in found if not _is_forward(each, found)]
            paths += [path for path, _ in index.files.macros(word.text, word.source.path)]
            if not paths:
                needs.foreign.add("::".join(each.word for each in segments(whole_name(word))[:2]))
            headers = [each for each in paths if each != word.source.path]
            is_only_declared = all(isinstance(e, Function) and not e.has("static") for e in found)
            for path in (headers or paths) if found and is_only_declared else paths:
                needs.files.setdefault(path, word)
    return needs


def _is_forward(declaration: Declaration, among: Sequence[Declaration]) -> bool:
    has_body = [each for each in among if isinstance(each, Class) and each.body]
    return bool(has_body) and declaration not in has_body


def carry_includes(
    move: Departure, old: Source, new: Source, needs: Needs, avoid: Collection[Path] = ()
) -> None:
    """Give the new file those includes of the old one that the code may rely on.

    Includes that lead to a file in `avoid` are left out.
    """
    files, changes = move.index.files, move.changes
    if changes.sees(new, old.path):
        return
    sources = move.index.codebase.analysis(Sources)
    seen = [sources[path] for path in files.seen_from(new.path)]
    present = {each.header for source in seen for each in source.includes}
    present |= spare_headers(needs.foreign, old, seen)
    mention = re.compile(rf"\b(?:{'|'.join(['operator', *needs.members])})\b")
    for each in old.includes:
        path = files.resolve(old.path, each)
        if old.conditions.around(each.directive.start):
            continue
        if path is None and needs.has_foreign_names and each.header not in present:
            changes.include_spelled(
                new, f'"{each.header}"' if each.is_quoted else f"<{each.header}>"
            )
        elif path and not changes.sees(new, path) and files.seen_from(path).isdisjoint(avoid):
            unseen = [sources[e] for e in files.seen_from(path) if not changes.sees(new, e)]
            brings = needs.has_foreign_names and any(
                inner.header not in present and not files.resolve(source.path, inner)
                for source in unseen
                for inner in source.includes
            )
            if brings or any(mention.search(source.code) for source in unseen):
                changes.include(new, path)
