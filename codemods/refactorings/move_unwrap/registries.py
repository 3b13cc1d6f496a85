"""The tables and attributes through which an indirect call gets its function."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import cast

from codemods.python import functions
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.move_unwrap.names import Definition
from codemods.refactorings.move_unwrap.targets import Calls, Mention, registrations


def channel(module: Module, node: ast.expr) -> str | None:
    """The name of the global, attribute or lookup function that an expression reads."""
    seen = set()
    while node not in seen:
        seen.add(node)
        match node:
            case ast.Subscript(value=inner) | ast.Call(func=ast.Attribute(value=inner, attr="get")):
                node = inner
            case ast.Name(id=name) if (owner := module.scopes.owner(name, node)) and owner.parent:
                values = [module.assigned_value(b.node) for b in module.scopes.reaching(name, node)]
                node = next(filter(None, values), node)
            case _:
                name = functions.last_name(node)
                return name if name not in ("", "getattr") else None
    return None


def rival_calls(calls: Calls, module: Module, call: ast.Call) -> Iterator[tuple[Module, ast.Call]]:
    """The calls that get their function from the same place as this one."""
    name = channel(module, call.func)
    for other in calls.project.mentioning(name) if name else [module]:
        for each in other.nodes(ast.Call):
            if name:
                is_alike = channel(other, each.func) == name
            else:
                is_near = module.scopes.around(each) is module.scopes.around(call)
                is_alike = is_near and ast.unparse(each.func) == ast.unparse(call.func)
            if not is_alike or each is call or not calls.targets(other, each).is_indirect:
                continue
            if other is module or not _is_namesake(calls, (module, call), (other, each), name):
                yield other, each


def _is_namesake(
    calls: Calls, first: tuple[Module, ast.Call], second: tuple[Module, ast.Call], name: str | None
) -> bool:
    """Whether two files have unrelated globals of that name."""
    own, other = (calls.project.meanings(m, name or "", call) for m, call in (first, second))
    return bool(own and other) and not set(own) & set(other)


def peers(
    calls: Calls, callee: Definition, handed: Sequence[Mention], source: str | None
) -> Iterator[Definition]:
    """The functions that are put where the callee is put, or into the channel `source`."""
    words = {functions.last_name(each) for each in registrations(callee)}
    words |= {word for each in handed if (word := _receiver(each.module, each.node))}
    for mention in handed:
        yield from _held(calls, mention.module, _outermost(mention.module, mention.node))
    if source:
        words |= {source, *_writers(calls, source)}
    words |= {each for word in filter(None, words) for each in _forwarders(calls, word)}
    for word in sorted(filter(None, words)):
        for module in calls.project.mentioning(word):
            yield from _given_to(calls, module, word)


def _outermost(module: Module, node: ast.expr) -> ast.expr:
    """The table or `partial` that is written out around an expression."""
    for parent in module.ancestors(node):
        is_partial = isinstance(parent, ast.Call) and functions.last_name(parent) == "partial"
        if not (is_partial or isinstance(parent, ast.Dict | ast.List | ast.Tuple | ast.IfExp)):
            break
        node = cast("ast.expr", parent)
    return node


def _receiver(module: Module, node: ast.expr) -> str | None:
    """The name of the function or table that is given the value."""
    parent = module.parent(_outermost(module, node))
    match module.parent(parent) if isinstance(parent, ast.keyword) else parent:
        case ast.Call(func=ast.Attribute(attr="append" | "update" | "setdefault", value=table)):
            return channel(module, table)
        case ast.Call(func=func):
            return functions.last_name(func)
        case ast.Assign(targets=[ast.Subscript() | ast.Attribute() as target]):
            return channel(module, target)
    return None


def _writers(calls: Calls, source: str) -> Iterator[str]:
    """The functions and classes whose code stores into the channel."""
    for module in calls.project.mentioning(source):
        stores: list[ast.Subscript | ast.Attribute] = [*module.nodes(ast.Subscript)]
        for node in [*stores, *module.attributes.get(source, ())]:
            if isinstance(node.ctx, ast.Store) and channel(module, node) == source:
                around = (
                    e for e in module.ancestors(node) if isinstance(e, Function | ast.ClassDef)
                )
                yield from (each.name for each in around if not each.name.startswith("__"))
        for cls in calls.classes.inside(module):
            yield from [cls.name] if source in cls.members else []


def _forwarders(calls: Calls, word: str) -> Iterator[str]:
    """The functions that pass a parameter of theirs on to something of that name."""
    for module in calls.project.mentioning(word):
        for call in module.nodes(ast.Call):
            around = [each for each in module.ancestors(call) if isinstance(each, Function)]
            if around and functions.last_name(call) == word:
                own = functions.parameters(around[0])
                if any(functions.is_parameter(module, a, each) for a in call.args for each in own):
                    yield from (each.name for each in around if not each.name.startswith("__"))


def _given_to(calls: Calls, module: Module, word: str) -> Iterator[Definition]:
    """The functions that a file decorates with, passes to or stores in something of that name."""
    for node in ast.walk(module.tree):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                if word in functions.decorator_names(node):
                    yield Definition(module, node)
            case ast.Call(func=func):
                is_filled = isinstance(func, ast.Attribute) and channel(module, func.value) == word
                if is_filled or word in (functions.last_name(func), functions.last_name(node)):
                    for each in [*node.args, *(keyword.value for keyword in node.keywords)]:
                        yield from _held(calls, module, each)
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                if node.value and channel(module, target) == word:
                    yield from _held(calls, module, node.value)


def _held(calls: Calls, module: Module, node: ast.expr) -> Iterator[Definition]:
    """The functions that an expression is, or that a table written there holds."""
    if isinstance(node, ast.Dict | ast.List | ast.Tuple):
        for each in node.values if isinstance(node, ast.Dict) else node.elts:
            yield from _held(calls, module, each)
    elif isinstance(node, ast.Call) and functions.last_name(node) == "partial" and node.args:
        yield from _held(calls, module, node.args[0])
    else:
        yield from (each for each in calls.functions(module, node) if each.node.name != "__init__")
