"""Cutting a tensor into several views along an axis."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from itertools import accumulate, pairwise

from reference_runtime.core.device import CPU
from reference_runtime.core.dtypes import int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, as_ints, wrap_dim
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import results
from reference_runtime.ops.framework.kinds import composite, view
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.copying import standalone
from reference_runtime.ops.shapes.views import select, slice_axis


@view()
def _slice(input: Geometry, axis: int, start: int | None, end: int | None, step: int) -> Geometry:
    kept = range(input.sizes[axis])[start:end:step]
    return slice_axis(input, axis, kept.start, len(kept), step)


def slice_along(
    input: Tensor, dim: int, start: int | None, end: int | None, step: int = 1
) -> Tensor:
    """View `start:end:step` of an axis, with Python's rules for the bounds."""
    axis = wrap_dim(dim, impl_of(input).dim())
    enforce(step > 0, "the step of a slice must be positive")
    return _slice(input, axis, start, end, step)


def _length(input: Tensor, dim: int) -> int:
    enforce(impl_of(input).dim(), "a tensor without dimensions cannot be split")
    return input.size(operator.index(dim))


@composite(method=True)
def split_with_sizes(input: Tensor, split_sizes: Sequence[int], dim: int = 0) -> tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes."""
    length, sizes = _length(input, dim), as_ints(split_sizes)
    if min(sizes, default=0) < 0 or sum(sizes) != length:
        raise RuntimeError(f"{list(sizes)} are not sizes that add up to {length}")
    axis, bounds = wrap_dim(dim, input.ndim), pairwise(accumulate(sizes, initial=0))
    return results.views([_slice(input, axis, start, end, 1) for start, end in bounds])


@composite()
def split(
    tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0
) -> tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes, or of one size with a shorter last piece."""
    if isinstance(split_size_or_sections, Sequence):
        return split_with_sizes(tensor, split_size_or_sections, dim)
    length, size = _length(tensor, dim), operator.index(split_size_or_sections)
    enforce(size > 0 or size == length == 0, f"cannot cut size {length} into pieces of {size}")
    sizes = [min(size, length - start) for start in range(0, length, size)] if length else [0]
    return split_with_sizes(tensor, sizes, dim)


@composite(names=["split"], function=False, method=True)
def split_method(
    input: Tensor, split_size: int | Sequence[int], dim: int = 0
) -> tuple[Tensor, ...]:
    """Cut an axis into pieces of the given sizes, or of one size with a shorter last piece."""
    return split(input, split_size, dim)


@composite(method=True)
def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """Cut an axis into at most `chunks` pieces of one size, with a shorter last piece."""
    enforce(operator.index(chunks) > 0, "the number of chunks must be positive")
    length = _length(input, dim)
    return split(input, -(-length // chunks) if length else [0] * chunks, dim)


@composite(method=True)
def unsafe_split(input: Tensor, split_size: int, dim: int = 0) -> tuple[Tensor, ...]:
    """Like `split`, but autograd does not know that the pieces share memory with `input`."""
    return tuple(map(standalone, split(input, split_size, dim)))


@composite(method=True)
def unsafe_chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """Like `chunk`, but autograd does not know that the pieces share memory with `input`."""
    return tuple(map(standalone, chunk(input, chunks, dim)))


@composite(method=True)
def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """Return the view at each position of an axis."""
    return results.views(select(input, dim, index) for index in range(impl_of(input).size(dim)))


@composite(method=True)
def tensor_split(
    input: Tensor,
    indices_or_sections: int | Sequence[int] | Tensor | None = None,
    dim: int = 0,
    *,
    sections: int | None = None,
    indices: Sequence[int] | None = None,
) -> tuple[Tensor, ...]:
    """Cut an axis at the given indices, or into that many pieces of nearly equal size."""
    given = [each for each in (indices_or_sections, sections, indices) if each is not None]
    if len(given) != 1:
        raise TypeError("tensor_split() needs either indices or a number of sections")
    cuts, length = given[0], _length(input, dim)
    if isinstance(cuts, Tensor):
        is_valid = cuts.dtype is int64 and cuts.device is CPU and cuts.ndim <= 1
        enforce(is_valid, "the indices must be int64, on the CPU, with at most one dimension")
        cuts = as_ints(cuts.tolist()) if cuts.ndim else int(cuts)
    if not isinstance(cuts, Sequence):
        enforce(cuts > 0, "the number of sections must be positive")
        size, longer = divmod(length, cuts)
        cuts = [piece * size + min(piece, longer) for piece in range(1, cuts)]
    return tuple(slice_along(input, dim, *bounds) for bounds in pairwise([0, *cuts, length]))


def _split_evenly(input: Tensor, cuts: int | Sequence[int], axis: int) -> tuple[Tensor, ...]:
    enforce(impl_of(input).dim() > axis, f"the tensor needs at least {axis + 1} dimensions")
    if isinstance(cuts, int):
        length = input.size(axis)
        enforce(cuts and length % cuts == 0, f"size {length} is not divisible by {cuts}")
    return tensor_split(input, cuts, axis)


@composite(method=True)
def hsplit(input: Tensor, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
    """Cut the second axis, or that of a vector, at the given indices or into equal pieces."""
    return _split_evenly(input, indices_or_sections, 1 if impl_of(input).dim() > 1 else 0)


@composite(method=True)
def vsplit(input: Tensor, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
    """Cut the first of several axes at the given indices or into equal pieces."""
    enforce(impl_of(input).dim() >= 2, "the tensor needs at least 2 dimensions")
    return _split_evenly(input, indices_or_sections, 0)


@composite(method=True)
def dsplit(input: Tensor, indices_or_sections: int | Sequence[int]) -> tuple[Tensor, ...]:
    """Cut the third axis at the given indices or into equal pieces."""
    return _split_evenly(input, indices_or_sections, 2)
