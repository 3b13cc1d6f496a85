"""Quotients, remainders and divisors."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType, Kind, cast
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, zero
from reference_runtime.ops.framework.kinds import (
    TensorFunction,
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    Number,
    int_to_float,
    scaling,
)
from reference_runtime.ops.framework.results import write_in_place
from reference_runtime.ops.pointwise.arithmetic import mul
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    IN_PLACE,
    METHOD,
    analytic,
    binary,
    kernels_for,
    some_tensor,
    tensors,
)
from reference_runtime.ops.pointwise.dtype_queries import result_type

_real = kernels_for(Kind.INTEGER, Kind.FLOATING)
_integers = tensors(kernels_for(Kind.INTEGER))


def _reject_integer_zero(input: Array, divisor: Array) -> None:
    enforce(divisor.dtype.kind == "f" or not input.size or divisor.all(), "ZeroDivisionError")


@elementwise(
    dtype=scaling(int_to_float),
    operator="truediv",
    reflected=False,
    ufunc="true_divide",
    **IN_PLACE,
)
def true_divide(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input / other`, in floating point even for integers."""
    return xp.true_divide(input, other)


derivative(
    true_divide,
    input=lambda grad, other: grad / other.conj(),
    other=lambda grad, input, other: -grad * (input / other / other).conj(),
)


@elementwise(dtype=analytic, **ALL_FORMS)
def reciprocal(xp: Namespace, input: Array) -> Array:
    """Return `1 / input`."""
    return 1 / input


derivative(reciprocal, input=lambda grad, result: -grad * (result * result).conj())


@composite(function=False, operator="rdiv")
@composite(function=False, operator="rtruediv")
def _reflected_divide(input: Tensor, other: Tensor | Number) -> Tensor:
    """Return `other / input`, rounding the reciprocal first as PyTorch does."""
    return mul(reciprocal(input), other)


def _floored(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input / other`, rounded down."""
    _reject_integer_zero(input, other)
    return xp.floor_divide(input, other)


# PyTorch gives `div(rounding_mode="floor")` a derivative, and `floor_divide` none.
floor_divide = elementwise(
    dtype=scaling(_real), names=["floor_divide"], operator="floordiv", **IN_PLACE
)(_floored)
_floor_mode = elementwise(dtype=scaling(_real))(_floored)
derivative(_floor_mode, input=zero, other=zero)


@elementwise(dtype=scaling(_real))
def _truncated(xp: Namespace, input: Array, other: Array, dtype: DType) -> Array:
    """Round towards zero. Unless the divisor is one value, first round the quotient to `dtype`."""
    if input.dtype.kind == "f":
        quotient = input / other
        if other.size > 1:
            quotient = cast(quotient, dtype).astype(input.dtype, copy=False)
        return xp.trunc(quotient)
    _reject_integer_zero(input, other)
    return (input - xp.fmod(input, other)) // other


derivative(_truncated, input=zero, other=zero)


def _trunc_mode(input: Tensor | Number, other: Tensor | Number) -> Tensor:
    return _truncated(input, other, result_type(input, other))


_DIVISIONS: dict[str | None, TensorFunction] = {
    None: true_divide,
    "floor": _floor_mode,
    "trunc": _trunc_mode,
}


@composite(names=["div", "divide"], **METHOD)
def div(
    input: Tensor | Number, other: Tensor | Number, *, rounding_mode: str | None = None
) -> Tensor:
    """Return `input / other`, rounded down ("floor") or towards zero ("trunc") if asked."""
    enforce(rounding_mode in _DIVISIONS, 'rounding_mode must be None, "floor" or "trunc"')
    return _DIVISIONS[rounding_mode](input, other)


@composite(names=["div_", "divide_"], function=False, method=True)
def div_(input: Tensor, other: Tensor | Number, *, rounding_mode: str | None = None) -> Tensor:
    """Divide in place, which needs no temporary unless the quotient is rounded."""
    if rounding_mode is None:
        return input.true_divide_(other)
    return write_in_place(input, div, [other], {"rounding_mode": rounding_mode})


@elementwise(dtype=some_tensor(_real), operator="mod", **IN_PLACE)
def remainder(xp: Namespace, input: Array, other: Array) -> Array:
    """Return what a division that rounds down leaves over, which has the sign of `other`."""
    _reject_integer_zero(input, other)
    return xp.remainder(input, other)


derivative(
    remainder,
    input=lambda grad: grad,
    other=lambda xp, grad, input, other: -grad * xp.floor_divide(input, other),
)


@elementwise(dtype=tensors(_real, 1), **IN_PLACE)
def fmod(xp: Namespace, input: Array, other: Array) -> Array:
    """Return what a division that rounds towards zero leaves over, with the sign of `input`."""
    _reject_integer_zero(input, other)
    return xp.fmod(input, other)


derivative(
    fmod,
    input=lambda grad: grad,
    other=lambda xp, grad, input, other: -grad * xp.trunc(input / other),
)

binary("gcd", "Return the greatest common divisor.", _integers, **ALL_FORMS)
binary("lcm", "Return the least common multiple.", _integers, **ALL_FORMS)
