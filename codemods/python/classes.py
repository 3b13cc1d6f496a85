"""The classes of a project: their bases, subclasses and members."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from codemods.codebase import Codebase
from codemods.python import functions
from codemods.python.lookup import Lookup
from codemods.python.module import READABLE_SUFFIXES, Module
from codemods.python.project import Project, Symbol
from codemods.python.source import Function

# Where a file may derive from a class, or give it another name.
_BASES = r"class\s+\w+[^:(\n]*\(((?:[^:#]|#.*\n)*):"
_END = r"(?=[ \t]*(?:[\r\n#,)]|$))"
_IMPORTED_AS = rf"[ \t(,](\w+) +as +\w+{_END}"
_ASSIGNED = rf"\n\w+(?:: *[\w.]+)? *= *([\w.]+){_END}"


class Place(NamedTuple):
    """Where a class is defined."""

    path: Path
    name: str
    line: int


@dataclass(frozen=True)
class Class:
    """A class statement in its file."""

    module: Module
    node: ast.ClassDef

    @property
    def name(self) -> str:
        """The name in the class statement."""
        return self.node.name

    @property
    def place(self) -> Place:
        """What names it in any view."""
        return Place(self.module.path, self.name, self.node.lineno)

    @cached_property
    def members(self) -> Mapping[str, list[ast.AST]]:
        """By mangled name, what binds each attribute: in the body, or as `self.name = ...`."""
        return Lookup(self._binders, self._member_names)

    def _binders(self, name: str) -> list[ast.AST]:
        bindings = self.module.scopes.of(self.node).bindings
        attributes = self.module.within(self.node).attributes
        spellings = name, name.removeprefix(f"_{self.name.lstrip('_')}")
        words = [x for x in dict.fromkeys(spellings) if functions.mangle(self.name, x) == name]
        stores = [x for word in words for x in attributes.get(word, ()) if self._is_field(x)]
        return [*(each.node for word in words for each in bindings.get(word, ())), *stores]

    def _member_names(self) -> Iterator[str]:
        stores = filter(self._is_field, self.module.within(self.node).nodes(ast.Attribute))
        words = *self.module.scopes.of(self.node).bindings, *(each.attr for each in stores)
        return iter(dict.fromkeys(functions.mangle(self.name, each) for each in words))

    def _is_field(self, node: ast.Attribute) -> bool:
        """Whether one of the methods stores into an attribute of its receiver here."""
        if not (isinstance(node.ctx, ast.Store) and isinstance(node.value, ast.Name)):
            return False
        scope = self.module.scopes.owner(node.value.id, node.value)
        if not (scope and isinstance(scope.node, Function) and scope.parent):
            return False
        receiver = functions.receiver(scope.node) if scope.parent.node is self.node else None
        return receiver is not None and receiver.arg == node.value.id

    @cached_property
    def methods(self) -> list[Function]:
        """The functions that the body defines, in order."""
        bindings = self.module.scopes.of(self.node).bindings.values()
        found = [each.node for group in bindings for each in group]
        return sorted((node for node in found if isinstance(node, Function)), key=self.module.start)

    def functions(self, name: str) -> list[Function]:
        """The `def` statements of one attribute: several for a property or overloads."""
        return self._functions.get(name, [])

    @cached_property
    def _functions(self) -> dict[str, list[Function]]:
        found = defaultdict(list)
        for each in self.methods:
            found[functions.mangle(self.name, each.name)].append(each)
        return found


class Classes:
    """Finds classes and relates them, parsing only the files that can matter."""

    def __init__(self, codebase: Codebase) -> None:
        self.project = codebase.analysis(Project)
        self._classes: dict[ast.ClassDef, Class] = {}
        self._lineages: dict[Class, list[Class]] = {}

    def at(self, module: Module, node: ast.ClassDef) -> Class:
        """The class of a class statement."""
        return self._classes.setdefault(node, Class(module, node))

    def of(self, symbol: Symbol | None) -> Class | None:
        """The class that a symbol stands for, if the project defines it."""
        module = self.project.module_of(symbol) if symbol else None
        if symbol and module and isinstance(symbol.node, ast.ClassDef):
            return self.at(module, symbol.node)
        return None

    def symbol(self, cls: Class) -> Symbol:
        """The symbol that stands for a class."""
        bindings = cls.module.scopes.around(cls.node).bindings.get(cls.name, [])
        bindings = bindings or cls.module.globals[cls.name]
        return self.project.defined(cls.module, next(b for b in bindings if b.node is cls.node))

    def around(self, module: Module, node: ast.AST) -> Class | None:
        """The innermost class around a node."""
        owners = (each for each in module.ancestors(node) if isinstance(each, ast.ClassDef))
        return next((self.at(module, each) for each in owners), None)

    def inside(self, module: Module) -> list[Class]:
        """All classes of a file."""
        return [self.at(module, each) for each in module.nodes(ast.ClassDef)]

    def named(self, name: str) -> list[Class]:
        """The classes that `Name` or `module.Name` may mean, stubs aside."""
        last = name.rpartition(".")[2]
        found = [
            cls
            for module in self.project.matching(last, rf"class\s+{re.escape(last)}\b")
            for cls in self.inside(module)
            if cls.name == last and not self._is_shadowed(module)
        ]
        exact = [cls for cls in found if self.project.is_named(cls.module, self.symbol(cls), name)]
        return exact or [cls for cls in found if f".{self.symbol(cls).name}".endswith(f".{name}")]

    def _is_shadowed(self, module: Module) -> bool:
        return module.is_stub and self.project.codebase.is_file(module.path.with_suffix(".py"))

    def stub(self, cls: Class) -> Class | None:
        """The same class in the `.pyi` file beside its module."""
        path = cls.module.path.with_suffix(".pyi")
        if cls.module.is_stub or not self.project.codebase.is_file(path):
            return None
        return next((c for c in self.inside(self.project.module(path)) if c.name == cls.name), None)

    def bases(self, cls: Class) -> Iterator[tuple[ast.expr, Class | None]]:
        """Each base as written, with its class if the project defines it."""
        for base in cls.node.bases:
            base = base.value if isinstance(base, ast.Subscript) else base
            found = [self.of(each) for each in self.project.candidates(cls.module, base)]
            yield from ((base, each) for each in found or [None])

    def lineage(self, cls: Class) -> list[Class]:
        """The class and its ancestors in the project, each before its bases."""
        if cls not in self._lineages:
            self._lineages[cls] = [cls]
            every = [each for _, base in self.bases(cls) if base for each in self.lineage(base)]
            self._lineages[cls] = list(dict.fromkeys([cls, *every][::-1]))[::-1]
        return self._lineages[cls]

    def is_protocol(self, cls: Class) -> bool:
        """Whether any class with the right attributes counts as this one."""
        return any(functions.last_name(node) == "Protocol" for node, _ in self.bases(cls))

    def owner(self, cls: Class, name: str) -> Class | None:
        """The class from which `cls` gets an attribute."""
        return next((each for each in self.lineage(cls) if name in each.members), None)

    def subclasses(self, cls: Class, mentioning: str = "") -> list[Class]:
        """The classes that derive from `cls`, stubs aside, in the files `mentioning` a text."""
        codebase = self.project.codebase
        places = _descendants(codebase, cls.place, set())
        return [self.placed(x) for x in places if codebase.mentions(x.path, mentioning)]

    def placed(self, place: Place) -> Class:
        """The class that another view found."""
        module = self.project.module(place.path)
        nodes = module.holding(place.name).nodes(ast.ClassDef)
        return self.at(module, next(each for each in nodes if each.lineno == place.line))

    def overriders(self, cls: Class, name: str) -> list[Class]:
        """The classes that give a subclass of `cls` another `name` than `cls` has."""
        return list(dict.fromkeys(_overriders(self, cls, name)))

    def is_overridden(self, cls: Class, name: str) -> bool:
        """Whether there are any `overriders`."""
        return self.project.codebase.shared(_is_overridden, cls.place, name)


def _children(codebase: Codebase, place: Place) -> list[Place]:
    """The classes that have this one as a base, under any name. Each file is asked once a name."""
    names, found = [place.name], []
    for name in names:
        for pattern in (_IMPORTED_AS, _ASSIGNED):
            for path in _holding(codebase, pattern, name):
                renamed = codebase.shared(_renamings, path, name)
                names += [new for new, meant in renamed if meant == place and new not in names]
        for path in _holding(codebase, _BASES, name):
            found += [x for x, base in codebase.shared(_derivations, path, name) if base == place]
    return found


def _holding(codebase: Codebase, pattern: str, word: str) -> Iterator[Path]:
    """The Python files in which the pattern's group holds the word."""
    return (path for path in codebase.capturing(word, pattern) if path.suffix in READABLE_SUFFIXES)


def _derivations(codebase: Codebase, path: Path, word: str) -> list[tuple[Place, Place]]:
    """At least the classes of a file whose header holds the word, each with one of its bases."""
    classes = codebase.analysis(Classes)
    module = classes.project.module(path)
    nodes = [] if module.is_stub else module.holding(word).nodes(ast.ClassDef)
    found = (classes.at(module, node) for node in nodes)
    return [(each.place, base.place) for each in found for _, base in classes.bases(each) if base]


def _renamings(codebase: Codebase, path: Path, word: str) -> list[tuple[str, Place]]:
    """The names that imports and plain assignments give to classes that are called `word`."""
    classes = codebase.analysis(Classes)
    module = classes.project.module(path)
    return [
        (name, cls.place)
        for name, bindings in module.globals.items()
        for binding in bindings
        if _may_rename(module, binding.node, word)
        for cls in map(classes.of, classes.project.follow(module, binding))
        if cls
    ]


def _descendants(codebase: Codebase, place: Place, seen: set[Place]) -> Iterator[Place]:
    for child in codebase.shared(_children, place):
        if child not in seen:
            seen.add(child)
            yield child
            yield from _descendants(codebase, child, seen)


def _overriders(classes: Classes, cls: Class, name: str) -> Iterator[Class]:
    own, places = classes.owner(cls, name), _descendants(classes.project.codebase, cls.place, set())
    owners = (classes.owner(classes.placed(each), name) for each in places)
    return (each for each in owners if each and each != own)


def _is_overridden(codebase: Codebase, place: Place, name: str) -> bool:
    classes = codebase.analysis(Classes)
    return any(_overriders(classes, classes.placed(place), name))


def _may_rename(module: Module, target: ast.AST, name: str) -> bool:
    value = module.assigned_value(target)
    return (functions.last_name(value) if value else getattr(target, "name", None)) == name
