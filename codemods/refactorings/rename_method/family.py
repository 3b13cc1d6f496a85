"""The classes in which one name is the same method, so that they must be renamed together."""

from __future__ import annotations

import re
from collections.abc import Iterator

from codemods.python.classes import Class, Classes


def classes_with(classes: Classes, name: str) -> list[Class]:
    """The classes that bind an attribute themselves."""
    words = {name, *re.findall(r"__\w+", name)}
    modules = classes.project.mentioning(*words)
    return [cls for each in modules for cls in classes.inside(each) if name in cls.members]


class Family:
    """A class, and all that share its method by inheritance or as a protocol's only kind."""

    def __init__(self, classes: Classes, cls: Class, name: str) -> None:
        self._classes, self._name = classes, name
        self.holders: dict[Class, None] = {}
        """The classes whose instances have the method, with their stubs."""
        self.shared_protocols: list[tuple[Class, Class]] = []
        """Each protocol that both the family and a namesake fit, with that namesake."""
        self._add(cls)
        self._add_protocols()

    @property
    def relatives(self) -> list[Class]:
        """The holders and their bases: all that gives those instances an attribute."""
        lineages = (base for each in self.holders for base in self._classes.lineage(each))
        return list(dict.fromkeys(each for base in lineages for each in self._with_stub(base)))

    def _with_stub(self, cls: Class) -> Iterator[Class]:
        return filter(None, (cls, self._classes.stub(cls)))

    def _add(self, definer: Class) -> None:
        for cls in (definer, *self._classes.subclasses(definer)):
            if cls not in self.holders:
                self.holders |= dict.fromkeys(self._with_stub(cls))
                for base in self._classes.lineage(cls)[1:]:
                    if any(self._name in each.members for each in self._with_stub(base)):
                        self._add(base)

    def _add_protocols(self) -> None:
        classes = self._classes
        named = classes_with(classes, self._name)
        for protocol in filter(classes.is_protocol, named):
            if any(self._fits(each, protocol) for each in self.holders):
                others = (
                    each
                    for each in named
                    if each not in self.holders and protocol not in classes.lineage(each)
                )
                if other := next((each for each in others if self._fits(each, protocol)), None):
                    self.shared_protocols.append((protocol, other))
                else:
                    self._add(protocol)

    def _fits(self, cls: Class, protocol: Class) -> bool:
        classes = self._classes
        wanted = (name for each in classes.lineage(protocol) for name in each.members)
        return not classes.is_protocol(cls) and all(classes.owner(cls, name) for name in wanted)
