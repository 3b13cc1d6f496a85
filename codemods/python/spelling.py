"""How to write a name at a given place, so that it means the right thing there."""

from __future__ import annotations

import ast
import builtins
import math
from collections.abc import Collection, Iterator
from pathlib import Path

from codemods.model import Import
from codemods.python.hints import only_for_type_checkers
from codemods.python.imports import import_of
from codemods.python.module import Module
from codemods.python.project import Project, Symbol, from_module
from codemods.python.scopes import bound_name

Spelling = tuple[str, tuple[Import, ...]]

_USUAL_ALIASES = {"numpy": "np", "cupy": "cp"}
# Submodules that importing their package does not load.
_EXPLICIT_SUBMODULES = (
    "collections.abc",
    "importlib.util",
    "urllib.parse",
    "concurrent.futures",
    "cupyx.cusolver",
    "cupyx.cusparse",
    "cupyx.cutensor",
)


def spell(project: Project, module: Module, at: ast.AST, dotted: str) -> Spelling | None:
    """Code for an absolute dotted name at a node, with the imports that it needs."""
    owner, _, last = dotted.rpartition(".")
    if any(dotted in each.names for each in project.meanings(module, last, at)[:1]) and (
        _certain(project, module, last, at)
    ):
        return last, ()
    home = _module_part(project, module, dotted)
    for name, prefix in _visible_prefixes(project, module, at, dotted):
        rest = dotted.removeprefix(prefix)
        if len(prefix) >= len(home) or _is_imported(module, home):
            return name + rest, ()
        if name == prefix:
            return dotted, (Import(home),)
    if owner and is_free(module, last) and owner in module.analysis(_from_modules):
        return last, (Import(owner, last),)
    package = home.partition(".")[0]
    alias = _USUAL_ALIASES.get(home)
    if alias is None and is_free(module, package):
        return dotted, (Import(home),)
    alias = free_name(module, alias or home.replace(".", "_"))
    return alias + dotted.removeprefix(home), (Import(home, alias=alias),)


def is_free(module: Module, name: str) -> bool:
    """Whether binding the name at module level can change nothing, and nothing hides it."""
    return not (
        name in module.names or hasattr(builtins, name) or name in module.analysis(_declared)
    )


def _declared(module: Module) -> set[str | None]:
    """What the file's imports, parameters, definitions and handlers bind, in any scope."""
    kinds = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler
    return {
        *module.analysis(_imported_names),
        *(each.arg for each in module.nodes(ast.arg)),
        *(getattr(each, "name", None) for kind in kinds for each in module.nodes(kind)),
    }


def _imported_names(module: Module) -> set[str]:
    return set(map(bound_name, module.nodes(ast.alias)))


def free_name(module: Module, wanted: str, taken: Collection[str] = ()) -> str:
    """`wanted`, with a number added if it is in use."""
    name, number = wanted, 1
    while name in taken or not is_free(module, name):
        number += 1
        name = f"{wanted}_{number}"
    return name


def visible_name(project: Project, module: Module, at: ast.AST, symbol: Symbol) -> str | None:
    """A name, or `module.name`, that already means the symbol when the code at a node runs."""
    last = symbol.name.rpartition(".")[2]
    names = dict.fromkeys([last, *map(bound_name, module.nodes(ast.alias))])
    usable = [name for name in names if _certain(project, module, name, at)]
    meanings = {name: project.meanings(module, name, at)[0] for name in usable}
    for name, meaning in meanings.items():
        if meaning == symbol:
            return name
    for name, meaning in meanings.items():
        if meaning.is_module and meaning.path == symbol.path:
            return f"{name}.{last}"
    return None


def module_name(
    project: Project, importer: Module, target: Path, like: Module | None = None
) -> str | None:
    """The name under which `importer` should import the file: relative if that is its habit.

    A file that defines nothing yet takes the habit of `like`.
    """
    model = like if like and importer.globals.keys() <= {"annotations"} else importer
    absolute, relative = project.finder.spellings(importer.path, target)
    habit = any(each.level for each in model.nodes(ast.ImportFrom))
    return (relative or absolute) if habit else (absolute or relative)


def _certain(project: Project, module: Module, name: str, at: ast.AST) -> bool:
    """Whether the name has one meaning at the node, and has it at run time."""
    bindings = module.scopes.reaching(name, at)
    if not all(isinstance(each.node, ast.alias | ast.stmt) for each in bindings):
        return False
    if bindings and all(only_for_type_checkers(module, each.node) for each in bindings):
        return False
    meanings = project.meanings(module, name, at)
    if len(meanings) != 1:
        return False
    is_starred = not bindings and meanings[0].name != f"builtins.{name}"
    line = getattr(at, "lineno", math.inf)
    return not is_starred or all(each.lineno < line for each in module.star_imports)


def _visible_prefixes(
    project: Project, module: Module, at: ast.AST, dotted: str
) -> Iterator[tuple[str, str]]:
    """Imported names that mean a leading part of `dotted`, with that part, longest first."""
    found = {
        (name, prefix)
        for name in module.analysis(_imported_names)
        for meaning in project.meanings(module, name, at)
        for prefix in meaning.names
        if f"{dotted}.".startswith(f"{prefix}.") and _certain(project, module, name, at)
    }
    yield from sorted(found, key=lambda pair: (-len(pair[1]), pair[0]))


def _module_part(project: Project, module: Module, dotted: str) -> str:
    """The module to import so that `dotted` can be reached."""
    for name in _EXPLICIT_SUBMODULES:
        if f"{dotted}.".startswith(f"{name}."):
            return name
    home, *rest = dotted.split(".")
    for part in rest:
        package = project.module_of(project.imported(module, home))
        if (package and part in package.globals) or home in _USUAL_ALIASES:
            break
        if not project.finder.find(module.path, f"{home}.{part}"):
            break
        home = f"{home}.{part}"
    return home


def _is_imported(module: Module, name: str) -> bool:
    return any(f"{each}.".startswith(f"{name}.") for each in module.analysis(_loaded_modules))


def _loaded_modules(module: Module) -> set[str]:
    """The modules of the imports that always run."""
    statements = (x for x in module.tree.body if isinstance(x, ast.Import | ast.ImportFrom))
    return {import_of(module, alias).module for each in statements for alias in each.names}


def _from_modules(module: Module) -> set[str]:
    return set(map(from_module, module.nodes(ast.ImportFrom)))
