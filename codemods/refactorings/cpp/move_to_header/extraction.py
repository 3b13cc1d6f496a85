"""Everything that the steps of one move to a header share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from codemods.cpp.index import Function, Use
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.refactorings.cpp import overloads
from codemods.refactorings.cpp.move_method import heads
from codemods.refactorings.cpp.move_method.move import Departure, Method
from codemods.refactorings.cpp.syntax import call_of, holds


@dataclass
class Extraction(Departure):
    """A departure for a header. `methods` lacks those that have moved already."""

    header: Source
    """It may not be on disk yet."""
    renamed: dict[str, str]
    """The function's name for each requested method, moved already or not."""

    @property
    def namespace(self) -> str:
        """That of the class, and so of the functions."""
        return self.index.namespace_at(self.impl.node)

    def arrives(self, name: str, scope: str) -> bool:
        """Whether a new function gets that name in that scope."""
        return name in self.renamed.values() and scope == self.namespace

    def reached(self, use: Use) -> list[Function]:
        """The overloads that a use may mean."""
        members = [each for each in use.members if isinstance(each, Function)]
        return overloads.viable(self.types, call_of(use.expression), members) or members

    def is_leaving(self, node: Node) -> bool:
        """Whether a node stands in a declaration or definition that moves."""
        return any(holds(each.outer, node) for each in self.leaving)

    @property
    def leaving(self) -> list[Function]:
        """The declarations and definitions that move."""
        found = (f for each in self.methods for f in (each.declaration, *each.definitions))
        return list(dict.fromkeys(found))


def parts(function: Function) -> list[Node]:
    """The nodes of its signature and its body."""
    return [*heads.parts_of(function), *filter(None, [function.body])]


def nodes_of(method: Method) -> Iterator[Node]:
    """Every node that moves with a method, but for its name."""
    for function in dict.fromkeys((method.declaration, *method.definitions)):
        for part in parts(function):
            yield from part.descendants()
