"""Whether other files get a name from a module that only imported it."""

from __future__ import annotations

import ast
from pathlib import Path

from codemods.model import SourceError
from codemods.python.module import READABLE_SUFFIXES, Module, import_root, is_package
from codemods.python.project import Project, from_module


def is_reexported(project: Project, module: Module, name: str) -> bool:
    """Whether removing a module-level name could break another file. In doubt, it could."""
    if name in (module.exported or ()):
        return True
    if module.path.stem == "__init__" and not name.startswith("_"):
        return True
    others = _neighbours(project, module)
    holders = [path for path in others if _mentions(project, path, name)]
    if not holders:
        return False
    stem = module.name.rpartition(".")[2]
    importers = [path for path in others if _mentions(project, path, stem)]
    # A star import passes the name on to files that never name the module.
    relayed = any(_mentions(project, path, f"{stem} import *") for path in importers)
    suspects = holders if relayed else sorted({*holders} & {*importers})
    return any(_takes(project, path, module, name) for path in suspects)


def _neighbours(project: Project, module: Module) -> list[Path]:
    """The files of the run, and those beside the module that the run was not given."""
    root = import_root(module.path.parent)
    top = root / module.path.relative_to(root).parts[0]
    nearby = [*root.glob("*.py"), *(top.rglob("*.py") if is_package(top) else ())]
    paths = dict.fromkeys([*project.codebase.paths, *nearby])
    return [path for path in paths if path != module.path and path.suffix in READABLE_SUFFIXES]


def _mentions(project: Project, path: Path, word: str) -> bool:
    try:
        return project.codebase.mentions(path, word)
    except SourceError:
        return False


def _takes(project: Project, path: Path, origin: Module, name: str) -> bool:
    try:
        client = project.module(path)
    except SourceError:
        return True
    uses: list[ast.expr] = [*client.names.get(name, ()), *client.attributes.get(name, ())]
    symbols = [symbol for use in uses for symbol in project.candidates(client, use)]
    for statement in client.nodes(ast.ImportFrom):
        if any(alias.name == name for alias in statement.names):
            symbols += project.member(project.imported(client, from_module(statement)), name)
    return any(f"{origin.name}.{name}" in symbol.names for symbol in symbols)
