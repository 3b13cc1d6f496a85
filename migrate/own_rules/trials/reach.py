"""Which statements of an example can notice what its rewritten sites do."""

import ast
from collections.abc import Collection, Iterator

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def dependents(tree: ast.Module, sites: Collection[int], ran: Collection[int]) -> list[ast.stmt]:
    """The statements that ran, and hold a site or use a variable that one may have affected.

    `sites` and `ran` are lines. An `assert True` after a site is not among them.
    """
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    imported = {(each.asname or each.name).partition(".")[0] for each in imports}
    variables = _bound(tree) - imported
    affected: set[str] = set()
    found: list[ast.stmt] = []
    for statement, owners in _statements(tree, ()):
        own = list(_own_nodes(statement))
        lines = {statement.lineno, *(node.lineno for node in own if isinstance(node, ast.expr))}
        names = {node.id for node in own if isinstance(node, ast.Name)} & variables
        if not lines.isdisjoint(ran) and (not lines.isdisjoint(sites) or names & affected):
            found.append(statement)
            affected |= {*_changed(own) & variables, *owners}
    return found


def _bound(tree: ast.Module) -> set[str]:
    nodes = list(ast.walk(tree))
    return {
        *(x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)),
        *(x.name for x in nodes if isinstance(x, _DEFINITIONS)),
        *(x.arg for x in nodes if isinstance(x, ast.arg)),
    }


def _changed(nodes: list[ast.AST]) -> set[str]:
    """What a statement assigns to or, if nothing, all that it may change in place."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    stored = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return stored or {each.id for each in names}


def _statements(
    node: ast.AST, owners: tuple[str, ...]
) -> Iterator[tuple[ast.stmt, tuple[str, ...]]]:
    """Each statement in order, with the names of the definitions around it."""
    for child in ast.iter_child_nodes(node):
        inner = (*owners, child.name) if isinstance(child, _DEFINITIONS) else owners
        if isinstance(child, ast.stmt):
            yield child, inner
        yield from _statements(child, inner)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, without those of the statements inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield child
            yield from _own_nodes(child)
