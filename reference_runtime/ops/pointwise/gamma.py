"""The gamma function and its relatives, computed in double precision.

Each moves its argument up by a recurrence to where an asymptotic series is exact enough, and
reaches negative arguments by reflection.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    Casts,
    Operand,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.pointwise.declaring import (
    IN_PLACE,
    real_valued,
    real_valued_pair,
    special,
)
from reference_runtime.ops.pointwise.series import polynomial

_SHIFT = 10
_BERNOULLI = {
    2: 1 / 6,
    4: -1 / 30,
    6: 1 / 42,
    8: -1 / 30,
    10: 5 / 66,
    12: -691 / 2730,
    14: 7 / 6,
    16: -3617 / 510,
}
_LGAMMA_SERIES = [number / (k * (k - 1)) for k, number in _BERNOULLI.items()]
_DIGAMMA_SERIES = [0.0, *(number / k for k, number in _BERNOULLI.items())]
_NEAR_ROOT = 0.2
"""Within this of 1 and 2, where `lgamma` is zero, it is its Taylor series."""


def _zeta_series(s: Array, q: Array, shift: int = _SHIFT, corrections: int = 8) -> Array:
    """Return the sum of `(q + k) ** -s` over all `k >= 0`, for `q > 0`, by Euler-Maclaurin."""
    total = sum((q + k) ** -s for k in range(shift))
    edge = q + shift
    total = total + edge ** (1 - s) / (s - 1) + edge**-s / 2
    term = edge**-s * s / edge
    for k, number in list(_BERNOULLI.items())[:corrections]:
        total = total + term * (number / math.factorial(k))
        term = term * (s + k - 1) / edge * (s + k) / edge
    return total


def _hurwitz_zeta(xp: Namespace, s: Array, q: Array) -> Array:
    """Extend `_zeta_series` to `q <= 0`, where the negative terms need a whole `s`."""
    s, q = xp.asarray(s).astype("float64"), q.astype("float64")
    fraction = q - xp.floor(q)
    total = _zeta_series(s, xp.where(q > 0, q, fraction))
    if (q <= 0).any():
        negatives = (-1.0) ** s * (_zeta_series(s, 1 - fraction) - _zeta_series(s, 1 - q))
        total = xp.where(q > 0, total, xp.where(fraction == 0, math.inf, total + negatives))
    return xp.where(s < 1, math.nan, xp.where(s == 1, math.inf, total))


@cache
def _lgamma_taylor() -> list[float]:
    """Return the coefficients of `lgamma(1 + z)`."""
    return [0.0, -np.euler_gamma, *((-1) ** k * _zeta_series(k, 1.0) / k for k in range(2, 24))]


def _positive_lgamma(xp: Namespace, x: Array) -> Array:
    small = x < _SHIFT
    high = xp.where(small, x + _SHIFT, x)
    stirling = (high - 0.5) * (xp.log(high) - 1) + (math.log(2 * math.pi) - 1) / 2
    stirling = stirling + polynomial(1 / (high * high), _LGAMMA_SERIES) / high
    values = stirling - xp.where(small, xp.log(math.prod(x + k for k in range(_SHIFT))), 0)
    z = x - xp.where(x < 1.5, 1, 2)
    taylor = polynomial(z, _lgamma_taylor()) + xp.where(x < 1.5, 0, xp.log1p(z))
    return xp.where(xp.abs(z) < _NEAR_ROOT, taylor, values)


def _reduced_angle(xp: Namespace, x: Array) -> Array:
    """Return `pi * x`, less the nearest multiple of pi, without losing digits."""
    return math.pi * (x - xp.rint(x))


def lgamma(xp: Namespace, input: Array) -> Array:
    """Return the logarithm of the gamma function's magnitude."""
    x = input.astype("float64")
    values = _positive_lgamma(xp, xp.where(x < 0, 1 - x, x))
    reflected = math.log(math.pi) - xp.log(xp.abs(xp.sin(_reduced_angle(xp, x)))) - values
    return xp.where(xp.isinf(x), math.inf, xp.where(x < 0, reflected, values))


def digamma(xp: Namespace, input: Array) -> Array:
    """Return the derivative of `lgamma`."""
    x = input.astype("float64")
    low = xp.where(x < 0, 1 - x, x)
    high = low + _SHIFT
    values = xp.log(high) - 0.5 / high - polynomial(1 / (high * high), _DIGAMMA_SERIES)
    values = values - sum(1 / (low + k) for k in range(1, _SHIFT)) - 1 / low
    angle = _reduced_angle(xp, x)
    reflected = xp.where(angle == 0, math.nan, values - math.pi / xp.tan(angle))
    return xp.where(x < 0, reflected, values)


def _trigamma(xp: Namespace, input: Array) -> Array:
    """Return the derivative of `digamma`, cut off after nine digits as PyTorch's is."""
    x = input.astype("float64")
    values = _zeta_series(2, xp.where(x < 0.5, 1 - x, x), shift=6, corrections=3)
    return xp.where(x < 0.5, (math.pi / xp.sin(math.pi * input)) ** 2 - values, values)


def _derivative_of_digamma(xp: Namespace, input: Array, n: int) -> Array:
    if n < 2:
        return _trigamma(xp, input) if n else digamma(xp, input)
    return (-1) ** (n + 1) * math.exp(math.lgamma(n + 1)) * _hurwitz_zeta(xp, n + 1, input)


derivative(
    elementwise(dtype=real_valued, names=["lgamma", "special.gammaln"], **IN_PLACE)(lgamma),
    input=lambda xp, grad, input: grad * digamma(xp, input),
)
derivative(
    elementwise(dtype=real_valued, names=["digamma", "special.digamma", "special.psi"], **IN_PLACE)(
        digamma
    ),
    input=lambda xp, grad, input: grad * _trigamma(xp, input),
)
_polygamma = elementwise(dtype=real_valued)(_derivative_of_digamma)
derivative(
    _polygamma, input=lambda xp, grad, input, n: grad * _derivative_of_digamma(xp, input, n + 1)
)


@composite(names=["polygamma", "special.polygamma"], out=Write.OUT)
def polygamma(n: int, input: Tensor) -> Tensor:
    """Return the `n`-th derivative of `digamma`."""
    if not isinstance(n, int):
        raise TypeError(f"polygamma() expects an int as its order, got {type(n).__name__}")
    enforce(n >= 0, "polygamma() needs an order of at least 0")
    return _polygamma(input, n)


@composite(names=["polygamma"], function=False, method=True, inplace=True)
def polygamma_method(input: Tensor, n: int) -> Tensor:
    """Return the `n`-th derivative of `digamma`."""
    return polygamma(n, input)


def _multivariate(operands: Sequence[Operand]) -> Casts:
    enforce(operands[0].dtype is not dtypes.bool_, "mvlgamma() is not defined for booleans")
    return real_valued(operands)


@elementwise(dtype=_multivariate, names=["mvlgamma", "special.multigammaln"], **IN_PLACE)
def mvlgamma(xp: Namespace, input: Array, p: int) -> Array:
    """Return the logarithm of the multivariate gamma function of dimension `p`."""
    enforce(p >= 1, "mvlgamma() needs a dimension of at least 1")
    return sum(lgamma(xp, input - k / 2) for k in range(p)) + p * (p - 1) / 4 * math.log(math.pi)


derivative(
    mvlgamma,
    input=lambda xp, grad, input, p: grad * sum(digamma(xp, input - k / 2) for k in range(p)),
)


def zeta(xp: Namespace, input: Array, other: Array) -> Array:
    """Return the Hurwitz zeta function: the sum of `(other + k) ** -input` over all `k >= 0`."""
    return _hurwitz_zeta(xp, input, other)


derivative(
    special(zeta, real_valued_pair),
    other=lambda xp, grad, input, other: -grad * input * _hurwitz_zeta(xp, input + 1, other),
)
