"""Sorting, and picking elements by rank. NaN sorts after every number.

Equal elements always keep their order, which PyTorch promises only for `stable=True`. So `sort`,
`topk`, `kthvalue` and `mode` may give the index of another equal element than PyTorch's.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.layout import preserved_strides
from reference_runtime.ops.framework.promotion import promote
from reference_runtime.ops.framework.results import Write, require_disjoint
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.reductions.common import reject
from reference_runtime.ops.reductions.extremes import among_all_equals
from reference_runtime.ops.reductions.selection import along, positions, require_elements, select

_OUT = Write.OUT_SAME_DTYPE
_LONG_AXIS = 256
_UNRANKED = (Kind.BOOL, Kind.COMPLEX)


def _order(xp: Namespace, array: Array, axis: int, descending: bool = False) -> Array:
    """Return the indices of a stable sort."""
    if not descending:
        return xp.argsort(array, axis, kind="stable")
    backwards = xp.argsort(xp.flip(array, axis), axis, kind="stable")
    return array.shape[axis] - 1 - xp.flip(backwards, axis)


@composite(method=True, out=_OUT)
def sort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool | None = False
) -> Results:
    """Return the values in order along `dim`, and where each came from."""
    reject(input.dtype, [Kind.COMPLEX])
    strides = preserved_strides(input.sizes(), input.strides())
    return select("sort", input, dim, partial(_order, descending=descending), strides=strides)


@composite(method=True, out=_OUT)
def argsort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False
) -> Tensor:
    """Return the indices of `sort`."""
    return sort(input, dim, descending, stable=stable)[1]


@composite(method=True, out=_OUT)
def msort(input: Tensor) -> Tensor:
    """Return the values sorted along the first dimension."""
    return sort(input, 0)[0]


def _first_in_order(xp: Namespace, array: Array, axis: int, k: int, descending: bool) -> Array:
    """Return the first `k` indices of a sort. A long axis is partitioned first, which is faster."""
    size = array.shape[axis]
    if size < _LONG_AXIS or k == 0:
        return _order(xp, array, axis, descending)[along(axis, 0, k)].copy()
    parted = xp.argpartition(array, size - k if descending else k - 1, axis)
    chosen = xp.sort(parted[along(axis, size - k) if descending else along(axis, 0, k)], axis)
    order = _order(xp, xp.take_along_axis(array, chosen, axis), axis, descending)
    return xp.take_along_axis(chosen, order, axis)


@composite(method=True, out=_OUT)
def topk(
    input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True
) -> Results:
    """Return the `k` largest or smallest elements along `dim`, in order, and their indices."""

    def choose(xp: Namespace, array: Array, axis: int) -> Array:
        enforce(0 <= k <= array.shape[axis], f"k = {k} is out of range for dimension {axis}")
        return _first_in_order(xp, array, axis, k if input.ndim else 1, largest)

    reject(input.dtype, _UNRANKED)
    return select("topk", input, dim, choose)


@composite(out=_OUT)
def _kthvalue(input: Tensor, k: int, dim: int, keepdim: bool) -> Results:
    def choose(xp: Namespace, array: Array, axis: int) -> Array:
        require_elements("kthvalue", array.shape, (axis,))
        enforce(1 <= k <= array.shape[axis], f"k = {k} is out of range for dimension {axis}")
        return _order(xp, array, axis)[along(axis, k - 1, k)].copy()

    reject(input.dtype, _UNRANKED, NotImplementedError)
    return select("kthvalue", input, dim, choose, keepdim=keepdim)


@composite(method=True)
def kthvalue(
    input: Tensor,
    k: int,
    dim: int = -1,
    keepdim: bool = False,
    *,
    out: Sequence[Tensor] | None = None,
) -> Results:
    """Return the `k`th smallest element along `dim`, counting from 1, and its index."""
    if out is not None:
        require_disjoint(input, out)
    with_out: Callable[..., Results] = _kthvalue
    return with_out(input, k, dim, keepdim, out=out)


def _middle(xp: Namespace, array: Array, axis: int, skip_nan: bool) -> Array:
    """Return the index of the lower median. Unless NaN is skipped, the first NaN is the median."""
    require_elements("median", array.shape, (axis,))
    size = array.shape[axis]
    numbers = size - xp.isnan(array).sum(axis, keepdims=True)
    if skip_nan:
        rank = (xp.where(numbers == 0, size, numbers) - 1) // 2
    else:
        rank = xp.where(numbers < size, numbers, (size - 1) // 2)
    return xp.take_along_axis(_order(xp, array, axis), rank, axis)


@kernel(dtype=promote)
def _median(xp: Namespace, input: Array, skip_nan: bool) -> Array:
    flat = input.ravel()
    numbers = flat[~xp.isnan(flat)]
    if numbers.size == 0 or (numbers.size < flat.size and not skip_nan):
        return xp.full((), xp.nan)
    rank = (numbers.size - 1) // 2
    return xp.partition(numbers, rank)[rank].copy()


derivative(_median, input=among_all_equals)


def _any_median(title: str, input: Tensor, dim: int | None, keepdim: bool) -> Tensor | Results:
    reject(input.dtype, _UNRANKED, NotImplementedError)
    skip_nan = title == "nanmedian"
    if dim is None:
        return _median(input, skip_nan)
    return select(title, input, dim, partial(_middle, skip_nan=skip_nan), keepdim=keepdim)


@composite(method=True, out=_OUT)
def median(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    """Return the lower median of all elements, or `(values, indices)` along `dim`."""
    return _any_median("median", input, dim, keepdim)


@composite(method=True, out=_OUT)
def nanmedian(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    """Like `median`, leaving out NaN."""
    return _any_median("nanmedian", input, dim, keepdim)


def _most_frequent(xp: Namespace, array: Array, axis: int) -> Array:
    """Sort, and return the index of the element that ends the first longest run."""
    require_elements("mode", array.shape, (axis,))
    order, place = _order(xp, array, axis), positions(xp, array, axis)
    ordered = xp.take_along_axis(array, order, axis)
    starts = xp.where(ordered != xp.roll(ordered, 1, axis), place, 0)
    lengths = place - xp.maximum.accumulate(starts, axis)
    return xp.take_along_axis(order, lengths.argmax(axis, keepdims=True), axis)


@composite(method=True, out=_OUT)
def mode(input: Tensor, dim: int = -1, keepdim: bool = False) -> Results:
    """Return the smallest most frequent value along `dim`, and an index at which it occurs."""
    reject(input.dtype, [Kind.COMPLEX], NotImplementedError)
    return select("mode", input, dim, _most_frequent, keepdim=keepdim)
