"""Recognise code that uses an old form on purpose, and so is not a site."""

from __future__ import annotations

import ast

from codemods.codebase import Codebase
from codemods.python.gates import Gate, Gates
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.source import Function
from codemods.python.table.guards.change import Change, is_within, last_word
from codemods.python.table.guards.conditions import Conditions
from codemods.python.table.guards.expectations import is_expected
from codemods.python.table.guards.handlers import Handlers
from codemods.releases import DEFAULT_TARGETS, Fate

__all__ = ["Change", "is_old_branch"]


def is_old_branch(project: Project, module: Module, node: ast.AST, change: Change) -> bool:
    """Whether the target never gets to the node, or the code is ready for what it does there."""
    conditions, handlers = Conditions(project, module, change), Handlers(project, module, change)
    if _is_provided_here(module, node, change) or _is_unused_default(conditions, node):
        return True

    def is_closed(was_closed: bool, gate: Gate) -> bool:
        return was_closed or conditions.close(gate) or handlers.close(gate)

    known = project.codebase.analysis(_closed_gates).setdefault((module, change), {None: False})
    return module.analysis(Gates).fold(node, is_closed, known) or any(
        handlers.protect(parent, child, node)
        if isinstance(parent, ast.Try)
        else is_expected(module, parent, child, node, change)
        for parent, child in module.enclosing(node, (ast.Try, ast.With, ast.Call))
    )


def _closed_gates(_: Codebase) -> dict[tuple[Module, Change], dict[Gate | None, bool]]:
    """Whether the target is turned away at or before each gate that was looked at."""
    return {}


def _is_unused_default(conditions: Conditions, node: ast.AST) -> bool:
    """`getattr(lib, "new", lib.old)` always reads the old name, so that has to exist."""
    match conditions.module.parent(node):
        case ast.Call(func=ast.Name("getattr"), args=[owner, name, default]) if default is node:
            exists = conditions.change.fate is not Fate.REMOVED and not isinstance(node, ast.Call)
            return exists and bool(conditions.has(owner, name))
    return False


def _is_provided_here(module: Module, node: ast.AST, change: Change) -> bool:
    """Whether this is the library's own source, defining or exporting the old name."""
    if change.library not in DEFAULT_TARGETS or not is_within(module.name, change.library):
        return False
    if module.name == change.library and module.path.stem != "__init__":
        return False
    statement = module.statement(node)
    names = [e.name for e in module.ancestors(node) if isinstance(e, Function | ast.ClassDef)]
    names += map(last_word, getattr(statement, "targets", ()))
    return (
        isinstance(statement, ast.Import | ast.ImportFrom)
        or change.word in names
        or ("." in change.old and is_within(module.name, change.old))
    )
