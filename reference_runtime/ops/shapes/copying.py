"""Copying elements, to new storage or into an existing tensor."""

from __future__ import annotations

from reference_runtime.backends import Array
from reference_runtime.core.dtypes import DType, bool_, cast, complex128, float64, int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.memory_format import (
    MemoryFormat,
    contiguous_format,
    format_strides,
    has_format,
    preserve_format,
)
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import full
from reference_runtime.ops.creation.filled import require_fit
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import preserved_strides
from reference_runtime.ops.framework.promotion import Number, as_number
from reference_runtime.ops.framework.results import Write, fresh, spec, write, write_some
from reference_runtime.ops.shapes.arguments import impl_of

_WIDEST = {bool: bool_, int: int64, float: float64, complex: complex128}


def copy_as(input: Tensor, dtype: DType | None, memory_format: MemoryFormat | None) -> Tensor:
    """Return a differentiable copy on the same device. None keeps the dtype or the axis order."""
    impl = impl_of(input)
    sizes, source = impl.sizes(), impl.array()
    if memory_format is None or memory_format is preserve_format:
        strides = preserved_strides(sizes, impl.strides())
    else:
        strides = format_strides(sizes, memory_format)
    result = spec(dtype or impl.dtype(), impl.device(), sizes, strides)
    values = source  # `fresh` copies it, unless one of these quicker ways applies.
    if result.dtype is not impl.dtype():
        values = result.backend.run(cast, source, result.dtype)
    elif result.contiguous or strides == impl.strides():
        values = source.copy("C" if result.contiguous else "K")
    copy = fresh(values, result, [source])
    record("clone" if dtype is None else "to_copy", [copy], [input], lambda grad: [grad])
    return copy


def standalone(view: Tensor) -> Tensor:
    """Return a view as a tensor in its own right: writes to it do not concern its base."""
    result = view.data
    record("unsafe_view", [result], [view], lambda grad: [grad])
    return result


@composite(method=True)
def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return a copy on new storage, by default with the axes in the same order in memory."""
    return copy_as(input, None, memory_format)


@composite(function=False, method=True)
def is_contiguous(input: Tensor, *, memory_format: MemoryFormat = contiguous_format) -> bool:
    """Return whether the elements lie in the order of a memory format, with no gaps."""
    impl = impl_of(input)
    if memory_format is contiguous_format:
        return impl.is_contiguous()
    return has_format(impl.sizes(), impl.strides(), memory_format)


@composite(function=False, method=True)
def contiguous(input: Tensor, *, memory_format: MemoryFormat = contiguous_format) -> Tensor:
    """Return `input` itself if it is contiguous in a memory format, else a copy that is."""
    if is_contiguous(input, memory_format=memory_format):
        return input
    enforce(memory_format is not preserve_format, "contiguous() needs a definite memory format")
    return copy_as(input, None, memory_format)


@composite(function=False, method=True)
def copy_(input: Tensor, other: Tensor | Number, non_blocking: bool = False) -> Tensor:
    """Overwrite the elements with those of `other`, broadcast and converted."""
    if not isinstance(other, Tensor):
        number = as_number(other)
        other = full((), number, dtype=_WIDEST[type(number)], device=input.device)
    ours, theirs = impl_of(input), impl_of(other)
    onto_itself = (
        ours.storage() is theirs.storage()
        and ours.geometry() == theirs.geometry()
        and ours.dtype() is theirs.dtype()
    )
    return write(input, other, Write.FILL if onto_itself else Write.COPY, [other])


@composite(method=True)
def fill_(input: Tensor, value: Tensor | Number) -> Tensor:
    """Set every element to `value`, a number or a tensor without dimensions."""
    if isinstance(value, Tensor):
        enforce(value.ndim == 0, "fill_() needs a number or a tensor without dimensions")
        return write(input, value, Write.COPY)
    number, dtype = as_number(value), impl_of(input).dtype()
    require_fit(number, dtype)
    xp = input.storage().backend().xp

    def assign(array: Array) -> None:
        array[...] = cast(xp.asarray(number), dtype)

    return write_some("fill", input, assign, (), lambda grad: [xp.zeros_like(grad)])


@composite()
def fill(input: Tensor, value: Tensor | Number) -> Tensor:
    """Return a tensor like `input` in which every element is `value`."""
    return fill_(clone(input), value)


@composite(method=True)
def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
    return fill_(input, 0)
