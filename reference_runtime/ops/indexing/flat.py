"""Indexing by row-major position, and finding positions."""

from __future__ import annotations

from math import prod
from typing import Any

from reference_runtime.backends import Array
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints, default_strides
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.results import (
    Write,
    fresh,
    require_disjoint,
    require_writable,
    spec,
)
from reference_runtime.ops.indexing.selection import (
    Key,
    array_of,
    namespace_of,
    picked,
    require_in_range,
    require_same_dtype,
    require_tensors,
    store,
)


def _positions(input: Tensor, index: Tensor) -> Array:
    """Return checked row-major positions, which may count from the end."""
    require_tensors(input, index)
    enforce(index.dtype is dtypes.int64, "the index must be int64")
    positions = array_of(index).ravel()
    require_in_range(positions, input.numel(), from_end=True)
    return positions


def _coordinates(positions: Array, sizes: Ints) -> Key:
    if len(sizes) == 1 or not positions.size:
        return (positions,) * len(sizes)
    steps = zip(default_strides(sizes), sizes, strict=True)
    return tuple(positions // step % size for step, size in steps)


@composite(method=True, out=Write.OUT_DISJOINT)
def take(input: Tensor, index: Tensor) -> Tensor:
    """Return the elements at the row-major positions `index`."""
    positions, flat = _positions(input, index), input.reshape(-1)
    values = array_of(flat).take(positions)
    return picked("take", flat, (positions,), values, [input, index], (index.sizes(), None))


@composite(function=False, method=True)
def put_(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """Write or add the elements of `source` at the row-major positions `index`."""
    require_tensors(input, source)
    require_same_dtype(input, source)
    key = _coordinates(_positions(input, index), array_of(input).shape)
    if source.numel() != index.numel():
        raise IndexError(f"there are {index.numel()} indices for {source.numel()} values")
    require_writable(input)
    require_disjoint(input, [index, source])
    return store("put", input, key, source.reshape(-1), [index], accumulate=accumulate)


@composite(method=True)
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """Return a copy with `source` written or added at the row-major positions `index`."""
    return put_(input.clone(), index, source, accumulate)


@composite(method=True)
def argwhere(input: Tensor) -> Tensor:
    """Return a row of coordinates for each element that is not zero, in row-major order."""
    require_tensors(input)
    xp, array = namespace_of(input), array_of(input)
    found = xp.stack((array if input.dtype is dtypes.bool_ else array != 0).nonzero())
    found = found[: input.ndim].T
    strides = (1, len(found))  # PyTorch stores the coordinates axis by axis.
    return fresh(found, spec(dtypes.int64, input.device, found.shape, strides))


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    """Return `argwhere(input)`, or with `as_tuple` a vector of coordinates for each axis."""
    if not as_tuple:
        return argwhere(input)
    found = argwhere(input if input.ndim else input[None])
    return tuple(found[:, axis] for axis in range(found.size(1)))


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def nonzero_static(input: Tensor, *, size: int, fill_value: int = -1) -> Tensor:
    """Return `argwhere(input)`, cut or padded to `size` rows."""
    result = input.new_full((size, input.ndim), fill_value, dtype=dtypes.int64)
    found = argwhere(input)[:size]
    result[: len(found)] = found
    return result


@composite()
def unravel_index(indices: Tensor, shape: Dims) -> tuple[Tensor, ...]:
    """Return the coordinates, in a tensor of `shape`, of row-major positions."""
    require_tensors(indices)
    if indices.dtype.kind is not Kind.INTEGER:
        raise TypeError(f"the indices must be integers, got {indices.dtype}")
    sizes = as_ints([shape])
    if min(sizes, default=0) < 0:
        raise ValueError(f"sizes must not be negative, got {list(sizes)}")
    steps = [prod(sizes[axis + 1 :]) for axis in range(len(sizes))]
    divisors, moduli = (indices.new_tensor(each, dtype=dtypes.int64) for each in (steps, sizes))
    coordinates = indices[..., None] // divisors % moduli
    return tuple(coordinates[..., axis] for axis in range(len(sizes)))


@composite(function=False, method=True)
def fill_diagonal_(input: Tensor, fill_value: Number, wrap: bool = False) -> Tensor:
    """Set the main diagonal. With `wrap`, that of a tall matrix starts again after a row's gap."""
    sizes = input.sizes()
    enforce(len(sizes) >= 2, "fill_diagonal_() needs at least two dimensions")
    enforce(len(sizes) == 2 or len(set(sizes)) == 1, "all dimensions must have the same size")
    for start in range(0, sizes[0], sizes[1] + 1) if wrap else [0]:
        block = input[start:]
        block.as_strided([min(block.sizes())], [sum(block.strides())]).fill_(fill_value)
    return input
