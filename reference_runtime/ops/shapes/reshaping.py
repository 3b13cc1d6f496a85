"""Giving the same elements another shape."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from reference_runtime.core.geometry import Geometry, Ints, as_ints, default_strides
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import kinds
from reference_runtime.ops.framework.axes import Dims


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
def _view_strides(input: Geometry, sizes: Ints) -> Ints | None:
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


@kinds.view(function=False, method=True)
def view(input: Geometry, *sizes: Dims, size: Sequence[int] | None = None) -> Geometry:
    """Take a new shape without copying. One size may be -1."""
    shape = _infer_sizes(as_ints(sizes if size is None else size), prod(input.sizes))
    strides = _view_strides(input, shape)
    if strides is None:
        raise RuntimeError(f"no view of {input} has shape {list(shape)}: use reshape()")
    return Geometry(shape, strides, input.offset)


@kinds.composite(method=True)
def reshape(input: Tensor, *sizes: Dims, shape: Sequence[int] | None = None) -> Tensor:
    """Take a new shape: a view if the strides allow it, else a copy. One size may be -1."""
    shape = _infer_sizes(as_ints(sizes if shape is None else shape), input.numel())
    viewable = _view_strides(input._impl.get().geometry(), shape) is not None
    return view(input if viewable else input.contiguous(), shape)
