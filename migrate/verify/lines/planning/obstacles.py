"""The places where a change cannot be checked, and why."""

import ast
import re

from codemods.python.source import Function
from migrate.verify.lines.planning.history import History
from migrate.verify.lines.planning.trees import lineage
from migrate.verify.lines.planning.widening import is_adapted

DEFINITION = "the fix changes a definition, not a computation"
_SIMPLE_STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete)
_COMPILER = re.compile(
    r"torch\.jit\.(script|script_method|script_if_tracing)"
    r"|(numba|cupyx|triton)\b.*\.(n?jit|(gu)?vectorize|cfunc|stencil|jitclass|rawkernel)"
    r"|cupyx\.jit\b.*|cupy\.fuse"
)


class UncheckableError(Exception):
    """A change has no site. The message is the reason."""


def silent_obstacle(history: History, change: ast.AST) -> str | None:
    """Why a changed node is in code that Python does not run as it is written."""
    if history.old.is_stub:
        return "a stub file does not run"
    for node in lineage(history.old, change):
        if isinstance(node, ast.pattern):
            return "the change is in a `case` pattern"
        if node is history.old.tree:
            break
        parent = history.old.parent(node)
        if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
            return "the change is in an annotation"
        if isinstance(node, ast.stmt) and (compiler := _compiler(history, parent)):
            return f"`{compiler}` compiles this code from its source"
    return None


def obstacle(history: History, root: ast.AST) -> str | None:
    """Why an expression or statement of the original file cannot be a site."""
    if isinstance(root, Function | ast.ClassDef):
        return DEFINITION
    replacements = history.replacements(root)
    if isinstance(root, ast.stmt):
        is_simple = all(isinstance(each, _SIMPLE_STATEMENTS) for each in (root, *replacements))
        return None if replacements and is_simple else "the fix changes the form of a statement"
    parent = history.old.parent(root)
    if isinstance(parent, ast.withitem) and parent.optional_vars is None:
        return "a `with` item acts on its block, and has no result to compare"
    if is_adapted(history, root):
        return "the changed value has its meaning only where it is used"
    return None


def is_passed_on(history: History, change: ast.AST) -> bool:
    """Whether a function that is not called here gave way to a helper or a lambda."""
    return (
        history.old_names.dotted(change) is not None
        and not history.old.call_of(change)
        and any(
            isinstance(each, ast.Lambda)
            or (isinstance(each, ast.Name) and isinstance(history.helpers.get(each.id), Function))
            for each in history.replacements(change)
        )
    )


def _compiler(history: History, definition: ast.AST) -> str | None:
    for decorator in getattr(definition, "decorator_list", ()):
        name = history.old_names.dotted(getattr(decorator, "func", decorator))
        if name and _COMPILER.fullmatch(name):
            return name
    return None
