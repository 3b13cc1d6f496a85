"""Einstein summation, as views, sums and batched matrix products."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite

_LETTERS = ascii_uppercase + ascii_lowercase
_ELLIPSIS = "..."


class _Equation(NamedTuple):
    """An equation whose labels are axes of one space: the result's first, then the summed."""

    operands: tuple[Ints, ...]
    kept: int
    total: int


def _labels(term: str, ellipsis_rank: int) -> list[int]:
    """Number a term's letters. The axes of an ellipsis count back from -1, so they align."""
    before, ellipsis, after = term.partition(_ELLIPSIS)
    enforce(set(before + after) <= set(_LETTERS), f"einsum cannot read the subscripts {term!r}")
    covered = range(-ellipsis_rank, 0) if ellipsis else ()
    return [*map(_LETTERS.index, before), *covered, *map(_LETTERS.index, after)]


@lru_cache(maxsize=1024)
def _parse(equation: str, ranks: Ints) -> _Equation:
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    enforce(len(terms) == len(ranks), f"{equation!r} does not describe {len(ranks)} operands")
    operands = []
    for term, rank in zip(terms, ranks, strict=True):
        operands.append(_labels(term, rank - len(term.replace(_ELLIPSIS, ""))))
        enforce(len(operands[-1]) == rank, f"{term!r} does not describe {rank} dimensions")
    counts = Counter(label for labels in operands for label in labels)
    if arrow:
        kept = _labels(right, sum(label < 0 for label in counts))
        enforce(len(set(kept)) == len(kept), f"a subscript is repeated in the output {right!r}")
        enforce(set(kept) <= set(counts), f"a subscript of the output {right!r} is in no operand")
    else:
        kept = sorted(label for label, count in counts.items() if label < 0 or count == 1)
    order = kept + sorted(set(counts) - set(kept))
    return _Equation(tuple(tuple(map(order.index, x)) for x in operands), len(kept), len(order))


def _aligned(operand: Tensor, labels: Ints, total: int) -> Tensor:
    """Return a view with an axis for every label, taking diagonals where one is repeated."""
    axes = list(labels)
    for label in set(labels):
        while axes.count(label) > 1:
            first = axes.index(label)
            second = axes.index(label, first + 1)
            same = operand.size(first) == operand.size(second)
            enforce(same, "the dimensions of a repeated subscript must have one size")
            operand = operand.diagonal(0, first, second)
            del axes[second], axes[first]
            axes.append(label)
    for label in range(total):
        if label not in axes:
            operand = operand.unsqueeze(-1)
            axes.append(label)
    return operand.permute([axes.index(label) for label in range(total)])


def _summed(operand: Tensor, axes: Sequence[int]) -> Tensor:
    return operand.sum(axes, keepdim=True) if axes else operand


def _contract(left: Tensor, right: Tensor, free: Sequence[int]) -> Tensor:
    """Multiply aligned operands and sum over the axes `free`, which stay with size one."""
    left = _summed(left, [x for x in free if left.size(x) != 1 and right.size(x) == 1])
    right = _summed(right, [x for x in free if right.size(x) != 1 and left.size(x) == 1])
    left_sizes, right_sizes = left.sizes(), right.sizes()
    inner = [x for x in free if left_sizes[x] != 1]
    if not inner:
        return left * right
    outer = [x for x in range(left.ndim) if x not in inner]
    batch = [x for x in outer if left_sizes[x] != 1 and right_sizes[x] != 1]
    rows = [x for x in outer if left_sizes[x] != 1 and right_sizes[x] == 1]
    columns = [x for x in outer if left_sizes[x] == 1]
    sizes = [b if a == 1 else a for a, b in zip(left_sizes, right_sizes, strict=True)]
    if rows and columns and columns[-1] < rows[0]:  # This order gives a contiguous result.
        left, right, rows, columns = right, left, columns, rows

    def matrices(operand: Tensor, down: list[int], across: list[int], unit: list[int]) -> Tensor:
        shape = [prod(sizes[x] for x in group) for group in (batch, down, across)]
        return operand.permute(batch + down + across + unit).reshape(shape)

    product = matrices(left, rows, inner, columns).bmm(matrices(right, inner, columns, rows))
    order = batch + rows + inner + columns
    product = product.view([1 if x in inner else sizes[x] for x in order])
    return product.permute([order.index(x) for x in range(len(order))])


def _term(sublist: Sequence[Any]) -> str:
    if not all(each is ... or 0 <= each < len(_LETTERS) for each in sublist):
        raise ValueError(f"subscripts must be in the range [0, {len(_LETTERS)}), got {sublist}")
    return "".join(_ELLIPSIS if each is ... else _LETTERS[each] for each in sublist)


def _read_arguments(args: Sequence[Any]) -> tuple[str, Sequence[Tensor]]:
    """Return the equation and the operands of either way to call `einsum`."""
    if len(args) < 2:
        raise ValueError("einsum needs an equation and an operand, or an operand and its sublist")
    if isinstance(args[0], str):
        is_packed = len(args) == 2 and isinstance(args[1], list | tuple)
        return args[0], args[1] if is_packed else args[1:]
    equation = ",".join(map(_term, args[1::2]))
    return equation + (f"->{_term(args[-1])}" if len(args) % 2 else ""), args[:-1:2]


@composite()
def einsum(*args: Any) -> Tensor:
    """Sum products of elements, given an equation and operands, or operands and sublists."""
    text, tensors = _read_arguments(args)
    enforce(tensors, "einsum needs at least one operand")
    if not all(isinstance(each, Tensor) for each in tensors):
        raise TypeError("the operands of einsum must be tensors")
    labels, kept, total = _parse(text, tuple(each.ndim for each in tensors))
    result, *rest = (_aligned(*pair, total) for pair in zip(tensors, labels, strict=True))
    for sizes in zip(*(each.sizes() for each in (result, *rest)), strict=True):
        enforce(len(set(sizes) - {1}) <= 1, "the sizes of a subscript do not broadcast")
    summed = range(kept, total)
    if not rest:
        return result.sum(list(summed)) if summed else result
    while rest:
        operand = rest.pop(0)
        free = [x for x in summed if all(later.size(x) == 1 for later in rest)]
        result = _contract(result, operand, free)
    return result.view(result.sizes()[:kept]) if summed else result
