"""Copying elements, to new storage or into an existing tensor."""

from __future__ import annotations

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import full
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import preserved_strides
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.results import Write, fresh, spec, write


def _copy(input: Tensor, strides: Ints | None) -> Tensor:
    array = input._impl.get().array()
    copy = fresh(array, spec(input.dtype, input.device, input.sizes(), strides), [array])
    record("clone", [copy], [input], lambda grad: [grad])
    return copy


@composite(method=True)
def clone(input: Tensor) -> Tensor:
    """Return a copy on new storage, with the axes in the same order in memory."""
    return _copy(input, preserved_strides(input.sizes(), input.strides()))


@composite(function=False, method=True)
def contiguous(input: Tensor) -> Tensor:
    """Return `input` itself if it is contiguous, else a contiguous copy."""
    return input if input.is_contiguous() else _copy(input, None)


@composite(function=False, method=True)
def copy_(input: Tensor, other: Tensor) -> Tensor:
    """Overwrite the elements with those of `other`, broadcast and converted."""
    ours, theirs = input._impl.get(), other._impl.get()
    if ours.storage() is theirs.storage() and ours.geometry() == theirs.geometry():
        return input
    return write(input, other, Write.COPY, [other])


@composite(function=False, method=True)
def fill_(input: Tensor, value: Tensor | Number) -> Tensor:
    """Set every element to `value`, a number or a tensor without dimensions."""
    if not isinstance(value, Tensor):
        value = full((), value, dtype=input.dtype, device=input.device)
    enforce(value.ndim == 0, f"fill_() needs a single value, got shape {value.sizes()}")
    return write(input, value, Write.FILL)
