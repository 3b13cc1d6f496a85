"""The `index_*` ops, whose vector of indices picks whole slices along one axis."""

from __future__ import annotations

from reference_runtime.core import dtypes
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.derivatives import is_recording
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.results import Write, require_disjoint, require_writable
from reference_runtime.ops.indexing.reducing import reduce_into
from reference_runtime.ops.indexing.selection import (
    INDEX_DTYPES,
    Key,
    array_of,
    contiguous_copy,
    namespace_of,
    picked,
    require_in_range,
    require_same_dtype,
    require_tensors,
    single_value,
    store,
)


def _axis(input: Tensor, dim: int, index: Tensor) -> int:
    """Check what all these ops require of their arguments, and return the axis."""
    require_tensors(input, index)
    axis = axis_of(dim, input.ndim)
    if index.ndim > 1:
        raise IndexError(f"the index must be a vector, got shape {index.sizes()}")
    enforce(index.dtype in INDEX_DTYPES, "the index must be int64 or int32")
    return axis


def _key(
    input: Tensor,
    axis: int,
    index: Tensor,
    error: type[Exception] = IndexError,
    *,
    from_end: bool = False,
) -> Key:
    require_in_range(array_of(index), array_of(input).shape[axis], error, from_end=from_end)
    return (*[slice(None)] * axis, array_of(index))


def _other_sizes(tensor: Tensor, axis: int) -> Ints:
    return tensor.sizes()[:axis] + tensor.sizes()[axis + 1 :]


def _check_source(
    input: Tensor,
    axis: int,
    index: Tensor,
    source: Tensor,
    miscount: type[Exception] = RuntimeError,
) -> None:
    """Require a source with one slice for each index."""
    require_tensors(input, source)
    require_same_dtype(input, source)
    enforce(axis < max(source.ndim, 1), "the source lacks the indexed dimension")
    enforce(_other_sizes(input, axis) == _other_sizes(source, axis), "the slices differ in shape")
    if index.numel() != array_of(source).shape[axis]:
        raise miscount(f"there are {index.numel()} indices for a source of {source.sizes()}")
    require_writable(input)
    require_disjoint(input, [index, source])


def _saved(index: Tensor, source: Tensor) -> list[Tensor]:
    return [index, source] if is_recording([source]) else [index]


@composite(method=True, out=Write.OUT_DISJOINT)
def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    """Return the slices at `index`."""
    axis, array = _axis(input, dim, index), array_of(input)
    enforce(input.ndim or index.numel() == 1, "a single value can be selected only once")
    enforce(array.shape[axis] or not index.numel(), "cannot select from an empty dimension")
    key = _key(input, axis, index, RuntimeError if axis == 1 else IndexError)
    values = array.take(key[-1], axis)
    return picked("index_select", input, key, values, [index], (values.shape[: input.ndim], None))


@composite(function=False, method=True)
def index_add_(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Number = 1
) -> Tensor:
    """Add the slices of `source`, times `alpha`, to the slices at `index`."""
    axis = _axis(input, dim, index)
    _check_source(input, axis, index, source)
    enforce(input.ndim == source.ndim, "the source must have as many dimensions as its target")
    # PyTorch hands these cases to `scatter_add_`, whose exception differs.
    is_scatter = input.ndim > 1 and axis in (0, input.ndim - 1) and alpha == 1
    key = _key(input, axis, index, RuntimeError if is_scatter else IndexError)
    scaled = source if alpha == 1 else source * single_value(input, alpha)
    return store("index_add", input, key, scaled, _saved(index, source), accumulate=True)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def index_add(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Number = 1
) -> Tensor:
    """Return a copy with the slices of `source`, times `alpha`, added to those at `index`."""
    return index_add_(contiguous_copy(input), dim, index, source, alpha=alpha)


@composite(function=False, method=True)
def index_copy_(input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    """Overwrite the slices at `index` with those of `source`."""
    axis = _axis(input, dim, index)
    if input.ndim and source.ndim and input.ndim != source.ndim:
        raise IndexError("the source must have as many dimensions as its target")
    enforce(index.dtype is dtypes.int64, "the index must be int64")
    _check_source(input, axis, index, source, IndexError)
    return store("index_copy", input, _key(input, axis, index), source, _saved(index, source))


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def index_copy(input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    """Return a copy with the slices of `source` at `index`."""
    return index_copy_(contiguous_copy(input), dim, index, source)


@composite(function=False, method=True)
def index_fill_(input: Tensor, dim: int, index: Tensor, value: Tensor | Number) -> Tensor:
    """Set the slices at `index`, which may count from the end, to one value."""
    require_tensors(input, index)
    if index.dtype is not dtypes.int64:
        raise IndexError(f"the index must be int64, got {index.dtype}")
    enforce(index.ndim <= 1, "the index must be a vector")
    require_disjoint(input, [index])
    axis, filler = axis_of(dim, input.ndim), single_value(input, value)
    *whole, positions = _key(input, axis, index, from_end=True)
    if is_recording([filler]):  # A slice that is named twice counts once in the gradient.
        positions = namespace_of(input).unique(array_of(index) % array_of(input).shape[axis])
    return store("index_fill", input, (*whole, positions), filler, [index])


@composite(method=True)
def index_fill(input: Tensor, dim: int, index: Tensor, value: Tensor | Number) -> Tensor:
    """Return a copy with the slices at `index` set to one value."""
    return index_fill_(input.clone(), dim, index, value)


@composite(function=False, method=True)
def index_reduce_(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
) -> Tensor:
    """Combine the slices of `source` into those at `index` by "prod", "mean", "amax" or "amin"."""
    enforce(reduce != "sum", "index_reduce() does not sum: use index_add()")
    axis = _axis(input, dim, index)
    _check_source(input, axis, index, source)
    key = _key(input, axis, index)
    return reduce_into("index_reduce", input, key, source, [index], reduce, include_self)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def index_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
) -> Tensor:
    """Return a copy with the slices of `source` combined into those at `index`."""
    copy = contiguous_copy(input)
    return index_reduce_(copy, dim, index, source, reduce, include_self=include_self)
