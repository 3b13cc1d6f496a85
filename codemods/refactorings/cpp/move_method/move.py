"""Everything that the steps of one move share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property

from codemods.cpp.index import Class, Declaration, Function, Index
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.refactorings.cpp.changes import Changes
from codemods.refactorings.cpp.declarations import befriends, is_static
from codemods.refactorings.cpp.move_method.holder import Holder
from codemods.refactorings.cpp.syntax import holds, tokens


@dataclass(frozen=True)
class Forwarder:
    """A method of the handle that only calls the one that moves."""

    declaration: Function
    definition: Function
    arguments: list[Node]
    unwrapped: frozenset[int]
    """The positions at which it takes a handle and passes on the implementation."""


@dataclass(eq=False)
class Method:
    """One overload that moves."""

    declaration: Function
    definitions: list[Function]
    """Exactly one, once the obstacles are checked."""
    forwarder: Forwarder | None = None
    is_const: bool = False
    """On the handle."""

    @property
    def name(self) -> str:
        """The same on both classes."""
        return self.declaration.name

    @property
    def definition(self) -> Function:
        """The function with the body, which may be the declaration."""
        return self.definitions[0]

    @property
    def signature(self) -> Function:
        """The declaration whose parameters it has on the handle."""
        return self.forwarder.declaration if self.forwarder else self.declaration

    @property
    def is_static(self) -> bool:
        """Whether it has no `this`."""
        return is_static(self.declaration)


@dataclass
class Departure(ABC):
    """Methods that leave their class, wherever they go, and the changes made so far."""

    types: Types
    impl: Class
    methods: list[Method]
    changes: Changes

    @property
    def index(self) -> Index:
        """The project's declarations."""
        return self.types.index

    @property
    def names(self) -> list[str]:
        """The names of the methods, each once."""
        return list(dict.fromkeys(each.name for each in self.methods))

    def moved(self, member: Declaration) -> Method | None:
        """The method that a member of the implementation is, if it moves."""
        return next((each for each in self.methods if each.declaration is member), None)

    def moving(self, node: Node) -> Method | None:
        """The moved method whose definition holds a node."""
        defined = (each for each in self.methods if each.definitions)
        return next((each for each in defined if holds(each.definition.outer, node)), None)

    @abstractmethod
    def arrives(self, name: str, scope: str) -> bool:
        """Whether the move declares a name in a class or namespace."""


@dataclass
class Move(Departure):
    """A departure for the handle class."""

    handle: Class
    holder: Holder
    given: dict[str, list[str]]
    """By field, the getter and setter that the user vouches for."""
    arrived: dict[str, str]
    """The names that have left the implementation already, each with its present one."""
    claimed: list[Node] = field(default_factory=list)
    """The ranges in moved code that are already right for the handle."""

    @cached_property
    def lineage(self) -> list[Class]:
        """The implementation and its bases."""
        return [self.impl, *self.index.ancestors(self.impl)]

    def arrives(self, name: str, scope: str) -> bool:
        """Whether a moved method gets that name in that scope."""
        return name in self.names and scope == self.handle.qualified_name

    def is_replaced(self, node: Node) -> bool:
        """Whether a node stands in the body of a forwarder, which is about to go."""
        forwarders = (each.forwarder for each in self.methods if each.forwarder)
        return any(holds(each.definition.body, node) for each in forwarders)

    def is_claimed(self, node: Node) -> bool:
        """Whether a node of moved code needs no further change."""
        return any(holds(each, node) for each in self.claimed)

    def kept(self, name: str) -> list[Function]:
        """The handle's own methods of a name that no moved method replaces."""
        replaced = [each.signature for each in self.methods]
        return [each for each in self.handle.methods if each.name == name and each not in replaced]

    def is_open(self, member: Declaration) -> bool:
        """Whether the handle's methods may use a member of some class."""
        owner = member.owner
        if owner is None or owner in self.holder.lineage or befriends(owner, self.handle):
            return True
        if owner in self.lineage[1:]:
            if befriends(self.impl, self.handle):
                return member.access != "private"
            return member.access == "public" and self._inherits_publicly
        return member.access == "public"

    @cached_property
    def _inherits_publicly(self) -> bool:
        clauses = (each for each in self.impl.node.children if each.kind == "base_class_clause")
        words = {word for each in clauses for word in tokens(each.text)}
        is_default_open = self.impl.node.kind == "struct_specifier"
        return not words & {"private", "protected"} and (is_default_open or "public" in words)
