"""Takes conversions out of the function that has them."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.model import Edit
from codemods.python import layout
from codemods.python.fstrings import STRING_OR_COMMENT
from codemods.python.module import Module
from codemods.python.precedence import parenthesize
from codemods.refactorings.changes import Changes
from codemods.refactorings.move_unwrap.conversions import Container
from codemods.refactorings.move_unwrap.flow import Flow
from codemods.refactorings.move_unwrap.sites import Site, unpacked


def remove(changes: Changes, module: Module, flows: Sequence[Flow], message: str) -> None:
    """Make each flow carry its subject as it is."""
    idle: list[ast.stmt] = []
    for flow in flows:
        site = flow.site
        changes.report(module, site.node, message)
        changes.release(module, site.conversion.free_names)
        statement = module.statement(site.node)
        fellows = [each for each in flows if module.statement(each.site.node) is statement]
        if site.edits is not None:
            changes.edit(module, *site.edits)
        elif site.in_place or _is_round_trip(module, site):
            idle.append(statement)
        elif _binds_only(statement, fellows) and all(_is_alias(module, each) for each in fellows):
            idle += filter(None, [site.start, statement])
            name = module.code(site.subject)
            changes.edit(
                module, *(module.replace(use, name) for use in flow.uses if use.id != name)
            )
        elif isinstance(site.node, ast.expr):
            text = parenthesize(module, site.node, _plain(module, flow))
            changes.edit(module, *_replace(module, site.node, site.subject, text))
        else:
            idle += filter(None, [site.start])
            text = f"{site.variable} = {_plain(module, flow)}"
            changes.edit(module, *_replace(module, statement, site.subject, text))
    changes.edit(module, *layout.remove_statements(module, idle))


def _is_round_trip(module: Module, site: Site) -> bool:
    """Whether the site is as in `x, y = map(convert, (x, y))`."""
    values = list(map(ast.unparse, getattr(site.subject, "elts", ())))
    is_whole = isinstance(module.parent(site.node), ast.Assign)
    return is_whole and bool(values) and values == unpacked(module, site)


def _binds_only(statement: ast.stmt, flows: Sequence[Flow]) -> bool:
    """Whether the statement does nothing but put these flows into their variables."""
    value = getattr(statement, "value", None)
    count = len(value.elts) if isinstance(value, ast.Tuple) else 1
    return len(flows) == count and all(each.site.variable for each in flows)


def _is_alias(module: Module, flow: Flow) -> bool:
    """Whether the subject's own name can stand wherever the variable is used."""
    site, scopes = flow.site, module.scopes
    if not isinstance(site.subject, ast.Name) or _copy(module, flow):
        return False
    name = site.subject.id
    if name == site.variable:
        return True
    owner, before = scopes.owner(name, site.node), scopes.reaching(name, site.subject)
    variable = scopes.owner(site.variable or "", site.node)
    others = set(scopes.references(site.variable or "", variable)) - set(flow.uses)
    homes = [module.statement(site.node), *filter(None, [site.start])]
    return (
        owner is variable
        and all(any(module.encloses(home, each) for home in homes) for each in others)
        and all(scopes.reaching(name, use) == before for use in flow.uses)
        and not any(each.remote for each in before)
        and (site.conversion.container is None or _is_untouched(module, site.subject, flow))
    )


def _is_untouched(module: Module, name: ast.Name, flow: Flow) -> bool:
    """Whether nothing mentions the subject between the conversion and its last use."""
    start, end = module.end(flow.site.node), max(map(module.start, flow.uses), default=0)
    return _is_packed(module, name) or not any(
        start <= module.start(each) < end for each in module.names[name.id]
    )


def _is_packed(module: Module, node: ast.expr) -> bool:
    """Whether the expression is the function's own `*args`."""
    found = module.scopes.reaching(node.id, node) if isinstance(node, ast.Name) else []
    return bool(found) and all(
        getattr(module.parent(each.node), "vararg", None) is each.node for each in found
    )


def _copy(module: Module, flow: Flow) -> Container | None:
    """The container that still has to be built, since its type or its identity may matter."""
    site = flow.site
    container = site.conversion.container
    if unpacked(module, site) or (
        container is Container.TUPLE and _is_packed(module, site.subject)
    ):
        return None
    if flow.reads or not all(each.is_spread for each in flow.deliveries):
        return container
    if not site.variable or container is Container.ITERATOR or _is_packed(module, site.subject):
        return None
    # The subject may be an iterator, which can be spread only once.
    loops = (ast.For, ast.While, ast.comprehension, ast.ListComp, ast.GeneratorExp)
    is_once = len(flow.uses) == 1 and not any(
        isinstance(each, loops) and not module.encloses(each, site.node)
        for each in module.ancestors(flow.uses[0])
    )
    is_name = isinstance(site.subject, ast.Name) and _is_untouched(module, site.subject, flow)
    return None if is_name and (is_once or container is Container.DICT) else container


def _plain(module: Module, flow: Flow) -> str:
    """Code for the unconverted value."""
    code, container = module.code(flow.site.subject), _copy(module, flow)
    is_bare = isinstance(flow.site.subject, ast.Tuple) and not code.startswith("(")
    is_split = "\n" in code and not isinstance(flow.site.subject, ast.List | ast.Dict | ast.Tuple)
    if container and not is_bare:
        return container.copy(code)
    code = f"({code})" if is_bare or is_split else code
    return container.copy(code) if container else code


def _replace(module: Module, node: ast.AST, kept: ast.expr, text: str) -> list[Edit]:
    """Replace a node. The comments that go with it are put above its statement."""
    start, end = module.span(node)
    first, last = module.span(kept)
    comments = [
        match.group()
        for match in STRING_OR_COMMENT.finditer(module.text, start, end)
        if not match["quote"] and not first <= match.start() < last
    ]
    line = module.lines.start(module.start(module.statement(node)))
    lines = "".join(f"{layout.indent_at(module, line)}{each}\n" for each in comments)
    if isinstance(node, ast.GeneratorExp) and module.end(module.parent(node)) == end:
        text = f"({text})" if isinstance(module.parent(node), ast.Call) else text
    return [*([layout.insert_lines(module, line, lines)] if lines else []), Edit(start, end, text)]
