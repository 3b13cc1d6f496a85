"""The classes of a project: their bases, subclasses and members."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python import functions
from codemods.python.module import READABLE_SUFFIXES, Module
from codemods.python.project import Project, Symbol
from codemods.python.source import Function

# Where a file may derive from a class, or give it another name.
_BASES = r"class\s+\w+[^:(\n]*\(((?:[^:#]|#.*\n)*):"
_END = r"(?=[ \t]*(?:[\r\n#,)]|$))"
_IMPORTED_AS = rf"[ \t(,](\w+) +as +\w+{_END}"
_ASSIGNED = rf"\n\w+(?:: *[\w.]+)? *= *([\w.]+){_END}"

_Place = tuple[Path, int]
"""A file, and the line of a class statement in it."""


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
    def place(self) -> _Place:
        """What names it in any view."""
        return self.module.path, self.node.lineno

    @cached_property
    def members(self) -> dict[str, list[ast.AST]]:
        """By mangled name, what binds each attribute: in the body, or as `self.name = ...`."""
        module = self.module
        members: dict[str, list[ast.AST]] = defaultdict(list)
        for name, bindings in module.scopes.of(self.node).bindings.items():
            members[functions.mangle(self.name, name)] += [each.node for each in bindings]
        for method in self.methods:
            receiver = functions.receiver(method)
            for use in functions.parameter_uses(module, receiver) if receiver else ():
                target = module.parent(use)
                if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store):
                    members[functions.mangle(self.name, target.attr)].append(target)
        return dict(members)

    @cached_property
    def methods(self) -> list[Function]:
        """The functions that the body defines, in order."""
        bindings = self.module.scopes.of(self.node).bindings.values()
        found = [each.node for group in bindings for each in group]
        return sorted((node for node in found if isinstance(node, Function)), key=self.module.start)

    def functions(self, name: str) -> list[Function]:
        """The `def` statements of one attribute: several for a property or overloads."""
        return [each for each in self.methods if functions.mangle(self.name, each.name) == name]


class Classes:
    """Finds classes and relates them, parsing only the files that can matter."""

    def __init__(self, codebase: Codebase) -> None:
        self.project = codebase.analysis(Project)
        self._classes: dict[ast.ClassDef, Class] = {}
        self._lineages: dict[Class, list[Class]] = {}
        self._subclasses: dict[Class, list[Class]] = {}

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
        return self._load(self.project.codebase.shared(_subclasses, cls.place, mentioning))

    def _load(self, places: Iterable[_Place]) -> list[Class]:
        return [self._placed(*each) for each in places]

    def _placed(self, path: Path, line: int) -> Class:
        module = self.project.module(path)
        return self.at(module, next(x for x in module.nodes(ast.ClassDef) if x.lineno == line))

    def _descendants(self, cls: Class) -> list[Class]:
        if cls not in self._subclasses:
            found = self._subclasses[cls] = []
            for name in self._aliases(cls):
                for module in self._holding(_BASES, name):
                    for each in [] if module.is_stub else self.inside(module):
                        if any(base == cls for _, base in self.bases(each)):
                            found += [each, *self._descendants(each)]
            self._subclasses[cls] = list(dict.fromkeys(found))
        return self._subclasses[cls]

    def _holding(self, pattern: str, word: str) -> list[Module]:
        """The files in which the pattern's group holds the word."""
        paths = self.project.codebase.capturing(word, pattern)
        return [self.project.module(path) for path in paths if path.suffix in READABLE_SUFFIXES]

    def _aliases(self, cls: Class) -> list[str]:
        """The class's name, and every other that an import or a plain assignment gives it."""
        project, symbol = self.project, self.symbol(cls)
        names = [cls.name]
        for known in names:
            for module in (*self._holding(_IMPORTED_AS, known), *self._holding(_ASSIGNED, known)):
                for name in [name for name in module.globals if name not in names]:
                    if any(
                        _may_rename(module, each.node, known)
                        and symbol in project.follow(module, each)
                        for each in module.globals[name]
                    ):
                        names.append(name)
        return names

    def overriders(self, cls: Class, name: str) -> list[Class]:
        """The classes that give a subclass of `cls` another `name` than `cls` has."""
        return self._load(self.project.codebase.shared(_overriders, cls.place, name))


def _subclasses(codebase: Codebase, place: _Place, mentioning: str) -> list[_Place]:
    if mentioning:
        every = codebase.shared(_subclasses, place, "")
        return [each for each in every if codebase.mentions(each[0], mentioning)]
    classes = codebase.analysis(Classes)
    return [each.place for each in classes._descendants(classes._placed(*place))]


def _overriders(codebase: Codebase, place: _Place, name: str) -> list[_Place]:
    classes = codebase.analysis(Classes)
    cls = classes._placed(*place)
    owners = (classes.owner(each, name) for each in classes.subclasses(cls))
    own = classes.owner(cls, name)
    return list(dict.fromkeys(each.place for each in owners if each and each != own))


def _may_rename(module: Module, target: ast.AST, name: str) -> bool:
    value = module.assigned_value(target)
    return (functions.last_name(value) if value else getattr(target, "name", None)) == name
