"""Rounding to whole numbers or to decimal places."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.ops.framework.derivatives import derivative, zero
from reference_runtime.ops.framework.kinds import (
    elementwise,
)
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS_SAME_DTYPE,
    kernels_for,
    tensors,
)

_real = tensors(kernels_for(Kind.INTEGER, Kind.FLOATING))


@elementwise(dtype=_real, **ALL_FORMS_SAME_DTYPE)
def floor(xp: Namespace, input: Array) -> Array:
    """Round down."""
    return xp.floor(input) if input.dtype.kind == "f" else input


@elementwise(dtype=_real, **ALL_FORMS_SAME_DTYPE)
def ceil(xp: Namespace, input: Array) -> Array:
    """Round up."""
    return xp.ceil(input) if input.dtype.kind == "f" else input


@elementwise(dtype=_real, names=["trunc", "fix"], **ALL_FORMS_SAME_DTYPE)
def trunc(xp: Namespace, input: Array) -> Array:
    """Round towards zero."""
    return xp.trunc(input) if input.dtype.kind == "f" else input


@elementwise(dtype=_real, names=["round", "special.round"], **ALL_FORMS_SAME_DTYPE)
def round(xp: Namespace, input: Array, *, decimals: int | None = None) -> Array:
    """Round to the nearest whole number, or to `decimals` places. Ties go to the even one."""
    if input.dtype.kind != "f":
        if decimals is not None:
            raise NotImplementedError("round() takes no decimals for integers")
        return input
    if not decimals:
        return xp.rint(input)
    scale = xp.power(xp.asarray(10.0), abs(decimals)).astype(input.dtype)
    return xp.rint(input * scale) / scale if decimals > 0 else xp.rint(input / scale) * scale


for _step_function in (floor, ceil, trunc, round):
    derivative(_step_function, input=zero)


@elementwise(dtype=tensors(kernels_for(Kind.FLOATING)), **ALL_FORMS_SAME_DTYPE)
def frac(xp: Namespace, input: Array) -> Array:
    """Return what `trunc` drops."""
    return input - xp.trunc(input)


derivative(frac, input=lambda grad: grad)
