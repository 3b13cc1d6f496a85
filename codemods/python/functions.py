"""Facts about one function definition that need no other file."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from enum import Enum

from codemods.python import layout
from codemods.python.module import Module
from codemods.python.source import Function


class Kind(Enum):
    """How a function in a class body is reached."""

    INSTANCE = "method"
    STATIC = "static method"
    CLASS = "class method"
    PROPERTY = "property"


_KINDS = {
    "staticmethod": Kind.STATIC,
    "classmethod": Kind.CLASS,
    **dict.fromkeys(
        ("property", "cached_property", "cache_readonly", "getter", "setter", "deleter"),
        Kind.PROPERTY,
    ),
}


def last_name(node: ast.AST) -> str:
    """The final name of `a`, `a.b` or `a.b(...)`; empty for anything else."""
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", None) or getattr(node, "attr", "")


def decorator_names(function: Function) -> list[str]:
    """The final name of each decorator."""
    return [last_name(each) for each in function.decorator_list]


def kind_of(function: Function) -> Kind:
    """What its decorators make of a function in a class body."""
    return next(
        (_KINDS[name] for name in decorator_names(function) if name in _KINDS), Kind.INSTANCE
    )


def positional(function: Function | ast.Lambda) -> list[ast.arg]:
    """The parameters that can be passed by position."""
    return [*function.args.posonlyargs, *function.args.args]


def receiver(function: Function) -> ast.arg | None:
    """A method's `self` or `cls` parameter, whatever it is called."""
    return None if kind_of(function) is Kind.STATIC else next(iter(positional(function)), None)


def defaults(function: Function) -> dict[str, ast.expr]:
    """The default of each parameter that has one."""
    arguments = function.args
    pairs = [
        *zip(positional(function)[::-1], arguments.defaults[::-1], strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return {parameter.arg: value for parameter, value in pairs if value}


def statements(function: Function) -> list[ast.stmt]:
    """The body without its docstring."""
    return function.body[1:] if layout.docstring(function) else function.body


def sole_return(function: Function) -> ast.expr | None:
    """The expression of a function that does nothing but return it."""
    match statements(function):
        case [ast.Return(value=value)]:
            return value
    return None


def own_nodes(function: Function | ast.Lambda) -> Iterator[ast.AST]:
    """The nodes of the body, without those of nested functions and classes."""
    pending: list[ast.AST] = [*function.body] if isinstance(function, Function) else [function.body]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Function | ast.Lambda | ast.ClassDef):
            pending += ast.iter_child_nodes(node)


def is_generator(function: Function | ast.Lambda) -> bool:
    """Whether the function yields."""
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(function))


def parameter_uses(module: Module, parameter: ast.arg) -> list[ast.Name]:
    """Every read, write and deletion of a parameter, in nested functions too."""
    function = module.parent(module.parent(parameter))
    return module.scopes.references(parameter.arg, module.scopes.of(function))


def is_parameter(module: Module, node: ast.AST, parameter: ast.arg | None) -> bool:
    """Whether the node is a name that certainly holds what was passed for the parameter."""
    return isinstance(node, ast.Name) and (
        [each.node for each in module.scopes.reaching(node.id, node)] == [parameter]
    )


def enclosing_function(module: Module, node: ast.AST) -> Function | None:
    """The innermost `def` around a node."""
    return next((each for each in module.ancestors(node) if isinstance(each, Function)), None)


def mangle(class_name: str, name: str) -> str:
    """The name that the compiler makes of `name` inside a class."""
    private = name.startswith("__") and not name.endswith("__") and class_name.strip("_")
    return f"_{class_name.lstrip('_')}{name}" if private else name


def real_name(module: Module, node: ast.AST, name: str) -> str:
    """`name` as it is mangled at a node."""
    if not name.startswith("__"):
        return name
    owner = next((each for each in module.ancestors(node) if isinstance(each, ast.ClassDef)), None)
    return mangle(owner.name, name) if owner else name


def parameters(function: Function) -> list[ast.arg]:
    """All parameters, in the order of the signature."""
    arguments = function.args
    rest = [arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return [*positional(function), *filter(None, rest)]


def argument_for(call: ast.Call, name: str, position: int | None) -> ast.expr | None:
    """The expression that a call visibly passes for a parameter."""
    leading = call.args[: position + 1] if position is not None else []
    if leading and len(leading) - 1 == position and ast.Starred not in map(type, leading):
        return leading[-1]
    return next((each.value for each in call.keywords if each.arg == name), None)
