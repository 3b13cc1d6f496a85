"""`repr`, `format`, `complex`, `in` and `reversed` of tensors."""

from __future__ import annotations

from typing import Any

from reference_runtime.core.errors import enforce
from reference_runtime.core.handle import describe
from reference_runtime.core.printing import format_tensor
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import from_numpy
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import NUMBER_TYPES, Number, get_default_dtype


@composite(function=False, operator="repr")
def _repr(input: Tensor) -> str:
    """Show the values, and the tensor's place in the autograd graph."""
    notes = []
    if input.defined() and input.requires_grad:
        notes.append(f"grad_fn={input.grad_fn!r}" if input.grad_fn else "requires_grad=True")
    return format_tensor(describe(input), get_default_dtype(), notes)


@composite(function=False, operator="format")
def _format(input: Tensor, format_spec: str) -> str:
    """Format a plain tensor without dimensions as its number, and any other as an object."""
    if type(input) is Tensor and input.defined() and input.ndim == 0:
        return format(input.item(), format_spec)
    return object.__format__(input, format_spec)


@composite(function=False, operator="complex")
def _complex(input: Tensor) -> complex:
    """Return the only value as a complex number."""
    if input.numel() != 1:
        raise ValueError(f"a tensor with {input.numel()} elements is not a single number")
    return complex(input.item())


@composite(function=False, operator="contains")
def _contains(input: Tensor, element: Tensor | Number) -> bool:
    """Return whether `element` equals the tensor anywhere, after broadcasting."""
    is_operand = isinstance(element, (Tensor, *NUMBER_TYPES))
    enforce(is_operand, f"only a tensor or a number can be in a tensor, not {type(element)}")
    return bool(input.eq(element).any())


@composite(function=False, operator="reversed")
def _reversed(input: Tensor) -> Tensor:
    """Return a copy with the first dimension reversed."""
    return input.flip(0) if input.ndim else input


@composite(function=False, operator="array_wrap")
def _array_wrap(
    input: Tensor, array: Any, context: Any = None, return_scalar: bool = False
) -> Tensor:
    """Make a tensor of what a NumPy ufunc computed from this one, as in `tensor * array`."""
    return from_numpy(array.astype("uint8") if array.dtype == bool else array)
