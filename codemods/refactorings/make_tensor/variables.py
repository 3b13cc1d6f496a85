"""Whether the making of a pointer can move from an assignment to the variable's only use."""

from __future__ import annotations

import ast

from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.reexports import is_reexported

# Expressions that evaluate each of their parts once, from left to right.
_IN_ORDER = (
    *(ast.Call, ast.keyword, ast.Attribute, ast.Subscript),
    *(ast.Tuple, ast.List, ast.BinOp, ast.UnaryOp),
)
_SUSPENDING_OR_BINDING = (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)


def sole_assignment(
    project: Project, module: Module, use: ast.Name, call: ast.Call
) -> ast.Assign | ast.AnnAssign | None:
    """The assignment whose value only `call` reads, if nothing observable happens in between."""
    scope = module.scopes.owner(use.id, use)
    if scope is None or scope.is_class or scope is not module.scopes.around(use):
        return None
    if len(scope.bindings[use.id]) != 1 or len(module.scopes.references(use.id, scope)) != 2:
        return None
    if any(module.scopes.around(each) is scope for each in module.names.get("locals", ())):
        return None
    assignment = module.parent(scope.bindings[use.id][0].node)
    match assignment:
        case ast.Assign(targets=[_]) | ast.AnnAssign() if _can_move(module, assignment, call):
            shared = scope is module.scopes.module and is_reexported(project, module, use.id)
            return None if shared else assignment
    return None


def _can_move(module: Module, assignment: ast.stmt, call: ast.Call) -> bool:
    block, user = module.block(assignment), module.statement(call)
    if user not in block or block.index(user) <= block.index(assignment):
        return False
    moved = list(ast.walk(assignment))
    if any(isinstance(each, _SUSPENDING_OR_BINDING) for each in moved):
        return False
    between = block[block.index(assignment) + 1 : block.index(user)]
    return all(_is_idle(module, each) for each in between) and _runs_first(module, call)


def _is_idle(module: Module, statement: ast.stmt) -> bool:
    """Whether the statement at most gives a constant to a variable that nothing has read yet."""
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(targets=[ast.Name() as target], value=ast.Constant()):
            scope = module.scopes.around(target)
            uses = module.scopes.references(target.id, scope)
            return target in uses and all(
                module.scopes.around(each) is scope and module.start(each) >= module.start(target)
                for each in uses
            )
    return False


def _runs_first(module: Module, call: ast.Call) -> bool:
    """Whether the call's statement always evaluates it, once, and before anything with effects."""
    node: ast.AST = call
    while isinstance(parent := module.parent(node), _IN_ORDER):
        children = ast.iter_child_nodes(parent)
        parts: list[ast.AST] = [e for e in children if isinstance(e, ast.expr | ast.keyword)]
        if not all(_is_steady(module, each) for each in parts[: parts.index(node)]):
            return False
        node = parent
    simple = isinstance(parent, ast.Return | ast.Expr | ast.Assign | ast.AnnAssign)
    return simple and getattr(parent, "value", None) is node


def _is_steady(module: Module, node: ast.AST) -> bool:
    """Whether the expression has no effect, and the moved code cannot change its value."""
    match node:
        case ast.Name():
            scope = module.scopes.owner(node.id, node)
            return not scope or not any(each.remote for each in scope.bindings[node.id])
        case ast.Attribute(value=ast.Name()) if module.call_of(node):
            return _is_steady(module, node.value)
        case ast.keyword(arg=str()):
            return _is_steady(module, node.value)
    return isinstance(node, ast.Constant)
