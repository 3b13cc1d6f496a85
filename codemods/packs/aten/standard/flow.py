"""Which expressions of a build script may end up in a list of flags."""

import ast
from collections.abc import Iterable, Iterator

from codemods.python.module import Module
from codemods.python.source import Function

_ADDING = ("append", "extend", "insert", "update", "setdefault", "add")
_COPYING = ("list", "tuple", "dict", "sorted", "copy", "deepcopy", "split")


def callee_name(call: ast.Call) -> str:
    """The last word of what is called."""
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def arguments(call: ast.Call) -> list[ast.expr]:
    """Positional and keyword arguments alike."""
    return [*call.args, *(each.value for each in call.keywords)]


def sources_of(module: Module, values: Iterable[ast.expr]) -> set[ast.AST]:
    """The values, and all that may flow into them within the file, on any path."""
    found: set[ast.AST] = set()
    pending: list[ast.AST] = list(values)
    while pending:
        if (node := pending.pop()) not in found:
            found.add(node)
            pending += _feeders(module, node)
    return found


def _feeders(module: Module, node: ast.AST) -> Iterable[ast.AST]:
    match node:
        case ast.Name():
            return _stored(module, node)
        case ast.Call():
            return _returned(module, node)
        case ast.IfExp():
            return node.body, node.orelse
        case ast.Compare():
            return ()
        case ast.Attribute():
            uses = module.attributes[node.attr]
            same = (use for use in uses if ast.dump(use.value) == ast.dump(node.value))
            return [value for use in same for value in _put_into(module, use)]
    return ast.iter_child_nodes(node)


def _stored(module: Module, name: ast.Name) -> Iterator[ast.AST]:
    owner = module.scopes.owner(name.id, name)
    for use in module.scopes.references(name.id, owner):
        yield from _put_into(module, use)
    for binding in owner.bindings.get(name.id, ()) if owner else ():
        if isinstance(binding.node, ast.arg) and isinstance(binding.scope.node, Function):
            yield from _passed(module, binding.scope.node, binding.node)


def _put_into(module: Module, use: ast.AST) -> Iterator[ast.expr]:
    """What this use of a variable stores in it, or in one of its items."""
    parent = module.parent(use)
    if value := module.assigned_value(use):
        yield value
    elif isinstance(parent, ast.AugAssign) and parent.target is use:
        yield parent.value
    elif isinstance(parent, ast.For) and parent.target is use:
        yield parent.iter
    elif isinstance(parent, ast.Subscript) and parent.value is use:
        yield from _put_into(module, parent)
    elif (call := module.call_of(parent)) and callee_name(call) in _ADDING:
        yield from arguments(call)


def _passed(module: Module, function: Function, parameter: ast.arg) -> Iterator[ast.expr]:
    """The default of a parameter, and what the file's calls give for it."""
    spec = function.args
    positional = [*spec.posonlyargs, *spec.args]
    defaults = [
        *zip(reversed(positional), reversed(spec.defaults), strict=False),
        *zip(spec.kwonlyargs, spec.kw_defaults, strict=True),
    ]
    yield from (value for each, value in defaults if each is parameter and value)
    for call in filter(None, map(module.call_of, module.names.get(function.name, ()))):
        pairs = zip(positional, call.args, strict=False)
        yield from (value for each, value in pairs if each is parameter)
        named = (each for each in call.keywords if each.arg == parameter.arg)
        yield from (each.value for each in (call.keywords if parameter is spec.kwarg else named))


def _returned(module: Module, call: ast.Call) -> Iterator[ast.AST]:
    name = callee_name(call)
    if name in _COPYING:
        yield from arguments(call)
    if isinstance(call.func, ast.Attribute) and name in (*_COPYING, "get"):
        yield call.func.value
        yield from call.args[1:]
    for function in (each for each in module.nodes(ast.FunctionDef) if each.name == name):
        returns = (each for each in ast.walk(function) if isinstance(each, ast.Return))
        yield from (each.value for each in returns if each.value)
