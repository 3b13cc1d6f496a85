"""The types of expressions."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.cpp.index import Index, Type, Use, Variable
from codemods.cpp.nodes import Node


class Types:
    """Get the shared instance with `codebase.analysis(Types)`. None always means unknown."""

    def __init__(self, codebase: Codebase) -> None:
        self.index = codebase.analysis(Index)

    def of(self, node: Node) -> Type | None:
        """The type of an expression."""
        raise NotImplementedError

    def pointee(self, pointer: Type | None) -> Type | None:
        """What `->` reaches from a raw or smart pointer."""
        raise NotImplementedError

    def receiver(self, access: Node) -> Type | None:
        """The class whose member a `field_expression` names, for `.` and `->`."""
        raise NotImplementedError

    def member_use(self, name: Node) -> Use | None:
        """The use at an identifier. None for a declaration, or a name that is no member."""
        raise NotImplementedError

    def member_uses(self, name: str) -> list[Use]:
        """Every use of a member name in the changeable files, whatever its class."""
        raise NotImplementedError

    def local_uses(self, variable: Variable) -> list[Node]:
        """The identifiers that refer to a local variable or parameter."""
        raise NotImplementedError
