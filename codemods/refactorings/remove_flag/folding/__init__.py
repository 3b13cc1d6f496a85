"""Simplify the code around the markers of one file, until nothing more follows from them."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.edits import Draft
from codemods.model import Edit
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.refactorings.remove_flag.folding import aftermath, expressions, statements, variables
from codemods.refactorings.remove_flag.folding.conditions import Conditions
from codemods.refactorings.remove_flag.markers import markers

__all__ = ["fold"]


def fold(project: Project, before: Module) -> Sequence[Edit]:
    """The net edits. Each round makes small steps and parses their result."""
    draft, module = Draft(before.text), before
    while edits := _round(Conditions(project, module)) or (
        draft.edits and aftermath.drop_unreachable(before, draft, module)
    ):
        draft = draft.edited(edits)
        module = Module(before.path, draft.text)
    return draft.edited(aftermath.restore_scopes(before, draft, module)).edits


def _round(conditions: Conditions) -> list[Edit]:
    """Steps that do not touch one another. Expressions go first, since they decide the rest."""
    module = conditions.module
    nodes = dict.fromkeys(each for node, _ in markers(module) for each in module.ancestors(node))
    steps = [
        (module.statement(node), expressions.simplify(conditions, node))
        for node in nodes
        if isinstance(node, ast.expr)
    ]
    return _apart(module, steps) or _apart(
        module,
        [
            (
                _outermost(module, node),
                statements.simplify(conditions, node) or variables.propagate(module, node),
            )
            for node in nodes
            if isinstance(node, ast.stmt)
        ],
    )


def _outermost(module: Module, node: ast.stmt) -> ast.AST:
    """The outermost function around a statement, which bounds the edits to it, or the file."""
    around = [each for each in module.ancestors(node) if isinstance(each, ast.FunctionDef)]
    return around[-1] if around else module.tree


def _apart(module: Module, steps: Sequence[tuple[ast.AST, list[Edit]]]) -> list[Edit]:
    """The edits of the first step in each region."""
    taken: list[ast.AST] = []
    edits = []
    for region, step in steps:
        if step and not any(
            module.encloses(a, region) or module.encloses(region, a) for a in taken
        ):
            taken.append(region)
            edits += step
    return edits
