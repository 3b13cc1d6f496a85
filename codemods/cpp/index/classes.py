"""The questions that refactorings ask about names, classes and their members."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from codemods.codebase import Codebase
from codemods.cpp.index.files import Files
from codemods.cpp.index.lookup import Lookup
from codemods.cpp.index.model import Class, Declaration, Function, Type
from codemods.cpp.index.namespaces import Declarations, namespace_around
from codemods.cpp.index.signatures import best_match, may_match
from codemods.cpp.index.syntax import CLASS_KINDS, Segment, segments, shape, whole_name
from codemods.cpp.index.written import Found
from codemods.cpp.nodes import Node

D = TypeVar("D", bound=Declaration)


class Index:
    """Get the shared instance with `codebase.analysis(Index)`. None always means unknown.

    A place is any node. Braces, or a file's root, stand for the end of their inside.
    """

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.files = codebase.analysis(Files)
        self.names = Lookup(self.files, codebase.analysis(Declarations))
        self._subclasses: dict[Class, list[Class]] = {}

    def classes(self, name: str) -> list[Class]:
        """The definitions in the changeable files whose qualified name ends with `name`."""
        found = self.names.declarations.classes(name.rpartition("::")[2])
        return _ending_with(name, list(found))

    def functions(self, name: str) -> list[Function]:
        """The same for the declarations and definitions of free functions."""
        found = self._top_level_functions(name.rpartition("::")[2])
        return _ending_with(name, [each for each in found if not each.qualifier])

    def lookup(self, name: str, place: Node) -> list[Declaration]:
        """What a name such as `f` or `a::B` would refer to if written at a place."""
        return list(self.names.find(_split(name), place).declarations)

    def resolve(self, node: Node) -> list[Declaration]:
        """What an identifier, type name or qualified name refers to.

        A `using a::b` is followed, an alias is not. A part of a name gets its qualifiers.
        """
        return list(self.find(node).declarations)

    def qualified_names(self, node: Node) -> list[str]:
        """The full name of a written name, or all possible ones if it is outside the project."""
        return list(self.find(node).names)

    def find(self, node: Node) -> Found:
        """All that lookup knows about a written name."""
        whole = whole_name(node)
        parts = segments(whole)
        kept = [each for each in parts if each.node is None or each.node.start < node.end]
        return self.names.find(kept, whole, types_only=len(kept) < len(parts))

    def spelling(self, name: str, place: Node) -> str:
        """The shortest way to write a qualified name at a place.

        For a name that is not declared there, only the namespaces around the place shorten it.
        """
        parts = _split(name.removeprefix("::"))
        around = f"{self.namespace_at(place)}::"
        for skipped in reversed(range(len(parts))):
            found = self.names.find(parts[skipped:], place)
            prefix = "".join(f"{each.word}::" for each in parts[:skipped])
            if found.declarations:
                fits = found.names == (name.removeprefix("::"),)
            else:
                fits = name.removeprefix("::") in found.names and around.startswith(prefix)
            if fits:
                return "::".join(each.word for each in parts[skipped:])
        return f"::{name.removeprefix('::')}"

    def namespace_at(self, place: Node) -> str:
        """The namespace whose braces are around a place."""
        if macro := place.fragment.macro:
            place = place.source.main.node_at(macro.directive.start, macro.directive.start + 1)
        return namespace_around(place)

    def class_at(self, place: Node) -> Class | None:
        """The class whose body or out-of-line member holds a place."""
        for node in [place, *place.ancestors()]:
            if node.kind in CLASS_KINDS and node.field("body"):
                return self.names.class_of(node)
            if node.kind == "function_definition":
                name = shape(node.field("declarator")).name
                if len(segments(name)) > 1:
                    return self.names.qualifying_class(name)
        return None

    def function_at(self, place: Node) -> Function | None:
        """The function definition that holds a place. Lambdas and macro loops do not count."""
        for node, parent in pairwise([place, *place.ancestors()]):
            if node.kind == "function_definition" and parent.kind != "compound_statement":
                is_wrapper = (macro := node.fragment.macro) and node.start < macro.body
                return None if is_wrapper else self.names.function_of(node)
        return None

    def type_named(self, node: Node) -> Type | None:
        """The type that a type node, or a name in an expression, stands for."""
        return self.names.types.named(node, {})

    def qualifier_type(self, name: Node) -> Type | None:
        """The class before the last `::` of a qualified name."""
        parts = segments(name)[:-1]
        if not parts:
            return None
        return self.names.types.denoted(
            self.names.find(parts, name, types_only=True), parts[-1], {}
        )

    def declared_type(self, what: Declaration | Node) -> Type | None:
        """The written type of a variable, alias or parameter node, or a return type."""
        if isinstance(what, Node):
            return self.names.types.declared(what, what.field("declarator"), {})
        return self.names.types.of(what, {})

    def bases(self, cls: Class) -> list[Type | None]:
        """Its direct bases."""
        return self.names.types.bases(cls, {})

    def ancestors(self, cls: Class) -> list[Class]:
        """Its direct and indirect bases that the project defines, the nearest first."""
        types = self.names.types
        found, pending = [cls], self.bases(cls)
        for base in pending:
            if base and base.definition and base.definition not in found:
                found.append(base.definition)
                pending += types.bases(found[-1], types.bindings(found[-1], base.arguments))
        return found[1:]

    def subclasses(self, cls: Class) -> list[Class]:
        """Its direct and indirect subclasses in the changeable files."""
        if cls not in self._subclasses:
            found: dict[Class, None] = {}
            names = [cls.name]
            for name in names:
                new = [each for each in self._deriving(name) if cls in self.ancestors(each)]
                found |= dict.fromkeys(new)
                more = {each.name for each in new} | self._alias_names(name)
                names += sorted(more.difference(names))
            self._subclasses[cls] = list(found)
        return self._subclasses[cls]

    def members(self, cls: Class, name: str) -> list[Declaration]:
        """The overloads of a name in the class, or else in the nearest bases that have it."""
        return list(self.names.member(Type(cls.qualified_name, definition=cls), name).declarations)

    def definitions(self, method: Function) -> list[Function]:
        """The out-of-line definitions of one overload, in any changeable file."""
        found = self._top_level_functions(method.name)
        return [each for each in found if each.qualifier and self.declaration_of(each) is method]

    def declaration_of(self, definition: Function) -> Function | None:
        """The member in the class's body that an out-of-line definition defines."""
        cls = self.class_at(definition.node) if definition.qualifier else None
        named = [each for each in cls.methods if each.name == definition.name] if cls else []
        return best_match(self.names.types, definition, named)

    def overridden(self, method: Function) -> list[Function]:
        """The virtual methods of ancestors that it overrides.

        Parameters whose type is unknown are taken to agree.
        """
        alike = [
            each
            for cls in (self.ancestors(method.owner) if method.owner else ())
            for each in cls.methods
            if each.name == method.name and may_match(self.names.types, method, each)
        ]
        marked = {each.owner for each in alike if each.is_marked_virtual}
        return [
            each
            for each in alike
            if each.owner and marked & {each.owner, *self.ancestors(each.owner)}
        ]

    def overrides(self, method: Function) -> list[Function]:
        """The methods of subclasses that override it."""
        return [
            each
            for cls in (self.subclasses(method.owner) if method.owner else ())
            for each in cls.methods
            if each.name == method.name and method in self.overridden(each)
        ]

    def is_virtual(self, method: Function) -> bool:
        """Whether it is marked so or overrides a virtual method."""
        return method.is_marked_virtual or bool(self.overridden(method))

    def _deriving(self, name: str) -> Iterator[Class]:
        """The classes whose bases mention a word."""
        pattern = rf"(?:class|struct)\s[^;{{}}()]*?:[^;{{}}]*?\b{re.escape(name)}\b"
        for source in self.files.matching(name, pattern):
            for node in source.uses(name):
                clause = node.enclosing("base_class_clause")
                if clause and (cls := self.class_at(clause)):
                    yield cls

    def _alias_names(self, name: str) -> set[str]:
        """The names of what may be aliases of a class."""
        target = rf"[\w:\s]*\b{re.escape(name)}\b\s*(?:<[^;]*>)?"
        pattern = rf"using\s+(\w+)\s*={target}\s*;|typedef\s{target}\s*(\w+)\s*[;,]"
        sources = self.files.matching(name, pattern)
        return {match[1] or match[2] for each in sources for match in each.search(pattern)}

    def _top_level_functions(self, name: str) -> list[Function]:
        leading = re.split(r"\W", name.lstrip("~"))[0]
        return [
            each
            for source in self.files.matching(leading, rf"{leading}\b")
            for each in self.names.declarations.outline(source.main).top.get(name, ())
            if isinstance(each, Function)
        ]


def _split(name: str) -> list[Segment]:
    return [Segment(each) for each in name.split("::")]


def _ending_with(name: str, found: list[D]) -> list[D]:
    """A leading `::` asks for the whole name."""
    if name.startswith("::"):
        return [each for each in found if each.qualified_name == name[2:]]
    return [each for each in found if f"::{each.qualified_name}".endswith(f"::{name}")]
