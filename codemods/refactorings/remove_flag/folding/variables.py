"""Local variables that hold a marker."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from codemods.model import Edit
from codemods.python import fstrings
from codemods.python.module import Module
from codemods.python.scopes import Scope
from codemods.python.source import Function
from codemods.refactorings.remove_flag import blocks
from codemods.refactorings.remove_flag.markers import Constant, marked


def substitute(module: Module, reads: Iterable[ast.expr], fixed: Constant) -> list[Edit]:
    """Put the marker in place of each read."""
    return [
        edit
        for read in reads
        for edit in (module.replace(read, fixed.marker), *fstrings.keep_labels(module, read))
    ]


def sole_target(statement: ast.AST) -> ast.expr | None:
    """What a plain assignment with one target assigns to."""
    match statement:
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return target
    return None


def inspections(module: Module, scope: Scope) -> list[ast.Call]:
    """The calls through which a function sees its variables by name."""
    names = [each for word in ("locals", "vars", "eval") for each in module.names.get(word, ())]
    calls = [module.call_of(each) for each in names if module.scopes.around(each) is scope]
    return [c for c in calls if c and len(c.args) == (module.code(c.func) == "eval")]


def propagate(module: Module, statement: ast.stmt) -> list[Edit]:
    """Replace the reads that see only this assignment of a marker; once none is left, remove it."""
    target, fixed = sole_target(statement), marked(getattr(statement, "value", None))
    if not fixed or not isinstance(target, ast.Name):
        return []
    scopes, scope = module.scopes, module.scopes.around(statement)
    if not isinstance(scope.node, Function) or target.id in scope.outer_names:
        return []
    own = next(each for each in scope.bindings[target.id] if each.node is target)
    readers = [
        each
        for each in scopes.references(target.id, scope)
        if not isinstance(each.ctx, ast.Store) or isinstance(module.parent(each), ast.AugAssign)
        if own in scopes.reaching(target.id, each)
    ]
    if not readers:
        return [] if inspections(module, scope) else blocks.remove(module, [statement])
    certain = [
        each
        for each in readers
        if isinstance(each.ctx, ast.Load)
        and scopes.reaching(target.id, each) == [own]
        and scopes.dominates(own, each)
    ]
    return substitute(module, certain, fixed)
