"""Which parts of a site's result the old and the new code use."""

import ast

from codemods.python.upgrades.results import is_dead
from migrate.verify.lines.planning.history import History

_LONGEST_RESULT = 8
"""No array function returns more items, so `*_` discards at most these."""


def producer(history: History, node: ast.AST) -> ast.AST | None:
    """The expression whose result a changed node picked fields from, which the new code does not.

    The node is the target in `x, _ = old` or the selection in `r = old; r[0]`.
    """
    old = history.old
    match old.parent(node), node:
        case ast.Assign([target], value), ast.Tuple() | ast.List() if target is node:
            return value if _kept_items(history, node) else None
        case _, ast.Subscript(ast.Name() as name) | ast.Attribute(ast.Name() as name):
            is_dropped = _is_dropped_selection(history, node, name)
            if is_dropped and len(bindings := old.scopes.reaching(name.id, name)) == 1:
                assigned = old.assigned_value(bindings[0].node)
                fixes = history.changes.get(assigned, set()) if assigned else set()
                return assigned if fixes & history.changes[node] else None
    return None


def projections(history: History, root: ast.AST, changes: list[ast.AST]) -> list[tuple[str, str]]:
    """The text before and after the old form that selects what the new form stands for.

    A variable that was read in several ways has one entry for each.
    """
    old = history.old
    match old.parent(root):
        case ast.Assign([ast.Tuple() | ast.List() as target]) if target in history.changes:
            kept = _kept_items(history, target)
            if isinstance(kept, str):
                return [("(", f")[{kept}]")]
            if kept:
                items = "".join(f"items[{each}], " for each in kept)
                return [(f"(lambda items: ({items}))(", ")")]
        case ast.Assign([ast.Name() as target]) if any(producer(history, x) for x in changes):
            uses = old.scopes.references(target.id, old.scopes.owner(target.id, target))
            found = [_selector(history, root, use) for use in uses if use is not target]
            return [("(", f"){each}") for each in dict.fromkeys(found)]
    return [("", "")]


def unused_items(history: History, new: ast.AST) -> frozenset[int]:
    """The positions in the result of a new expression that are unpacked and never read."""
    unused: set[int] = set()
    match history.new.parent(new):
        case ast.Assign([ast.Tuple(targets) | ast.List(targets)]):
            for index, target in enumerate(targets):
                if isinstance(target, ast.Starred):
                    if target is targets[-1] and is_dead(history.new, target):
                        unused.update(range(index, _LONGEST_RESULT))
                    break
                if is_dead(history.new, target):
                    unused.add(index)
            if unused >= {*range(len(targets))}:
                return frozenset()  # Checking nothing would prove nothing.
    return frozenset(unused)


def _selector(history: History, root: ast.AST, use: ast.Name) -> str:
    """The `[0]` or `.field` that the new code no longer applies to a variable."""
    selection = history.old.parent(use)
    if selection in history.changes and producer(history, selection) is root:
        return ast.unparse(selection).removeprefix(use.id)
    return ""


def _is_dropped_selection(history: History, selection: ast.AST, name: ast.Name) -> bool:
    replacements = history.replacements(selection)
    is_fixed = not any(
        isinstance(each, ast.Name) and each is not name for each in ast.walk(selection)
    )
    return is_fixed and [history.shape(each) for each in replacements] == [history.shape(name)]


def _kept_items(history: History, target: ast.Tuple | ast.List) -> str | list[str] | None:
    """The index of the old target that is the new target, or of each that it is made of."""
    indices: dict[int, str] = {}
    found: str | list[str]
    is_past_star = False
    for index, item in enumerate(target.elts):
        is_past_star |= isinstance(item, ast.Starred)
        if not isinstance(item, ast.Starred):
            position = index - len(target.elts) if is_past_star else index
            indices.setdefault(history.shape(item), str(position))
    match history.replacements(target):
        case [single] if history.shape(single) in indices:
            kept, found = [history.shape(single)], indices[history.shape(single)]
        case [ast.Tuple(items) | ast.List(items)]:
            kept = [history.shape(each) for each in items]
            if not {*kept} <= {*indices}:
                return None
            found = [indices[each] for each in kept]
        case _:
            return None
    dropped = (each for each in target.elts if history.shape(each) not in kept)
    return found if all(is_dead(history.old, each) for each in dropped) else None
