"""Name lookup: blocks, classes and their bases, then namespaces."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from codemods.cpp.index.files import Files
from codemods.cpp.index.model import (
    Alias,
    Class,
    Declaration,
    Function,
    Namespace,
    Placeholder,
    Type,
    Using,
    Variable,
)
from codemods.cpp.index.namespaces import Declarations, namespace_around
from codemods.cpp.index.recursion import Guard
from codemods.cpp.index.syntax import (
    CLASS_KINDS,
    Segment,
    is_within,
    join,
    keywords,
    prefixes,
    segments,
    shape,
)
from codemods.cpp.index.written import Bindings, Found, WrittenTypes
from codemods.cpp.nodes import Node

_BRACES = ("translation_unit", "declaration_list", "compound_statement", "field_declaration_list")
_BLOCKS = (
    "compound_statement",
    "for_statement",
    "for_range_loop",
    "if_statement",
    "while_statement",
    "switch_statement",
    "catch_clause",
    "lambda_expression",
    "function_definition",
    "function_declarator",
    "template_declaration",
)


@dataclass(frozen=True, slots=True)
class _Place:
    node: Node
    offset: int

    @staticmethod
    def of(node: Node) -> _Place:
        """Braces stand for the end of their inside."""
        return _Place(node, node.end if node.kind in _BRACES else node.start)

    def follows(self, declaration: Declaration) -> bool:
        """Whether a declaration has been read here. Those of other files always have."""
        name = declaration.name_node
        return name.source is not self.node.source or name.start <= self.offset

    def in_file(self) -> _Place:
        """The place itself, or that of the `#define` which holds it."""
        if (macro := self.node.fragment.macro) is None:
            return self
        start = macro.directive.start
        return _Place(self.node.source.main.node_at(start, start + 1), start)


@dataclass(slots=True)
class _Search:
    """The state of one lookup on its way out of the scopes."""

    name: str
    types_only: bool
    namespace: str
    directives: list[Declaration] = field(default_factory=list)


class Lookup:
    """Finds declarations for names. Argument-dependent lookup is not done."""

    def __init__(self, files: Files, declarations: Declarations) -> None:
        self.declarations = declarations
        self.types = WrittenTypes(self, files)
        self._guard = Guard()
        self._first: dict[tuple[str, Node, bool], Found] = {}

    def find(
        self,
        parts: Sequence[Segment],
        place: Node,
        *,
        types_only: bool = False,
        bindings: Bindings | None = None,
    ) -> Found:
        """What a name means at a place."""
        if not parts:
            return Found()
        found = self._unqualified(parts[0].word, place, types_only or len(parts) > 1)
        found = replace(found, bindings={**(bindings or {}), **found.bindings})
        for count, part in enumerate(parts[1:], 2):
            only = types_only or count < len(parts)
            if found.is_namespace:
                found = self._in_namespaces(found.names, part.word, _Place.of(place), only)
            else:
                owner = self.types.denoted(found, parts[count - 2], bindings or {})
                found = self.member(owner, part.word, types_only=only)
        return found

    def member(self, owner: Type | None, name: str, *, types_only: bool = False) -> Found:
        """The members of a name in a class, or else in its nearest bases."""
        if owner is None or owner.pointers:
            return Found()
        outside = Found((), tuple(join(each, name) for each in (owner.name, *owner.alternatives)))
        if (cls := owner.definition) is None:
            return outside
        found = self._guard.run(
            (cls, name), lambda: self._member(owner, cls, name, types_only), Found()
        )
        return found if found.declarations else outside

    def class_of(self, node: Node) -> Class | None:
        """The class of a specifier, also inside a function."""
        outline = self.declarations.outline(node.fragment)
        if node not in outline.classes:
            self._read_blocks(node)
        return outline.classes.get(node)

    def function_of(self, node: Node) -> Function | None:
        """The function of a definition, also in a local class."""
        outline = self.declarations.outline(node.fragment)
        if node not in outline.functions:
            self._read_blocks(node)
        return outline.functions.get(node)

    def qualifier(self, name: Node | None) -> Found:
        """What stands before the last `::` of a declared name."""
        return self.find(segments(name)[:-1], name, types_only=True) if name else Found()

    def qualifying_class(self, name: Node | None) -> Class | None:
        """The class of an out-of-line member's name."""
        parts = segments(name)
        owner = self.types.denoted(self.qualifier(name), parts[-2], {}) if parts[1:] else None
        return owner.definition if owner else None

    def _read_blocks(self, node: Node) -> None:
        for each in node.ancestors():
            if each.kind == "compound_statement":
                self.declarations.outline(node.fragment).locals(each)

    def _member(self, owner: Type, cls: Class, name: str, types_only: bool) -> Found:
        own = _kept((each for each in cls.members if each.name == name), types_only)
        bindings = self.types.bindings(cls, owner.arguments)
        if own and not any(isinstance(each, Using) for each in own):
            return Found.of(own, bindings)
        inherited: list[Declaration] = []
        for base in self.types.bases(cls, bindings):
            if base and base.definition and base.definition.name == name:
                inherited.append(base.definition)
                continue
            found = self.member(base, name, types_only=types_only)
            inherited += found.declarations
            bindings = {**bindings, **found.bindings}
        kept = [each for each in own if not isinstance(each, Using)] + inherited
        return Found.of(kept or own, bindings)

    def _unqualified(self, name: str, node: Node, types_only: bool) -> Found:
        if not name:
            return Found((), ("",), is_namespace=True)
        key = name, node, types_only
        if key not in self._first:
            found = self._guard.run(key, lambda: self._outwards(name, node, types_only), None)
            if found is None:
                return Found()
            self._first[key] = found
        return self._first[key]

    def _outwards(self, name: str, node: Node, types_only: bool) -> Found:
        place, macro = _Place.of(node), node.fragment.macro
        if macro and name in (macro.parameters or ()):
            return Found.of([Placeholder(name, "", node, node)])
        search = _Search(name, types_only, namespace_around(place.in_file().node))
        is_damaged = False
        for scope in [node, *node.ancestors()]:
            is_damaged |= scope.kind == "ERROR"
            if found := self._in_scope(scope, place, search):
                return found
        if macro:
            # Any other value may be a variable or a member wherever the macro is used.
            search.types_only = True
        found = self._in_enclosing_namespaces(place.in_file(), search)
        is_variable = any(isinstance(each, Variable) for each in found.declarations)
        return Found() if is_damaged and is_variable else found

    def _in_scope(self, scope: Node, place: _Place, search: _Search) -> Found | None:
        if scope.kind in CLASS_KINDS and is_within(place.offset, scope.field("body")):
            found = self._in_class(self.class_of(scope), search)
            return found or self._in_qualifier(scope.field("name"), search)
        if scope.kind in _BLOCKS:
            table = self.declarations.outline(scope.fragment).locals(scope)
            search.directives += filter(place.follows, table.get("", ()))
            local = [each for each in table.get(search.name, ()) if _is_in_scope(each, place)]
            if kept := _kept(local, search.types_only):
                return self._followed(kept, search.types_only)
        if scope.kind == "function_definition":
            name = shape(scope.field("declarator")).name
            if name and place.offset >= name.end:
                return self._in_qualifier(name, search)
        return None

    def _in_class(self, cls: Class | None, search: _Search) -> Found | None:
        if cls is None or cls.name == search.name:
            return Found.of([cls]) if cls else None
        own = Type(cls.qualified_name, definition=cls)
        found = self.member(own, search.name, types_only=search.types_only)
        return found if found.declarations else None

    def _in_qualifier(self, name: Node | None, search: _Search) -> Found | None:
        """Search the classes of an out-of-line definition, and move to its namespace."""
        if len(segments(name)) < 2:
            return None
        cls = self.qualifying_class(name)
        if cls is None and (found := self.qualifier(name)).is_namespace and found.names:
            search.namespace = found.names[0]
        while cls:
            if member := self._in_class(cls, search):
                return member
            search.namespace, cls = cls.scope, cls.owner
        return None

    def _in_enclosing_namespaces(self, place: _Place, search: _Search) -> Found:
        levels = prefixes(search.namespace)
        written = self._directives(place)
        active = search.directives + [each for each in written if each.scope in levels]
        used = [
            (target, _common(each.scope if each in written else search.namespace, target))
            for each in active
            for target in self._with_used(self._target(each).names, written)
        ]
        candidates: list[str] = []
        for level in levels:
            scopes = [level, *(target for target, common in used if common == level)]
            if held := self._held(scopes, search.name, place, search.types_only):
                return self._followed(held, search.types_only)
            candidates += scopes
        return _outside(["", *candidates], search.name)

    def _in_namespaces(
        self, scopes: Sequence[str], name: str, place: _Place, types_only: bool
    ) -> Found:
        place = place.in_file()
        held = self._held(scopes, name, place, types_only)
        if not held:
            scopes = self._with_used(scopes, self._directives(place))
            held = self._held(scopes, name, place, types_only)
        return self._followed(held, types_only) if held else _outside(scopes, name)

    def _held(
        self, scopes: Sequence[str], name: str, place: _Place, types_only: bool
    ) -> list[Declaration]:
        visible = self.declarations.visible(name, place.node.source.path, types_only=types_only)
        return [each for each in visible if each.scope in scopes and place.follows(each)]

    def _directives(self, place: _Place) -> list[Declaration]:
        visible = self.declarations.visible("", place.node.source.path, types_only=True)
        before = replace(place, offset=place.offset - 1)
        return list(filter(before.follows, visible))

    def _with_used(self, scopes: Iterable[str], directives: list[Declaration]) -> list[str]:
        """Namespaces and those that they use, directly or not."""
        found = list(scopes)
        for scope in found:
            for each in directives:
                if each.scope == scope:
                    found += [name for name in self._target(each).names if name not in found]
        return found

    def _target(self, declaration: Declaration, types_only: bool = True) -> Found:
        """What a `using` or a namespace alias names."""
        name = declaration.node.children[-1]
        return self._guard.run(
            declaration, lambda: self.find(segments(name), name, types_only=types_only), Found()
        )

    def _followed(self, declarations: list[Declaration], types_only: bool) -> Found:
        """Replace each `using` and namespace alias by what it names."""
        direct: list[Declaration] = []
        outside = Found()
        for each in declarations:
            if isinstance(each, Using) or _is_namespace_alias(each):
                outside = self._target(each, types_only)
                direct += outside.declarations
            else:
                direct.append(each)
        if direct and all(isinstance(each, Namespace) for each in direct):
            names = tuple(dict.fromkeys(map(_namespace_name, direct)))
            return Found(tuple(direct), names, is_namespace=True)
        return Found.of(direct) if direct else outside


def _outside(scopes: Iterable[str], name: str) -> Found:
    """A name that the project does not declare. It may be a namespace."""
    return Found((), tuple(dict.fromkeys(join(each, name) for each in scopes)), is_namespace=True)


def _kept(declarations: Iterable[Declaration], types_only: bool) -> list[Declaration]:
    return [
        each for each in declarations if not (types_only and isinstance(each, Function | Variable))
    ]


def _is_in_scope(local: Declaration, place: _Place) -> bool:
    """A loop's variable and a capture are not seen by the expression that they come from."""
    is_late = local.node.kind in ("for_range_loop", "lambda_capture_initializer")
    in_own_source = is_late and is_within(place.offset, local.node.field("right"))
    return place.follows(local) and not in_own_source


def _is_namespace_alias(declaration: Declaration) -> bool:
    return isinstance(declaration, Alias) and declaration.node.kind.startswith("namespace")


def _namespace_name(namespace: Declaration) -> str:
    return namespace.scope if "inline" in keywords(namespace.node) else namespace.qualified_name


def _common(first: str, second: str) -> str:
    return next(each for each in prefixes(first) if each in prefixes(second))
