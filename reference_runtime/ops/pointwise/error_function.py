"""The error function, its inverse, and the normal distribution.

The plain functions work on float32 or float64 arrays, to about the precision of the dtype.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from reference_runtime.backends import Array, Namespace
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    elementwise,
)
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    IN_PLACE,
    real_valued,
    special,
)
from reference_runtime.ops.pointwise.series import polynomial

_ROOT_PI, _ROOT_2 = math.sqrt(math.pi), math.sqrt(2)
_SMALL = 0.5
"""Below this, `erf` is its Taylor series, since `1 - erfc` would cancel."""
_UNDERFLOW = 28.0
"""Beyond this, `exp(-x * x)` is zero even in double precision."""
_SATURATED = 4.2
"""Beyond this, `erf` is 1 in single precision."""
_PIVOT = 4.0
"""`(x - _PIVOT) / (x + _PIVOT)` maps the positive numbers to where the tail is interpolated."""
_TAYLOR = [2 / _ROOT_PI * (-1) ** k / (math.factorial(k) * (2 * k + 1)) for k in range(13)]


def _scaled_tail_at(x: float) -> float:
    """Return `exp(x * x) * erfc(x)` of one number, from Laplace's continued fraction if large."""
    if x < 2:
        return math.exp(x * x) * math.erfc(x)
    fraction = x
    for k in range(200, 0, -1):
        fraction = x + k / 2 / fraction
    return 1 / (_ROOT_PI * fraction)


@cache
def _tail_coefficients(degree: int) -> list[float]:
    """Interpolate `(x + 0.5) * erfcx(x)`, which is nearly constant, at Chebyshev points."""
    nodes = np.polynomial.chebyshev.chebpts1(degree + 1)
    points = (_PIVOT * (1 + nodes) / (1 - nodes)).tolist()
    values = [(x + 0.5) * _scaled_tail_at(x) for x in points]
    return [float(each) for each in np.linalg.solve(np.vander(nodes, increasing=True), values)]


def _scaled_tail(x: Array) -> Array:
    """Return `exp(x * x) * erfc(x)` for `x >= 0`."""
    coefficients = _tail_coefficients(24 if x.dtype.itemsize == 8 else 10)
    return polynomial(1 - 2 * _PIVOT / (x + _PIVOT), coefficients) / (x + 0.5)


def _near_zero(x: Array) -> Array:
    return x * polynomial(x * x, _TAYLOR if x.dtype.itemsize == 8 else _TAYLOR[:6])


def _gaussian(xp: Namespace, x: Array) -> Array:
    """Return `exp(-x * x)` for `x >= 0`, split so that the large part is squared exactly."""
    x = xp.minimum(x, _UNDERFLOW)
    head = xp.rint(x * 128) / 128
    return xp.exp(-head * head) * xp.exp((head - x) * (head + x))


@cache
def _tanh_coefficients() -> list[float]:
    """Fit `atanh(erf(x)) / x` in `x * x`, weighted by how much each point moves `erf`."""
    x = np.linspace(0.01, _SATURATED, 400)
    exact = np.array([math.erf(each) for each in x])
    weights = (1 - exact**2) * x / exact
    fit = np.polynomial.polynomial.polyfit(x * x, np.arctanh(exact) / x, 6, w=weights)
    return [float(each) for each in fit]


def erf(xp: Namespace, input: Array) -> Array:
    """Return the error function."""
    if input.dtype.itemsize < 8:  # Single precision allows a form with far fewer passes.
        x = input.clip(-_SATURATED, _SATURATED)
        return xp.tanh(polynomial(x * x, _tanh_coefficients()) * x)
    size = xp.abs(input)
    far = xp.copysign(1 - xp.exp(-size * size) * _scaled_tail(size), input)
    return xp.where(size < _SMALL, _near_zero(input), far)


def erfc(xp: Namespace, input: Array) -> Array:
    """Return `1 - erf(input)`, accurately even where that is tiny."""
    size = xp.abs(input)
    tail = _gaussian(xp, size) * _scaled_tail(size)
    return xp.where(size < _SMALL, 1 - _near_zero(input), xp.where(input < 0, 2 - tail, tail))


def erfcx(xp: Namespace, input: Array) -> Array:
    """Return `exp(input**2) * erfc(input)`, without underflow on the way."""
    size = xp.abs(input)
    tail = _scaled_tail(size)
    return xp.where(input < 0, 2 / _gaussian(xp, size) - tail, tail)


def _invert_tail(xp: Namespace, depth: Array) -> Array:
    """Solve `-log(erfc(x)) == depth` for `x >= 0`, by Newton's method on that convex function."""
    x = depth / (1 / _ROOT_PI + xp.sqrt(1 / math.pi + depth))
    for _ in range(5):
        tail = _scaled_tail(x)
        reached = xp.where(x < _SMALL, -xp.log1p(-_near_zero(x)), x * x - xp.log(tail))
        x = x + (depth - reached) * tail * (_ROOT_PI / 2)
    return xp.where(depth == math.inf, depth, x)


def erfinv(xp: Namespace, input: Array) -> Array:
    """Return the inverse of `erf`."""
    return xp.copysign(_invert_tail(xp, -xp.log1p(-xp.abs(input))), input)


def ndtr(xp: Namespace, input: Array) -> Array:
    """Return the probability that a standard normal variable is below `input`."""
    return (1 + erf(xp, input / _ROOT_2)) / 2


def log_ndtr(xp: Namespace, input: Array) -> Array:
    """Return the logarithm of `ndtr`, accurately in both tails."""
    x = input / _ROOT_2
    return xp.where(input < -1, xp.log(_scaled_tail(-x) / 2) - x * x, xp.log1p(-erfc(xp, x) / 2))


def ndtri(xp: Namespace, input: Array) -> Array:
    """Return the inverse of `ndtr`."""
    depth = -xp.log(2 * xp.minimum(input, 1 - input))
    return xp.copysign(_ROOT_2 * _invert_tail(xp, depth), input - 0.5)


def _log_ndtr_gradient(xp: Namespace, grad: Array, input: Array, result: Array) -> Array:
    return grad * xp.exp(-(result + input * input / 2)) / (_ROOT_2 * _ROOT_PI)


derivative(
    elementwise(dtype=real_valued, names=["erf", "special.erf"], **ALL_FORMS)(erf),
    input=lambda xp, grad, input: grad * xp.exp(-input * input) * (2 / _ROOT_PI),
)
derivative(
    elementwise(dtype=real_valued, names=["erfc", "special.erfc"], **ALL_FORMS)(erfc),
    input=lambda xp, grad, input: grad * xp.exp(-input * input) * (-2 / _ROOT_PI),
)
derivative(
    elementwise(dtype=real_valued, names=["erfinv", "special.erfinv"], **IN_PLACE)(erfinv),
    input=lambda xp, grad, result: grad * xp.exp(result * result) * (_ROOT_PI / 2),
)
derivative(
    special(erfcx), input=lambda grad, input, result: grad * (2 * input * result - 2 / _ROOT_PI)
)
derivative(
    special(ndtr),
    input=lambda xp, grad, input: grad * xp.exp(-input * input / 2) / (_ROOT_2 * _ROOT_PI),
)
derivative(special(log_ndtr), input=_log_ndtr_gradient)
derivative(
    special(ndtri),
    input=lambda xp, grad, result: grad * xp.exp(result * result / 2) * (_ROOT_2 * _ROOT_PI),
)
