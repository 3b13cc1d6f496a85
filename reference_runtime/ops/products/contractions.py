"""Products of tensors of any rank, and of chains of matrices."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any

from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axes_of
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import Write


def _paired_axes(dims: Any, first_rank: int, second_rank: int) -> tuple[Ints, Ints]:
    """Read the `dims` of `tensordot`: a count, or the axes of each operand."""
    if isinstance(dims, Tensor):
        dims = dims.item() if dims.numel() == 1 else dims.tolist()
    enforce(isinstance(dims, int | list | tuple), "dims must be a count or two lists of axes")
    if isinstance(dims, int):
        enforce(0 <= dims <= min(first_rank, second_rank), f"cannot contract {dims} dimensions")
        dims = list(range(-dims, 0)), list(range(dims))
    first, second = dims
    enforce(len(first) == len(second), "both operands need the same number of contracted axes")
    return axes_of(first, first_rank), axes_of(second, second_rank)


@composite(out=Write.OUT_SAME_DTYPE)
def tensordot(a: Tensor, b: Tensor, dims: int | Sequence[Sequence[int]] | Tensor = 2) -> Tensor:
    """Sum the products over the last `dims` axes of `a` and the first of `b`, or over pairs."""
    enforce(a.dtype is b.dtype, "the operands must have the same dtype")
    inner_a, inner_b = _paired_axes(dims, a.ndim, b.ndim)
    for i, j in zip(inner_a, inner_b, strict=True):
        if b.size(j) == 1:
            a = a.sum(i, keepdim=True, dtype=a.dtype)
        elif a.size(i) == 1:
            b = b.sum(j, keepdim=True, dtype=b.dtype)
        enforce(a.size(i) == b.size(j), f"cannot contract sizes {a.size(i)} and {b.size(j)}")
    outer_a = [axis for axis in range(a.ndim) if axis not in inner_a]
    outer_b = [axis for axis in range(b.ndim) if axis not in inner_b]
    rows, columns = [a.size(i) for i in outer_a], [b.size(j) for j in outer_b]
    depth = prod(a.size(i) for i in inner_a)
    left = a.permute([*outer_a, *inner_a]).reshape(prod(rows), depth)
    right = b.permute([*inner_b, *outer_b]).reshape(depth, prod(columns))
    return left.mm(right).view(rows + columns)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def inner(input: Tensor, other: Tensor) -> Tensor:
    """Sum the products over the last axis of each. A tensor without dimensions only scales."""
    if input.ndim == 0 or other.ndim == 0:
        return input * other
    enforce(input.size(-1) == other.size(-1), "the last dimensions of the operands must match")
    return tensordot(input, other, ([-1], [-1]))


@composite(names=["linalg.vecdot"], out=Write.OUT_SAME_DTYPE)
def vecdot(x: Tensor, y: Tensor, *, dim: int = -1) -> Tensor:
    """Return the dot products of the vectors along `dim`, with those of `x` conjugated."""
    enforce(x.dtype.kind >= Kind.FLOATING, "vecdot needs floating-point or complex tensors")
    enforce(x.dtype is y.dtype, "the operands must have the same dtype")
    if x.ndim == y.ndim == 1:
        return x.vdot(y)
    return (x.conj() * y).sum(dim)


@composite(method=True, out=Write.OUT)
def kron(input: Tensor, other: Tensor) -> Tensor:
    """Return the Kronecker product: a block `element * other` for each element of `input`."""
    rank = max(input.ndim, other.ndim)
    blocks, within = ((1,) * (rank - each.ndim) + each.sizes() for each in (input, other))
    left = input.reshape([size for count in blocks for size in (count, 1)])
    right = other.reshape([size for count in within for size in (1, count)])
    return (left * right).reshape([a * b for a, b in zip(blocks, within, strict=True)])


def _chain(matrices: Sequence[Tensor]) -> Tensor:
    """Multiply matrices, bracketed so as to need the fewest multiplications."""
    enforce(all(each.ndim == 2 for each in matrices), "every factor must be a matrix")
    sizes = [each.size(0) for each in matrices] + [matrices[-1].size(1)]

    @cache
    def cheapest(start: int, stop: int) -> tuple[int, int]:
        """Return the cost of a run of the matrices, and where to split it."""
        costs = (
            (
                cheapest(start, k)[0]
                + cheapest(k, stop)[0]
                + sizes[start] * sizes[k] * sizes[stop],
                k,
            )
            for k in range(start + 1, stop)
        )
        return min(costs, default=(0, start))

    def multiply(start: int, stop: int) -> Tensor:
        split = cheapest(start, stop)[1]
        if split == start:
            return matrices[start]
        return multiply(start, split).mm(multiply(split, stop))

    return multiply(0, len(matrices))


@composite(names=["linalg.multi_dot"], out=Write.OUT_SAME_DTYPE)
def multi_dot(tensors: Sequence[Tensor]) -> Tensor:
    """Return the product of a chain of matrices. The first and the last may be vectors."""
    enforce(len(tensors) >= 2, "multi_dot needs at least two tensors")
    first, *middle, last = tensors
    row = first.unsqueeze(0) if first.ndim == 1 else first
    column = last.unsqueeze(1) if last.ndim == 1 else last
    return _chain([row, *middle, column]).view(first.sizes()[:-1] + last.sizes()[1:])


@composite(out=Write.OUT_SAME_DTYPE)
def chain_matmul(*matrices: Tensor) -> Tensor:
    """Return the product of one or more matrices. `linalg.multi_dot` replaces this."""
    enforce(matrices, "chain_matmul needs at least one matrix")
    product = _chain(matrices)
    return product.clone() if len(matrices) == 1 else product
