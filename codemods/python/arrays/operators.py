"""The results of operators and subscripts."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from itertools import zip_longest

from codemods.python.arrays.dtypes import promoted, typed, widest
from codemods.python.arrays.facts import Facts, Shape, agreed, number, sequence

_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_INTEGER = number("int")


def broadcast(operands: Sequence[Facts]) -> Shape | None:
    """The shape of an elementwise result."""
    shapes = [each.shape[::-1] for each in operands if each.shape is not None]
    if len(shapes) < len(operands):
        return None
    return tuple(map(_broadcast_size, zip_longest(*shapes, fillvalue=1)))[::-1]


def _broadcast_size(sizes: tuple[int | None, ...]) -> int | None:
    return next((each for each in sizes if each not in (1, None)), agreed(sizes))


def _combined(operands: Sequence[Facts]) -> Facts:
    """The family and shape of an elementwise result. An unknown operand may take over."""
    family = agreed(each.family for each in operands if each.is_array)
    proven = family is not None and all(
        each.proven and each.family != "other" and (each.kind != "object") for each in operands
    )
    return Facts(family, proven).computed(broadcast(operands))


def binary(operator: ast.operator, left: Facts, right: Facts) -> Facts:
    """The result of an arithmetic operator."""
    operands = (left, right)
    if not (left.is_array or right.is_array):
        return _plain(operator, left, right)
    result = _combined(operands)
    if result.family is None or left.kind == "text":
        return Facts()
    result = promoted(result, operands)
    if isinstance(operator, ast.MatMult):
        return result.shaped((None, None) if left.ndim == right.ndim == 2 else None)
    if isinstance(operator, ast.Div) and result.is_integral:
        # Old PyTorch kept the integers.
        return typed(result, None, None if result.family == "torch" else "float")
    if result.kind == "bool" and not isinstance(operator, (*_BITWISE, ast.Add, ast.Mult)):
        return typed(result, None)
    return result


def _plain(operator: ast.operator, left: Facts, right: Facts) -> Facts:
    if not (left.proven and right.proven):
        return Facts()
    families = {left.family, right.family}
    if families == {"number"}:
        if isinstance(operator, ast.Pow):
            return number(None)
        least = number("float") if isinstance(operator, ast.Div) else _INTEGER
        return number(
            widest([left, right] if isinstance(operator, _BITWISE) else [left, right, least])
        )
    if "sequence" in families and families <= {"sequence", "number"}:
        return sequence()
    return left if left.kind == "text" else Facts()


def comparison(operators: Sequence[ast.cmpop], operands: Sequence[Facts]) -> Facts:
    """The result of a comparison."""
    if all(isinstance(each, ast.Is | ast.IsNot | ast.In | ast.NotIn) for each in operators):
        return number("bool")
    if not any(each.is_array for each in operands):
        return number("bool") if all(each.proven for each in operands) else Facts()
    result = _combined(operands)
    return typed(result, "bool") if result.family and len(operators) == 1 else Facts()


def unary(operator: ast.unaryop, operand: Facts) -> Facts:
    """The result of `not`, `-`, `+` or `~`."""
    if isinstance(operator, ast.Not):
        return number("bool")
    if operand.family == "number" and operand.proven:
        return number(widest([operand, _INTEGER]))
    return operand.computed(operand.shape) if operand.is_array else Facts()


def integer(node: ast.AST | None) -> int | None:
    """The value of an integer literal."""
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value=int(value))):
            return -value
    return None


def subscript(owner: Facts, index: ast.expr, facts: Facts) -> Facts:
    """The result of `owner[index]`, given the facts of the index."""
    if not owner.is_array:
        if isinstance(index, ast.Slice):
            return (
                sequence(owner.element) if owner.family == "sequence" and owner.proven else Facts()
            )
        is_position = owner.family == "sequence" and facts.family == "number"
        return owner.item(integer(index)) if is_position else owner.item().doubted()
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    shape = _basic_shape(owner.shape, parts, facts.items or (facts,))
    if owner.family == "numpy" and owner.kind in (None, "object") and not shape:
        # One element of an array of objects may be anything.
        is_slice = any(isinstance(each, ast.Slice) for each in parts)
        return Facts("numpy", owner.proven and is_slice)
    return owner.computed(shape)


def _basic_shape(
    shape: Shape | None, parts: list[ast.expr], facts: Sequence[Facts]
) -> Shape | None:
    """The shape after indexing with integers, slices and None."""
    if shape is None or len(parts) != len(facts):
        return None
    rest, kept = list(shape), list[int | None]()
    for part, known in zip(parts, facts, strict=True):
        if isinstance(part, ast.Constant) and part.value is None:
            kept.append(1)
        elif rest and isinstance(part, ast.Slice):
            size = rest.pop(0)
            kept.append(None if part.lower or part.upper or part.step else size)
        elif rest and known == _INTEGER:
            rest.pop(0)
        else:
            return None
    return (*kept, *rest)
