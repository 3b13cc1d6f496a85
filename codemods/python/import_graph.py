"""Who imports whom: cycles, and names that other files take from a module."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from codemods.model import Import
from codemods.python import functions
from codemods.python.hints import only_for_type_checkers
from codemods.python.imports import import_of
from codemods.python.module import Module
from codemods.python.project import Project


def loaded_by(project: Project, importer: Path, need: Import) -> Iterator[Path]:
    """The project files that an import runs directly.

    Packages around the importer are already loading, so they count only if a name is taken
    from them.
    """
    find = project.finder.find
    whole = find(importer, need.module)
    joint = "" if need.module.endswith(".") else "."
    part = find(importer, f"{need.module}{joint}{need.name}") if need.name else None
    target = part or whole
    if target and project.codebase.is_file(target):
        yield target
        for folder in target.parents:
            package = folder / "__init__.py"
            if importer.is_relative_to(folder) or not project.codebase.is_file(package):
                break
            yield package


def closes_cycle(project: Project, importer: Module, need: Import) -> bool:
    """Whether running the import at the top of `importer` would lead back to that file."""
    return leads_to(project, loaded_by(project, importer.path, need), importer.path)


def leads_to(project: Project, starts: Iterable[Path], target: Path) -> bool:
    """Whether loading some files loads another."""
    pending = list(starts)
    seen = set(pending)
    while pending and target not in seen:
        module = project.readable(pending.pop())
        for each in _import_time_imports(module) if module else ():
            fresh = set(loaded_by(project, module.path, each)) - seen if module else set()
            pending += fresh
            seen |= fresh
    return target in seen


def _import_time_imports(module: Module) -> Iterator[Import]:
    for alias in module.nodes(ast.alias):
        deferred = functions.enclosing_function(module, alias)
        if not deferred and not only_for_type_checkers(module, alias):
            yield import_of(module, alias)


def attribute_uses(
    project: Project, other: Module, module: Module, name: str
) -> list[ast.Attribute]:
    """The places where `other` says `module.name`."""
    return [
        node
        for node in other.attributes.get(name, ())
        for owner in project.candidates(other, node.value)
        if owner.is_module and owner.path == module.path
    ]
