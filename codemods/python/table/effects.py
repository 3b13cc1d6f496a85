"""Whether it matters when, and how often, an argument is evaluated."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.signature import arguments


def sensitive_arguments(
    project: Project, module: Module, call: ast.Call, is_method: bool
) -> list[int]:
    """The indexes of the arguments that may have, or may see, a side effect."""
    values = [
        each.value if isinstance(each, ast.keyword) and each.arg else each
        for each in arguments(call, is_method)
    ]
    found = [i for i, value in enumerate(values) if not _is_fixed(project, module, call, value)]
    return [] if all(isinstance(values[index], ast.Name) for index in found) else found


def _is_fixed(project: Project, module: Module, call: ast.Call, node: ast.AST) -> bool:
    """Whether the expression does nothing, and has one value throughout the call."""
    match node:
        case ast.Constant() | ast.UnaryOp(operand=ast.Constant()):
            return True
        case ast.Tuple() | ast.List():
            return all(_is_fixed(project, module, call, each) for each in node.elts)
        case ast.Name():
            return not module.scopes.may_change_in(call, node)
        case ast.Attribute():
            symbol = project.resolve(module, node)
            return symbol is not None and (symbol.node is None or isinstance(symbol.node, ast.stmt))
    return False


def disturbance(sensitive: Sequence[int], order: Sequence[int]) -> tuple[str, int] | None:
    """How evaluating the arguments in `order` differs for the sensitive ones, and for which."""
    for index in sensitive:
        if index not in order:
            return "is no longer evaluated", index
        if order.count(index) > 1:
            return "is evaluated more than once", index
    kept = [index for index in order if index in sensitive]
    moved = (new for old, new in zip(sensitive, kept, strict=True) if old != new)
    return next((("is evaluated earlier", index) for index in moved), None)
