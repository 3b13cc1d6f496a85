"""The methods and operators of operands that a rewrite took for an array's."""

import ast
from collections.abc import Iterator

from migrate.verify.lines.planning.forms import Forms
from migrate.verify.lines.planning.history import History
from migrate.verify.lines.planning.operands import Split
from migrate.verify.lines.planning.trees import descendants, is_literal

_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Pow: "pow",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.Invert: "invert",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Load: "getitem",
    ast.Store: "setitem",
    ast.Del: "delitem",
}


def assumed_methods(history: History, split: Split, forms: Forms) -> tuple[tuple[str, str], ...]:
    """Each operand and attribute whose use in the old form was replaced or got other arguments."""
    if all(history.old_names.dotted(each) for each in split.changes):
        return ()  # Respelling a library's name assumes nothing about what receives it.
    found = []
    for node in descendants(split.old):
        use = history.old.call_of(node) or node
        if use in split.changed or not history.successors(use):
            for receiver, attribute in _dispatched(node):
                if name := forms.name_of(receiver):
                    found.append((name, attribute))
    return tuple(dict.fromkeys(found))


def _dispatched(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """The object whose class decides what a node does, with the attribute that is looked up."""
    match node:
        case ast.Attribute(receiver, attribute):
            yield receiver, attribute
        case ast.BinOp(left, operator, right) if is_literal(left):
            yield right, f"__r{_OPERATORS[type(operator)]}__"
        case (
            ast.BinOp(receiver, kind)
            | ast.AugAssign(receiver, kind)
            | ast.UnaryOp(kind, receiver)
            | ast.Compare(receiver, [kind])
            | ast.Subscript(receiver, _, kind)
        ) if type(kind) in _OPERATORS:
            yield receiver, f"__{_OPERATORS[type(kind)]}__"
