"""Magnitudes, signs and phases, and complex numbers built from their parts."""

from __future__ import annotations

import math
from collections.abc import Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind, complex_dtype, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, zero
from reference_runtime.ops.framework.kinds import (
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    Casts,
    Operand,
    answering,
    excluding,
    int_to_float,
    promote,
    same_dtype,
    to_bool,
)
from reference_runtime.ops.framework.results import Write, write_in_place
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS_SAME_DTYPE,
    IN_PLACE,
    METHOD,
    REAL,
    analytic,
    binary,
    kernels_for,
    only,
    tensors,
    unary,
)


def _direction(xp: Namespace, input: Array) -> Array:
    """Return `input / abs(input)`, and 0 for zero and for a real NaN."""
    if input.dtype.kind == "c":
        size = xp.abs(input)
        return xp.where(size == 0, 0, input / size)
    if input.dtype.kind == "f":
        return xp.subtract(input > 0, input < 0, dtype=input.dtype)
    return input if input.dtype.kind == "b" else xp.sign(input)


absolute = unary(
    "absolute",
    "Return the magnitude, which is real even for complex numbers.",
    tensors(answering(real_dtype, excluding(Kind.BOOL, promote))),
    names=["abs", "absolute"],
    operator="abs",
    **METHOD,
)
derivative(absolute, input=lambda xp, grad, input: grad * _direction(xp, input))


@composite(names=["abs_", "absolute_"], method=True)
def abs_(input: Tensor) -> Tensor:
    """Replace each element of a real tensor by its magnitude."""
    enforce(not input.dtype.is_complex, "the magnitude of complex numbers cannot be taken in place")
    return write_in_place(input, absolute, [], {})


@elementwise(dtype=tensors(kernels_for(*REAL)), method=True, inplace=True, out=Write.OUT_SAME_DTYPE)
def sign(xp: Namespace, input: Array) -> Array:
    """Return -1, 0 or 1. NaN gives 0."""
    return _direction(xp, input)


derivative(sign, input=zero)


@elementwise(dtype=tensors(promote), method=True, inplace=True, out=Write.OUT_SAME_DTYPE)
def sgn(xp: Namespace, input: Array) -> Array:
    """Return `sign`, extended to complex numbers as `input / abs(input)`."""
    return _direction(xp, input)


def _sgn_gradient(xp: Namespace, grad: Array, input: Array, result: Array) -> Array:
    if input.dtype.kind != "c":
        return xp.zeros_like(grad)
    return xp.where(input == 0, 0, (grad - grad.conj() * result * result) / (2 * xp.abs(input)))


derivative(sgn, input=_sgn_gradient)


@elementwise(
    dtype=tensors(kernels_for(*REAL, policy=to_bool)), method=True, out=Write.OUT_SAME_DTYPE
)
def signbit(xp: Namespace, input: Array) -> Array:
    """Return where the sign bit is set, as it is for -0.0."""
    return xp.signbit(input) if input.dtype.kind == "f" else input < 0


copysign = binary(
    "copysign",
    "Return the magnitude of `input` with the sign of `other`.",
    tensors(kernels_for(*REAL, policy=int_to_float), 1),
    **IN_PLACE,
)
derivative(
    copysign,
    input=lambda xp, grad, input, result: grad * xp.where(input == 0, 0, result / input),
    other=zero,
)


@elementwise(
    dtype=tensors(only(*REAL, policy=same_dtype)),
    method=True,
    inplace=True,
    out=Write.OUT_SAME_DTYPE,
)
def heaviside(xp: Namespace, input: Array, values: Array) -> Array:
    """Return 1 above zero, `values` at zero, and 0 elsewhere."""
    return xp.where(input == 0, values, input > 0)


@elementwise(dtype=answering(real_dtype, analytic), **METHOD)
def angle(xp: Namespace, input: Array) -> Array:
    """Return the phase in radians: pi for negative real numbers."""
    if input.dtype.kind == "c":
        return xp.arctan2(input.imag, input.real)
    return xp.where(xp.isnan(input), input, (input < 0) * input.dtype.type(math.pi))


def _angle_gradient(xp: Namespace, grad: Array, input: Array) -> Array:
    if input.dtype.kind != "c":
        return xp.zeros_like(grad)
    return xp.where(input == 0, 0, grad * input * 1j / xp.abs(input) ** 2)


derivative(angle, input=_angle_gradient)


@elementwise(dtype=promote)
def _conjugate(xp: Namespace, input: Array) -> Array:
    return xp.conj(input)


derivative(_conjugate, input=lambda grad: grad.conj())


@composite(**ALL_FORMS_SAME_DTYPE)
def conj_physical(input: Tensor) -> Tensor:
    """Return the complex conjugate on new storage, or a real tensor itself."""
    return _conjugate(input) if input.dtype.is_complex else input


def _two_parts(operands: Sequence[Operand]) -> Casts:
    dtype = same_dtype(operands).common
    enforce(
        dtype.is_floating_point and dtype is not dtypes.bfloat16,
        f"no complex dtype has parts of {dtype}",
    )
    return Casts(dtype, complex_dtype(dtype))


def join_parts(xp: Namespace, real: Array, imag: Array) -> Array:
    """Return `real + imag * 1j`, without the NaNs which that product makes of infinities."""
    real, imag = xp.broadcast_arrays(real, imag)
    joined = xp.asarray(real).astype(xp.promote_types(real.dtype, "complex64"))
    joined.imag = imag
    return joined


@elementwise(dtype=tensors(_two_parts), names=["complex"], out=Write.OUT_SAME_DTYPE)
def from_parts(xp: Namespace, real: Array, imag: Array) -> Array:
    """Return the complex numbers with these real and imaginary parts."""
    return join_parts(xp, real, imag)


derivative(from_parts, real=lambda grad: grad.real, imag=lambda grad: grad.imag)


@elementwise(dtype=tensors(_two_parts), out=Write.OUT_SAME_DTYPE)
def polar(xp: Namespace, abs: Array, angle: Array) -> Array:
    """Return the complex numbers with these magnitudes and phases."""
    return join_parts(xp, abs * xp.cos(angle), abs * xp.sin(angle))


derivative(
    polar,
    abs=lambda xp, grad, result: (grad.conj() * _direction(xp, result)).real,
    angle=lambda grad, result: -(grad.conj() * result).imag,
)
