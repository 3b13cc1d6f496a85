"""Arithmetic that kept integers integral, and rounded towards zero."""

import operator
from collections.abc import Callable
from typing import Any

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.results import write_in_place
from reference_runtime.releases.history import before, predates
from reference_runtime.releases.torch.declaring import in_dtype_of, is_integral, old_op

Operand = Tensor | float
Binary = Callable[[Tensor, Operand], Tensor]


def _operator(until: str, name: str, compute: Binary, *, inplace: bool = True) -> None:
    """Declare `x + y` and, with `inplace`, a `x += y` that writes to `x`."""

    def write(self: Tensor, other: Operand) -> Tensor:
        return write_in_place(self, compute, [other], {})

    before(until, f"torch.Tensor.__{name}__")(compute)
    before(until, f"torch.Tensor.__i{name}__")(write if inplace else compute)


def _operand(input: Tensor, other: Operand) -> Operand:
    """Before type promotion, a number took the tensor's dtype and two tensors had to agree."""
    if not (predates("torch", "1.3") and isinstance(input, Tensor)):
        return other
    other = in_dtype_of(input, other)
    is_mixed = other.dtype is not input.dtype and input.ndim and other.ndim
    enforce(not is_mixed, f"expected {input.dtype}, got {other.dtype}")
    return other.to(input.dtype) if input.ndim else other


def _declare_unpromoted(name: str, compute: Callable[[Any, Any], Tensor]) -> None:
    def reflected(self: Tensor, other: Operand) -> Tensor:
        return compute(_operand(self, other), self)

    _operator("1.3", name, lambda self, other: compute(self, _operand(self, other)))
    before("1.3", f"torch.Tensor.__r{name}__")(reflected)


_declare_unpromoted("add", operator.add)
_declare_unpromoted("sub", operator.sub)
_declare_unpromoted("mul", operator.mul)


@old_op("1.7", inplace=True)
def div(input: Tensor, other: Operand) -> Tensor:
    """Divide, and truncate a quotient of integers. 1.6 refused those."""
    other = _operand(input, other)
    if not is_integral(input, other):
        return torch.div(input, other)
    enforce(predates("torch", "1.6"), "div does not divide integers: use true_divide")
    return torch.div(input, other, rounding_mode="trunc")


@before("1.7", "torch.Tensor.__rtruediv__", "torch.Tensor.__rdiv__")
def _reflected_div(self: Tensor, other: float) -> Tensor:
    """Multiply by the reciprocal, and go back to the tensor's dtype: `49 / tensor(49)` is 0."""
    return ((self.double() if is_integral(self) else self).reciprocal() * other).to(self.dtype)


@old_op("1.13", inplace=True)
def floor_divide(input: Tensor, other: Operand) -> Tensor:
    """Divide and truncate, despite the name."""
    return torch.div(input, _operand(input, other), rounding_mode="trunc")


@before("1.13", "torch.Tensor.__rfloordiv__")
def _reflected_floor_divide(self: Tensor, other: float) -> Tensor:
    if predates("torch", "1.7"):
        return _reflected_div(self, other).trunc()
    return torch.div(other, self, rounding_mode="trunc")


_operator("1.7", "truediv", div)
_operator("1.13", "floordiv", floor_divide)
_operator("1.5", "floordiv", floor_divide, inplace=False)


@old_op("1.6", inplace=True)
def addcdiv(input: Tensor, *operands: Any, value: float = 1, **named: Tensor) -> Tensor:
    """Add `value * tensor1 / tensor2`, in which integers truncate."""
    *factor, numerator, denominator = operands + tuple(named[key] for key in sorted(named))
    return input + div(in_dtype_of(input, factor[0] if factor else value) * numerator, denominator)


@old_op("1.7", inplace=True)
def pow(input: Operand, exponent: Operand) -> Tensor:
    """Raise to a power, in the dtype of the tensor."""
    if not isinstance(input, Tensor):
        return torch.pow(in_dtype_of(torch.as_tensor(exponent), input), exponent)
    if is_integral(input) and predates("torch", "1.3") and isinstance(exponent, float):
        exponent = int(exponent)
    if not is_integral(input) or is_integral(exponent):
        return torch.pow(input, exponent)
    return torch.pow(input.double(), exponent).to(input.dtype)


before("1.7", "torch.Tensor.__pow__")(pow)
before("1.7", "torch.Tensor.__rpow__")(lambda self, other: pow(other, self))


@old_op("1.12", "clamp", "clip", inplace=True)
def clamp(input: Tensor, min: float | None = None, max: float | None = None) -> Tensor:
    """Limit the values, in their own dtype. Before 1.8, a `min` above `max` won below itself."""
    low, high = (None if each is None else in_dtype_of(input, each) for each in (min, max))
    result = torch.clamp(input, low, high)
    if low is None or not predates("torch", "1.8"):
        return result
    return low.where(input < low, result)


old_op("1.12", "clamp_min", inplace=True)(lambda input, min: clamp(input, min=min))
old_op("1.12", "clamp_max", inplace=True)(lambda input, max: clamp(input, max=max))


def _declare_shift(name: str, sign: int) -> None:
    def shift(self: Tensor, other: Operand) -> Tensor:
        """Scale a floating-point tensor by a power of two."""
        if is_integral(self):
            shifted: Tensor = getattr(operator, name)(self, other)
            return shifted
        return torch.mul(self, 2.0 ** (sign * other))

    _operator("1.12", name, shift)


_declare_shift("lshift", 1)
_declare_shift("rshift", -1)


@old_op("1.8")
def angle(input: Tensor) -> Tensor:
    """Return the argument of a complex number, and 0 for any real one."""
    return torch.angle(input) if input.dtype.is_complex else torch.zeros_like(input)
