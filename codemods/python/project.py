"""Name resolution across files: imports, re-exports, star imports and aliases."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from codemods.codebase import Codebase
from codemods.model import SourceError
from codemods.python.finder import Finder
from codemods.python.module import READABLE_SUFFIXES, Module, dotted_name
from codemods.python.scopes import Binding
from codemods.python.source import Function

K = TypeVar("K")
_MAX_ATTRIBUTES = 40
"""A longer chain names nothing. Resolving each of its links would take quadratic time."""


@dataclass(frozen=True, slots=True)
class Symbol:
    """What a name stands for: a module, something defined in one, or something outside."""

    name: str
    """The dotted name where it is defined. Builtins start with `builtins.`."""
    path: Path | None = None
    """The file, or namespace folder, that is or defines it; None outside the project."""
    binding: Binding | None = None
    """None for a module and outside the project."""
    trail: tuple[str, ...] = field(default=(), compare=False)
    """The dotted names it was reached by, such as `lib.f` for `lib.ops.f`."""

    @property
    def node(self) -> ast.AST | None:
        """The node that defines it."""
        return self.binding.node if self.binding else None

    @property
    def names(self) -> tuple[str, ...]:
        """Every dotted name met while resolving it."""
        return (*self.trail, self.name)

    @property
    def is_module(self) -> bool:
        """Whether it is a module of the project."""
        return self.path is not None and self.binding is None


def from_module(statement: ast.ImportFrom) -> str:
    """The module of a `from` import as written, with its leading dots."""
    return "." * statement.level + (statement.module or "")


class Project:
    """The Python files of a codebase, each parsed when first needed.

    Get a view's instance with `codebase.analysis(Project)`.
    """

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.finder = Finder(codebase)
        self._modules: dict[Path, Module | SourceError] = {}
        self._following: set[object] = set()
        self._imported: dict[tuple[Path, str], Symbol] = {}
        self._known_members: dict[tuple[Symbol, tuple[str, ...], str], list[Symbol]] = {}
        self._known_meanings: dict[tuple[Module, str, tuple[Binding, ...]], list[Symbol]] = {}

    def module(self, path: Path, *, is_whole: bool = False) -> Module:
        """The parsed file. Raises `SourceError`.

        On a lazy view its definitions are parsed on demand, unless it is first asked for whole.
        """
        if path not in self._modules:
            try:
                root = self.finder.import_root(path.parent)
                is_lazy = self.codebase.is_lazy and not is_whole
                self._modules[path] = self.codebase.parsed(Module, path, root, is_lazy)
            except SourceError as error:
                self._modules[path] = error
        module = self._modules[path]
        if isinstance(module, SourceError):
            raise module
        return module

    def module_of(self, symbol: Symbol) -> Module | None:
        """The file that is or defines the symbol, if there is one and it parses."""
        return self.readable(symbol.path) if symbol.path else None

    def readable(self, path: Path) -> Module | None:
        """The parsed file, if it is Python and parses."""
        try:
            return self.module(path) if path.suffix in READABLE_SUFFIXES else None
        except SourceError:
            return None

    def mentioning(self, *words: str) -> Iterator[Module]:
        """The changeable Python files that hold any of the words. Raises `SourceError`."""
        paths = self.codebase.mentioning(*words)
        return (self.module(path) for path in paths if path.suffix in READABLE_SUFFIXES)

    def matching(self, word: str, pattern: str, *, is_part: bool = False) -> Iterator[Module]:
        """Like `mentioning`, for a word so common that a pattern must narrow the search."""
        paths = self.codebase.matching(word, pattern, is_part=is_part)
        return (self.module(path) for path in paths if path.suffix in READABLE_SUFFIXES)

    def resolve(self, module: Module, node: ast.expr, at: ast.AST | None = None) -> Symbol | None:
        """What a name or dotted name certainly stands for.

        `at` gives the place of an expression that is not in the tree: a quoted annotation.
        """
        return _only(self.candidates(module, node, at))

    def candidates(self, module: Module, node: ast.expr, at: ast.AST | None = None) -> list[Symbol]:
        """Everything a name or dotted name may stand for: several after conditional imports."""
        attributes: list[str] = []
        while isinstance(node, ast.Attribute) and len(attributes) < _MAX_ATTRIBUTES:
            attributes.append(node.attr)
            node = node.value
        if not isinstance(node, ast.Name):
            return []
        return self._members(self.meanings(module, node.id, at or node), reversed(attributes))

    def meanings(self, module: Module, name: str, at: ast.AST) -> list[Symbol]:
        """Everything the plain name may stand for at a node.

        A name that nothing binds may come from any star import of an outside module.
        """
        bindings = module.scopes.reaching(name, at)
        if not bindings and module.scopes.owner(name, at) not in (None, module.scopes.module):
            return []
        key = module, name, tuple(bindings)
        return self._once(self._known_meanings, key, lambda: self._meanings(module, name, bindings))

    def _once(
        self, known: dict[K, list[Symbol]], key: K, find: Callable[[], list[Symbol]]
    ) -> list[Symbol]:
        """Remember an answer, unless it is part of a search that may have cut a cycle short."""
        if self._following:
            return find()
        if key not in known:
            known[key] = find()
        return list(known[key])

    def _meanings(self, module: Module, name: str, bindings: list[Binding]) -> list[Symbol]:
        if bindings:
            return self._follow_all(module, bindings)
        found, possible = self._starred(module, name)
        if found or not hasattr(builtins, name):
            return found or possible
        return [Symbol(f"builtins.{name}")]

    def lookup(self, module: Module, dotted: str) -> Symbol | None:
        """What an absolute dotted name stands for, as seen from `module`."""
        first, *rest = dotted.split(".")
        return _only(self._members([self.imported(module, first)], rest))

    def is_named(self, module: Module, symbol: Symbol, dotted: str) -> bool:
        """Whether the symbol is what `dotted` names, by whichever path it was reached."""
        return dotted in symbol.names or (
            symbol.path is not None and self.lookup(module, dotted) == symbol
        )

    def imported(self, module: Module, name: str) -> Symbol:
        """The module that `module` gets by importing `name`, which may start with dots."""
        key = module.path, name
        if key not in self._imported:
            path, trail = self.finder.find(*key), () if name.startswith(".") else (name,)
            self._imported[key] = self._module_symbol(path, trail) if path else Symbol(name)
        return self._imported[key]

    def member(self, owner: Symbol, name: str) -> list[Symbol]:
        """What `owner.name` may stand for, where the owner is a module or a class body."""
        key = owner, owner.trail, name
        return self._once(self._known_members, key, lambda: self._member(owner, name))

    def _member(self, owner: Symbol, name: str) -> list[Symbol]:
        trail = tuple(f"{each}.{name}" for each in dict.fromkeys(owner.names))
        module = self.module_of(owner)
        if owner.binding:
            if module is None or not isinstance(owner.node, ast.ClassDef):
                return []
            scope = module.scopes.of(owner.node)
            found = self._follow_all(module, module.scopes.final(name, scope))
        else:
            found = self._module_member(owner, module, name) or [Symbol(trail[-1])]
        return [replace(each, trail=trail + each.trail) for each in found]

    def defined(self, module: Module, binding: Binding) -> Symbol:
        """The symbol that a binding itself defines, whatever it is an alias of."""
        owners = [binding.scope.node, *module.ancestors(binding.scope.node)]
        names = [each.name for each in owners if isinstance(each, Function | ast.ClassDef)]
        return Symbol(".".join([module.name, *names[::-1], binding.name]), module.path, binding)

    def follow(self, module: Module, binding: Binding) -> list[Symbol]:
        """What a binding stands for once imports and aliases such as `Alias = Class` are undone."""
        if binding in self._following:
            return []
        self._following.add(binding)
        try:
            if isinstance(binding.node, ast.alias):
                return self._follow_import(module, binding.node)
            value = module.assigned_value(binding.node)
            targets = self.candidates(module, value) if value else []
            own = self.defined(module, binding)
            if targets and all(_is_definition(each) for each in targets):
                return [replace(each, trail=(own.name, *each.trail)) for each in targets]
            return [own]
        finally:
            self._following.discard(binding)

    def _follow_all(self, module: Module, bindings: list[Binding]) -> list[Symbol]:
        # `except ImportError: np = None` does not make `np.x` mean anything else.
        real = [each for each in bindings if not _is_none(module.assigned_value(each.node))]
        if any(isinstance(each.node, ast.alias) for each in real):
            bindings = real
        return list(dict.fromkeys(s for each in bindings for s in self.follow(module, each)))

    def _follow_import(self, module: Module, alias: ast.alias) -> list[Symbol]:
        statement = module.parent(alias)
        if isinstance(statement, ast.ImportFrom):
            return self.member(self.imported(module, from_module(statement)), alias.name)
        return [self.imported(module, alias.name if alias.asname else alias.name.partition(".")[0])]

    def _members(self, symbols: list[Symbol], names: Iterable[str]) -> list[Symbol]:
        for name in names:
            if not symbols:
                break
            symbols = list(dict.fromkeys(s for each in symbols for s in self.member(each, name)))
        return symbols

    def _module_member(self, owner: Symbol, module: Module | None, name: str) -> list[Symbol]:
        possible: list[Symbol] = []
        if module:
            found = self._follow_all(module, module.scopes.final(name, module.scopes.module))
            if not found:
                found, possible = self._starred(module, name)
            if found:
                return found
        path = self.finder.submodule(owner.path, name) if owner.path else None
        return [self._module_symbol(path)] if path else possible

    def _module_symbol(self, path: Path, trail: tuple[str, ...] = ()) -> Symbol:
        return Symbol(dotted_name(path, self.finder.import_root(path.parent)), path, trail=trail)

    def _starred(self, module: Module, name: str) -> tuple[list[Symbol], list[Symbol]]:
        """What star imports bind `name` to: for certain, and possibly, from outside modules."""
        possible: list[Symbol] = []
        if (module, name) in self._following:
            return [], []
        self._following.add((module, name))
        try:
            for statement in module.star_imports:
                origin = self.imported(module, from_module(statement))
                inner = self.module_of(origin)
                if inner and not _exports(inner, name):
                    continue
                for symbol in self.member(origin, name):
                    if symbol.path or (inner and name in inner.globals):
                        return [symbol], []
                    if not inner or symbol.name != f"{origin.name}.{name}":
                        possible.append(symbol)
            return [], possible
        finally:
            self._following.discard((module, name))


def _only(symbols: list[Symbol]) -> Symbol | None:
    return symbols[0] if len(symbols) == 1 else None


def _is_definition(symbol: Symbol) -> bool:
    return symbol.node is None or isinstance(symbol.node, Function | ast.ClassDef)


def _is_none(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _exports(module: Module, name: str) -> bool:
    """Whether `from module import *` may bind the name."""
    return name in module.exported if module.exported else not name.startswith("_")
