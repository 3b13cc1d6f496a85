"""Private definitions that a fix adds to the module, when no inline form is faithful."""

from __future__ import annotations

import ast
import builtins
import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from codemods.codebase import Codebase
from codemods.edits import apply
from codemods.model import Edit, Fix
from codemods.python import layout
from codemods.python.imports import import_of
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.scopes import bound_name
from codemods.python.spelling import free_name
from codemods.python.table.template import NoFix, Writer


@dataclass
class _Provided:
    """The helpers that the findings of one file have asked for."""

    names: dict[str, str] = field(default_factory=dict)
    """The name given to each shape."""
    definitions: dict[tuple[str, str], tuple[str, Fix | None]] = field(default_factory=dict)
    """By old name and source, the helper's name and the change, if any, that defines it."""


def _provided(_: Codebase) -> dict[Module, _Provided]:
    return defaultdict(_Provided)


class Helpers:
    """The helpers of one fix. Sites that ask for equal ones share them."""

    def __init__(self, project: Project, module: Module, old: str) -> None:
        """`old` is the dotted name whose sites the helpers serve."""
        self._project = project
        self._module = module
        self._old = old
        self._provided = project.codebase.analysis(_provided)[module]
        self._package = old.partition(".")[0]
        self._word = old.rpartition(".")[2]
        self.fixes: list[Fix] = []
        """The changes that define those which the module lacks."""

    def provide(self, source: str, user: str) -> str:
        """Add functions and assignments, and return the code `user` with their names here.

        A definition may use those before it. One that nothing uses is left out.
        """
        whole = _parsed(textwrap.dedent(source))
        used = [user]
        for statement in reversed(whole.tree.body):
            if any(_mention(_defined(statement)).search(each) for each in used):
                used.insert(0, whole.code(statement))
        while len(used) > 1:
            wanted, name = self._add(used.pop(0))
            used = [_mention(wanted).sub(name, each) for each in used]
        return used[0]

    def _add(self, source: str) -> tuple[str, str]:
        """The name that a definition asks for, and the one that it has in the module."""
        helper, known = _parsed(f"{source}\n"), self._provided.definitions
        wanted = _defined(helper.tree.body[0])
        if (self._old, source) not in known:
            known[self._old, source] = self._definition(helper, wanted)
        name, fix = known[self._old, source]
        if fix:
            self.fixes.append(fix)
        return wanted, name

    def _definition(self, helper: Module, wanted: str) -> tuple[str, Fix | None]:
        module, names = self._module, self._provided.names
        writer = Writer(self._project, module, module.tree)
        text = apply(helper.text, self._localised(helper, writer))
        shape = _shape(ast.parse(text).body[0])
        for existing in module.tree.body:
            name = _defined(existing)
            is_alike = name.startswith(wanted) and _shape(existing) == shape
            if is_alike and len(module.globals[name]) == 1:
                return name, None
        key = wanted + shape
        if key not in names:
            names[key] = free_name(module, wanted, names.values())
        text = _mention(wanted).sub(names[key], text)
        text = layout.reindent(text, ("", "    "), ("", layout.indent_unit(module)), "\n")
        return names[key], Fix(self._insertion(text), tuple(writer.imports))

    def _localised(self, helper: Module, writer: Writer) -> list[Edit]:
        """Spell the absolute names. A library that the module can lack is imported on call."""
        edits = []
        is_lazy = False
        for name in helper.nodes(ast.Name):
            if helper.scopes.owner(name.id, name) is not None:
                continue
            if name.id == self._package and self._is_optional():
                if helper.scopes.around(name) is helper.scopes.module:
                    raise NoFix(f"it takes a helper that needs `{name.id}` imported at the top")
                is_lazy = True
                continue
            node: ast.expr = name
            while isinstance(parent := helper.parent(node), ast.Attribute):
                node = parent
            prefix = "builtins." if hasattr(builtins, name.id) else ""
            edits.append(helper.replace(node, writer.name(prefix + ast.unparse(node))))
        if is_lazy and isinstance(function := helper.tree.body[0], ast.FunctionDef):
            first = function.body[layout.docstring(function) is not None]
            start = helper.lines.start(helper.start(first))
            edits.append(Edit(start, start, f"    import {self._package}\n\n"))
        return edits

    def _library_imports(self) -> list[ast.alias]:
        return [
            alias
            for alias in self._module.nodes(ast.alias)
            if import_of(self._module, alias).module.partition(".")[0] == self._package
        ]

    def _is_optional(self) -> bool:
        """Whether the library is imported only inside functions, or under conditions."""
        module, imports = self._module, self._library_imports()
        is_plain = any(module.parent(each) in module.tree.body for each in imports)
        return bool(imports) and not is_plain

    def _barrier(self) -> ast.stmt:
        """The first statement that defines anything or may use the library."""
        module = self._module
        words = {self._word, *map(bound_name, self._library_imports())}
        candidates = [
            each
            for each in module.tree.body[layout.docstring(module.tree) is not None :]
            if not isinstance(each, ast.Import | ast.ImportFrom)
        ]
        uses = (
            each
            for each in candidates
            if hasattr(each, "name")
            or any(
                (node.id if isinstance(node, ast.Name) else node.attr) in words
                for node in ast.walk(each)
                if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
            )
        )
        return next(uses, candidates[0])

    def _insertion(self, text: str) -> tuple[Edit, ...]:
        """Put a definition below the last import that comes before any use."""
        module, barrier = self._module, self._barrier()
        before = module.tree.body[: module.tree.body.index(barrier)]
        header = [
            each
            for each in before
            if each is layout.docstring(module.tree)
            or any(isinstance(node, ast.alias) for node in ast.walk(each))
        ]
        if not header or not layout.starts_line(module, self._after(header[-1])):
            start = module.lines.start(layout.code_start(module, barrier))
            return (layout.insert_lines(module, start, f"{text}\n\n"),)
        start = module.lines.next(module.end(header[-1]))
        end = module.lines.start(len(module.text) - len(module.text[start:].lstrip()))
        missing = "\n" * max(0, 2 - len(module.text[start:end].splitlines()))
        padding = layout.insert_lines(module, start, missing)
        return padding, layout.insert_lines(module, end, f"{text}\n\n")

    def _after(self, statement: ast.stmt) -> int:
        """Where the next statement starts."""
        body = self._module.tree.body
        return layout.code_start(self._module, body[body.index(statement) + 1])


@lru_cache(maxsize=256)
def _parsed(source: str) -> Module:
    return Module(Path(), source)


def _defined(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign([ast.Name(name)]):
            return name
    return ""


def _mention(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.]){name}\b")


def _shape(definition: ast.stmt) -> str:
    """What a definition says, whatever its name and layout."""
    return _mention(_defined(definition)).sub("_", ast.unparse(definition))
