"""Uses of a method by its name in a string or a pattern. None is rewritten."""

from __future__ import annotations

import ast
import re

from codemods.python import functions
from codemods.python.module import Module
from codemods.python.strings import BY_NAME, string_pattern
from codemods.refactorings.move_method.move import Departure, Method, Receiver

# Functions that take the name alone, or a dotted path that ends in it.
_BY_PATH = ("methodcaller", "attrgetter", "patch", "setattr", "__getattribute__")
_WAY = "Use the attribute directly, or refer to its new home"


def check(move: Departure) -> None:
    """Block the move for each place that may look a moved method up at run time."""
    project = move.inference.project
    routes = "|".join([*move.routes, move.impl.name])
    dynamic = rf"attr\(\s*[^,\n]*\b_*(?:{routes})\b[^,\n]*,\s*[^\s'\"]"
    for method in move.methods:
        name = move.old_name(method)
        modules = [move.impl.module, *project.mentioning(name)]
        spelled = any(_strings(each, name) for each in modules)
        for module in modules:
            _check_literals(move, module, name)
        modules += project.matching("attr(", dynamic, is_part=True)
        modules += project.matching("getattr(", r"getattr\(", is_part=True) if spelled else ()
        for module in dict.fromkeys(modules):
            for call in module.nodes(ast.Call):
                if functions.last_name(call) in BY_NAME and len(call.args) > 1:
                    _check_lookup(move, module, call, method, spelled=spelled)


def _strings(module: Module, name: str) -> list[ast.Constant]:
    """The strings that are the name, other than in `__all__` or directly in a lookup."""
    return [
        node
        for node in module.nodes(ast.Constant)
        if node.value == name
        and node is not (module.exported or {}).get(name)
        and functions.last_name(module.parent(node)) not in BY_NAME
    ]


def _check_literals(move: Departure, module: Module, name: str) -> None:
    """Dotted paths, format fields, class patterns and subscripts of `__dict__`."""
    doubt = f"This may look up `{move.impl.name}.{name}` by name"
    in_field = re.compile(rf"\{{[\w.\[\]]*\.{name}\b")
    through_impl = re.compile(rf"(?:\b|__)(?:{'|'.join([move.impl.name, *move.routes])})\.{name}\b")
    for node in module.nodes(ast.Constant):
        if not isinstance(node.value, str) or name not in node.value:
            continue
        parent = module.parent(node)
        user = functions.last_name(parent)
        is_path = user in _BY_PATH and node in getattr(parent, "args", ())[:1]
        is_field = user == "format" and in_field.search(node.value)
        if (is_path or is_field or user in ("eval", "exec")) and through_impl.search(node.value):
            move.changes.block(module, node, doubt, _WAY)
        elif is_field or (is_path and user != "patch" and node.value.split(".")[-1] == name):
            move.changes.assume(module, node, doubt, f"its receiver is no `{move.impl.name}`")
        elif isinstance(parent, ast.Subscript) and node.value == name:
            table = parent.value
            if functions.last_name(table) in ("__dict__", "vars"):
                owner = table.args[0] if isinstance(table, ast.Call) and table.args else table
                _judge(move, module, parent, getattr(owner, "value", owner), name)
    for pattern in module.nodes(ast.MatchClass):
        if name in pattern.kwd_attrs:
            _judge(move, module, pattern, pattern.cls, name)


def _check_lookup(
    move: Departure, module: Module, call: ast.Call, method: Method, *, spelled: bool
) -> None:
    name = move.old_name(method)
    subject, key = call.args[:2]
    pattern = string_pattern(module, key)
    if not re.fullmatch(pattern, name):
        return
    function = functions.enclosing_function(module, call)
    if function and function.name in ("__getattr__", "__setattr__", "__delattr__"):
        return  # A proxy. The uses that go through it are judged where they stand.
    if pattern != ".*":
        _judge(move, module, call, subject, name)
        return
    receiver = _receiver(move, module, subject, name)
    if receiver in (Receiver.IMPL, Receiver.IMPL_CLASS) and spelled:
        _judge(move, module, call, subject, name)
    elif receiver is not Receiver.OTHER and (spelled or receiver is not Receiver.UNKNOWN):
        doubt = f"The name in `{module.code(key)}` is computed, and could be `{name}`"
        move.changes.assume(module, call, doubt, f"it never asks a `{move.impl.name}` for that")


def _receiver(move: Departure, module: Module, subject: ast.expr, name: str) -> Receiver:
    receiver = move.receiver(module, subject, name)
    is_routed = receiver is Receiver.UNKNOWN and move.is_routed(module, subject)
    return Receiver.IMPL if is_routed else receiver


def _judge(move: Departure, module: Module, site: ast.AST, subject: ast.expr, name: str) -> None:
    receiver = _receiver(move, module, subject, name)
    if receiver is Receiver.UNKNOWN:
        doubt = f"`{name}` is looked up by name on `{module.code(subject)}`, whose type is unknown"
        move.changes.assume(module, site, doubt, f"it is no `{move.impl.name}`")
    elif receiver is not Receiver.OTHER:
        move.changes.block(module, site, f"`{move.impl.name}.{name}` is looked up by name", _WAY)
