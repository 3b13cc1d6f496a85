"""Classes and their members."""

from __future__ import annotations

from codemods.codebase import Codebase
from codemods.cpp.index.files import Files
from codemods.cpp.index.model import Class, Declaration, Function, Type
from codemods.cpp.nodes import Node


class Index:
    """Get the shared instance with `codebase.analysis(Index)`. None always means unknown."""

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.files = Files()

    def classes(self, name: str) -> list[Class]:
        """The definitions in the changeable files whose qualified name ends with `name`."""
        raise NotImplementedError

    def functions(self, name: str) -> list[Function]:
        """The same for the declarations and definitions of free functions."""
        raise NotImplementedError

    def lookup(self, name: str, place: Node) -> list[Declaration]:
        """What a name such as `f` or `a::B` would refer to if written at a place."""
        raise NotImplementedError

    def resolve(self, node: Node) -> list[Declaration]:
        """What an identifier, type name or qualified name refers to."""
        raise NotImplementedError

    def qualified_names(self, node: Node) -> list[str]:
        """The full name of a written name, or all possible ones if it is outside the project."""
        raise NotImplementedError

    def spelling(self, name: str, place: Node) -> str:
        """The shortest way to write a qualified name at a place."""
        raise NotImplementedError

    def namespace_at(self, place: Node) -> str:
        """The namespace whose braces are around a place."""
        raise NotImplementedError

    def class_at(self, place: Node) -> Class | None:
        """The class whose body or out-of-line member holds a place."""
        raise NotImplementedError

    def function_at(self, place: Node) -> Function | None:
        """The function definition that holds a place. Lambdas do not count."""
        raise NotImplementedError

    def type_named(self, node: Node) -> Type | None:
        """The type that a type node, or a name in an expression, stands for."""
        raise NotImplementedError

    def declared_type(self, what: Declaration | Node) -> Type | None:
        """The written type of a variable, alias or parameter node, or a return type."""
        raise NotImplementedError

    def bases(self, cls: Class) -> list[Type | None]:
        """Its direct bases."""
        raise NotImplementedError

    def ancestors(self, cls: Class) -> list[Class]:
        """Its direct and indirect bases that the project defines."""
        raise NotImplementedError

    def subclasses(self, cls: Class) -> list[Class]:
        """Its direct and indirect subclasses in the changeable files."""
        raise NotImplementedError

    def members(self, cls: Class, name: str) -> list[Declaration]:
        """The overloads of a name in the class, or else in the nearest bases that have it."""
        raise NotImplementedError

    def definitions(self, method: Function) -> list[Function]:
        """The out-of-line definitions of one overload, in any changeable file."""
        raise NotImplementedError

    def declaration_of(self, definition: Function) -> Function | None:
        """The member in the class's body that an out-of-line definition defines."""
        raise NotImplementedError

    def overridden(self, method: Function) -> list[Function]:
        """The virtual methods of ancestors that it overrides."""
        raise NotImplementedError

    def overrides(self, method: Function) -> list[Function]:
        """The methods of subclasses that override it."""
        raise NotImplementedError

    def is_virtual(self, method: Function) -> bool:
        """Whether it is marked so or overrides a virtual method."""
        raise NotImplementedError
