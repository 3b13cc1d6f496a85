"""Whether `receiver.old` is the renamed method."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from enum import Flag, auto
from functools import cached_property

from codemods.python import functions, narrowing, outside
from codemods.python.classes import Class
from codemods.python.module import Module
from codemods.python.values import (
    UNKNOWN,
    ClassObject,
    Instance,
    Outside,
    Unknown,
    Value,
    Values,
    union,
)
from codemods.refactorings.rename_method.family import classes_with
from codemods.refactorings.rename_method.rename import Rename

# Values from outside that may be, or stand in for, an object of any class.
_VAGUE = ("object", "BaseException", "Mock", "MagicMock", "AsyncMock")


class Reach(Flag):
    """What the old name may find on an object. Empty if the object has no such attribute."""

    NOTHING = 0
    METHOD = auto()
    NAMESAKE = auto()
    UNKNOWN = auto()


def _any_of(reaches: Iterable[Reach]) -> Reach:
    found = Reach.NOTHING
    for each in reaches:
        found |= each
    return found


class Receivers:
    """Judges receivers by inference, and failing that by the names that are asked of them."""

    def __init__(self, rename: Rename) -> None:
        self._rename = rename
        self._inference, self._classes = rename.inference, rename.inference.classes
        self._holders = rename.family.holders
        self._proxies: set[Class] = set()

    @cached_property
    def rival(self) -> str | None:
        """What else has the old name. Without one, the name alone identifies the method."""
        old = self._rename.old
        if self._namesakes:
            return f"`{self._namesakes[0].name}`"
        for module in self._inference.project.mentioning(old):
            calls = (module.parent(each) for each in module.nodes(ast.keyword) if each.arg == old)
            if any(functions.last_name(each) == "SimpleNamespace" for each in calls):
                return "a `SimpleNamespace`"
            for site in module.attributes.get(old, ()):
                if not self.inferred(module, site.value):
                    return f"`{module.code(site.value)}` in {module.path.name}"
        return "a common library class" if outside.is_common(old) else None

    @cached_property
    def _namesakes(self) -> list[Class]:
        named = classes_with(self._classes, self._rename.old)
        return [each for each in named if each not in self._holders]

    def of(self, module: Module, node: ast.expr | None) -> Reach:
        """The verdict on an expression, or on an object that the code does not name."""
        reach = self.inferred(module, node) if node else Reach.UNKNOWN
        if Reach.UNKNOWN not in reach:
            return reach
        if self.rival is None:
            return reach & ~Reach.UNKNOWN | Reach.METHOD
        guess = self._by_member(module, node) or self._by_use(module, node) if node else None
        return reach & ~Reach.UNKNOWN | (guess or Reach.UNKNOWN)

    def inferred(self, module: Module, node: ast.expr) -> Reach:
        """What inference alone says."""
        around = self._classes.around(module, node)
        if around and isinstance(node, ast.Call) and functions.last_name(node) == "super":
            return self._class(around)
        return self._values(self._inference.values(module, node))

    def _values(self, values: Values) -> Reach:
        return _any_of(map(self._value, values))

    def _value(self, value: Value) -> Reach:
        if isinstance(value, Instance):
            return self._class(value.cls) or self._proxied(value)
        if isinstance(value, ClassObject):
            return self._class(value.cls)
        if isinstance(value, Unknown) or (isinstance(value, Outside) and self._is_vague(value)):
            return Reach.UNKNOWN
        return Reach.NAMESAKE if outside.is_common(self._rename.old) else Reach.NOTHING

    def _is_vague(self, value: Outside) -> bool:
        """Whether it may be a base of the family, or a pointer to one of its instances."""
        bases = (base for cls in self._rename.family.relatives for base in self._classes.bases(cls))
        names = {*_VAGUE, *(functions.last_name(node) for node, _ in bases)}
        return value.name.rpartition(".")[2] in names or bool(self._values(union(value.arguments)))

    def _class(self, cls: Class) -> Reach:
        """A base or mixin without the name reaches what its subclasses have."""
        classes, old = self._classes, self._rename.old
        if cls in self._holders:
            return Reach.METHOD
        if classes.owner(cls, old):
            return Reach.NAMESAKE
        if classes.is_protocol(cls):
            return Reach.UNKNOWN
        return _any_of(map(self._class, classes.subclasses(cls)))

    def _proxied(self, value: Instance) -> Reach:
        """What a `__getattr__` passes the name on to."""
        owner = self._classes.owner(value.cls, "__getattr__")
        if owner is None or owner in self._proxies:
            return Reach.NOTHING
        targets = [
            self._inference.values(owner.module, node.args[0])
            for method in owner.functions("__getattr__")
            for node in functions.own_nodes(method)
            if isinstance(node, ast.Call) and functions.last_name(node) == "getattr" and node.args
        ]
        self._proxies.add(owner)
        reach = self._values(union(value.arguments or targets) or UNKNOWN)
        self._proxies.discard(owner)
        hides_new = reach and self._classes.owner(value.cls, self._rename.new)
        return reach | Reach.NAMESAKE if hides_new else reach

    def _by_member(self, module: Module, node: ast.expr) -> Reach | None:
        """For `x.field` or `x.accessor()`, what every class with such a member gives."""
        if isinstance(node, ast.Name):
            bindings = module.scopes.reaching(node.id, node)
            node = (len(bindings) == 1 and module.assigned_value(bindings[0].node)) or node
        access = node.func if isinstance(node, ast.Call) else node
        if not isinstance(access, ast.Attribute):
            return None
        name = functions.real_name(module, access, access.attr)
        if outside.is_common(name):
            return None
        members = union(self._inference.member(c, name) for c in classes_with(self._classes, name))
        reach = self._values(members if access is node else self._inference.results(members))
        return reach if reach in (Reach.METHOD, Reach.NAMESAKE) else None

    def _by_use(self, module: Module, node: ast.expr) -> Reach | None:
        """For a variable, what the classes give that have all that is always asked of it."""
        if not isinstance(node, ast.Name) or outside.is_common(self._rename.old):
            return None
        classes = self._classes
        asked = set(narrowing.always_asked(module, node)) - {self._rename.old}
        others = (each for cls in self._namesakes for each in (cls, *classes.subclasses(cls)))
        reach = _any_of(
            self._class(cls)
            for cls in (*self._holders, *others)
            if classes.owner(cls, "__getattr__") or all(classes.owner(cls, n) for n in asked)
        )
        return reach if asked and reach in (Reach.METHOD, Reach.NAMESAKE) else None
