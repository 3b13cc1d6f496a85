"""Grow a changed node into the smallest unit whose meaning the rewrite must keep."""

import ast

from migrate.verify.lines.planning.history import History
from migrate.verify.lines.planning.trees import DISPLAYS, is_literal, is_value

_CARRIERS = (*DISPLAYS, ast.keyword, ast.Starred, ast.Slice, ast.IfExp)
_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.AugAssign)
_TYPE_TESTS = ("builtins.isinstance", "builtins.issubclass")
_CONVERSIONS = ("astype", "view", "to", "type")


def widen(history: History, node: ast.AST) -> ast.AST:
    """The expression or statement to check for a changed node of the original file."""
    while not isinstance(node, ast.stmt) and (wider := _wider(history, node)):
        node = wider
    return node


def is_adapted(history: History, node: ast.AST) -> bool:
    """Whether a value was made another on purpose, to suit the code that receives it."""
    if node not in history.changes or history.old_names.dotted(node):
        return False
    if isinstance(node, ast.Name):
        return _is_wrapped(history, node)
    return isinstance(node, (*DISPLAYS, ast.GeneratorExp, ast.ListComp)) or is_literal(node)


def _wider(history: History, node: ast.AST) -> ast.AST | None:
    old, names = history.old, history.old_names
    parent, replacements = old.parent(node), history.replacements(node)
    if not replacements or not is_value(old, node) or old.call_of(node):
        return parent
    if not all(is_value(history.new, each) for each in replacements):
        return parent
    if _selects(history, parent, node):
        return parent
    consumer = next(each for each in old.ancestors(node) if not isinstance(each, _CARRIERS))
    if names.dotted(node):
        return consumer if _interprets(history, consumer, node) else None
    if is_adapted(history, node):
        return (
            consumer
            if isinstance(consumer, ast.Attribute) or _computes(history, consumer)
            else None
        )
    if node in history.changes and _is_wrapped(history, node):
        # The wrapper may mend the node's own result, which needs no more than the node.
        is_unused = isinstance(consumer, ast.expr) and isinstance(old.parent(consumer), ast.Expr)
        is_own = names.dotted(getattr(node, "func", node)) and is_unused
        return consumer if _computes(history, consumer) and not is_own else None
    return None


def _computes(history: History, consumer: ast.AST) -> bool:
    """Whether what a node does with a value shows in its result or in its operands."""
    if isinstance(consumer, ast.Assign):
        return all(isinstance(target, ast.Subscript) for target in consumer.targets)
    if not isinstance(consumer, ast.Call):
        return isinstance(consumer, _OPERATIONS)
    name = history.old_names.dotted(consumer.func) or ""
    if name.startswith("builtins."):
        return name != "builtins.print"
    return bool(name) or isinstance(consumer.func, ast.Attribute)


def _is_wrapped(history: History, node: ast.AST) -> bool:
    """Whether the new code still has the whole node, inside something more."""
    return len(history.successors(node)) > len(history.replacements(node))


def _selects(history: History, parent: ast.AST, node: ast.AST) -> bool:
    """Whether the parent continues a dotted name, or keeps only one field of a call's result."""
    if getattr(parent, "value", None) is not node:
        return False
    if history.old_names.dotted(node):
        return isinstance(parent, ast.Attribute | ast.Subscript)
    if not isinstance(node, ast.Call) or not is_value(history.old, parent):
        return False
    if not history.replacements(parent) or parent in history.changes:
        return False
    if isinstance(parent, ast.Subscript):
        bounds = ast.iter_child_nodes(parent.slice)
        is_range = isinstance(parent.slice, ast.Slice) and all(map(is_literal, bounds))
        return is_range or is_literal(parent.slice)
    return isinstance(parent, ast.Attribute)


def _interprets(history: History, consumer: ast.AST, name: ast.AST) -> bool:
    """Whether a library's name matters only through what the consumer makes of it."""
    if not isinstance(consumer, ast.Call):
        return isinstance(consumer, ast.Compare)
    return (
        history.old_names.is_array_name(consumer.func)
        or history.old_names.dotted(consumer.func) in _TYPE_TESTS
        or getattr(consumer.func, "attr", None) in _CONVERSIONS
        or getattr(history.old.parent(name), "arg", None) == "dtype"
    )
