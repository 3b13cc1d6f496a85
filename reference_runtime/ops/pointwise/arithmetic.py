"""Elementwise arithmetic."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, elementwise
from reference_runtime.ops.framework.promotion import (
    Casts,
    Number,
    Operand,
    as_number,
    excluding,
    int_to_float,
    promote,
    scaling,
)
from reference_runtime.ops.framework.results import Write

_real_quotient = scaling(excluding(Kind.BOOL, excluding(Kind.COMPLEX, promote)))


def _no_bool_operand(operands: Sequence[Operand]) -> Casts:
    if any(operand.dtype.kind is Kind.BOOL for operand in operands):
        raise RuntimeError("booleans cannot be subtracted or negated: use a logical op")
    return promote(operands)


def _scaled(xp: Namespace, array: Array, alpha: Number) -> Array:
    """Return `alpha * array` in the array's dtype, which must be able to hold `alpha`'s kind."""
    if type(alpha) is int and alpha == 1:
        return array
    alpha, kind = as_number(alpha), array.dtype.kind
    allowed = {bool: "b", int: "buifc", float: "fc", complex: "c"}[type(alpha)]
    enforce(kind in allowed, f"alpha={alpha!r} does not suit a result of dtype {array.dtype}")
    return array * xp.asarray(alpha).astype(array.dtype)


def _reject_integer_zero(divisor: Array) -> None:
    enforce(divisor.dtype.kind == "f" or divisor.all(), "ZeroDivisionError")


@elementwise(dtype=promote, method=True, inplace=True, out=Write.OUT, operator="add", ufunc="add")
def add(xp: Namespace, input: Array, other: Array, *, alpha: Number = 1) -> Array:
    """Return `input + alpha * other`."""
    return xp.add(input, _scaled(xp, other, alpha))


derivative(add, input=lambda grad: grad, other=lambda grad, alpha: grad * alpha.conjugate())


@elementwise(
    dtype=_no_bool_operand,
    method=True,
    inplace=True,
    out=Write.OUT,
    operator="sub",
    ufunc="subtract",
)
def sub(xp: Namespace, input: Array, other: Array, *, alpha: Number = 1) -> Array:
    """Return `input - alpha * other`."""
    return xp.subtract(input, _scaled(xp, other, alpha))


derivative(sub, input=lambda grad: grad, other=lambda grad, alpha: grad * -alpha.conjugate())


@elementwise(
    dtype=scaling(promote),
    method=True,
    inplace=True,
    out=Write.OUT,
    operator="mul",
    ufunc="multiply",
)
def mul(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input * other`."""
    return xp.multiply(input, other)


derivative(
    mul,
    input=lambda grad, other: grad * other.conj(),
    other=lambda grad, input: grad * input.conj(),
)


@elementwise(dtype=_no_bool_operand, method=True, inplace=True, out=Write.OUT, operator="neg")
def neg(xp: Namespace, input: Array) -> Array:
    """Return `-input`."""
    return xp.negative(input)


derivative(neg, input=lambda grad: -grad)


@elementwise(
    dtype=scaling(int_to_float),
    method=True,
    inplace=True,
    out=Write.OUT,
    operator="truediv",
    reflected=False,
    ufunc="true_divide",
)
def true_divide(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input / other`, in floating point even for integers."""
    return xp.true_divide(input, other)


derivative(
    true_divide,
    input=lambda grad, other: grad / other.conj(),
    other=lambda grad, input, other: -grad * (input / other / other).conj(),
)


@elementwise(dtype=int_to_float, method=True, inplace=True, out=Write.OUT)
def reciprocal(xp: Namespace, input: Array) -> Array:
    """Return `1 / input`."""
    return xp.reciprocal(input)


derivative(reciprocal, input=lambda grad, result: -grad * (result * result).conj())


@composite(function=False, operator="rtruediv")
def _reflected_divide(input: Tensor, other: Number) -> Tensor:
    """Return `other / input`, rounding the reciprocal first as PyTorch does."""
    return mul(reciprocal(input), other)


@elementwise(dtype=_real_quotient, method=True, inplace=True, out=Write.OUT, operator="floordiv")
def floor_divide(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input / other`, rounded down."""
    _reject_integer_zero(xp.broadcast_arrays(input, other)[1])
    return xp.floor_divide(input, other)


@elementwise(dtype=_real_quotient, function=False)
def _trunc_divide(xp: Namespace, input: Array, other: Array) -> Array:
    if input.dtype.kind == "f":
        return xp.trunc(input / other)
    _reject_integer_zero(xp.broadcast_arrays(input, other)[1])
    return (input - xp.fmod(input, other)) // other


_DIVISIONS = {None: true_divide, "floor": floor_divide, "trunc": _trunc_divide}


@composite(method=True, inplace=True, out=Write.OUT)
def div(
    input: Tensor | Number, other: Tensor | Number, *, rounding_mode: str | None = None
) -> Tensor:
    """Return `input / other`, rounded down ("floor") or towards zero ("trunc") if asked."""
    enforce(rounding_mode in _DIVISIONS, f"rounding_mode must be one of {list(_DIVISIONS)}")
    return _DIVISIONS[rounding_mode](input, other)
