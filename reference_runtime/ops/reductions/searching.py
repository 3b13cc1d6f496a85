"""Looking values up in other tensors, and counting them."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import not_differentiable
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.framework.promotion import (
    Casts,
    Number,
    Operand,
    answering,
    excluding,
    promote,
    to_bool,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import INTEGRAL, reject, rejecting

_OUT = Write.OUT_SAME_DTYPE
_ORDERED = excluding(Kind.BOOL, excluding(Kind.COMPLEX, promote))


def _bisect(xp: Namespace, rows: Array, values: Array, right: bool) -> Array:
    """Search every row for its own values at once, settling one bit of the answers a step."""
    size = rows.shape[-1]
    found = xp.zeros(values.shape, "int64")
    for bit in reversed(range(size.bit_length())):
        further = xp.minimum(found + (1 << bit), size)
        passed = xp.take_along_axis(rows, further - 1, -1)
        found = xp.where(passed > values if right else passed >= values, found, further)
    return found


@kernel(dtype=answering(lambda _: dtypes.int64, _ORDERED))
def _searchsorted(
    xp: Namespace, rows: Array, values: Array | Number, right: bool, sorter: Raw | None
) -> Array:
    wanted = xp.asarray(values)
    enforce(rows.ndim > 0, "the sorted sequence needs at least one dimension")
    if sorter is not None:
        enforce(sorter.dtype == "int64", "sorter must be an int64 tensor")
        enforce(sorter.shape == rows.shape, "sorter must have the shape of the sorted sequence")
        enforce(((sorter >= 0) & (sorter < rows.shape[-1])).all(), "sorter is out of range")
        rows = xp.take_along_axis(rows, sorter, -1)
    if rows.ndim == 1:
        return xp.searchsorted(rows, wanted, "right" if right else "left")
    enforce(rows.shape[:-1] == wanted.shape[:-1], "the shapes may differ only in the last size")
    return _bisect(xp, rows, wanted, right)


@composite(out=_OUT)
def searchsorted(
    sorted_sequence: Tensor,
    input: Tensor | Number,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """Return where each value would go in the last dimension of a sorted sequence."""
    enforce(side in (None, "left", "right"), f"side must be 'left' or 'right', got {side!r}")
    enforce(not (right and side == "left"), "right=True contradicts side='left'")
    found = _searchsorted(sorted_sequence, input, right or side == "right", sorter)
    return found.to(dtypes.int32) if out_int32 else found


@composite(out=_OUT)
def bucketize(
    input: Tensor | Number, boundaries: Tensor, *, out_int32: bool = False, right: bool = False
) -> Tensor:
    """Return the index of the interval between `boundaries` that holds each value."""
    enforce(boundaries.ndim == 1, "the boundaries must have one dimension")
    return searchsorted(boundaries, input, out_int32=out_int32, right=right)


@kernel(dtype=rejecting(Kind.BOOL, Kind.COMPLEX, policy=to_bool), out=_OUT)
def isin(
    xp: Namespace,
    elements: Array | Number,
    test_elements: Array | Number,
    *,
    assume_unique: bool = False,
    invert: bool = False,
) -> Array:
    """Return whether each of `elements` is among `test_elements`."""
    return xp.isin(xp.asarray(elements), xp.asarray(test_elements), invert=invert)


def _weight_totals(operands: Sequence[Operand]) -> Casts:
    dtype = dtypes.float32 if operands[0].dtype is dtypes.float32 else dtypes.float64
    return Casts(dtype, dtype)


def _count(xp: Namespace, input: Array, weights: Array | None, minlength: int) -> Array:
    enforce(minlength >= 0, "minlength must not be negative")
    enforce(input.ndim == 1 and (input >= 0).all(), "bincount() needs a non-negative vector")
    enforce(weights is None or weights.shape == input.shape, "there must be a weight for each")
    if input.size == 0:
        return xp.zeros(minlength, "int64")
    return xp.bincount(input.astype("int64", copy=False), weights, max(minlength, 1))


@kernel(dtype=answering(lambda _: dtypes.int64, promote))
def _counts(xp: Namespace, input: Array, minlength: int) -> Array:
    return _count(xp, input, None, minlength)


@kernel(dtype=_weight_totals)
def _bincount(xp: Namespace, input: Raw, weights: Array, minlength: int) -> Array:
    return _count(xp, input, weights, minlength)


@composite(method=True)
def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """Return how often each of 0, 1, 2, ... occurs, or the total of its weights."""
    reject(input.dtype, (Kind.BOOL, Kind.FLOATING, Kind.COMPLEX), NotImplementedError)
    if weights is None or input.numel() == weights.numel() == 0:
        return _counts(input, minlength)
    return _bincount(input, weights, minlength)


def _real_floats(operands: Sequence[Operand]) -> Casts:
    reject(operands[0].dtype, (*INTEGRAL, Kind.COMPLEX), NotImplementedError)
    return promote(operands)


@kernel(dtype=_real_floats, method=True, out=_OUT)
def histc(xp: Namespace, input: Array, bins: int = 100, min: float = 0, max: float = 0) -> Array:
    """Count the elements in equal bins from `min` to `max`, or over their own range if equal."""
    enforce(bins > 0, f"histc() needs a positive number of bins, got {bins}")
    if min == max and input.size:
        min, max = float(input.min()), float(input.max())
    if min == max:
        min, max = min - 1, max + 1
    enforce(isfinite(min) and isfinite(max) and min < max, f"[{min}, {max}] is no finite range")
    low, high = xp.asarray(min, input.dtype), xp.asarray(max, input.dtype)
    inside = input[(input >= low) & (input <= high)]
    places = ((inside - low) * bins / (high - low)).astype("int64")
    return _count(xp, xp.minimum(places, bins - 1), None, bins)


not_differentiable(histc)
