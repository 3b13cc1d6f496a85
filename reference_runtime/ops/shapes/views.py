"""Views that reorder, cut, add or drop axes. Each is a pure function of the geometry."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from functools import lru_cache

from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axes_of, axis_of
from reference_runtime.ops.framework.kinds import composite, view
from reference_runtime.ops.framework.layout import require_sizes


def _take_axes(input: Geometry, axes: Iterable[int]) -> Geometry:
    axes = list(axes)
    sizes, strides = (tuple(values[axis] for axis in axes) for values in input[:2])
    return Geometry(sizes, strides, input.offset)


def _swap_axes(input: Geometry, dim0: int, dim1: int) -> Geometry:
    sizes, strides = list(input.sizes), list(input.strides)
    first, second = axis_of(dim0, len(sizes)), axis_of(dim1, len(sizes))
    if first != second:
        sizes[first], sizes[second] = sizes[second], sizes[first]
        strides[first], strides[second] = strides[second], strides[first]
    return Geometry(tuple(sizes), tuple(strides), input.offset)


def slice_axis(input: Geometry, axis: int, start: int, length: int, step: int = 1) -> Geometry:
    """Keep `length` positions of an axis, without checking them."""
    sizes, strides, offset = input
    return Geometry(
        (*sizes[:axis], length, *sizes[axis + 1 :]),
        (*strides[:axis], strides[axis] * step, *strides[axis + 1 :]),
        offset + start * strides[axis],
    )


def select_axis(input: Geometry, axis: int, index: int) -> Geometry:
    """Fix an axis at one position and drop it."""
    sizes, strides, offset = input
    if not -sizes[axis] <= index < sizes[axis]:
        raise IndexError(f"index {index} is out of range for a dimension of size {sizes[axis]}")
    return Geometry(
        sizes[:axis] + sizes[axis + 1 :],
        strides[:axis] + strides[axis + 1 :],
        offset + index % sizes[axis] * strides[axis],
    )


def insert_axis(input: Geometry, axis: int) -> Geometry:
    """Add an axis of size 1 before `axis`."""
    sizes, strides, offset = input
    stride = sizes[axis] * strides[axis] if axis < input.ndim else 1
    return Geometry(
        (*sizes[:axis], 1, *sizes[axis:]), (*strides[:axis], stride, *strides[axis:]), offset
    )


@view(method=True, inplace=True)
def t(input: Geometry) -> Geometry:
    """Transpose a matrix. A vector or a single value stays as it is."""
    enforce(input.ndim <= 2, f"t() expects at most 2 dimensions, got {input.ndim}")
    return Geometry(input.sizes[::-1], input.strides[::-1], input.offset)


@view(names=["transpose", "swapdims"], method=True, inplace=True)
def transpose(input: Geometry, dim0: int, dim1: int) -> Geometry:
    """Swap two axes."""
    return _swap_axes(input, dim0, dim1)


@view(method=True, inplace=True)
def swapaxes(input: Geometry, axis0: int, axis1: int) -> Geometry:
    """Swap two axes."""
    return _swap_axes(input, axis0, axis1)


@view(names=["T"], function=False, attribute=True)
def reverse_axes(input: Geometry) -> Geometry:
    """The tensor with its axes in reverse order."""
    return Geometry(input.sizes[::-1], input.strides[::-1], input.offset)


@composite(names=["mT"], function=False, attribute=True)
def transpose_matrices(input: Tensor) -> Tensor:
    """The tensor with its last two axes swapped."""
    enforce(input.ndim != 1, "a vector has no matrices to transpose")
    return transpose(input, -2, -1) if input.ndim else input


@view(names=["movedim", "moveaxis"], method=True)
def movedim(input: Geometry, source: Dims, destination: Dims) -> Geometry:
    """Move axes to new positions. The others keep their order."""
    counts = len(as_ints([source])), len(as_ints([destination]))
    enforce(counts[0] == counts[1], f"source {source} and destination {destination} do not pair up")
    moved, places = axes_of(source, input.ndim), axes_of(destination, input.ndim)
    order = [axis for axis in range(input.ndim) if axis not in moved]
    for place, axis in sorted(zip(places, moved, strict=True)):
        order.insert(place, axis)
    return _take_axes(input, order)


@lru_cache(maxsize=4096)
def _permuted(input: Geometry, dims: Ints) -> Geometry:
    enforce(len(dims) == input.ndim, f"{dims} is not an order of {input.ndim} dimensions")
    return _take_axes(input, axes_of(dims, input.ndim))


@view(method=True)
def permute(input: Geometry, *order: Dims, dims: Sequence[int] | None = None) -> Geometry:
    """Put the axes in the given order."""
    return _permuted(input, as_ints(order if dims is None else dims))


@view(method=True)
def narrow(input: Geometry, dim: int, start: int | Tensor, length: int) -> Geometry:
    """Keep `length` positions of an axis, from `start` on."""
    if isinstance(start, Tensor):
        enforce(start.ndim == 0 and start.dtype.kind is Kind.INTEGER, "start must be one integer")
    start, length = as_ints([start, length])
    enforce(input.ndim, "narrow() needs at least one dimension")
    enforce(length >= 0, f"narrow() needs a length that is not negative, got {length}")
    axis = axis_of(dim, input.ndim)
    size = input.sizes[axis]
    if not -size <= start <= size:
        raise IndexError(f"start {start} is out of range for a dimension of size {size}")
    start = start + size if start < 0 else start
    enforce(start + length <= size, f"start {start} and length {length} exceed size {size}")
    return slice_axis(input, axis, start, length)


@view(method=True)
def select(input: Geometry, dim: int, index: int) -> Geometry:
    """Fix an axis at one position and drop it."""
    if input.ndim == 0:
        raise IndexError("select() needs at least one dimension")
    return select_axis(input, axis_of(dim, input.ndim), operator.index(index))


@view(method=True, inplace=True)
def squeeze(input: Geometry, *axes: Dims, dim: Dims | None = None) -> Geometry:
    """Drop the axes of size 1, or those of them that are named."""
    dim = as_ints(axes) if axes else dim
    named = range(input.ndim) if dim is None else axes_of(dim, input.ndim)
    kept = (axis for axis, size in enumerate(input.sizes) if size != 1 or axis not in named)
    return _take_axes(input, kept)


@view(method=True, inplace=True)
def unsqueeze(input: Geometry, dim: int) -> Geometry:
    """Add an axis of size 1, which becomes axis `dim`."""
    return insert_axis(input, axis_of(dim, input.ndim + 1))


@lru_cache(maxsize=4096)
def _expanded(input: Geometry, wanted: Ints) -> Geometry:
    added = len(wanted) - input.ndim
    enforce(added >= 0, f"cannot expand {input.ndim} dimensions to {list(wanted)}")
    require_sizes(wanted[:added])
    if input.ndim == 0:
        return Geometry(wanted, (0,) * added, input.offset)
    for axis in reversed(range(len(wanted))):
        if axis < added:
            input = insert_axis(input, 0)
        position, target = max(axis - added, 0), wanted[axis]
        if target not in (-1, input.sizes[position]):
            repeatable = input.sizes[position] == 1 and target >= 0
            enforce(repeatable, f"cannot expand size {input.sizes[position]} to {target}")
            input = slice_axis(input, position, 0, target, step=0)
    return input


@view(function=False, method=True)
def expand(input: Geometry, *sizes: Dims, size: Sequence[int] | None = None) -> Geometry:
    """Repeat axes of size 1, and add leading axes, without copying. -1 keeps a size."""
    return _expanded(input, as_ints(sizes if size is None else size))


@view(function=False, method=True)
def unfold(input: Geometry, dimension: int, size: int, step: int) -> Geometry:
    """Slide a window along an axis, `step` at a time. A new last axis runs through the window."""
    size, step = as_ints([size, step])
    axis = axis_of(dimension, input.ndim)
    length, stride = (input.sizes[axis], input.strides[axis]) if input.ndim else (1, 1)
    enforce(0 <= size <= length, f"a window of size {size} does not fit in size {length}")
    enforce(step > 0, f"the step must be positive, got {step}")
    starts = slice_axis(input, axis, 0, (length - size) // step + 1, step) if input.ndim else input
    return Geometry((*starts.sizes, size), (*starts.strides, stride), input.offset)


@view(method=True)
def diagonal(input: Geometry, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Geometry:
    """Replace two axes by a last one along their diagonal, or the one `offset` above it."""
    rows, columns = axis_of(dim1, input.ndim), axis_of(dim2, input.ndim)
    enforce(rows != columns, "a diagonal needs two different dimensions")
    row, column = max(-operator.index(offset), 0), max(operator.index(offset), 0)
    length = max(min(input.sizes[rows] - row, input.sizes[columns] - column), 0)
    down, right = input.strides[rows], input.strides[columns]
    rest = _take_axes(input, (axis for axis in range(input.ndim) if axis not in (rows, columns)))
    start = input.offset + (row * down + column * right if length else 0)
    return Geometry((*rest.sizes, length), (*rest.strides, down + right), start)


@view(physical=True, method=True, inplace=True, inplace_function=True)
def as_strided(
    input: Geometry, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None
) -> Geometry:
    """View the storage with any sizes and strides. The offset defaults to that of `input`."""
    offset = input.offset if storage_offset is None else operator.index(storage_offset)
    enforce(len(size) == len(stride), f"sizes {size} and strides {stride} differ in length")
    enforce(min(0, offset, *size, *stride) == 0, "sizes, strides and offset must not be negative")
    return Geometry(as_ints(size), as_ints(stride), offset)
