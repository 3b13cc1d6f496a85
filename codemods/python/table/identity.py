"""Where a function or class is named for what it is, rather than to be called."""

from __future__ import annotations

import ast

from codemods.python.functions import last_name
from codemods.python.module import Module

_COLLECTIONS = ast.Tuple | ast.List | ast.Set


def is_compared(module: Module, node: ast.expr) -> bool:
    """Whether the value is compared, or is a key or a member, so that no other would do."""
    parent = module.parent(node)
    if isinstance(parent, _COLLECTIONS):
        return isinstance(parent, ast.Set) or is_compared(module, parent)
    return (
        isinstance(parent, ast.Compare)
        or node in getattr(parent, "keys", ())
        or getattr(parent, "slice", None) is node
    )


def is_listed(module: Module, node: ast.expr) -> bool:
    """Whether the value is put into a collection that is not just looped over."""
    parent = module.parent(node)
    if not isinstance(parent, _COLLECTIONS):
        return False
    holder = module.parent(parent)
    is_unpacked = isinstance(holder, ast.Assign) and isinstance(holder.targets[0], _COLLECTIONS)
    is_looped = getattr(holder, "iter", None) is parent or last_name(holder) == "parametrize"
    return not (is_unpacked or is_looped or last_name(holder) in ("isinstance", "issubclass"))
