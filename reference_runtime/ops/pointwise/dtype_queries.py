"""Questions about dtypes: their kinds, their limits, and how they promote."""

from __future__ import annotations

import numpy as np

from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType, Kind, float_limits, real_dtype
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import require_fit
from reference_runtime.ops.framework import promotion
from reference_runtime.ops.framework.kinds import (
    composite,
)
from reference_runtime.ops.framework.promotion import (
    Number,
    Operand,
    Priority,
    as_number,
    get_default_dtype,
)


@composite()
def is_tensor(obj: object) -> bool:
    """Return whether an object is a tensor."""
    return isinstance(obj, Tensor)


@composite(method=True)
def is_floating_point(input: Tensor) -> bool:
    """Return whether the dtype is a real floating-point one."""
    return input.dtype.is_floating_point


@composite(method=True)
def is_complex(input: Tensor) -> bool:
    """Return whether the dtype is a complex one."""
    return input.dtype.is_complex


@composite(method=True)
def is_signed(input: Tensor) -> bool:
    """Return whether the dtype has negative numbers."""
    return input.dtype not in (dtypes.bool_, dtypes.uint8)


def _operand(value: Tensor | Number) -> Operand:
    if isinstance(value, Tensor):
        return Operand(value.dtype, Priority.DIMENSIONED if value.ndim else Priority.ZERO_DIM)
    return Operand(promotion.SCALAR_DTYPES[type(as_number(value))], Priority.SCALAR)


def _dtype(value: object) -> DType:
    if not isinstance(value, DType):
        raise TypeError(f"expected a dtype, got {type(value).__name__}")
    return value


@composite()
def result_type(tensor: Tensor | Number, other: Tensor | Number) -> DType:
    """Return the dtype in which arithmetic on two operands is done."""
    return promotion.result_type([_operand(tensor), _operand(other)])


@composite()
def promote_types(type1: DType, type2: DType) -> DType:
    """Return the smallest dtype that is of neither a lower kind nor a smaller size than these."""
    return promotion.promote_types(_dtype(type1), _dtype(type2))


@composite()
def can_cast(from_: DType, to: DType) -> bool:
    """Return whether a result of one dtype may be written to a tensor of another."""
    return promotion.can_cast(_dtype(from_), _dtype(to))


class _Limits:
    """Facts about a dtype, which compare by value and print in the order they were set."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Limits) and vars(self) == vars(other)

    def __repr__(self) -> str:
        facts = (
            f"{name}={value}" if isinstance(value, str) else f"{name}={value:g}"
            for name, value in vars(self).items()
            if name != "bits"
        )
        return f"{type(self).__name__}({', '.join(facts)})"


class finfo(_Limits):
    """The limits of a floating-point dtype, or of the parts of a complex one."""

    def __init__(self, type: DType | None = None) -> None:
        dtype = real_dtype(get_default_dtype() if type is None else _dtype(type))
        if not dtype.is_floating_point:
            raise TypeError(f"finfo() needs a floating-point dtype, got {dtype}: use iinfo()")
        limits = float_limits(dtype.numpy)
        self.bits = 8 * dtype.itemsize
        self.resolution = 10.0 ** -int(limits.precision)
        self.min, self.max, self.eps = float(limits.min), float(limits.max), float(limits.eps)
        self.smallest_normal = self.tiny = float(limits.tiny)
        self.dtype = dtype.name


class iinfo(_Limits):
    """The limits of an integer dtype."""

    def __init__(self, type: DType) -> None:
        if _dtype(type).kind is not Kind.INTEGER:
            raise TypeError(f"iinfo() needs an integer dtype, got {type}")
        limits = np.iinfo(type.numpy)
        self.bits = 8 * type.itemsize
        self.min, self.max = int(limits.min), int(limits.max)
        self.dtype = type.name


def require_representable(number: float, tensor: Tensor) -> None:
    """Reject a number that promotion would convert to the dtype of `tensor`, overflowing it."""
    if tensor.dtype.kind >= (Kind.INTEGER if isinstance(number, int) else Kind.FLOATING):
        require_fit(number, tensor.dtype)
