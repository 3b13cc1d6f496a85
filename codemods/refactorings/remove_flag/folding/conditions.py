"""What the markers decide about an expression."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from codemods.python import layout
from codemods.python.module import Module
from codemods.python.parsing import parse_expression
from codemods.python.project import Project
from codemods.refactorings.remove_flag.markers import Constant, marked
from codemods.refactorings.remove_flag.purity import is_inert

_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], object]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_TYPES = {
    f"builtins.{each.__name__}": each
    for each in (bool, int, float, complex, str, bytes, tuple, list, dict, set)
}


def truth(node: ast.expr) -> bool | None:
    """Whether markers make the expression true or false. It may have effects all the same."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            inner = truth(operand)
            return None if inner is None else not inner
        case ast.BoolOp(op, operands):
            deciding, truths = isinstance(op, ast.Or), [truth(each) for each in operands]
            return deciding if deciding in truths else None if None in truths else not deciding
    fixed = marked(node)
    return bool(fixed.value) if fixed else None


def compared(node: ast.Compare) -> Constant | None:
    """The result of comparing markers and literals."""
    operands = [node.left, *node.comparators]
    if not any(map(marked, operands)):
        return None
    try:
        values = [c.value if (c := marked(each)) else ast.literal_eval(each) for each in operands]
        for op, left, right in zip(node.ops, values, values[1:], strict=False):
            is_singleton = any(isinstance(each, bool | None) for each in (left, right))
            if isinstance(op, ast.Is | ast.IsNot) and not is_singleton:
                return None
            if not _COMPARISONS[type(op)](left, right):
                return Constant.of(False)
    except (ValueError, TypeError):
        return None
    return Constant.of(True)


def standalone(text: str) -> str:
    """An expression, in parentheses if it cannot stand without them."""
    return text if parse_expression(text) else f"({text})"


@dataclass(frozen=True)
class Conditions:
    """The questions about one file's expressions that depend on names or on the place."""

    project: Project
    module: Module

    def is_inert(self, node: ast.AST) -> bool:
        """Whether the expression can be left out."""
        return is_inert(self.project, self.module, node)

    def is_bool_call(self, node: ast.AST) -> bool:
        """Whether the node is `bool(x)`."""
        match node:
            case ast.Call(ast.Name("bool"), [_], []):
                return self.module.scopes.owner("bool", node) is None
        return False

    def type_test(self, call: ast.Call) -> Constant | None:
        """The result of `isinstance` on a marker and builtin types."""
        match call:
            case ast.Call(ast.Name("isinstance"), [subject, types], []) if fixed := marked(subject):
                nodes = types.elts if isinstance(types, ast.Tuple) else [types]
                symbols = [self.project.resolve(self.module, each) for each in (call.func, *nodes)]
                function, *names = (each.name if each else "" for each in symbols)
                if function == "builtins.isinstance" and all(each in _TYPES for each in names):
                    return Constant.of(any(isinstance(fixed.value, _TYPES[each]) for each in names))
        return None

    def is_tested(self, node: ast.expr) -> bool:
        """Whether nothing but the truth of the expression matters."""
        match parent := self.module.parent(node):
            case ast.If() | ast.While() | ast.Assert():
                return parent.test is node
            case ast.IfExp():
                return parent.test is node or self.is_tested(parent)
            case ast.BoolOp():
                return self.is_tested(parent)
            case ast.comprehension():
                return node in parent.ifs
            case ast.UnaryOp(op=ast.Not()) | ast.match_case():
                return True
        return self.is_bool_call(parent)

    def effects(self, node: ast.expr) -> list[str]:
        """Lines of code that do what evaluating the expression does."""
        if self.is_inert(node):
            return []
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return self.effects(node.operand)
        if not isinstance(node, ast.BoolOp):
            return [standalone(self.module.code(node))]
        operands = list(node.values)
        while self.is_inert(operands[-1]):
            operands.pop()
        *guards, last = operands
        if not guards:
            return self.effects(last)
        is_or = isinstance(node.op, ast.Or)
        tests = [("not " if is_or else "") + self._operand(each) for each in guards]
        unit = layout.indent_unit(self.module)
        return [f"if {' and '.join(tests)}:", *(unit + each for each in self.effects(last))]

    def _operand(self, node: ast.expr) -> str:
        text = self.module.code(node)
        is_loose = isinstance(node, ast.BoolOp | ast.IfExp | ast.Lambda)
        return f"({text})" if is_loose else standalone(text)
