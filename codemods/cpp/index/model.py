"""What the index knows. Qualified names are strings such as `c10::TensorImpl`.

They have no leading `::` and no template arguments, and skip inline and anonymous namespaces.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from codemods.cpp.index.syntax import join, keywords, shape, word
from codemods.cpp.nodes import Node

Access = Literal["public", "protected", "private"]


@dataclass(frozen=True, slots=True)
class Type:
    """A type with its aliases resolved. References are dropped, and arrays count as pointers."""

    name: str
    """Qualified. For a type outside the project it is as written, unless a `using` says more."""
    arguments: tuple[Type | None, ...] = ()
    """Its template arguments. None stands for an unknown type or a value."""
    pointers: int = 0
    is_const: bool = False
    """Of the object at the end of the pointers."""
    definition: Class | None = field(default=None, compare=False)
    """Its class, if the project defines it."""
    alternatives: tuple[str, ...] = field(default=(), compare=False)
    """Its other possible names, given the namespaces around it and those in use."""

    def may_be(self, *names: str) -> bool:
        """Whether its name, or one of the alternatives, is among these."""
        return any(each in names for each in (self.name, *self.alternatives))


@dataclass(frozen=True, slots=True)
class Parameter:
    """A parameter of a function. Its type is `Index.declared_type(parameter.node)`."""

    name: str | None
    node: Node
    default: Node | None


@dataclass(frozen=True, eq=False)
class Declaration:
    """One place that declares one name."""

    name: str
    scope: str
    """The namespace or class around it, or the function's for a local. Empty if global."""
    node: Node
    """The declaration, definition or class specifier, without its `template <...>`."""
    name_node: Node
    """The last part of its name."""
    owner: Class | None = field(default=None, kw_only=True, repr=False)
    """The class in whose body it stands."""
    access: Access = field(default="public", kw_only=True)

    @property
    def qualified_name(self) -> str:
        """Its scope and name."""
        return join(self.scope, self.name)

    @property
    def outer(self) -> Node:
        """The node with every `template <...>` before it."""
        node = self.node
        while (parent := node.parent) and parent.kind == "template_declaration":
            node = parent
        return node

    @property
    def is_template(self) -> bool:
        """Whether a `template <...>` stands before it."""
        return self.outer != self.node

    def has(self, specifier: str) -> bool:
        """Whether a keyword such as `static`, `virtual`, `inline` or `mutable` is written."""
        return specifier in keywords(self.node)


@dataclass(frozen=True, eq=False)
class Variable(Declaration):
    """A field, global, local, parameter, capture or enumerator."""

    declarator: Node | None
    """With its `*`, `&` and initializer."""


@dataclass(frozen=True, eq=False)
class Function(Declaration):
    """One declaration or definition of a function, method, constructor or operator.

    Operators are named like `operator->`. For `void A::f() {}`, `scope` is only the namespace
    around the text and `qualifier` is `A`; `Index.declaration_of` gives the member.
    """

    declarator: Node
    """The `function_declarator`."""
    qualifier: tuple[str, ...] = ()

    @property
    def body(self) -> Node | None:
        """Its braces, if this is a definition."""
        return self.node.field("body")

    @property
    def parameters(self) -> list[Parameter]:
        """Its parameters, without a C-style `...`."""
        listed = self.declarator.field("parameters")
        found = []
        for each in listed.children if listed else ():
            if each.kind.endswith("parameter_declaration") and word(each) != "void":
                name = shape(each.field("declarator")).name
                found.append(
                    Parameter(word(name) if name else None, each, each.field("default_value"))
                )
        return found

    @property
    def is_const(self) -> bool:
        """Whether `const` follows the parameters."""
        return "const" in keywords(self.declarator)

    @property
    def is_marked_virtual(self) -> bool:
        """Whether it says `virtual`, `override` or `final`. See also `Index.is_virtual`."""
        return self.has("virtual") or bool({"override", "final"} & keywords(self.declarator))

    def accepts(self, count: int) -> bool:
        """Whether it can be called with so many arguments."""
        fixed = [each for each in self.parameters if not each.node.kind.startswith("variadic")]
        listed = self.declarator.field("parameters")
        is_variadic = listed is not None and "..." in word(listed)
        required = sum(each.default is None for each in fixed)
        return required <= count and (is_variadic or count <= len(fixed))


@dataclass(frozen=True, eq=False)
class Class(Declaration):
    """A class, struct, union or enum: a definition, or a forward declaration without a body."""

    members: list[Declaration] = field(default_factory=list, repr=False)
    """What its body declares, in order, without friends."""
    friends: list[Node] = field(default_factory=list, repr=False)
    """Its `friend_declaration` nodes."""

    @property
    def body(self) -> Node | None:
        """Its braces, if this is a definition."""
        return self.node.field("body")

    @property
    def is_specialization(self) -> bool:
        """Whether template arguments follow its name."""
        return (parent := self.name_node.parent) is not None and parent.kind == "template_type"

    @property
    def methods(self) -> list[Function]:
        """Its own methods, with constructors and operators."""
        return [each for each in self.members if isinstance(each, Function)]

    @property
    def fields(self) -> list[Variable]:
        """Its own data members."""
        return [each for each in self.members if isinstance(each, Variable)]


@dataclass(frozen=True, eq=False)
class Alias(Declaration):
    """`using X = ...`, `typedef` or `namespace x = ...`."""

    declarator: Node | None = None
    """Of a `typedef`."""


@dataclass(frozen=True, eq=False)
class Using(Declaration):
    """`using a::b;`. For `using namespace a;` the name is empty."""


@dataclass(frozen=True, eq=False)
class Namespace(Declaration):
    """One opening of a namespace."""


@dataclass(frozen=True, eq=False)
class Placeholder(Declaration):
    """A parameter of a template or macro, which can stand for anything."""


@dataclass(frozen=True, slots=True)
class Use:
    """A name that may refer to a member: `x.m`, `p->m`, `C::m`, `&C::m` or a bare `m`."""

    name: Node
    expression: Node
    """The whole of `x.m<T>`, `C::m` or `m`, without the call."""
    receiver: Type | None
    """The class in which the name is looked up. None if unknown."""
    members: tuple[Declaration, ...]
    """The overloads found there or in a base. Empty if the class is unknown or not indexed."""


def agreed(types: Iterable[Type | None]) -> Type | None:
    """The type that all candidates have, const if any of them is."""
    found = list(types)
    if len(set(map(_without_const, found))) != 1:
        return None
    return next((each for each in found if each and each.is_const), found[0])


def _without_const(found: Type | None) -> Type | None:
    return found and replace(
        found, is_const=False, arguments=tuple(map(_without_const, found.arguments))
    )
