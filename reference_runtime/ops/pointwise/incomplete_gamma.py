"""The regularised incomplete gamma functions, computed in double precision."""

from __future__ import annotations

import math

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    elementwise,
)
from reference_runtime.ops.pointwise.declaring import (
    IN_PLACE,
    kernels_for,
    tensors,
)
from reference_runtime.ops.pointwise.gamma import lgamma

_MAX_TERMS = 20_000
"""Enough for shapes up to a few million: the need grows with the square root."""
_EPSILON = 2.0**-52


def _too_slow() -> NotImplementedError:
    return NotImplementedError("igamma and igammac are not implemented for shapes this large")


def _lower_series(a: Array, x: Array) -> Array:
    """Return the lower integral over `x**a * exp(-x)`. It converges quickly for `x < a + 1`."""
    total = term = 1 / a
    for k in range(1, _MAX_TERMS):
        term = term * x / (a + k)
        total = total + term
        if not (term > _EPSILON * total).any():
            return total
    raise _too_slow()


def _upper_fraction(xp: Namespace, a: Array, x: Array) -> Array:
    """Return the upper integral over `x**a * exp(-x)`, as a continued fraction for `x >= a + 1`."""
    denominator = x + 1 - a
    total = step = ratio = 1 / denominator
    for k in range(1, _MAX_TERMS):
        denominator = denominator + 2
        ratio = 1 / (denominator + k * (a - k) * ratio)
        step = step * (denominator * ratio - 1)
        total = total + step
        if not (xp.abs(step) > _EPSILON * total).any():
            return total
    raise _too_slow()


def _both_tails(xp: Namespace, input: Array, other: Array) -> tuple[Array, Array]:
    """Return the lower and the upper function: one directly, and the other as its complement."""
    a, x = input.astype("float64"), other.astype("float64")
    below = x < a + 1
    regular = (a > 0) & (x > 0) & xp.isfinite(a) & xp.isfinite(x)
    # NaN stands in for the elements that a method is not meant for, and never holds up its loop.
    series = _lower_series(a, xp.where(regular & below, x, math.nan))
    fraction = _upper_fraction(xp, a, xp.where(regular & ~below, x, math.nan))
    direct = xp.exp(a * xp.log(x) - x - lgamma(xp, a)) * xp.where(below, series, fraction)
    limit = xp.where((a >= 0) & (x >= 0) & (a != x), x > a, math.nan)
    return (
        xp.where(regular, xp.where(below, direct, 1 - direct), limit),
        xp.where(regular, xp.where(below, 1 - direct, direct), 1 - limit),
    )


def _density(xp: Namespace, a: Array, x: Array) -> Array:
    return xp.exp((a - 1) * xp.log(x) - x - lgamma(xp, a))


_floats = tensors(kernels_for(Kind.FLOATING))


@elementwise(dtype=_floats, names=["igamma", "special.gammainc"], **IN_PLACE)
def igamma(xp: Namespace, input: Array, other: Array) -> Array:
    """Return the probability that a gamma variable of shape `input` is below `other`."""
    return _both_tails(xp, input, other)[0]


derivative(igamma, other=lambda xp, grad, input, other: grad * _density(xp, input, other))


@elementwise(dtype=_floats, names=["igammac", "special.gammaincc"], **IN_PLACE)
def igammac(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `1 - igamma(input, other)`, accurately even where that is tiny."""
    return _both_tails(xp, input, other)[1]


derivative(igammac, other=lambda xp, grad, input, other: -grad * _density(xp, input, other))
