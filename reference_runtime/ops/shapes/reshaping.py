"""Giving the same elements another shape."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, as_ints, default_strides
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import kinds
from reference_runtime.ops.framework.axes import Dims, axis_of
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.results import fresh, spec
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.copying import contiguous
from reference_runtime.ops.shapes.reinterpreting import reinterpret


@lru_cache(maxsize=4096)
def _infer_sizes(shape: Ints, numel: int) -> Ints:
    """Replace a -1 by the size that makes `numel` elements."""
    known = prod(size for size in shape if size != -1)
    sizes = tuple(numel // known if size == -1 and known else size for size in shape)
    if shape.count(-1) > 1 or min(sizes, default=0) < 0 or prod(sizes) != numel:
        raise RuntimeError(f"shape {list(shape)} is invalid or ambiguous for {numel} elements")
    return sizes


def _runs(input: Geometry) -> list[tuple[int, int]]:
    """Merge the axes into evenly spaced runs: (element count, stride) of each, fastest first."""
    runs = [(1, input.strides[-1] if input.ndim else 1)]
    for size, stride in zip(reversed(input.sizes), reversed(input.strides), strict=True):
        count, step = runs[-1]
        if size == 1 or stride == count * step:
            runs[-1] = (count * size, step)
        else:
            runs.append((size, stride))
    return runs


@lru_cache(maxsize=4096)
def view_strides(input: Geometry, sizes: Ints) -> Ints | None:
    """Return the strides that walk the elements of `input` in order, or None if none do."""
    if 0 in sizes:
        return input.strides if sizes == input.sizes else default_strides(sizes)
    pending, strides = list(sizes), []
    for count, step in _runs(input):
        covered = 1
        while pending and (covered < count or pending[-1] == 1):
            strides.append(covered * step)
            covered *= pending.pop()
        if covered != count:
            return None
    return tuple(reversed(strides))


@kinds.view()
def _view(input: Geometry, shape: Ints) -> Geometry:
    sizes = _infer_sizes(shape, prod(input.sizes))
    strides = view_strides(input, sizes)
    if strides is None:
        raise RuntimeError(f"no view of {input} has shape {list(sizes)}: use reshape()")
    return Geometry(sizes, strides, input.offset)


@kinds.composite(function=False, method=True)
def view(
    input: Tensor,
    *sizes: Dims | DType,
    size: Sequence[int] | None = None,
    dtype: DType | None = None,
) -> Tensor:
    """Take a new shape without copying (one size may be -1), or read the bytes as a dtype."""
    if sizes and isinstance(sizes[0], DType):
        dtype = sizes[0]
    if dtype is not None:
        return reinterpret(input, dtype)
    if not sizes and size is None:
        raise TypeError("view() needs a shape or a dtype")
    return _view(input, as_ints(sizes if size is None else size))


@kinds.composite(method=True)
def reshape(input: Tensor, *sizes: Dims, shape: Sequence[int] | None = None) -> Tensor:
    """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
    if not sizes and shape is None:
        raise TypeError("reshape() needs a shape")
    impl = impl_of(input)
    shape = _infer_sizes(as_ints(sizes if shape is None else shape), impl.numel())
    if impl.is_contiguous() or view_strides(impl.geometry(), shape) is not None:
        return _view(input, shape)
    array, old = impl.array(), impl.sizes()
    copy = fresh(array.reshape(shape), spec(impl.dtype(), impl.device(), shape), [array])
    record("reshape", [copy], [input], lambda grad: [grad.reshape(old)])
    return copy


@kinds.composite(function=False, method=True)
def view_as(input: Tensor, other: Tensor) -> Tensor:
    """Take the shape of `other` without copying."""
    return _view(input, impl_of(other).sizes())


@kinds.composite(function=False, method=True)
def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """Take the shape of `other`, copying only if the strides demand it."""
    return reshape(input, impl_of(other).sizes())


@kinds.composite(method=True)
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """Merge a range of axes, as `reshape` would. A range of one axis gives `input` itself."""
    sizes = impl_of(input).sizes()
    first, last = axis_of(start_dim, len(sizes)), axis_of(end_dim, len(sizes))
    enforce(first <= last, "start_dim cannot come after end_dim")
    if sizes and first == last:
        return input
    return reshape(input, (*sizes[:first], prod(sizes[first : last + 1]), *sizes[last + 1 :]))


@kinds.composite(method=True)
def ravel(input: Tensor) -> Tensor:
    """Return the elements as a contiguous vector, which is a view only of a contiguous tensor."""
    return _view(contiguous(input), (-1,))


@kinds.composite(method=True)
def unflatten(input: Tensor, dim: int, sizes: Sequence[int]) -> Tensor:
    """Split an axis into several, without copying. One size may be -1."""
    old = impl_of(input).sizes()
    enforce(sizes, "unflatten() needs at least one size")
    axis = axis_of(dim, len(old))
    enforce(old, "unflatten() needs at least one dimension")
    return _view(input, (*old[:axis], *_infer_sizes(as_ints(sizes), old[axis]), *old[axis + 1 :]))
