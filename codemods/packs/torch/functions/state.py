"""Whether a class keeps anything on its instances that a context could not hold."""

import ast
from collections.abc import Iterator

from codemods.python.classes import Class
from codemods.python.functions import last_name, parameter_uses, positional, statements
from codemods.python.module import Module

PASSES = ("forward", "backward")
_CONTEXT = frozenset(
    [
        "save_for_backward",
        "saved_tensors",
        "saved_variables",
        "needs_input_grad",
        "mark_dirty",
        "mark_non_differentiable",
    ]
)


def instance_methods(cls: Class) -> list[ast.FunctionDef]:
    """`forward` and `backward`, as far as they are neither static nor class methods."""
    return [
        each
        for each in cls.node.body
        if isinstance(each, ast.FunctionDef)
        and each.name in PASSES
        and not {"staticmethod", "classmethod"} & set(map(last_name, each.decorator_list))
    ]


def obstacles(cls: Class) -> Iterator[str]:
    """What stands in the way of static methods, in words that say what to do."""
    for method in cls.functions("__init__"):
        if not all(map(_does_nothing, statements(method))) or len(positional(method)) > 1:
            own = [name for name, nodes in cls.members.items() if _inside(cls, method, nodes)]
            kept = ", ".join(f"`{name}`" for name in own) or "its arguments"
            yield f"`__init__` keeps {kept}: pass that to `apply`, and keep it on `ctx`"
    if cls.functions("__call__"):
        yield "the class defines `__call__`: make that a function which calls `apply`"
    stored: set[str] = set()
    for method in sorted(instance_methods(cls), key=lambda each: PASSES.index(each.name)):
        if not positional(method) or "super" in map(last_name, ast.walk(method)):
            yield f"`{method.name}` does not only work on its first parameter"
        else:
            yield from _foreign_uses(cls.module, method, stored)


def _inside(cls: Class, method: ast.AST, nodes: list[ast.AST]) -> bool:
    return any(each is not method and cls.module.encloses(method, each) for each in nodes)


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass():
            return True
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("super")), "__init__"), [], [])):
            return True
    return False


def _foreign_uses(module: Module, method: ast.FunctionDef, stored: set[str]) -> Iterator[str]:
    """Uses of `self` for more than the context's API and what these methods have put on it."""
    uses = parameter_uses(module, positional(method)[0])
    for use in sorted(uses, key=lambda each: _moment(module, each)):
        member = module.parent(use)
        if not isinstance(member, ast.Attribute):
            yield f"`{method.name}` hands `{use.id}` on, which will be a context"
        elif isinstance(member.ctx, ast.Store) and not _is_update(module, member):
            stored.add(member.attr)
        elif member.attr not in stored | _CONTEXT:
            yield f"`{method.name}` reads `{use.id}.{member.attr}`, which a context will not have"


def _is_update(module: Module, member: ast.AST) -> bool:
    return isinstance(module.parent(member), ast.AugAssign)


def _moment(module: Module, use: ast.Name) -> tuple[int, bool]:
    """Orders uses as they run: within one statement, reads come before stores."""
    is_store = isinstance(getattr(module.parent(use), "ctx", None), ast.Store)
    return module.start(module.statement(use)), is_store
