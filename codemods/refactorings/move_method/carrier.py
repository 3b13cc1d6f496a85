"""Make a global of one module available in another, without a clash or an import cycle."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from codemods.model import Import
from codemods.python.hints import only_for_type_checkers
from codemods.python.import_graph import attribute_uses, closes_cycle
from codemods.python.imports import import_of, remove_imports
from codemods.python.module import Module
from codemods.python.project import Project, Symbol
from codemods.python.scopes import Binding
from codemods.python.spelling import module_name, visible_name
from codemods.refactorings.changes import Changes

_OF_THE_MODULE = ("__name__", "__file__", "__package__", "__doc__", "__spec__")


class Phase(Enum):
    """When a name is needed."""

    CALL = auto()
    DEFINITION = auto()
    """While the class body runs: decorators, defaults and evaluated annotations."""
    NEVER = auto()
    """By type checkers alone."""


@dataclass(frozen=True)
class Carried:
    """How the destination spells a name."""

    text: str
    local_import: Import | None = None
    """An import to run inside the method, since at the top it would close a cycle."""


class Carrier:
    """Carries names from `source` to a place in `destination`.

    The place is a class, for its body, or the statement before which the code is to stand, or the
    whole tree. The names in `indirect` are imported from the source, wherever that has them from.
    With `is_imported_back`, the source is going to import the destination.
    """

    def __init__(
        self,
        changes: Changes,
        source: Module,
        destination: Module,
        place: ast.AST,
        indirect: Collection[str] = (),
        *,
        is_imported_back: bool = False,
    ) -> None:
        self._project = changes.project
        self._changes = changes
        self._source = source
        self.destination = self._module = destination
        self.place = place
        self._indirect = indirect
        self._is_imported_back = is_imported_back
        self._bound: dict[str, Import] = {}
        self._promoted: set[ast.alias] = set()

    def carry(self, name: str, phase: Phase, hidden: Collection[str]) -> Carried | None:
        """Spell a global of the source; None if it cannot be had in that phase.

        `hidden` holds the names that mean something else where the result will stand.
        """
        source, module = self._source, self._module
        meanings = self._project.meanings(source, name, source.tree)
        if source is not module and self._may_change(name):
            return self._through_module(name, phase, hidden)
        if not meanings:
            return Carried(name)
        for candidate in self._existing(name, meanings):
            root = candidate.partition(".")[0]
            if root not in hidden and self._is_ready(root, phase):
                self._changes.require(module, *self._submodules(name, candidate))
                return Carried(candidate)
        if meanings[0].path == module.path or (source is module and name in source.globals):
            return None
        if meanings[0].name.startswith("builtins.") and name not in source.globals:
            found = self._import([Import("builtins")], "builtins", phase, hidden)
            return found and replace(found, text=f"{found.text}.{name}")
        bindings = source.scopes.final(name, source.scopes.module)
        guarded = bool(bindings) and all(only_for_type_checkers(source, b.node) for b in bindings)
        if guarded and phase is not Phase.NEVER:
            return None
        guarded |= (
            self._is_imported_back and phase is Phase.NEVER and meanings[0].path == source.path
        )
        needs = [
            replace(each, typing_only=guarded) for each in self._imports(name, bindings, meanings)
        ]
        return self._import(needs, name, phase, hidden, same=meanings)

    def finish(self) -> None:
        """Remove imports for type checkers that a real import now replaces."""
        self._changes.edit(self._module, *remove_imports(self._module, self._promoted))

    def _may_change(self, name: str) -> bool:
        """Whether the global is assigned after its module has loaded, or names that module."""
        source, project = self._source, self._project
        if name in _OF_THE_MODULE or any(each.remote for each in source.globals.get(name, ())):
            return True
        return name in source.globals and any(
            not isinstance(use.ctx, ast.Load)
            for other in project.matching(name, rf"\.{name}\s*(?:[-+*/|&]|//)?=[^=]")
            for use in attribute_uses(project, other, source, name)
        )

    def _through_module(self, name: str, phase: Phase, hidden: Collection[str]) -> Carried | None:
        project, module, source = self._project, self._module, self._source
        home = module_name(project, module, source.path, source) or ""
        stem = home.lstrip(".").rpartition(".")[2]
        package = home.removesuffix(stem)
        package = package.removesuffix(".") if package.strip(".") else package
        symbol = project.imported(module, home)
        if not stem or (
            package and project.member(project.imported(module, package), stem) != [symbol]
        ):
            return None
        known = visible_name(project, module, module.tree, symbol)
        if known and "." not in known and known not in hidden and self._is_ready(known, phase):
            return Carried(f"{known}.{name}")
        found = self._import(
            [Import(package, stem) if package else Import(stem)], stem, phase, hidden
        )
        return found and replace(found, text=f"{found.text}.{name}")

    def _existing(self, name: str, meanings: list[Symbol]) -> Iterator[str]:
        """Names that the destination already has for the same thing."""
        project, module = self._project, self._module
        if project.meanings(module, name, module.tree) == meanings:
            yield name
        if len(meanings) == 1 and (symbol := meanings[0]):
            if symbol.path == module.path and symbol.binding:
                yield symbol.name.removeprefix(f"{module.name}.")
            elif not any(self._plain_dotted_imports(name)):
                yield from filter(None, [visible_name(project, module, module.tree, symbol)])

    def _is_ready(self, name: str, phase: Phase) -> bool:
        module = self._module
        if phase is Phase.NEVER or name not in module.globals or module.is_stub:
            return True
        at = module.tree if phase is Phase.CALL else self.place
        bindings = module.scopes.reaching(name, at)
        return any(not only_for_type_checkers(module, each.node) for each in bindings)

    def _plain_dotted_imports(self, name: str) -> Iterator[Import]:
        """The `import name.submodule` statements of the source."""
        for binding in self._source.globals.get(name, ()):
            node = binding.node
            if isinstance(node, ast.alias) and "." in node.name and not node.asname:
                yield Import(node.name)

    def _submodules(self, name: str, spelled: str) -> list[Import]:
        is_needed = name == spelled and self._source is not self._module
        return list(self._plain_dotted_imports(name)) if is_needed else []

    def _imports(
        self, name: str, bindings: list[Binding], meanings: list[Symbol]
    ) -> Iterator[Import]:
        """Imports that give the name its meaning, the most natural first."""
        project, source, module = self._project, self._source, self._module
        if name in self._indirect and (home := module_name(project, module, source.path, source)):
            yield Import(home, name)
            return
        aliases = [each.node for each in bindings if isinstance(each.node, ast.alias)]
        plain = all(
            source.parent(each) in source.tree.body or only_for_type_checkers(source, each)
            for each in aliases
        )
        symbol = meanings[0] if len(meanings) == 1 else None
        if symbol and aliases and plain and len(aliases) == len(bindings):
            if written := relocated(project, source, module, import_of(source, aliases[0])):
                yield written
        elif symbol and not bindings and symbol.path is None and _is_dotted_name(symbol.name):
            yield Import(symbol.name.rpartition(".")[0], name)
        if bindings and not (aliases and plain):
            origins = [(source.path, name)]
        elif symbol and symbol.path and symbol.binding and symbol.binding.scope.parent is None:
            origins = [(symbol.path, symbol.binding.name), (source.path, name)]
        else:
            origins = [(source.path, name)]
        for path, original in origins:
            if home := module_name(project, module, path, source):
                yield Import(home, original)

    def _import(
        self,
        needs: list[Import],
        wanted: str,
        phase: Phase,
        hidden: Collection[str],
        same: list[Symbol] | None = None,
    ) -> Carried | None:
        project, module = self._project, self._module
        if not needs:
            return None
        is_moot = needs[0].typing_only or module.is_stub
        need = next(
            (each for each in needs if is_moot or not closes_cycle(project, module, each)), None
        )
        is_cyclic = need is None
        if is_cyclic and phase is Phase.DEFINITION:
            return None
        need = need or replace(needs[0], typing_only=phase is Phase.NEVER)
        replaces = (
            wanted in module.globals and project.meanings(module, wanted, module.tree) == same
        )
        name = self._free_name(wanted, need, hidden, may_shadow=replaces)
        if need.name is None and "." in need.module and not need.alias:
            if name != wanted:
                return None
            extra = list(self._plain_dotted_imports(wanted))
            self._changes.require(module, *([] if is_cyclic or need.typing_only else extra))
        else:
            need = replace(need, alias=None if name == (need.name or need.module) else name)
        if is_cyclic and phase is Phase.CALL:
            return Carried(name, need)
        self._bound[name] = _identity(need)
        self._changes.require(module, need)
        for binding in module.globals[name] if replaces and name == wanted else ():
            if isinstance(binding.node, ast.alias) and only_for_type_checkers(module, binding.node):
                self._promoted.add(binding.node)
        return Carried(name)

    def _free_name(
        self, wanted: str, need: Import, hidden: Collection[str], *, may_shadow: bool
    ) -> str:
        module = self._module
        prefix = need.module.strip(".").rpartition(".")[2].strip("_") or "moved"
        prefix = prefix.upper() if wanted.isupper() else prefix
        marks = wanted[: wanted.startswith("_")]
        second = f"{marks}{prefix}_{wanted.lstrip('_')}" if prefix != wanted else f"{wanted}_module"
        options = (wanted, second, *(f"{second}_{number}" for number in range(2, 100)))
        return next(
            name
            for name in options
            if name not in hidden
            and self._bound.get(name, _identity(need)) == _identity(need)
            and (name == wanted or name not in self._source.names)
            and (
                (may_shadow and name == wanted)
                or not (name in module.globals or module.scopes.references(name, None))
            )
        )


def _identity(need: Import) -> Import:
    return Import(need.module, need.name)


def relocated(project: Project, source: Module, destination: Module, need: Import) -> Import | None:
    """The import that means in `destination` what `need` means in `source`."""
    target = project.finder.find(source.path, need.module)
    if target == project.finder.find(destination.path, need.module):
        is_lost = target is None and need.module.startswith(".")
        if not is_lost or source.path.parent == destination.path.parent:
            return need
    if target is None and need.module.startswith("."):
        level = len(need.module) - len(need.module.lstrip("."))
        parts = source.name.split(".")[: -level + (source.path.stem == "__init__") or None]
        return replace(need, module=".".join(filter(None, [*parts, need.module.lstrip(".")])))
    home = module_name(project, destination, target) if target and need.name else None
    return replace(need, module=home) if home else None


def _is_dotted_name(name: str) -> bool:
    """A relative import may lead to a folder of any name."""
    return all(map(str.isidentifier, name.split(".")))
