"""Activations that are made of straight pieces and parabolas."""

from __future__ import annotations

from collections.abc import Callable

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, elementwise
from reference_runtime.ops.framework.promotion import excluding, same_dtype
from reference_runtime.ops.framework.results import Write, write_in_place
from reference_runtime.ops.nn.conventions import everywhere, floating, functional, real
from reference_runtime.ops.pointwise.declaring import tensors

_SIXTH = 0.1666666716337204  # PyTorch has it in single precision for every dtype.


def activate(op: Callable[..., Tensor], input: Tensor, inplace: bool, *options: object) -> Tensor:
    """Return `op(input, *options)`, written over `input` if `inplace`."""
    return write_in_place(input, op, options, {}) if inplace else op(input, *options)


def add_functional_in_place(op: Callable[..., Tensor], name: str) -> None:
    """Declare `torch.nn.functional.<name>_` as the in-place form of `op`."""
    composite(names=functional(name), function=False, inplace_function=True)(op)


@elementwise(
    dtype=tensors(excluding(Kind.COMPLEX, same_dtype)),
    method=True,
    inplace=True,
    inplace_function=True,
)
def relu(xp: Namespace, input: Array) -> Array:
    """Return `max(input, 0)`."""
    enforce(input.dtype.kind != "b", "relu is not defined for booleans")
    return xp.maximum(input, 0)


derivative(relu, input=lambda xp, grad, result: xp.where(result <= 0, 0, grad))
add_functional_in_place(relu, "relu")


@composite(names=functional("relu"))
def functional_relu(input: Tensor, inplace: bool = False) -> Tensor:
    """Return `max(input, 0)`."""
    return activate(relu, input, inplace)


@elementwise(dtype=real, inplace_function=True)
def threshold(xp: Namespace, input: Array, threshold: float, value: float) -> Array:
    """Replace the elements that are at most `threshold` with `value`."""
    limit, filler = (xp.asarray(each).astype(input.dtype) for each in (threshold, value))
    return xp.where(input <= limit, filler, input)


derivative(
    threshold, input=lambda xp, grad, input, threshold: xp.where(input <= threshold, 0, grad)
)
add_functional_in_place(threshold, "threshold")
_threshold = threshold


@composite(names=functional("threshold"))
def functional_threshold(
    input: Tensor, threshold: float, value: float, inplace: bool = False
) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
    return activate(_threshold, input, inplace, threshold, value)


@elementwise(dtype=real, names=functional("hardtanh"), function=False, inplace_function=True)
def _hardtanh(xp: Namespace, input: Array, min_val: float = -1.0, max_val: float = 1.0) -> Array:
    """Clamp to the range from `min_val` to `max_val`."""
    if input.dtype.kind != "f":
        min_val, max_val = int(min_val), int(max_val)
        limits = xp.iinfo(input.dtype)
        enforce(limits.min <= min_val and max_val <= limits.max, "the limits exceed the dtype")
    return xp.clip(input, min_val, max_val)


derivative(
    _hardtanh,
    input=lambda xp, grad, input, min_val, max_val: xp.where(
        (input <= min_val) | (input >= max_val), 0, grad
    ),
)


@composite(names=functional("hardtanh"))
def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    """Clamp to the range from `min_val` to `max_val`."""
    if min_val > max_val:
        raise ValueError(f"min_val {min_val} is greater than max_val {max_val}")
    return activate(_hardtanh, input, inplace, min_val, max_val)


@composite(names=functional("relu6"))
def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    """Clamp to the range from 0 to 6."""
    return activate(_hardtanh, input, inplace, 0, 6)


@elementwise(dtype=floating, names=functional("leaky_relu"), function=False, inplace_function=True)
def _leaky_relu(xp: Namespace, input: Array, negative_slope: float = 0.01) -> Array:
    """Scale the negative elements by `negative_slope`."""
    return xp.where(input > 0, input, input * negative_slope)


derivative(
    _leaky_relu,
    input=lambda xp, grad, input, negative_slope: xp.where(input > 0, grad, grad * negative_slope),
)


@composite(names=functional("leaky_relu"))
def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    """Scale the negative elements by `negative_slope`."""
    return activate(_leaky_relu, input, inplace, negative_slope)


@elementwise(dtype=floating)
def _prelu(xp: Namespace, input: Array, weight: Array) -> Array:
    return xp.where(input > 0, input, input * weight)


derivative(
    _prelu,
    input=lambda xp, grad, input, weight: xp.where(input > 0, grad, grad * weight),
    weight=lambda xp, grad, input: xp.where(input > 0, 0, grad * input),
)


@composite(names=everywhere("prelu"), method=True)
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """Scale the negative elements by one `weight`, or by that of their channel."""
    channels = input.size(1) if input.ndim > 1 else 1
    if weight.ndim > 1 or weight.numel() not in (1, channels):
        raise RuntimeError(f"{channels} channels cannot take weights of shape {weight.sizes()}")
    sizes = [weight.numel() if axis == 1 else 1 for axis in range(input.ndim)]
    return _prelu(input, weight.reshape(sizes))


@elementwise(dtype=floating)
def _hardsigmoid(xp: Namespace, input: Array) -> Array:
    return xp.clip(input + 3, 0, 6) / 6


derivative(_hardsigmoid, input=lambda xp, grad, input: xp.where(abs(input) < 3, grad * _SIXTH, 0))


@composite(names=functional("hardsigmoid"))
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    """Return `relu6(input + 3) / 6`."""
    return activate(_hardsigmoid, input, inplace)


@elementwise(dtype=floating)
def _hardswish(xp: Namespace, input: Array) -> Array:
    return input * xp.clip(input + 3, 0, 6) / 6


derivative(
    _hardswish,
    input=lambda xp, grad, input: xp.where(
        input <= -3, 0, xp.where(input < 3, grad * (input / 3 + 0.5), grad)
    ),
)


@composite(names=functional("hardswish"))
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    """Return `input * hardsigmoid(input)`."""
    return activate(_hardswish, input, inplace)


@elementwise(dtype=floating, names=everywhere("hardshrink"), method=True, out=Write.OUT_SAME_DTYPE)
def hardshrink(xp: Namespace, input: Array, lambd: float = 0.5) -> Array:
    """Zero the elements within `lambd` of zero."""
    return xp.where(abs(input) <= lambd, 0, input)


@elementwise(dtype=floating, names=functional("softshrink"), out=Write.OUT_SAME_DTYPE)
def softshrink(xp: Namespace, input: Array, lambd: float = 0.5) -> Array:
    """Move each element by `lambd` towards zero, and no further."""
    if not 0 <= lambd <= float(xp.finfo(input.dtype).max):
        raise RuntimeError(f"lambd must be a finite number that is not negative, got {lambd}")
    return input - xp.clip(input, -lambd, lambd)


for _shrink in (hardshrink, softshrink):
    derivative(_shrink, input=lambda xp, grad, input, lambd: xp.where(abs(input) <= lambd, 0, grad))
