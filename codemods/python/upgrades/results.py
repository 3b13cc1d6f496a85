"""How the code uses the tuple that a call returns."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from codemods.model import Edit
from codemods.python.module import Module


@dataclass(frozen=True)
class OneField:
    """Only one field is used, and an expression for it can take the place of `node`."""

    index: int
    node: ast.expr
    edits: tuple[Edit, ...] = ()


def one_field(module: Module, call: ast.Call, fields: Sequence[str]) -> OneField | None:
    """Recognise `call[0]`, `call.name` and `x, _ = call`."""
    parent = module.parent(call)
    index = _selected(parent, call, fields)
    if index is not None and isinstance(parent, ast.expr):
        keeps_comments = "#" not in module.text[module.end(call) : module.end(parent)]
        return OneField(index, parent) if keeps_comments else None
    match parent:
        case ast.Assign([ast.Tuple(targets) | ast.List(targets) as whole]):
            live = [each for each in targets if not _is_dead(module, each)] or targets[:1]
            plain = len(targets) == len(fields) and ast.Starred not in map(type, targets)
            if plain and len(live) == 1 and "#" not in module.code(whole):
                edit = module.replace(whole, module.code(live[0]))
                return OneField(targets.index(live[0]), call, (edit,))
    return None


def may_use_names(module: Module, node: ast.expr) -> bool:
    """Whether a plain tuple might not do, since a field may be read by name."""
    match parent := module.parent(node):
        case ast.Subscript() | ast.Starred() | ast.Expr() | ast.For() | ast.comprehension():
            return False
        case ast.Assign([ast.Tuple() | ast.List()]):
            return False
        case ast.Assign([ast.Name(name) as target]):
            scope = module.scopes.owner(name, target)
            reads = [
                x for x in module.scopes.references(name, scope) if isinstance(x.ctx, ast.Load)
            ]
            is_local = scope is not None and not scope.is_class and not isinstance(node, ast.Name)
            return not is_local or any(may_use_names(module, each) for each in reads)
    return not isinstance(parent, ast.Delete)


def _selected(parent: ast.AST, call: ast.Call, fields: Sequence[str]) -> int | None:
    match parent:
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in fields:
            return fields.index(name)
        case ast.Subscript(value, index, ast.Load()) if value is call:
            try:
                return range(len(fields))[int(ast.unparse(index))]
            except (ValueError, IndexError):
                return None
    return None


def _is_dead(module: Module, target: ast.expr) -> bool:
    """Whether nothing reads what is assigned. Other files may read a global, unless it is `_`."""
    if not isinstance(target, ast.Name) or "locals" in module.names:
        return False
    scopes = module.scopes
    scope = scopes.owner(target.id, target)
    if scope is None or (target.id.strip("_") and (scope.parent is None or scope.is_class)):
        return False
    return not any(
        isinstance(use.ctx, ast.Del)
        or isinstance(module.parent(use), ast.AugAssign)
        or (
            isinstance(use.ctx, ast.Load)
            and any(each.node is target for each in scopes.reaching(target.id, use))
        )
        for use in scopes.references(target.id, scope)
    )
