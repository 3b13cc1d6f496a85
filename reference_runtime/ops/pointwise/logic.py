"""Logical and bitwise ops."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import (
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    to_bool,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.pointwise.declaring import (
    IN_PLACE,
    binary,
    kernels_for,
    some_tensor,
    tensors,
    unary,
)

_truth = tensors(to_bool)
_bits = some_tensor(kernels_for(Kind.BOOL, Kind.INTEGER))
_shift = some_tensor(kernels_for(Kind.INTEGER))

unary("logical_not", "Return where `input` is zero.", _truth, **IN_PLACE)
binary("logical_and", "Return where both operands are non-zero.", _truth, **IN_PLACE)
binary("logical_or", "Return where at least one operand is non-zero.", _truth, **IN_PLACE)
binary("logical_xor", "Return where exactly one operand is non-zero.", _truth, **IN_PLACE)

bitwise_not = unary(
    "invert",
    "Flip every bit, or negate booleans.",
    _bits,
    names=["bitwise_not"],
    method=True,
    inplace=True,
    out=Write.OUT_SAME_DTYPE,
)
binary("bitwise_and", "Return the bits set in both operands.", _bits, operator="and", **IN_PLACE)
binary("bitwise_or", "Return the bits set in either operand.", _bits, operator="or", **IN_PLACE)
binary("bitwise_xor", "Return the bits set in one operand only.", _bits, operator="xor", **IN_PLACE)


@composite(function=False, operator="invert")
def _invert(input: Tensor) -> Tensor:
    """Return `bitwise_not(input)`."""
    if input.dtype.kind > Kind.INTEGER:
        raise TypeError(f"~ needs an integer or boolean tensor, got {input.dtype}")
    return bitwise_not(input)


def _is_valid_shift(count: Array) -> Array:
    """Return where a shift is by less than the width. Other shifts are undefined on a GPU."""
    return (count >= 0) & (count < 8 * count.dtype.itemsize)


@elementwise(dtype=_shift, operator="lshift", **IN_PLACE)
def bitwise_left_shift(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input << other`. A negative or excessive count shifts every bit out."""
    shifted, valid = xp.left_shift(input, other), _is_valid_shift(other)
    return shifted if valid.all() else shifted * valid


@elementwise(dtype=_shift, operator="rshift", **IN_PLACE)
def bitwise_right_shift(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input >> other`, keeping the sign. A negative or excessive count leaves only that."""
    shifted, valid = xp.right_shift(input, other), _is_valid_shift(other)
    return shifted if valid.all() else xp.where(valid, shifted, -(input < 0).astype(input.dtype))
