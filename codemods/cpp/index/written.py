"""From types as they are written to `Type`s: aliases and template arguments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from codemods.cpp.index.files import Files
from codemods.cpp.index.model import (
    Alias,
    Class,
    Declaration,
    Function,
    Placeholder,
    Type,
    agreed,
)
from codemods.cpp.index.outline import template_parameters
from codemods.cpp.index.recursion import Guard
from codemods.cpp.index.syntax import (
    CLASS_KINDS,
    Segment,
    child,
    keywords,
    segments,
    shape,
    word,
)
from codemods.cpp.nodes import Node

if TYPE_CHECKING:
    from codemods.cpp.index.lookup import Lookup

Bindings = Mapping[Node, Type | None]
"""The arguments of templates, by the node of the parameter."""


@dataclass(frozen=True, slots=True)
class Found:
    """The result of a lookup."""

    declarations: tuple[Declaration, ...] = ()
    names: tuple[str, ...] = ()
    """The qualified names. Without declarations they are possibilities, the written one first."""
    bindings: Bindings = field(default_factory=dict)
    """Of the class templates in which the declarations were found."""
    is_namespace: bool = False
    """Whether it is, or may be, a namespace."""

    @staticmethod
    def of(declarations: Iterable[Declaration], bindings: Bindings | None = None) -> Found:
        """Declarations of the project, each once."""
        unique = tuple(dict.fromkeys(declarations))
        names = tuple(dict.fromkeys(each.qualified_name for each in unique))
        return Found(unique, names, bindings or {})


class WrittenTypes:
    """Reads type nodes. A template's parameter is unknown unless the bindings hold it."""

    def __init__(self, lookup: Lookup, files: Files) -> None:
        self._lookup = lookup
        self._files = files
        self._guard = Guard()
        self._elsewhere: dict[str, list[Class]] = {}

    def named(self, node: Node | None, bindings: Bindings) -> Type | None:
        """The type of a specifier, a name or a `type_descriptor`."""
        if node is None:
            return None
        if node.kind == "type_descriptor":
            return self.declared(node, node.field("declarator"), bindings)
        if node.kind in ("primitive_type", "sized_type_specifier"):
            return Type(word(node))
        if node.kind in CLASS_KINDS:
            cls = self._lookup.class_of(node) if node.field("body") else None
            if cls:
                return Type(cls.qualified_name, definition=cls)
            return self.named(node.field("name"), bindings)
        parts = segments(node)
        found = self._lookup.find(parts, node, types_only=True, bindings=bindings)
        return self.denoted(found, parts[-1], bindings) if parts else None

    def declared(self, node: Node, declarator: Node | None, bindings: Bindings) -> Type | None:
        """The type that a declaration gives one of its declarators, or a function's result."""
        found = shape(declarator)
        if trailing := child(found.function, "trailing_return_type"):
            return self.named(child(trailing, "type_descriptor"), bindings)
        base = self.named(node.field("type"), bindings)
        if base is None or not found.is_plain:
            return None
        is_const = bool(keywords(node) & {"const", "constexpr"}) and not base.pointers
        if found.function and "const" not in keywords(node):
            is_const = False
        pointers = base.pointers + found.pointers
        return replace(base, pointers=pointers, is_const=base.is_const or is_const)

    def of(self, declaration: Declaration, bindings: Bindings) -> Type | None:
        """The written type of a variable or alias, or the result of a function."""
        node = declaration.node
        if isinstance(declaration, Function):
            own = (
                each for each in node.fields("declarator") if each.end > declaration.name_node.start
            )
            return self.declared(node, next(own, None), bindings)
        declarator = getattr(declaration, "declarator", None)
        if isinstance(declaration, Alias) and shape(declarator).function:
            return None
        return self.declared(node, declarator, bindings)

    def denoted(self, found: Found, last: Segment, bindings: Bindings) -> Type | None:
        """The type that a looked-up name stands for, given the last part of that name."""
        arguments = tuple(self.named(each, bindings) for each in last.arguments or ())
        found = found if found.declarations else self._through_includer(found, last)
        if not found.declarations:
            names = found.names
            return Type(names[0], arguments, alternatives=names[1:]) if names else None
        classes = [each for each in found.declarations if isinstance(each, Class)]
        others = [each for each in found.declarations if not isinstance(each, Class | Function)]
        types = [self._aliased(each, arguments, found.bindings) for each in others]
        if len({each.qualified_name for each in classes}) > 1:
            return None
        if classes:
            definition = self._definition(classes)
            types.insert(0, Type(classes[0].qualified_name, arguments, definition=definition))
        return agreed(types)

    def bindings(self, template: Declaration, arguments: Sequence[Type | None]) -> Bindings:
        """A template's parameters with their arguments or defaults."""
        parent = template.node.parent
        if parent is None or not template.is_template or not arguments:
            return {}
        if isinstance(template, Class) and template.is_specialization:
            return {}
        found: dict[Node, Type | None] = {}
        for position, each in enumerate(template_parameters(parent)):
            if each.kind.startswith("variadic"):
                break
            if position < len(arguments):
                found[each] = arguments[position]
            elif isinstance(template, Class | Alias):
                found[each] = self._default(each, found)
        return found

    def bases(self, cls: Class, bindings: Bindings) -> list[Type | None]:
        """The direct bases of a class."""
        clause = child(cls.node, "base_class_clause")
        written = clause.children if clause else []
        return [self.named(each, bindings) for each in written if each.kind != "access_specifier"]

    def _through_includer(self, found: Found, last: Segment) -> Found:
        """A header such as `impl-inl.h` relies on what was read before it."""
        if last.node is None or not found.names or found.names[0].startswith("std::"):
            return found
        includer = self._files.includer(last.node.source.path)
        if includer is None:
            return found
        visible = self._lookup.declarations.visible(last.word, includer, types_only=True)
        fitting = [
            each
            for each in visible
            if isinstance(each, Class | Alias) and each.qualified_name in found.names
        ]
        return Found.of(fitting) if fitting else found

    def _default(self, parameter: Node, bindings: Bindings) -> Type | None:
        default = parameter.field("default_type")
        return self._guard.run(parameter, lambda: self.named(default, bindings), None)

    def _aliased(
        self, alias: Declaration, arguments: Sequence[Type | None], bindings: Bindings
    ) -> Type | None:
        if isinstance(alias, Placeholder):
            return None if arguments else bindings.get(alias.node)
        if not isinstance(alias, Alias):
            return None
        inner = {**bindings, **self.bindings(alias, arguments)}
        return self._guard.run(alias, lambda: self.of(alias, inner), None)

    def _definition(self, classes: list[Class]) -> Class | None:
        """The only definition. After a mere forward declaration it may be in any file."""
        defined = [each for each in classes if each.body]
        name = classes[0].qualified_name
        if not defined:
            if name not in self._elsewhere:
                named = self._lookup.declarations.classes(classes[0].name)
                self._elsewhere[name] = [each for each in named if each.qualified_name == name]
            defined = self._elsewhere[name]
        return defined[0] if len(defined) == 1 else None
