"""Powers and roots."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    Casts,
    Number,
    Operand,
    Priority,
    as_number,
    excluding,
    promote,
)
from reference_runtime.ops.framework.results import Write, write_in_place
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    IN_PLACE,
    analytic,
    binary,
    kernels_for,
    some_tensor,
    tensors,
    unary,
)
from reference_runtime.ops.pointwise.dtype_queries import require_representable

sqrt = unary("sqrt", "Return the square root.", analytic, **ALL_FORMS)
derivative(sqrt, input=lambda grad, result: grad / (2 * result.conj()))


@elementwise(dtype=analytic, **ALL_FORMS)
def rsqrt(xp: Namespace, input: Array) -> Array:
    """Return `1 / sqrt(input)`."""
    root = xp.asarray(xp.sqrt(input))
    return xp.true_divide(1, root, out=root)


derivative(rsqrt, input=lambda grad, result: -0.5 * grad * (result * result * result).conj())


def _bool_to_long(operands: Sequence[Operand]) -> Casts:
    return promote([*operands, Operand(dtypes.int64, Priority.SCALAR)])


square = unary("square", "Return `input * input`.", tensors(_bool_to_long), **ALL_FORMS)
derivative(square, input=lambda grad, input: grad * (2 * input).conj())


def _power(xp: Namespace, input: Array, exponent: Array) -> Array:
    """Return `input ** exponent`. Negative powers of integers are rounded towards zero."""
    if input.dtype.kind != "i" or not (exponent < 0).any():
        return xp.power(input, exponent)
    powers = xp.power(input, xp.where(exponent < 0, exponent & 1, exponent))
    return powers * ((exponent >= 0) | (xp.abs(input) == 1))


def _base_gradient(xp: Namespace, grad: Array, input: Array, exponent: Array) -> Array:
    return xp.where(exponent == 0, 0, grad * (exponent * xp.power(input, exponent - 1)).conj())


def _exponent_gradient(
    xp: Namespace, grad: Array, input: Array, exponent: Array, result: Array
) -> Array:
    flat = (input == 0) & (exponent.real >= 0) & (exponent.imag == 0)
    return grad * xp.where(flat, 0, result * xp.log(input)).conj()


_tensor_power = elementwise(dtype=some_tensor(excluding(Kind.BOOL, promote)))(_power)
derivative(_tensor_power, input=_base_gradient, exponent=_exponent_gradient)

_SHORTCUTS: dict[Number, Callable[[Namespace, Array], Array]] = {
    0: lambda xp, x: xp.ones_like(x),
    1: lambda xp, x: x,
    2: lambda xp, x: xp.square(x),
    3: lambda xp, x: x * x * x,
    0.5: lambda xp, x: xp.sqrt(x),
    -0.5: lambda xp, x: 1 / xp.sqrt(x),
    -1: lambda xp, x: 1 / x,
    -2: lambda xp, x: 1 / (x * x),
}
"""The exponents for which PyTorch avoids `pow`, which shows at infinities and in the last bit."""


@elementwise(dtype=tensors(promote, 1))
def _number_power(xp: Namespace, input: Array, exponent: Array, number: Number) -> Array:
    """Raise to one power, given both as an operand for promotion and as the plain `number`."""
    if number in _SHORTCUTS:
        return _SHORTCUTS[number](xp, input)
    return xp.power(input, exponent)


def _number_power_gradient(xp: Namespace, grad: Array, input: Array, number: Number) -> Array:
    if number == 0:
        return xp.zeros_like(grad)
    lower = _SHORTCUTS[number - 1](xp, input) if number - 1 in _SHORTCUTS else input ** (number - 1)
    return grad * (number * lower).conj()


derivative(_number_power, input=_number_power_gradient)


@composite(operator="pow", **IN_PLACE)
def pow(input: Tensor | Number, exponent: Tensor | Number) -> Tensor:
    """Return `input` to the power of `exponent`."""
    if isinstance(exponent, Tensor) or not isinstance(input, Tensor):
        return _tensor_power(input, exponent)
    number = as_number(exponent)
    if isinstance(number, int) and input.dtype.kind < Kind.FLOATING:
        enforce(number >= 0, "integers cannot be raised to a negative integer power")
        require_representable(number, input)
    return _number_power(input, number, number)


def _double_precision(operands: Sequence[Operand]) -> Casts:
    dtype = dtypes.complex128 if promote(operands).common.is_complex else dtypes.float64
    return Casts(dtype, dtype)


@elementwise(dtype=some_tensor(_double_precision), method=True, out=Write.OUT_SAME_DTYPE)
def float_power(xp: Namespace, input: Array, exponent: Array) -> Array:
    """Return `input` to the power of `exponent`, in double precision."""
    return xp.power(input, exponent)


derivative(float_power, input=_base_gradient, exponent=_exponent_gradient)


@composite(function=False, method=True)
def float_power_(input: Tensor, exponent: Tensor | Number) -> Tensor:
    """Raise a tensor that already has double precision to a power, in place."""
    enforce(real_dtype(input.dtype) is dtypes.float64, "float_power_ needs double precision")
    return write_in_place(input, float_power, [exponent], {})


hypot = binary(
    "hypot",
    "Return `sqrt(input**2 + other**2)`, without overflow on the way.",
    tensors(kernels_for(Kind.FLOATING)),
    **IN_PLACE,
)
derivative(
    hypot,
    input=lambda grad, input, result: grad * (input / result),
    other=lambda grad, other, result: grad * (other / result),
)
