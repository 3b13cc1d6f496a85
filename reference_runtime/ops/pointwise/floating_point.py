"""Ops about the floating-point format: infinities, NaN, exponents and neighbours."""

from __future__ import annotations

import math

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, zero
from reference_runtime.ops.framework.kinds import (
    Raw,
    composite,
    elementwise,
    kernel,
)
from reference_runtime.ops.framework.promotion import (
    promote,
    to_bool,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    ALL_FORMS_SAME_DTYPE,
    IN_PLACE,
    INEXACT,
    REAL,
    analytic,
    kernels_for,
    only,
    tensors,
    unary,
)
from reference_runtime.ops.pointwise.dtype_queries import finfo, result_type
from reference_runtime.ops.pointwise.signs import join_parts

_test = tensors(to_bool)
_real_test = only(*REAL, policy=_test)

unary("isnan", "Return where an element, or either part of it, is NaN.", _test, method=True)
unary("isinf", "Return where an element, or either part of it, is infinite.", _test, method=True)
unary("isfinite", "Return where an element is neither infinite nor NaN.", _test, method=True)


@elementwise(dtype=_real_test, method=True, out=Write.OUT_SAME_DTYPE)
def isposinf(xp: Namespace, input: Array) -> Array:
    """Return where an element is `inf`."""
    return input == math.inf


@elementwise(dtype=_real_test, method=True, out=Write.OUT_SAME_DTYPE)
def isneginf(xp: Namespace, input: Array) -> Array:
    """Return where an element is `-inf`."""
    return input == -math.inf


@elementwise(dtype=_test, method=True)
def isreal(xp: Namespace, input: Array) -> Array:
    """Return where the imaginary part is zero."""
    return input.imag == 0


@elementwise(dtype=promote)
def _made_finite(xp: Namespace, input: Array, nan: float, posinf: float, neginf: float) -> Array:
    def replaced(part: Array) -> Array:
        infinite = xp.where(part == math.inf, posinf, xp.where(part == -math.inf, neginf, part))
        return xp.where(xp.isnan(part), nan, infinite)

    if input.dtype.kind == "c":
        return join_parts(xp, replaced(input.real), replaced(input.imag))
    return replaced(input) if input.dtype.kind == "f" else input


derivative(_made_finite, input=lambda xp, grad, input: grad * xp.isfinite(input))


@composite(**ALL_FORMS_SAME_DTYPE)
def nan_to_num(
    input: Tensor, nan: float | None = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    """Replace NaN and the infinities, by default with 0 and the dtype's extremes."""
    largest = finfo(input.dtype).max if input.dtype.kind in INEXACT else math.inf
    posinf, neginf = largest if posinf is None else posinf, -largest if neginf is None else neginf
    return _made_finite(input, nan or 0.0, posinf, neginf)


@kernel(
    dtype=only(Kind.FLOATING),
    returns=["mantissa", "exponent"],
    keep_strides=True,
    method=True,
    out=Write.OUT_SAME_DTYPE,
)
def frexp(xp: Namespace, input: Array) -> tuple[Array, Array]:
    """Return `m` and `e` with `input == m * 2**e`, where `0.5 <= abs(m) < 1`."""
    mantissa, exponent = xp.frexp(input)
    return mantissa, exponent


derivative(frexp, input=lambda xp, grad, result: xp.ldexp(grad[0], -result[1]))


@elementwise(dtype=analytic)
def _shift_exponent(xp: Namespace, input: Array, other: Raw) -> Array:
    """Scale by a whole power of two, which alone might overflow where the product does not."""
    return _ldexp(xp, input, other)


def _ldexp(xp: Namespace, values: Array, exponent: Array) -> Array:
    return xp.ldexp(values, exponent.astype("int64").clip(-4096, 4096).astype("int32"))


derivative(_shift_exponent, input=lambda xp, grad, other: _ldexp(xp, grad, other))


@composite(**ALL_FORMS)
def ldexp(input: Tensor, other: Tensor) -> Tensor:
    """Return `input * 2**other`."""
    if not (isinstance(input, Tensor) and isinstance(other, Tensor)):
        raise TypeError("ldexp() expects two tensors")
    if input.dtype.is_floating_point and other.dtype.kind < Kind.FLOATING:
        return _shift_exponent(input, other)
    return input * 2.0**other


@elementwise(dtype=tensors(kernels_for(Kind.FLOATING)))
def _next_after(xp: Namespace, input: Array, other: Array, dtype: DType) -> Array:
    if dtype is dtypes.bfloat16:
        return _next_bfloat16(xp, input, other)
    step = xp.nextafter(
        input.astype(dtype.numpy, copy=False), other.astype(dtype.numpy, copy=False)
    )
    # NumPy keeps the sign of `input` for equal zeros of float16.
    return xp.where(input == other, other, step) if dtype is dtypes.float16 else step


def _next_bfloat16(xp: Namespace, input: Array, other: Array) -> Array:
    """Step in float32, whose upper half is bfloat16, then on to where the lower half is zero."""
    step = xp.asarray(xp.nextafter(input, other))
    outwards = xp.abs(step) > xp.abs(input)
    bits = (step.view("uint32") + outwards.astype("uint32") * 0xFFFF) & 0xFFFF0000
    return xp.asarray(bits).view("float32")


derivative(
    _next_after, input=lambda xp, grad, input, other: xp.where(input != other, grad, 0), other=zero
)


@composite(**IN_PLACE)
def nextafter(input: Tensor, other: Tensor) -> Tensor:
    """Return the number that follows `input` in the direction of `other`."""
    return _next_after(input, other, result_type(input, other))
