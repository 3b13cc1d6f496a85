"""Circular and hyperbolic functions, and their inverses."""

from __future__ import annotations

import math

from reference_runtime.backends import Array, Namespace
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    TensorFunction,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    int_to_float,
)
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    IN_PLACE,
    REAL,
    analytic,
    binary,
    only,
    real_valued,
    tensors,
    unary,
)

sin = unary("sin", "Return the sine.", analytic, **ALL_FORMS)
derivative(sin, input=lambda xp, grad, input: grad * xp.cos(input).conj())

cos = unary("cos", "Return the cosine.", analytic, **ALL_FORMS)
derivative(cos, input=lambda xp, grad, input: grad * -xp.sin(input).conj())

tan = unary("tan", "Return the tangent.", analytic, **ALL_FORMS)
derivative(tan, input=lambda grad, result: grad * (1 + result * result).conj())

sinh = unary("sinh", "Return the hyperbolic sine.", analytic, **ALL_FORMS)
derivative(sinh, input=lambda xp, grad, input: grad * xp.cosh(input).conj())

cosh = unary("cosh", "Return the hyperbolic cosine.", analytic, **ALL_FORMS)
derivative(cosh, input=lambda xp, grad, input: grad * xp.sinh(input).conj())

tanh = unary("tanh", "Return the hyperbolic tangent.", analytic, **ALL_FORMS)
derivative(tanh, input=lambda grad, result: grad * (1 - result * result).conj())


def _inverse_of(name: str) -> TensorFunction:
    names = [f"a{name}", f"arc{name}"]
    return unary(names[1], f"Return the inverse of `{name}`.", analytic, names=names, **ALL_FORMS)


def _acosh_gradient(xp: Namespace, grad: Array, input: Array) -> Array:
    if input.dtype.kind == "c":  # One root of the product would be on the wrong branch.
        return grad / (xp.sqrt(input + 1) * xp.sqrt(input - 1)).conj()
    return grad / xp.sqrt(input * input - 1)


derivative(_inverse_of("sin"), input=lambda xp, grad, input: grad / xp.sqrt(1 - input**2).conj())
derivative(_inverse_of("cos"), input=lambda xp, grad, input: -grad / xp.sqrt(1 - input**2).conj())
derivative(_inverse_of("tan"), input=lambda grad, input: grad / (1 + input**2).conj())
derivative(_inverse_of("sinh"), input=lambda xp, grad, input: grad / xp.sqrt(1 + input**2).conj())
derivative(_inverse_of("cosh"), input=_acosh_gradient)
derivative(_inverse_of("tanh"), input=lambda grad, input: grad / (1 - input**2).conj())

atan2 = binary(
    "arctan2",
    "Return the angle of the point whose x is `other` and whose y is `input`.",
    real_valued,
    names=["atan2", "arctan2"],
    **IN_PLACE,
)


def _atan2_gradients(xp: Namespace, grad: Array, input: Array, other: Array) -> tuple[Array, Array]:
    squared = input * input + other * other
    scale = grad * xp.where(squared == 0, 0, 1 / squared)
    return scale * other, scale * -input


derivative(atan2, _atan2_gradients)


@elementwise(dtype=analytic, names=["sinc", "special.sinc"], **ALL_FORMS)
def sinc(xp: Namespace, input: Array) -> Array:
    """Return `sin(pi * input) / (pi * input)`, and 1 at zero."""
    angle = math.pi * input
    return xp.where(input == 0, 1, xp.sin(angle) / angle)


def _sinc_gradient(xp: Namespace, grad: Array, input: Array) -> Array:
    angle, divisor = math.pi * input, math.pi * (input * input)
    slope = (angle * xp.cos(angle) - xp.sin(angle)) / divisor
    return xp.where(divisor == 0, 0, grad * slope.conj())


derivative(sinc, input=_sinc_gradient)

_angles = tensors(only(*REAL, policy=int_to_float))


@elementwise(dtype=_angles, **ALL_FORMS)
def deg2rad(xp: Namespace, input: Array) -> Array:
    """Convert degrees to radians."""
    return input * math.radians(1)


derivative(deg2rad, input=lambda grad: grad * math.radians(1))


@elementwise(dtype=_angles, **ALL_FORMS)
def rad2deg(xp: Namespace, input: Array) -> Array:
    """Convert radians to degrees."""
    return input * math.degrees(1)


derivative(rad2deg, input=lambda grad: grad * math.degrees(1))
