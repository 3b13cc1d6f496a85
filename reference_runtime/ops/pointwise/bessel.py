"""Modified and spherical Bessel functions, computed in double precision."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from reference_runtime.backends import Array, Namespace
from reference_runtime.ops.framework.derivatives import derivative, not_differentiable
from reference_runtime.ops.framework.kinds import (
    elementwise,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    real_valued,
    special,
)
from reference_runtime.ops.pointwise.series import polynomial

_LARGE = 20.0
"""From here on the asymptotic series is exact to rounding. Below, the power series is."""
_TERMS = 36
_TINY = 1e-9
"""Below this, the functions of the second kind equal their leading terms."""
_NODES = 100


@cache
def _series(order: int) -> tuple[list[float], list[float]]:
    """Return the coefficients of the power series in `x * x / 4`, and the asymptotic in `1 / x`."""
    power = [1 / (math.factorial(k) * math.factorial(k + order)) for k in range(_TERMS)]
    factors = [((2 * k - 1) ** 2 - 4 * order**2) / (8 * k) for k in range(1, _TERMS)]
    return power, [math.prod(factors[:k]) for k in range(_TERMS)]


def _bessel(xp: Namespace, input: Array, order: int, *, scaled: bool) -> Array:
    """Return the function of order 0 or 1, times `exp(-abs(input))` if `scaled`."""
    x = xp.abs(input).astype("float64")
    power, asymptotic = _series(order)
    near = polynomial(x * x / 4, power) * (x / 2) ** order
    far = polynomial(1 / x, asymptotic) / xp.sqrt(2 * math.pi * x)
    if scaled:
        near = near * xp.exp(-x)
    else:  # In the input's precision, so that it overflows where PyTorch's does.
        far = far * xp.exp(xp.abs(input))
    values = xp.where(x < _LARGE, near, far)
    return xp.copysign(values, input) if order else values


def i0(xp: Namespace, input: Array) -> Array:
    """Return the modified Bessel function of the first kind and order 0."""
    return _bessel(xp, input, 0, scaled=False)


def i1(xp: Namespace, input: Array) -> Array:
    """Return the modified Bessel function of the first kind and order 1."""
    return _bessel(xp, input, 1, scaled=False)


def i0e(xp: Namespace, input: Array) -> Array:
    """Return `exp(-abs(input)) * i0(input)`, without overflow on the way."""
    return _bessel(xp, input, 0, scaled=True)


def i1e(xp: Namespace, input: Array) -> Array:
    """Return `exp(-abs(input)) * i1(input)`, without overflow on the way."""
    return _bessel(xp, input, 1, scaled=True)


def _i1_gradient(xp: Namespace, grad: Array, input: Array, result: Array) -> Array:
    return grad * xp.where(input == 0, 0.5, i0(xp, input) - result / input)


def _i0e_gradient(xp: Namespace, grad: Array, input: Array, result: Array) -> Array:
    return grad * (i1e(xp, input) - xp.sign(input) * result)


def _i1e_gradient(xp: Namespace, grad: Array, input: Array, result: Array) -> Array:
    slope = i0e(xp, input) - result * xp.sign(input) - result / input
    return grad * xp.where(input == 0, 0.5, slope)


derivative(
    elementwise(dtype=real_valued, names=["i0", "special.i0"], **ALL_FORMS)(i0),
    input=lambda xp, grad, input: grad * i1(xp, input),
)
derivative(special(i1), input=_i1_gradient)
derivative(special(i0e), input=_i0e_gradient)
derivative(special(i1e), input=_i1e_gradient)

# The same functions again, under names that PyTorch does not differentiate.
not_differentiable(
    elementwise(dtype=real_valued, names=["special.modified_bessel_i0"], out=Write.OUT)(i0),
    elementwise(dtype=real_valued, names=["special.modified_bessel_i1"], out=Write.OUT)(i1),
)


def _scaled_second_kind(xp: Namespace, input: Array, order: int) -> Array:
    """Integrate `exp(x - x * cosh(t)) * cosh(order * t)` over `t > 0` by the trapezoid rule.

    Its error falls exponentially with the step, since the integrand is analytic and even.
    """
    x = input.astype("float64")
    step = 2 * xp.arcsinh(xp.sqrt(20 / x)) / _NODES  # To where the exponent is -40.
    total = 0.5 + sum(
        xp.exp(-2 * x * xp.sinh(k * step / 2) ** 2) * xp.cosh(order * k * step)
        for k in range(1, _NODES)
    )
    leading = 1 / xp.abs(x) if order else -xp.log(x / 2) - np.euler_gamma
    values = xp.where(x == math.inf, 0, total * step)
    return xp.where((x >= 0) & (x < _TINY), leading * xp.exp(x), values)


def scaled_modified_bessel_k0(xp: Namespace, input: Array) -> Array:
    """Return `exp(input) * modified_bessel_k0(input)`, without underflow on the way."""
    return _scaled_second_kind(xp, input, 0)


def scaled_modified_bessel_k1(xp: Namespace, input: Array) -> Array:
    """Return `exp(input) * modified_bessel_k1(input)`, without underflow on the way."""
    return _scaled_second_kind(xp, input, 1)


def modified_bessel_k0(xp: Namespace, input: Array) -> Array:
    """Return the modified Bessel function of the second kind and order 0."""
    return _scaled_second_kind(xp, input, 0) * xp.exp(-input)


def modified_bessel_k1(xp: Namespace, input: Array) -> Array:
    """Return the modified Bessel function of the second kind and order 1."""
    return _scaled_second_kind(xp, input, 1) * xp.exp(-input)


def spherical_bessel_j0(xp: Namespace, input: Array) -> Array:
    """Return `sin(input) / input`, and its limits at zero and the infinities."""
    return xp.where(input == 0, 1, xp.where(xp.isinf(input), 0, xp.sin(input) / input))


not_differentiable(
    *map(special, (scaled_modified_bessel_k0, scaled_modified_bessel_k1)),
    *map(special, (modified_bessel_k0, modified_bessel_k1, spherical_bessel_j0)),
)
