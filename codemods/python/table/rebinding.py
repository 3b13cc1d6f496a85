"""Make a `from` import bind the same name as before, to the replacement."""

from __future__ import annotations

import ast
import re

from codemods.edits import apply
from codemods.model import Edit, Fix
from codemods.python import layout
from codemods.python.imports import remove_entries
from codemods.python.module import Module
from codemods.python.project import from_module
from codemods.python.scopes import bound_name
from codemods.python.table.sites import Sites
from codemods.python.table.template import Template, Writer


def rebind(sites: Sites, alias: ast.alias, template: Template) -> Fix:
    """Turn `from lib import old` into `from lib import new as old`, or what comes closest."""
    module, name = sites.module, bound_name(alias)
    statement = module.parent(alias)
    assert isinstance(statement, ast.ImportFrom)
    if any(
        bound_name(each) == name for each in statement.names[statement.names.index(alias) + 1 :]
    ):
        return Fix(_drop(module, statement, alias))  # The later entry wins.
    if template.dotted is None:
        writer = Writer(sites.project, module, alias)
        line = f"{name} = {apply(template.text, writer.localise(template))}"
        return Fix(_split_off(module, statement, alias, line), tuple(writer.imports))
    if template.dotted == f"builtins.{name}" and _only_hides_builtin(sites, alias):
        return Fix(_drop(module, statement, alias))
    home, _, last = template.dotted.rpartition(".")
    entry = name if last == name and not alias.asname else f"{last} as {name}"
    if home in sites.project.imported(module, from_module(statement)).names:
        return Fix((module.replace(alias, entry),))
    if neighbour := _import_above(module, statement, home):
        end = module.end(neighbour.names[-1])
        return Fix((Edit(end, end, f", {entry}"), *_drop(module, statement, alias)))
    line = f"from {home} import {entry}" if home else f"import {entry}"
    return Fix(_split_off(module, statement, alias, line))


def _import_above(module: Module, statement: ast.ImportFrom, home: str) -> ast.ImportFrom | None:
    """The statement before, if it is one plain line that imports names from `home`."""
    block = module.block(statement)
    index = block.index(statement)
    above = block[index - 1] if index else None
    if not isinstance(above, ast.ImportFrom) or from_module(above) != home:
        return None
    return above if above.lineno == above.end_lineno and above.names[0].name != "*" else None


def _only_hides_builtin(sites: Sites, alias: ast.alias) -> bool:
    """Whether the name would mean the builtin without this import, and nobody else needs it."""
    module, name = sites.module, bound_name(alias)
    at_top = module.scopes.owner(name, alias) is module.scopes.module
    alone = at_top and len(module.globals[name]) == 1 and not module.star_imports
    return alone and not sites.is_reexported(alias)


def _drop(module: Module, statement: ast.ImportFrom, alias: ast.alias) -> tuple[Edit, ...]:
    """Edits that remove one entry. They overlap any others that might empty the statement."""
    if len(statement.names) == 1:
        return tuple(layout.remove_statements(module, [statement]))
    start, removal = module.start(statement), _removal(module, statement, alias)
    return (Edit(start, removal.end, module.text[start : removal.start] + removal.text),)


def _split_off(
    module: Module, statement: ast.ImportFrom, alias: ast.alias, line: str
) -> tuple[Edit, ...]:
    """Edits that put a statement of its own in the place of one entry of an import."""
    start = module.start(statement)
    newline = module.lines.newline(start) + layout.indent_at(module, start)
    if len(statement.names) == 1:
        comments = re.findall(r"#[^\r\n]*", module.code(statement))
        above = "".join(f"{comment}{newline}" for comment in comments)
        line_start = module.lines.start(start) + len(layout.indent_at(module, start))
        return Edit(line_start, line_start, above), module.replace(statement, line)
    gap = newline if layout.starts_line(module, start) else "; "
    # Replacing the keyword makes two such fixes overlap, so they cannot empty the statement.
    keyword = Edit(start, start + len("from"), f"{line}{gap}from")
    return keyword, _removal(module, statement, alias)


def _removal(module: Module, statement: ast.ImportFrom, alias: ast.alias) -> Edit:
    return next(remove_entries(module, statement, [alias]))
