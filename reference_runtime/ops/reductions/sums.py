"""Sums, means, products and counts."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axes_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import answering, int_to_float, int_to_long, promote
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import (
    INTEGRAL,
    count_of,
    reduced_axes,
    rejecting,
    share,
    single_axis,
    spread,
    with_kept_axes,
)

_OUT = Write.OUT_SAME_DTYPE
_TRUTH = answering(lambda dtype: dtype if dtype is dtypes.uint8 else dtypes.bool_, promote)


@kernel(dtype=int_to_long, dtype_option=True, method=True, out=Write.OUT)
def sum(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return the sum over `dim`, or of all elements."""
    return input.sum(reduced_axes(dim, input.ndim), input.dtype, keepdims=keepdim)


derivative(sum, input=spread)


@kernel(
    dtype=rejecting(Kind.COMPLEX, policy=int_to_long), dtype_option=True, method=True, out=Write.OUT
)
def nansum(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Like `sum`, counting NaN as zero."""
    numbers = xp.where(xp.isnan(input), 0, input) if input.dtype.kind == "f" else input
    return numbers.sum(reduced_axes(dim, input.ndim), input.dtype, keepdims=keepdim)


derivative(
    nansum, input=lambda xp, grad, input, dim: spread(xp, grad, input.shape, dim) * ~xp.isnan(input)
)


@kernel(dtype=promote, dtype_option=True, method=True, out=Write.OUT)
def mean(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return the mean over `dim`, or of all elements."""
    if input.dtype.kind not in "fc":
        raise RuntimeError(f"mean() needs a floating-point or complex dtype, got {input.dtype}")
    axes = reduced_axes(dim, input.ndim)
    return input.sum(axes, keepdims=keepdim) / count_of(input.shape, axes)


def _mean_gradient(xp: Namespace, grad: Array, input_shape: Ints, dim: Dims | None) -> Array:
    count = count_of(input_shape, reduced_axes(dim, len(input_shape)))
    return spread(xp, grad / count, input_shape, dim)


derivative(mean, input=_mean_gradient)


@kernel(dtype=rejecting(*INTEGRAL, Kind.COMPLEX), dtype_option=True, method=True, out=Write.OUT)
def nanmean(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Like `mean`, leaving out NaN."""
    enforce(input.dtype.kind == "f", "nanmean() needs a floating-point dtype")
    axes, present = reduced_axes(dim, input.ndim), ~xp.isnan(input)
    total = xp.where(present, input, 0).sum(axes, keepdims=keepdim)
    return total / present.sum(axes, keepdims=keepdim)


derivative(
    nanmean,
    input=lambda xp, grad, input, dim: share(grad, ~xp.isnan(input), reduced_axes(dim, input.ndim)),
)


@kernel(dtype=int_to_long, dtype_option=True, method=True, out=Write.OUT)
def prod(xp: Namespace, input: Array, dim: int | None = None, keepdim: bool = False) -> Array:
    """Return the product along `dim`, or of all elements."""
    return input.prod(single_axis(dim, input.ndim), input.dtype, keepdims=keepdim)


def _prod_gradient(
    xp: Namespace, grad: Array, input: Array, result: Array, dim: int | None
) -> Array:
    """Each element gets the product of the others, which a division finds unless it is zero."""
    axes, is_zero = reduced_axes(dim, input.ndim), input == 0
    others = with_kept_axes(result, input.shape, axes) / input
    if is_zero.any():
        nonzero = xp.where(is_zero, 1, input).prod(axes, keepdims=True)
        others = xp.where(is_zero, nonzero * (is_zero.sum(axes, keepdims=True) == 1), others)
    return with_kept_axes(grad, input.shape, axes) * others.conj()


derivative(prod, input=_prod_gradient)


@kernel(dtype=int_to_float, names=["logsumexp", "special.logsumexp"], method=True, out=Write.OUT)
def logsumexp(xp: Namespace, input: Array, dim: Dims, keepdim: bool = False) -> Array:
    """Return log(sum(exp(input))) over `dim`, without overflow."""
    axes = reduced_axes(dim, input.ndim)
    if input.size == 0:
        return xp.log(input.sum(axes, keepdims=keepdim))
    enforce(axes or keepdim or not input.ndim, "logsumexp() needs at least one dimension")
    peak = input.real.max(axes, keepdims=True)
    peak = xp.where(xp.isinf(peak), 0, peak)
    total = xp.exp(input - peak).sum(axes, keepdims=keepdim)
    return xp.log(total) + peak.reshape(total.shape)


def _logsumexp_gradient(
    xp: Namespace, grad: Array, input: Array, result: Array, dim: Dims
) -> Array:
    axes = reduced_axes(dim, input.ndim)
    weights = xp.exp(input - with_kept_axes(result, input.shape, axes))
    return with_kept_axes(grad, input.shape, axes) * weights.conj()


derivative(logsumexp, input=_logsumexp_gradient)


@kernel(dtype=_TRUTH, method=True, out=_OUT)
def all(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return whether every element over `dim` is non-zero. An empty `dim` reduces nothing."""
    return input.all(None if dim is None else axes_of(dim, input.ndim), keepdims=keepdim)


@kernel(dtype=_TRUTH, method=True, out=_OUT)
def any(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return whether some element over `dim` is non-zero. An empty `dim` reduces nothing."""
    return input.any(None if dim is None else axes_of(dim, input.ndim), keepdims=keepdim)


@kernel(dtype=answering(lambda _: dtypes.int64, promote), method=True)
def count_nonzero(xp: Namespace, input: Array, dim: Dims | None = None) -> Array:
    """Return the number of non-zero elements over `dim`, or in all."""
    return xp.asarray(xp.count_nonzero(input, reduced_axes(dim, input.ndim)))


@composite(function=False, method=True)
def sum_to_size(input: Tensor, *size: int | Sequence[int]) -> Tensor:
    """Undo a broadcast from `size`, by summing."""
    target, sizes = as_ints(size), input.sizes()
    if target and target == sizes:
        return input
    added = len(sizes) - len(target)
    axes = [axis for axis, n in enumerate(sizes) if axis < added or target[axis - added] != n]
    fits = added >= 0 and {target[axis - added] for axis in axes[added:]} <= {1}
    enforce(fits, f"size {list(target)} does not broadcast to {list(sizes)}")
    return sum(input, axes, keepdim=True).view(target)
