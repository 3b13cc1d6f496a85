"""Uses of the method by its name in a string."""

from __future__ import annotations

import ast
import re

from codemods.model import Edit
from codemods.python import functions
from codemods.python.module import Module
from codemods.python.strings import BY_NAME, string_pattern
from codemods.refactorings.rename_method.receivers import Reach
from codemods.refactorings.rename_method.rename import Rename
from codemods.refactorings.rename_method.uses import Uses

_WAY = "Use the attribute directly"
_PROXY_HOOKS = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__")


def rewrite(rename: Rename, uses: Uses) -> None:
    """Rewrite the strings that certainly name the method, and report those that may."""
    project, lookups = rename.inference.project, _Lookups(rename, uses)
    for module in project.mentioning(rename.old):
        for node in module.nodes(ast.Constant):
            if isinstance(node.value, str) and re.search(rf"\b{rename.old}\b", node.value):
                lookups.literal(module, node, node.value)
        for keyword in module.nodes(ast.keyword):
            if keyword.arg == rename.old:
                lookups.keyword(module, keyword)
    if rename.is_done:
        return
    for module in project.matching("attr(", r"(?:get|has|set|del)attr\(", is_part=True):
        for call in module.nodes(ast.Call):
            if functions.last_name(call) in BY_NAME and len(call.args) > 1:
                lookups.computed(module, call)


class _Lookups:
    def __init__(self, rename: Rename, uses: Uses) -> None:
        self._rename, self._uses = rename, uses
        self._is_spelled = False
        """Whether the name stands in a string that may travel to a lookup."""

    def literal(self, module: Module, node: ast.Constant, text: str) -> None:
        """Judge a string that holds the old name."""
        rename, parent = self._rename, module.parent(node)
        user, arguments = functions.last_name(parent), getattr(parent, "args", [])
        is_name, is_path = text == rename.old, text.endswith(f".{rename.old}")
        if is_name and (subject := _subject(module, node)):
            self._respell_if_ours(module, node, subject)
        elif user in ("methodcaller", "attrgetter") and node in arguments:
            if (user == "attrgetter" or node is arguments[0]) and rename.old in text.split("."):
                self._respell_if_ours(module, node, None)
        elif is_path and user in ("patch", "setattr", "delattr") and node in arguments[:1]:
            symbol = rename.inference.project.lookup(module, text.rpartition(".")[0])
            cls = rename.inference.classes.of(symbol)
            if cls in rename.family.holders:
                self._respell(module, node)
            elif cls is None and (symbol is None or symbol.binding):
                self._respell_if_ours(module, node, None)
        elif _runs_attribute(user, text, rename.old):
            doubt = f"This string may look up `{rename.cls.name}.{rename.old}`"
            rename.doubt(module, node, doubt, f"its receiver is no `{rename.cls.name}`")
        elif is_name and isinstance(parent, ast.Dict) and _makes_class(module, parent):
            doubt = f"This class is made at run time, and may override `{rename.old}`"
            rename.doubt(module, node, doubt, f"it is no `{rename.cls.name}`")
        elif rename.old in re.split(r"[\s,]+", text) and not isinstance(parent, ast.Expr):
            self._is_spelled = True

    def keyword(self, module: Module, keyword: ast.keyword) -> None:
        """`patch.multiple(Class, old=...)`."""
        call, start = module.parent(keyword), module.start(keyword)
        if isinstance(call, ast.Call) and functions.last_name(call) == "multiple" and call.args:
            target = None if isinstance(call.args[0], ast.Constant) else call.args[0]
            if self._uses.is_ours(module, keyword, target):
                edit = Edit(start, start + len(self._rename.old), self._rename.new)
                self._rename.replace(module, keyword, edit)

    def computed(self, module: Module, call: ast.Call) -> None:
        """Judge a lookup that would stop finding the method, or start to."""
        rename, (subject, key) = self._rename, call.args[:2]
        pattern, function = string_pattern(module, key), functions.enclosing_function(module, call)
        names = [each for each in (rename.old, rename.new) if re.fullmatch(pattern, each)]
        is_literal = isinstance(key, ast.Constant)
        if not names or (is_literal and rename.old in names):
            return
        if function and function.name in _PROXY_HOOKS:
            return  # The uses that go through a proxy are judged where they stand.
        reach = self._uses.receivers.inferred(module, subject)
        is_likely = self._is_spelled if pattern == ".*" else rename.old in names
        if Reach.METHOD in reach and pattern != ".*" and (is_literal or len(names) == 1):
            way = _WAY if rename.old in names else "Choose another name"
            rename.changes.block(module, call, f"This may look up `{names[0]}` by name", way)
        elif Reach.METHOD in reach or (Reach.UNKNOWN in reach and is_likely):
            doubt = f"The name in `{module.brief(key)}` is computed, and could be `{rename.old}`"
            rename.doubt(module, call, doubt, f"it never asks a `{rename.cls.name}` for that")

    def _respell_if_ours(
        self, module: Module, node: ast.Constant, subject: ast.expr | None
    ) -> None:
        if self._uses.is_ours(module, node, subject):
            self._respell(module, node)

    def _respell(self, module: Module, node: ast.Constant) -> None:
        rename = self._rename
        found = list(re.compile(rf"\b{rename.old}\b").finditer(module.text, *module.span(node)))
        if len(found) == 1:
            rename.replace(module, node, Edit(*found[0].span(), rename.new))
        else:
            reason = f"This string names `{rename.old}` in pieces or more than once"
            rename.changes.block(module, node, reason, _WAY)


def _subject(module: Module, name: ast.Constant) -> ast.expr | None:
    """The object in `getattr(x, name)`, `x.__dict__[name]`, `name in dir(x)` and the like."""
    match module.parent(name):
        case ast.Call(args=[subject, key, *_]) as call if key is name:
            is_lookup = functions.last_name(call) in (*BY_NAME, *_PROXY_HOOKS)
            return subject if is_lookup else None
        case ast.Call(ast.Attribute(subject, hook)) if hook in _PROXY_HOOKS:
            return subject
        case ast.Subscript(table) | ast.Compare(comparators=[table]):
            return _owner(table)
        case ast.Call(ast.Attribute(table, "get" | "pop" | "setdefault"), [key, *_]) if key is name:
            return _owner(table)
    return None


def _owner(table: ast.expr) -> ast.expr | None:
    match table:
        case ast.Attribute(owner, "__dict__") | ast.Call(ast.Name("vars" | "dir"), [owner]):
            return owner
    return None


def _runs_attribute(user: str, text: str, name: str) -> bool:
    """Whether the string is a template or code that reads the attribute."""
    if user in ("format", "format_map"):
        return bool(re.search(rf"\{{[\w.\[\]]*\.{name}\b", text))
    return user in ("eval", "exec") and f".{name}" in text


def _makes_class(module: Module, namespace: ast.Dict) -> bool:
    return functions.last_name(module.parent(namespace)) == "type"
