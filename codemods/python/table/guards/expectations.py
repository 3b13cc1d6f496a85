"""Tests that use an old form on purpose, to see it fail or warn."""

from __future__ import annotations

import ast
import re

from codemods.python.module import Module
from codemods.python.table.guards.change import Change, class_names, last_word
from codemods.releases import Fate

_RAISES = re.compile(r"raises|assert_?[rR]aises\w*")
_WARNS = re.compile(r"warns|deprecated_call|assert_?[wW]arns\w*|assert_produces_warning")
_ABOUT_THE_CHANGE = re.compile(r"deprecat|remov|no attribute|cannot import|no longer", re.I)
_DEPRECATIONS = {"DeprecationWarning", "FutureWarning", "VisibleDeprecationWarning"}
_ERRORS = {
    Fate.REMOVED: {"AttributeError", "ImportError", "ModuleNotFoundError", "NameError"},
    Fate.STUB: {"RuntimeError"},
    Fate.REJECTED: {"TypeError", "ValueError", "RuntimeError"},
}


def is_expected(
    module: Module, parent: ast.AST, child: ast.AST, node: ast.AST, change: Change
) -> bool:
    """Whether the parent is a `with` block or a call that expects what the old form does."""
    if isinstance(parent, ast.With) and isinstance(child, ast.stmt):
        calls = [item.context_expr for item in parent.items]
    else:
        calls = [parent] if isinstance(parent, ast.Call) and child in parent.args[1:3] else []
    return any(
        isinstance(call, ast.Call) and _expects(call, change, _is_subject(module, node, child))
        for call in calls
    )


def _expects(call: ast.Call, change: Change, is_subject: bool) -> bool:
    name = last_word(call.func)
    classes = class_names(call.args[0]) if call.args else set()
    is_warning = bool(_WARNS.fullmatch(name))
    if not (is_warning or _RAISES.fullmatch(name)) or change.fate is Fate.CHANGED:
        return False
    if is_warning and change.fate in (Fate.DEPRECATED, Fate.REJECTED):
        is_deprecation = name == "deprecated_call" or bool(classes & _DEPRECATIONS)
        return is_deprecation or (is_subject and "RuntimeWarning" not in classes)
    fits = _DEPRECATIONS if is_warning else _ERRORS.get(change.fate, set()) | _DEPRECATIONS
    if not (is_subject and (classes & fits or name == "deprecated_call")):
        return False
    # `raises(RuntimeError, match="singular")` tests what the old function did, so it needs the fix.
    pattern = _pattern(call)
    return (
        pattern is None or change.fate is Fate.REJECTED or bool(_ABOUT_THE_CHANGE.search(pattern))
    )


def _pattern(call: ast.Call) -> str | None:
    given = [each.value for each in call.keywords if each.arg == "match"]
    given += call.args[1:2] if "regex" in last_word(call.func).lower() else []
    return ast.unparse(given[0]) if given else None


def _is_subject(module: Module, node: ast.AST, tested: ast.AST) -> bool:
    """Whether the old form is what is being run, and not an argument for it."""
    while node is not tested and not isinstance(node, ast.stmt):
        parent = module.parent(node)
        if isinstance(parent, ast.Call) and node is not parent.func:
            return False
        node = parent
    return True
