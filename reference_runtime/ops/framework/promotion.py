"""PyTorch's type promotion, and the dtype policies that ops name."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.errors import enforce

Number: TypeAlias = bool | int | float | complex

SCALAR_DTYPES: dict[type, DType] = {
    bool: dtypes.bool_,
    int: dtypes.int64,
    float: dtypes.float32,
    complex: dtypes.complex64,
}
"""The dtype of each kind of Python number. `set_default_dtype` changes the last two."""
NUMBER_TYPES = (*SCALAR_DTYPES, np.bool_, np.number)

_REDUCED_FLOATS = (dtypes.float16, dtypes.bfloat16)


class Priority(IntEnum):
    """An operand affects one of higher priority only by being of a higher kind."""

    SCALAR = 0
    ZERO_DIM = 1
    DIMENSIONED = 2


class Operand(NamedTuple):
    """All that promotion knows of an argument."""

    dtype: DType
    priority: Priority


class Casts(NamedTuple):
    """A policy's answer: operands are cast to `common`, and the kernel's output to `result`."""

    common: DType
    result: DType
    wide_scalars: bool = False
    """Whether a last operand without dimensions skips rounding to a 16-bit `common`."""


Policy: TypeAlias = Callable[[Sequence[Operand]], Casts]


def get_default_dtype() -> DType:
    """Return the dtype of Python floats, and of new tensors that name none."""
    return SCALAR_DTYPES[float]


def as_number(value: object) -> Number:
    """Return a Python or NumPy scalar as a plain Python number."""
    if isinstance(value, np.bool_ | np.number):
        value = value.item()
    for kind in SCALAR_DTYPES:
        if isinstance(value, kind):
            number: Number = kind(value)
            return number
    raise TypeError(f"expected a tensor or a number, got {type(value).__name__}")


def promote_types(first: DType, second: DType) -> DType:
    """Return the smallest dtype of the higher kind that holds both."""
    low, high = sorted((first, second), key=lambda dtype: (dtype.kind, dtype.itemsize))
    enforce(low.kind is not Kind.OPAQUE, f"cannot compute with {low}")
    if low is dtypes.float64 and high.is_complex:
        return dtypes.complex128
    if {low, high} == {dtypes.uint8, dtypes.int8}:
        return dtypes.int16
    return dtypes.float32 if {low, high} == set(_REDUCED_FLOATS) else high


def result_type(operands: Sequence[Operand]) -> DType:
    """Promote within each priority, then across priorities from the lowest up."""
    groups = ([dtype for dtype, own in operands if own is priority] for priority in Priority)
    return reduce(_combine, (reduce(promote_types, group, group[0]) for group in groups if group))


def _combine(lower: DType, higher: DType) -> DType:
    if lower.kind <= higher.kind:
        return higher
    if higher is dtypes.float16:
        raise NotImplementedError("the result would be complex32, which the runtime lacks")
    return promote_types(higher, dtypes.complex64) if higher.is_floating_point else lower


def can_cast(source: DType, target: DType) -> bool:
    """Return whether a result of dtype `source` may be written to a tensor of dtype `target`."""
    return source.kind <= target.kind


# Policies.


def promote(operands: Sequence[Operand]) -> Casts:
    """Compute and answer in the promoted dtype."""
    dtype = result_type(operands)
    return Casts(dtype, dtype)


def int_to_float(operands: Sequence[Operand]) -> Casts:
    """Like `promote`, but booleans and integers become the default float."""
    dtype = result_type(operands)
    dtype = dtype if dtype.kind >= Kind.FLOATING else get_default_dtype()
    return Casts(dtype, dtype)


def int_to_long(operands: Sequence[Operand]) -> Casts:
    """Like `promote`, but booleans and integers become int64."""
    dtype = result_type(operands)
    dtype = dtype if dtype.kind >= Kind.FLOATING else dtypes.int64
    return Casts(dtype, dtype)


def to_bool(operands: Sequence[Operand]) -> Casts:
    """Compute in the promoted dtype and answer in booleans."""
    return Casts(result_type(operands), dtypes.bool_)


def answering(result: Callable[[DType], DType], policy: Policy) -> Policy:
    """Like `policy`, but the result's dtype is a function of the one computed in."""

    def changed(operands: Sequence[Operand]) -> Casts:
        casts = policy(operands)
        return casts._replace(result=result(casts.common))

    return changed


def same_dtype(operands: Sequence[Operand]) -> Casts:
    """Require one dtype of all operands."""
    found = [operand.dtype for operand in operands]
    enforce(len(set(found)) == 1, f"the operands must have the same dtype, got {found}")
    return promote(operands)


def scaling(policy: Policy) -> Policy:
    """Like `policy`, but a scalar factor or divisor keeps float32 precision and range."""
    return lambda operands: policy(operands)._replace(wide_scalars=True)


def excluding(kind: Kind, policy: Policy) -> Policy:
    """Like `policy`, for an op that is not defined when the operands promote to `kind`."""

    def restricted(operands: Sequence[Operand]) -> Casts:
        casts = policy(operands)
        if casts.common.kind is kind:
            raise NotImplementedError(f"the op is not defined for {casts.common}")
        return casts

    return restricted
