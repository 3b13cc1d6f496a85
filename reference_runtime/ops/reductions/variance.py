"""Variances and standard deviations."""

from __future__ import annotations

import warnings

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import real_dtype
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import answering
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import (
    INTEGRAL,
    count_of,
    reduced_axes,
    rejecting,
    squared_magnitude,
    with_kept_axes,
)
from reference_runtime.ops.reductions.sums import mean

_REAL_RESULT = answering(real_dtype, rejecting(*INTEGRAL))


def _deviations(input: Array, axes: Ints | None) -> Array:
    return input - input.sum(axes, keepdims=True) / count_of(input.shape, axes)


def _variance(input: Array, dim: Dims | None, correction: float, keepdim: bool) -> Array:
    axes = reduced_axes(dim, input.ndim)
    freedom = count_of(input.shape, axes) - correction
    if freedom <= 0:
        warnings.warn("a variance has no degrees of freedom left by its correction", stacklevel=2)
    squares = _deviations(input, axes)
    if input.dtype.kind == "c":
        squares = squared_magnitude(squares)
    else:
        squares *= squares
    return squares.sum(axes, keepdims=keepdim) / max(freedom, 0)


@kernel(dtype=_REAL_RESULT)
def _var(xp: Namespace, input: Array, dim: Dims | None, correction: float, keepdim: bool) -> Array:
    return _variance(input, dim, correction, keepdim)


@kernel(dtype=_REAL_RESULT)
def _std(xp: Namespace, input: Array, dim: Dims | None, correction: float, keepdim: bool) -> Array:
    return xp.sqrt(_variance(input, dim, correction, keepdim))


def _var_gradient(
    xp: Namespace, grad: Array, input: Array, dim: Dims | None, correction: float
) -> Array:
    axes = reduced_axes(dim, input.ndim)
    freedom, deviations = count_of(input.shape, axes) - correction, _deviations(input, axes)
    if axes is None and freedom <= 0:
        return grad * xp.where(deviations == 0, xp.nan, xp.inf)
    return with_kept_axes(2 * grad / freedom, input.shape, axes) * deviations


def _std_gradient(
    xp: Namespace, grad: Array, input: Array, result: Array, dim: Dims | None, correction: float
) -> Array:
    return _var_gradient(xp, xp.where(result == 0, 0, grad / (2 * result)), input, dim, correction)


derivative(_var, input=_var_gradient)
derivative(_std, input=_std_gradient)


def _options(
    dim: Dims | None, unbiased: bool | None, correction: float | None
) -> tuple[Dims | None, float]:
    """Return `dim` and the correction. In `var(x, False)`, the flag is `unbiased`."""
    if isinstance(dim, bool):
        dim, unbiased = None, dim
    if unbiased is None:
        return dim, 1 if correction is None else correction
    if correction is not None:
        raise TypeError("give either unbiased or correction, not both")
    return dim, int(unbiased)


@composite(method=True, out=Write.OUT)
def var(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> Tensor:
    """Return the sum of squared deviations over `dim`, divided by their count less `correction`."""
    return _var(input, *_options(dim, unbiased, correction), keepdim)


@composite(method=True, out=Write.OUT)
def std(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> Tensor:
    """Return the square root of `var`."""
    return _std(input, *_options(dim, unbiased, correction), keepdim)


@composite()
def var_mean(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """Return `var` and `mean`."""
    dim, correction = _options(dim, unbiased, correction)
    return _var(input, dim, correction, keepdim), mean(input, dim, keepdim)


@composite()
def std_mean(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """Return `std` and `mean`."""
    dim, correction = _options(dim, unbiased, correction)
    return _std(input, dim, correction, keepdim), mean(input, dim, keepdim)
