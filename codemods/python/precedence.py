"""When an expression needs parentheses in the place of another."""

from __future__ import annotations

import ast
import re

from codemods.python.parsing import parse_expression
from codemods.python.source import Source

# From loosest to tightest. Anything absent is an atom, a call, an attribute or a subscript.
_LEVELS: tuple[tuple[type[ast.AST], ...], ...] = (
    (ast.Yield, ast.YieldFrom, ast.NamedExpr, ast.Tuple, ast.GeneratorExp),
    (ast.Lambda, ast.IfExp),
    (ast.Or,),
    (ast.And,),
    (ast.Not,),
    (ast.Compare,),
    (ast.BitOr,),
    (ast.BitXor,),
    (ast.BitAnd,),
    (ast.LShift, ast.RShift),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.MatMult, ast.Div, ast.FloorDiv, ast.Mod),
    (ast.UAdd, ast.USub, ast.Invert),
    (ast.Pow,),
    (ast.Await,),
)
_RANK = {kind: rank for rank, kinds in enumerate(_LEVELS) for kind in kinds}
_ATOM = len(_LEVELS)
_INTEGER = re.compile(r"\d[\d_]*")
_PLAIN_PRIMARY = re.compile(r"(?!(?:not|await|yield)\b)[\w.]+(?:\([^()'\"#]*\))?")
"""A dotted name, or a call of one without inner parentheses: the usual case, and an atom."""
_CLOSING = re.compile(r"\s*\)")


def _rank(node: ast.AST) -> int:
    return _RANK.get(type(getattr(node, "op", node)), _ATOM)


def _rank_of_text(text: str) -> int:
    if _PLAIN_PRIMARY.fullmatch(text):
        return _ATOM
    node = parse_expression(f"({text}\n)")
    if node is None:
        return 0
    if _rank(node) == _ATOM:
        return _ATOM
    # As a callee, the text stays whole only if it has brackets of its own.
    call = parse_expression(f"({text}\n())")
    whole = isinstance(call, ast.Call) and ast.dump(call.func) == ast.dump(node)
    return _ATOM if whole else _rank(node)


def _least_rank(parent: ast.AST, node: ast.AST) -> int:
    """The loosest expression that can stand bare in the node's place."""
    match parent:
        case ast.Attribute(value=inner) | ast.Subscript(value=inner) | ast.Call(func=inner):
            return _ATOM if inner is node else _RANK[ast.IfExp]
        case ast.BinOp(op=ast.Pow()):
            return _RANK[ast.Await] if parent.left is node else _RANK[ast.USub]
        case ast.BinOp():
            return _rank(parent) + (parent.right is node)
        case ast.UnaryOp():
            return _rank(parent)
        case ast.BoolOp() | ast.Compare() | ast.Await():
            return _rank(parent) + 1
        case ast.Starred() | ast.Dict():
            return _RANK[ast.BitOr]
        case ast.IfExp() | ast.comprehension() | ast.FormattedValue():
            return _RANK[ast.Or]
    return _RANK[ast.IfExp]


def parenthesize(source: Source, node: ast.expr, text: str) -> str:
    """The expression `text`, in parentheses if it needs them to take the node's place."""
    parent = source.parent(node)
    start, end = source.span(node)
    wrapped = source.text[max(0, start - 80) : start].rstrip().endswith("(") and _CLOSING.match(
        source.text, end
    )
    least = _RANK[ast.IfExp] if wrapped else _least_rank(parent, node)
    is_receiver = isinstance(parent, ast.Attribute) and not wrapped
    dot_after_integer = is_receiver and _INTEGER.fullmatch(text)
    if dot_after_integer or _rank_of_text(text) < least:
        return f"({text})"
    return text


def as_primary(text: str) -> str:
    """The expression `text`, ready to be followed by `.name`, a subscript or a call."""
    return text if _rank_of_text(text) == _ATOM and not _INTEGER.fullmatch(text) else f"({text})"
