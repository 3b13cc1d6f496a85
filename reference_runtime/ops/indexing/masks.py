"""The `masked_*` ops, whose boolean mask is broadcast with the tensor."""

from __future__ import annotations

from reference_runtime.core import dtypes
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.results import Write, require_writable
from reference_runtime.ops.indexing.selection import (
    Key,
    array_of,
    contiguous_copy,
    picked,
    require_same_dtype,
    require_tensors,
    single_value,
    store,
)


def _expanded(tensor: Tensor, sizes: Ints) -> Tensor:
    return tensor if tensor.sizes() == sizes else tensor.expand(sizes)


def _broadcast(input: Tensor, mask: Tensor) -> Tensor:
    """Return `input` in the shape that it has in common with `mask`."""
    require_tensors(input, mask)
    same = input.sizes() == mask.sizes()
    return input if same else _expanded(input, broadcast_sizes(input.sizes(), mask.sizes()))


def _key(input: Tensor, mask: Tensor) -> Key:
    require_tensors(input, mask)
    enforce(mask.dtype is dtypes.bool_, "the mask must be boolean")
    return (array_of(_expanded(mask, input.sizes())),)


@composite(method=True, out=Write.OUT_DISJOINT)
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    """Return a vector of the elements where `mask` is true, in row-major order."""
    input = _broadcast(input, mask)
    key = _key(input, mask)
    values = array_of(input)[key]
    return picked("masked_select", input, key, values, [input, mask], (values.shape, None))


@composite(function=False, method=True)
def masked_fill_(input: Tensor, mask: Tensor, value: Tensor | Number) -> Tensor:
    """Set the elements where `mask` is true to one value."""
    key = _key(input, mask)
    if mask.storage() is input.storage():
        require_writable(input, [mask])
    return store("masked_fill", input, key, single_value(input, value), [mask])


@composite(method=True)
def masked_fill(input: Tensor, mask: Tensor, value: Tensor | Number) -> Tensor:
    """Return a copy with one value where `mask` is true."""
    return masked_fill_(contiguous_copy(_broadcast(input, mask)), mask, value)


@composite(function=False, method=True)
def masked_scatter_(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """Write the first elements of `source`, in row-major order, where `mask` is true."""
    require_tensors(input, source)
    require_same_dtype(input, source)
    require_writable(input)
    key = _key(input, mask)
    count = int(array_of(_expanded(mask, input.sizes())).sum())
    enforce(count <= source.numel(), "the source has fewer elements than the mask selects")
    return store("masked_scatter", input, key, source.reshape(-1)[:count], [mask])


@composite(method=True)
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """Return a copy with the first elements of `source` where `mask` is true."""
    return masked_scatter_(contiguous_copy(_broadcast(input, mask)), mask, source)
