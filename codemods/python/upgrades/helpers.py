"""Private functions that a fix adds to the module, when no inline form is faithful."""

from __future__ import annotations

import ast
import builtins
import re
import textwrap
from pathlib import Path
from weakref import WeakKeyDictionary

from codemods.edits import apply
from codemods.model import Edit, Fix
from codemods.python import layout
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.spelling import free_name
from codemods.python.table.template import Writer

_NAMES: WeakKeyDictionary[Module, dict[str, str]] = WeakKeyDictionary()
"""For each file, the name given to each helper that a finding has asked for."""


def add_helper(project: Project, module: Module, source: str, word: str) -> tuple[str, Fix | None]:
    """The helper's name in this module, and the change that defines it unless it is there.

    It goes above the first definition, and above the first use of `word`.
    """
    helper = Module(Path(), textwrap.dedent(source).strip() + "\n")
    definition = helper.tree.body[0]
    assert isinstance(definition, ast.FunctionDef)
    writer = Writer(project, module, module.tree)
    text = apply(helper.text, _localised(helper, writer))
    shape = ast.dump(ast.parse(text.replace(definition.name, "_", 1)).body[0])
    for existing in module.tree.body:
        name = getattr(existing, "name", "")
        if name.startswith(definition.name) and ast.dump(existing).replace(name, "_", 1) == shape:
            return name, None
    names = _NAMES.setdefault(module, {})
    if shape not in names:
        names[shape] = free_name(module, definition.name, names.values())
    text = text.replace(definition.name, names[shape], 1)
    text = layout.reindent(text, ("", "    "), ("", layout.indent_unit(module)), "\n")
    return names[shape], Fix(_insertion(module, text, word), tuple(writer.imports))


def _localised(helper: Module, writer: Writer) -> list[Edit]:
    edits = []
    for name in helper.nodes(ast.Name):
        if helper.scopes.owner(name.id, name) is None:
            node: ast.expr = name
            while isinstance(parent := helper.parent(node), ast.Attribute):
                node = parent
            prefix = "builtins." if hasattr(builtins, name.id) else ""
            edits.append(helper.replace(node, writer.name(prefix + ast.unparse(node))))
    return edits


def _insertion(module: Module, text: str, word: str) -> tuple[Edit, ...]:
    pattern = re.compile(rf"\b{word}\b")
    body = module.tree.body
    candidates = [
        each
        for each in body[layout.docstring(module.tree) is not None :]
        if not isinstance(each, ast.Import | ast.ImportFrom)
    ]
    barrier = next(
        (each for each in candidates if hasattr(each, "name") or pattern.search(module.code(each))),
        candidates[0],
    )
    imports = [x for x in body[: body.index(barrier)] if isinstance(x, ast.Import | ast.ImportFrom)]
    if not imports or module.lines.next(module.end(imports[-1])) > module.start(barrier):
        start = module.lines.start(layout.code_start(module, barrier))
        return (layout.insert_lines(module, start, f"{text}\n\n"),)
    start = module.lines.next(module.end(imports[-1]))
    end = module.lines.start(len(module.text) - len(module.text[start:].lstrip()))
    missing = "\n" * max(0, 2 - len(module.text[start:end].splitlines()))
    return layout.insert_lines(module, start, missing), layout.insert_lines(
        module, end, f"{text}\n\n"
    )
