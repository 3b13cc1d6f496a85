"""Sums, differences and products, and the ops that fuse them."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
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
    excluding,
    promote,
    same_dtype,
    scaling,
)
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS_SAME_DTYPE,
    IN_PLACE,
    INEXACT,
    kernels_for,
    scalar,
    tensors,
    unary,
)


def _no_bool_operand(operands: Sequence[Operand]) -> Casts:
    if any(operand.dtype.kind is Kind.BOOL for operand in operands):
        raise RuntimeError("booleans cannot be subtracted or negated: use a logical op")
    return promote(operands)


def _times(xp: Namespace, array: Array, factor: Number) -> Array:
    """Return `factor * array`, with the factor converted to the array's dtype."""
    if factor == 1:
        return array
    enforce(array.dtype.kind == "c" or not factor.imag, "a complex factor needs complex operands")
    return array * xp.asarray(factor if factor.imag else factor.real).astype(array.dtype)


def _scaled(xp: Namespace, array: Array, alpha: Number) -> Array:
    """Return `alpha * array` in the array's dtype, which must be able to hold `alpha`'s kind."""
    if type(alpha) is int and alpha == 1:
        return array
    alpha = scalar(alpha)
    if array.dtype.kind not in {bool: "b", int: "buifc", float: "fc", complex: "c"}[type(alpha)]:
        raise RuntimeError(f"alpha={alpha!r} does not suit a result of dtype {array.dtype}")
    return _times(xp, array, alpha)


def _through(grad: Array, factor: Number) -> Array:
    """Return the gradient of an operand that was multiplied by the option `factor`."""
    return grad if type(factor) is int and factor == 1 else grad * scalar(factor).conjugate()


@elementwise(dtype=promote, operator="add", ufunc="add", **IN_PLACE)
def add(xp: Namespace, input: Array, other: Array, *, alpha: Number = 1) -> Array:
    """Return `input + alpha * other`."""
    return input + _scaled(xp, other, alpha)


derivative(add, input=lambda grad: grad, other=lambda grad, alpha: _through(grad, alpha))


@elementwise(
    dtype=_no_bool_operand, names=["sub", "subtract"], operator="sub", ufunc="subtract", **IN_PLACE
)
def sub(xp: Namespace, input: Array, other: Array, *, alpha: Number = 1) -> Array:
    """Return `input - alpha * other`."""
    return xp.subtract(input, _scaled(xp, other, alpha))


derivative(sub, input=lambda grad: grad, other=lambda grad, alpha: -_through(grad, alpha))


@composite()
def rsub(input: Tensor, other: Tensor | Number, alpha: Number = 1) -> Tensor:
    """Return `other - alpha * input`."""
    if not isinstance(input, Tensor):
        raise TypeError(f"rsub() expects a tensor, got {type(input).__name__}")
    return sub(other, input, alpha=alpha)


@elementwise(
    dtype=scaling(promote), names=["mul", "multiply"], operator="mul", ufunc="multiply", **IN_PLACE
)
def mul(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input * other`."""
    return xp.multiply(input, other)


derivative(
    mul,
    input=lambda grad, other: grad * other.conj(),
    other=lambda grad, input: grad * input.conj(),
)

neg = unary(
    "negative",
    "Return `-input`.",
    tensors(_no_bool_operand),
    names=["neg", "negative"],
    operator="neg",
    **ALL_FORMS_SAME_DTYPE,
)
derivative(neg, input=lambda grad: -grad)


@composite(method=True, operator="pos")
def positive(input: Tensor) -> Tensor:
    """Return `input` itself."""
    enforce(input.dtype is not dtypes.bool_, "unary plus is not defined for booleans")
    return input


@elementwise(dtype=tensors(excluding(Kind.BOOL, promote)), **IN_PLACE)
def addcmul(
    xp: Namespace, input: Array, tensor1: Array, tensor2: Array, *, value: Number = 1
) -> Array:
    """Return `input + value * tensor1 * tensor2`."""
    return input + _times(xp, tensor1, scalar(value)) * tensor2


derivative(
    addcmul,
    input=lambda grad: grad,
    tensor1=lambda grad, tensor2, value: _through(grad, value) * tensor2.conj(),
    tensor2=lambda grad, tensor1, value: _through(grad, value) * tensor1.conj(),
)


def _inexact_quotient(operands: Sequence[Operand]) -> Casts:
    enforce(
        any(each.dtype.kind in INEXACT for each in operands[1:]), "addcdiv does not divide integers"
    )
    return promote(operands)


@elementwise(dtype=tensors(_inexact_quotient), **IN_PLACE)
def addcdiv(
    xp: Namespace, input: Array, tensor1: Array, tensor2: Array, *, value: Number = 1
) -> Array:
    """Return `input + value * tensor1 / tensor2`."""
    return input + _times(xp, tensor1, scalar(value)) / tensor2


derivative(
    addcdiv,
    input=lambda grad: grad,
    tensor1=lambda grad, tensor2, value: _through(grad, value) / tensor2.conj(),
    tensor2=lambda grad, tensor1, tensor2, value: (
        -_through(grad, value) * (tensor1 / (tensor2 * tensor2)).conj()
    ),
)


def _interpolating(operands: Sequence[Operand]) -> Casts:
    """Require one dtype, except of a weight without dimensions."""
    same_dtype(operands if operands[2].priority is Priority.DIMENSIONED else operands[:2])
    kernels_for(*INEXACT)(operands[:2])
    return promote(operands)


@elementwise(dtype=tensors(scaling(_interpolating), 2), **IN_PLACE)
def lerp(xp: Namespace, input: Array, end: Array, weight: Array) -> Array:
    """Return `input + weight * (end - input)`, measured from the nearer end so both are exact."""
    near = xp.abs(weight) < 0.5
    return xp.where(near, input, end) + xp.where(near, weight, weight - 1) * (end - input)


derivative(
    lerp,
    input=lambda grad, weight: grad * (1 - weight).conj(),
    end=lambda grad, weight: grad * weight.conj(),
    weight=lambda grad, input, end: grad * (end - input).conj(),
)
