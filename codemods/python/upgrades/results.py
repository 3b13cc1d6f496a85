"""How the code uses the tuple that a call returns."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from codemods.model import Edit
from codemods.python.fstrings import keep_labels
from codemods.python.module import Module

_REFLECTION = ("locals", "vars", "eval", "exec")


@dataclass(frozen=True)
class OneField:
    """Only one field is used, and an expression for it can take the place of `node`."""

    index: int
    node: ast.expr
    edits: tuple[Edit, ...] = ()


def one_field(module: Module, call: ast.Call, fields: Sequence[str]) -> OneField | None:
    """Recognise `call[0]`, `call.name`, `x, _ = call`, and a variable that is read in one way."""
    match module.parent(call):
        case ast.Assign([ast.Tuple(targets) | ast.List(targets) as whole]):
            index = _only_live(module, targets, len(fields))
            if index is None or "#" in module.code(whole):
                return None
            position = index if index < len(targets) - 1 else -1
            edit = module.replace(whole, module.code(targets[position]))
            return OneField(range(len(fields))[position], call, (edit,))
        case ast.Assign([ast.Name() as target]):
            return _through_variable(module, call, target, fields)
    return _selected(module, call, fields)


def may_use_names(module: Module, node: ast.expr) -> bool:
    """Whether a plain tuple might not do, since a field may be read by name."""
    match module.parent(node):
        case ast.Subscript() | ast.Starred() | ast.Expr() | ast.For() | ast.comprehension():
            return False
        case ast.Assign([ast.Tuple() | ast.List()]):
            return False
        case ast.Assign([ast.Name() as target]) if not isinstance(node, ast.Name):
            uses = _local_uses(module, target)
            reads = (each for each in uses or () if isinstance(each.ctx, ast.Load))
            return uses is None or any(may_use_names(module, each) for each in reads)
        case ast.IfExp() as choice:
            return may_use_names(module, choice)
    return True


def _selected(module: Module, node: ast.expr, fields: Sequence[str]) -> OneField | None:
    """The field that the expression around `node` picks."""
    match parent := module.parent(node):
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in fields:
            index = fields.index(name)
        case ast.Subscript(value, key, ast.Load()) if value is node:
            try:
                index = range(len(fields))[int(ast.unparse(key))]
            except (ValueError, IndexError):
                return None
        case _:
            return None
    around = module.code(parent).replace(module.code(node), "", 1)
    return None if "#" in around else OneField(index, parent)


def _through_variable(
    module: Module, call: ast.Call, target: ast.Name, fields: Sequence[str]
) -> OneField | None:
    """Let a variable hold the one field that all its uses pick."""
    scope = module.scopes.owner(target.id, target)
    uses = _local_uses(module, target)
    if not uses or scope is None or len(scope.bindings[target.id]) > 1:
        return None
    picks = [pick for each in uses if (pick := _selected(module, each, fields))]
    if len(picks) < len(uses) or len({each.index for each in picks}) > 1:
        return None
    if any(keep_labels(module, each.node) for each in picks):
        return None
    edits = tuple(module.replace(each.node, target.id) for each in picks)
    return OneField(picks[0].index, call, edits)


def _local_uses(module: Module, target: ast.Name) -> list[ast.Name] | None:
    """The other mentions of a function's variable. None if there may be hidden ones."""
    scope = module.scopes.owner(target.id, target)
    if scope is None or scope.parent is None or scope.is_class or _reflects(module):
        return None
    return [each for each in module.scopes.references(target.id, scope) if each is not target]


def _reflects(module: Module) -> bool:
    return any(name in module.names for name in _REFLECTION)


def _only_live(module: Module, targets: Sequence[ast.expr], count: int) -> int | None:
    """The position of the one target that is read, if `count` values can be unpacked."""
    live = [index for index, each in enumerate(targets) if not is_dead(module, each)] or [0]
    if len(live) > 1 or isinstance(targets[live[0]], ast.Starred):
        return None
    if any(isinstance(each, ast.Starred) for each in targets):
        return live[0] if len(targets) == 2 else None
    return live[0] if len(targets) == count else None


def is_dead(module: Module, target: ast.expr) -> bool:
    """Whether nothing reads what is assigned. Other files may read a global, unless it is `_`."""
    if isinstance(target, ast.Starred):
        return is_dead(module, target.value)
    if not isinstance(target, ast.Name):
        return False
    scopes = module.scopes
    scope = scopes.owner(target.id, target)
    if scope is None or any(each.remote for each in scope.bindings[target.id]):
        return False
    if target.id.strip("_") and _local_uses(module, target) is None:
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
