"""Annotations, including the code hidden in quoted ones."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.python.functions import last_name
from codemods.python.module import Module


def unquote(node: ast.AST) -> ast.expr | None:
    """The expression in a quoted annotation."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        try:
            return ast.parse(node.value.strip(), mode="eval").body
        except (SyntaxError, ValueError):
            return None
    return None


def annotation_around(module: Module, node: ast.AST) -> ast.AST | None:
    """The parameter, function or assignment in whose annotation the node stands."""
    for parent in module.ancestors(node):
        if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
            return parent
        if isinstance(parent, ast.stmt):
            break
        node = parent
    return None


def is_quoted_type(module: Module, node: ast.Constant) -> bool:
    """Whether a string names a type: in an annotation, a `cast` or a `TypeVar` bound."""
    if not isinstance(node.value, str):
        return False
    parent = module.parent(node)
    if isinstance(parent, ast.Call) and parent.args[:1] == [node]:
        return last_name(parent.func) == "cast"
    if isinstance(parent, ast.keyword) and parent.arg == "bound":
        return True
    holder = module.parent(parent) if isinstance(parent, ast.Tuple) else parent
    if isinstance(holder, ast.Subscript) and last_name(holder.value) in ("Literal", "Annotated"):
        return isinstance(parent, ast.Tuple) and (
            last_name(holder.value) == "Annotated" and parent.elts[0] is node
        )
    return annotation_around(module, node) is not None


def quoted_names(module: Module, within: ast.AST) -> Iterator[tuple[ast.Constant, ast.Name]]:
    """Each name that a quoted type inside `within` uses, with the string that holds it."""
    whole = within is module.tree
    for node in module.nodes(ast.Constant) if whole else ast.walk(within):
        if isinstance(node, ast.Constant) and is_quoted_type(module, node):
            inner = unquote(node)
            for name in ast.walk(inner) if inner else ():
                if isinstance(name, ast.Name):
                    yield node, name


def quoted_words(module: Module) -> set[str]:
    """The names that the file's quoted types use. Get them with `module.analysis`."""
    return {name.id for _, name in quoted_names(module, module.tree)}


def postpones_annotations(module: Module) -> bool:
    """Whether the file's annotations are never evaluated."""
    return module.is_stub or any(
        each.module == "__future__" and any(alias.name == "annotations" for alias in each.names)
        for each in module.nodes(ast.ImportFrom)
    )


def is_type_checking_block(node: ast.AST) -> bool:
    """Whether the node is an `if TYPE_CHECKING:` statement."""
    return isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING"


def only_for_type_checkers(module: Module, node: ast.AST) -> bool:
    """Whether the node stands under `if TYPE_CHECKING:`, and so never runs."""
    return any(
        isinstance(parent, ast.If) and is_type_checking_block(parent) and child in parent.body
        for parent, child in module.enclosing(node, ast.If)
    )
