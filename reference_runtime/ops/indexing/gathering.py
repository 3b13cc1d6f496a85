"""`gather` and `scatter`, whose index tensor replaces one coordinate of each of its positions."""

from __future__ import annotations

from reference_runtime.core import dtypes
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import broadcast_sizes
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

_OLD_REDUCTIONS = {"add": "sum", "multiply": "prod"}
_SHORT_REDUCTIONS = {"max": "amax", "min": "amin"}


def _key(input: Tensor, dim: int, index: Tensor) -> Key | None:
    """Return the coordinates that `index` names. An empty index names none, whatever its form."""
    require_tensors(input, index)
    axis = axis_of(dim, input.ndim)
    if index.numel() == 0:
        return None
    enforce(index.dtype in INDEX_DTYPES, "the index must be int64 or int32")
    xp, positions, sizes = namespace_of(input), array_of(index), array_of(input).shape
    enforce(positions.ndim == len(sizes), "the index must have as many dimensions as the tensor")
    key = []
    for each, length in enumerate(positions.shape):
        if each == axis:
            key.append(positions)
        elif length <= sizes[each]:
            key.append(xp.arange(length).reshape((-1,) + (1,) * (len(sizes) - each - 1)))
        else:
            raise RuntimeError(f"an index of {index.sizes()} exceeds a tensor of {input.sizes()}")
    require_in_range(positions, sizes[axis], RuntimeError)
    return tuple(key)


@composite(method=True, out=Write.OUT_DISJOINT)
def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    """Return, for each position of `index`, the element that it names along `dim`."""
    if sparse_grad:
        raise NotImplementedError("gather() has no sparse gradient")
    key, array = _key(input, dim, index), array_of(input)
    values = array[key] if key else namespace_of(input).zeros(index.sizes(), array.dtype)
    return picked("gather", input, key or (), values, [input, index], (index.sizes(), None))


@composite(method=True, out=Write.OUT_DISJOINT)
def take_along_dim(input: Tensor, indices: Tensor, dim: int | None = None) -> Tensor:
    """Like `gather`, but the other axes are broadcast. Without `dim`, both are flattened."""
    require_tensors(input, indices)
    enforce(indices.dtype is dtypes.int64, "the indices must be int64")
    if dim is None:
        return gather(input.reshape(-1), 0, indices.reshape(-1))
    enforce(input.ndim == indices.ndim, "the indices must have as many dimensions as the tensor")
    axis = axis_of(dim, input.ndim)
    if input.ndim == 0:
        raise IndexError("take_along_dim() with a dim needs at least one dimension")
    before = broadcast_sizes(input.sizes()[:axis], indices.sizes()[:axis])
    after = broadcast_sizes(input.sizes()[axis + 1 :], indices.sizes()[axis + 1 :])
    input, indices = (each.expand(*before, -1, *after) for each in (input, indices))
    return gather(input, axis, indices % input.size(axis) if input.size(axis) else indices)


def _values(input: Tensor, index: Tensor, src: Tensor) -> Tensor:
    """Check a source, and return the corner of it that has the shape of `index`."""
    require_tensors(input, src)
    require_same_dtype(input, src)
    require_writable(input)
    require_disjoint(input, [index, src])
    if index.numel() == 0 or index.sizes() == src.sizes():
        return src
    wanted, sizes = array_of(index).shape, array_of(src).shape
    fits = len(wanted) == len(sizes) and all(map(int.__le__, wanted, sizes))
    enforce(fits, "the index must have the dimensions of the source, and not exceed their sizes")
    return src[tuple(map(slice, wanted))] if src.ndim else src


@composite(function=False, method=True)
def scatter_(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Tensor | Number | None = None,
    *,
    value: Number | None = None,
    reduce: str | None = None,
) -> Tensor:
    """Write `src`, or one number, where `gather` would read. `reduce` is "add" or "multiply"."""
    source = value if src is None else src
    if source is None:
        raise TypeError("scatter() needs a source tensor or a value")
    key = _key(input, dim, index)
    if isinstance(source, Tensor):
        values = _values(input, index, source)
    else:
        require_writable(input)
        require_disjoint(input, [index])
        values = single_value(input, source)
    if reduce is None:
        return store("scatter", input, key, values, [index])
    enforce(reduce in _OLD_REDUCTIONS, 'reduce must be "add" or "multiply"')
    return reduce_into("scatter", input, key, values, [index], _OLD_REDUCTIONS[reduce])


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def scatter(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Tensor | Number | None = None,
    *,
    value: Number | None = None,
    reduce: str | None = None,
) -> Tensor:
    """Return a copy with `src`, or one number, written where `gather` would read."""
    return scatter_(contiguous_copy(input), dim, index, src, value=value, reduce=reduce)


@composite(function=False, method=True)
def scatter_add_(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """Add `src` where `gather` would read."""
    key, values = _key(input, dim, index), _values(input, index, src)
    return store("scatter_add", input, key, values, [index], accumulate=True)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """Return a copy with `src` added where `gather` would read."""
    return scatter_add_(contiguous_copy(input), dim, index, src)


@composite(function=False, method=True)
def scatter_reduce_(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    """Combine `src` where `gather` would read, by "sum", "prod", "mean", "amax" or "amin"."""
    key, values = _key(input, dim, index), _values(input, index, src)
    reduce = _SHORT_REDUCTIONS.get(reduce, reduce)
    return reduce_into("scatter_reduce", input, key, values, [index], reduce, include_self)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    """Return a copy with `src` combined where `gather` would read."""
    copy = contiguous_copy(input)
    return scatter_reduce_(copy, dim, index, src, reduce, include_self=include_self)
