"""Everything that the steps of one renaming share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from codemods.cpp.index import Class, Function, Index
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.cpp.source import Macro, Source
from codemods.refactorings.cpp.changes import Changes


@dataclass(frozen=True)
class Rename:
    """The methods and names of a request, and the changes made so far."""

    types: Types
    cls: Class
    methods: list[Function]
    """The selected overloads, and all that are tied to them by overriding."""
    old: str
    new: str
    changes: Changes

    @property
    def index(self) -> Index:
        """The project's declarations."""
        return self.types.index

    @property
    def is_done(self) -> bool:
        """Whether the methods have the new name already."""
        return self.methods[0].name == self.new

    @cached_property
    def holders(self) -> list[Class]:
        """The classes that declare or inherit one of the methods."""
        found = list(dict.fromkeys(each.owner for each in self.methods if each.owner))
        for cls in found:
            below = dict.fromkeys([*self.index.subclasses(cls), *self._specializing(cls)])
            found += [each for each in below if each not in found]
        return found

    def _specializing(self, template: Class) -> Iterator[Class]:
        """The subclasses of a template, whichever of its specializations they get."""
        for _, _, node in self.mentions(template.name) if template.is_template else ():
            cls = self.index.class_at(node) if node.enclosing("base_class_clause") else None
            if cls and any(b and b.may_be(template.qualified_name) for b in self.index.bases(cls)):
                yield cls

    def mentions(self, word: str) -> Iterator[tuple[Source, int, Node]]:
        """Each place of a word in code. Where the parser gave up, the node is wider."""
        pattern = rf"\b{word}\b"
        for source in self.index.files.matching(word, pattern):
            for match in source.search(pattern):
                if node := source.node_at(*match.span()):
                    yield source, match.start(), node

    def expansions(self, node: Node, seen: tuple[Macro, ...] = ()) -> list[Node]:
        """Where a node ends up: for one in a macro's body, wherever the macro is used."""
        macro = node.fragment.macro
        if macro is None:
            return [node]
        uses = () if macro in seen else self.mentions(macro.name)
        return [place for _, _, use in uses for place in self.expansions(use, (*seen, macro))]

    def doubt(self, node: Node, doubt: str, assumption: str) -> None:
        """Raise a doubt about code that stays. None is raised again once the method is renamed."""
        if not self.is_done:
            self.changes.assume(node.source, node, doubt, assumption)
