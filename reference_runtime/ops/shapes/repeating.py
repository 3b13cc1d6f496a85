"""New tensors in which elements occur several times."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axis_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.framework.promotion import promote
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.reshaping import flatten
from reference_runtime.ops.shapes.views import expand


@kernel(dtype=promote)
def _repeat(xp: Namespace, input: Array, counts: Ints) -> Array:
    enforce(len(counts) >= input.ndim, "repeat() needs a count for every dimension")
    enforce(min(counts, default=0) >= 0, "the counts must not be negative")
    return xp.tile(input, counts) if counts else input


def _sum_tiles(grad: Array, input_shape: Ints, counts: Ints) -> Array:
    padded = (1,) * (len(counts) - len(input_shape)) + input_shape
    tiles = grad.reshape([size for pair in zip(counts, padded, strict=True) for size in pair])
    return tiles.sum(tuple(range(0, tiles.ndim, 2))).reshape(input_shape)


derivative(_repeat, input=_sum_tiles)


@composite(function=False, method=True)
def repeat(input: Tensor, *sizes: Dims, repeats: Sequence[int] | None = None) -> Tensor:
    """Lay copies of the whole tensor side by side, so many along each axis."""
    return _repeat(input, as_ints(sizes if repeats is None else repeats))


@composite(method=True)
def tile(input: Tensor, *sizes: Dims, dims: Sequence[int] | None = None) -> Tensor:
    """Like `repeat`, but leading axes without a count stay as they are."""
    counts = as_ints(sizes if dims is None else dims)
    return repeat(input, (1,) * (impl_of(input).dim() - len(counts)) + counts)


@kernel(dtype=promote)
def _positions(xp: Namespace, repeats: Raw, output_size: int | None) -> Array:
    """Return each position of `repeats`, as often as it says."""
    enforce(repeats.ndim == 1, "repeats must be a vector")
    if repeats.dtype.name not in ("int32", "int64"):
        raise NotImplementedError(f"repeat_interleave() cannot count in {repeats.dtype}")
    enforce(not (repeats < 0).any(), "repeats must not be negative")
    total = int(repeats.sum())
    enforce(output_size in (None, total), f"output_size must be {total}, got {output_size}")
    return xp.searchsorted(xp.cumsum(repeats), xp.arange(total), side="right")


@kernel(dtype=promote)
def _take(xp: Namespace, input: Array, index: Raw, axis: int) -> Array:
    return xp.take(input, index, axis)


def _untake(xp: Namespace, grad: Array, index: Array, axis: int, input_shape: Ints) -> Array:
    total = xp.zeros(input_shape, grad.dtype)
    scatter_add(xp, total.swapaxes(0, axis), index, grad.swapaxes(0, axis))
    return total


derivative(_take, input=_untake)


@kernel(dtype=promote)
def _repeat_each(xp: Namespace, input: Array, count: int, axis: int) -> Array:
    return xp.repeat(input, count, axis)


def _sum_runs(grad: Array, input_shape: Ints, count: int, axis: int) -> Array:
    return grad.reshape(*input_shape[: axis + 1], count, *input_shape[axis + 1 :]).sum(axis + 1)


derivative(_repeat_each, input=_sum_runs)


@composite(method=True)
def repeat_interleave(
    input: Tensor,
    repeats: Tensor | int | None = None,
    dim: int | None = None,
    *,
    output_size: int | None = None,
) -> Tensor:
    """Repeat each position of an axis, or each element, as often as `repeats` says.

    Given only a vector of counts, repeat each of its positions.
    """
    if repeats is None:
        return _positions(input, output_size)
    input = flatten(input) if dim is None else input
    axis = axis_of(dim or 0, impl_of(input).dim())
    length = input.size(axis)
    if isinstance(repeats, Tensor):
        if repeats.sizes() in ((), (1,)):
            repeats = expand(repeats, length)
        enforce(repeats.sizes() == (length,), f"repeats must have 1 or {length} elements")
        return _take(input, _positions(repeats, output_size), axis)
    total = length * operator.index(repeats)
    enforce(repeats >= 0, "repeats must not be negative")
    enforce(output_size in (None, total), f"output_size must be {total}, got {output_size}")
    return _repeat_each(input, repeats, axis)


def _choices(xp: Namespace, length: int, r: int, with_replacement: bool) -> Array:
    """Return the ascending rows of `r` positions below `length`, in lexical order."""
    rows = xp.arange(length)[:, None]
    for _ in range(r - 1):
        lowest = rows[:, -1:] + (0 if with_replacement else 1)
        prefix, last = xp.nonzero(xp.arange(length) >= lowest)
        rows = xp.concatenate([rows[prefix], last[:, None]], 1)
    return rows


@kernel(dtype=promote)
def combinations(xp: Namespace, input: Array, r: int = 2, with_replacement: bool = False) -> Array:
    """Return a row for each way to choose `r` elements of a vector."""
    enforce(input.ndim == 1, "combinations() needs a vector")
    enforce(r >= 0, "cannot choose a negative number of elements")
    return input[_choices(xp, len(input), r, with_replacement)] if r else input[:0]


def _unchoose(
    xp: Namespace, grad: Array, input_shape: Ints, r: int, with_replacement: bool
) -> Array:
    if r == 0:
        return xp.zeros(input_shape, grad.dtype)
    index = _choices(xp, input_shape[0], r, with_replacement)
    return _untake(xp, grad, index, 0, input_shape)


derivative(combinations, input=_unchoose)
