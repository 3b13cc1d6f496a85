"""Indexing by tensors: one for each leading axis, or None to keep the axis whole.

The indices are broadcast together. Their axes replace the indexed ones if those are adjacent, and
come first otherwise. A mask stands for the indices of its true elements, on as many axes as it has.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from reference_runtime.backends import Array
from reference_runtime.core import dtypes
from reference_runtime.core.device import CPU
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import broadcast_sizes, elementwise_strides
from reference_runtime.ops.framework.results import moved, require_disjoint
from reference_runtime.ops.indexing.selection import (
    INDEX_DTYPES,
    Key,
    array_of,
    namespace_of,
    picked,
    require_in_range,
    require_same_dtype,
    require_tensors,
    single_value,
    store,
)

Indices: TypeAlias = Sequence[Tensor | None]

MASK_DTYPES = (dtypes.bool_, dtypes.uint8)
_WHOLE = slice(None)


class _Selection(NamedTuple):
    key: Key
    sizes: Ints
    strides: Ints
    unchecked: list[tuple[Array, int]]
    """The integer indices, each with the size of its axis."""

    def require_in_range(self) -> None:
        """Check the integer indices, unless they select nothing."""
        if 0 not in self.sizes:
            for positions, size in self.unchecked:
                require_in_range(positions, size, from_end=True)


def _select(input: Tensor, indices: Indices) -> _Selection:
    """Read the indices, and work out the layout of what they select."""
    sizes = input.sizes()
    arrays: dict[int, Array] = {}
    unchecked = []
    axis = 0
    for index in indices:
        if axis >= len(sizes):
            raise IndexError(f"too many indices for a tensor with {len(sizes)} dimensions")
        if index is None:
            axis += 1
        elif index.dtype in MASK_DTYPES:
            if index.sizes() != sizes[axis : axis + index.ndim]:
                raise IndexError(f"a mask of shape {index.sizes()} does not fit {sizes[axis:]}")
            arrays.update(enumerate(_on_device(input, index).nonzero(), axis))
            axis += index.ndim
        elif index.dtype in INDEX_DTYPES:
            arrays[axis] = _on_device(input, index)
            unchecked.append((arrays[axis], sizes[axis]))
            axis += 1
        else:
            raise IndexError(f"an index must be int64, int32, uint8 or bool, got {index.dtype}")
    if not arrays:
        raise IndexError("at least one index must be a tensor")
    found = tuple([(axis, x.shape, x.strides, x.itemsize) for axis, x in arrays.items()])
    layout = _layout(sizes, input.strides(), found)
    key = tuple([arrays.get(each, _WHOLE) for each in range(axis)])
    return _Selection(key, *layout, unchecked)


def _on_device(input: Tensor, index: Tensor) -> Array:
    if index.device is not input.device:
        enforce(index.device is CPU, "indices must be on the CPU or with the indexed tensor")
        index = moved(index, input.device)
    return index._impl._target.array()


@lru_cache(maxsize=1024)
def _layout(
    old_sizes: Ints, old_strides: Ints, arrays: tuple[tuple[int, Ints, Ints, int], ...]
) -> tuple[Ints, Ints]:
    """Return the result's sizes, and its strides: those of an elementwise op on all operands.

    Each index array is given by its axis, shape, strides in bytes and item size.
    """
    input, axes = Geometry(old_sizes, old_strides), [each[0] for each in arrays]
    indices = [Geometry(own, tuple(s // unit for s in steps)) for _, own, steps, unit in arrays]
    try:
        shape = broadcast_sizes(*(index.sizes for index in indices))
    except RuntimeError as error:
        raise IndexError(f"the indices do not go together: {error}") from None
    if 0 not in shape and any(input.sizes[axis] == 0 for axis in axes):
        raise IndexError("an index is out of bounds for a dimension of size 0")
    start = axes[0] if axes[-1] - axes[0] == len(axes) - 1 else 0
    kept = [axis for axis in range(input.ndim) if axis not in axes]

    def spliced(values: Ints, middle: Ints) -> Ints:
        rest = tuple(values[axis] for axis in kept)
        return rest[:start] + middle + rest[start:]

    sizes = spliced(input.sizes, shape)
    operands = [Geometry(sizes, spliced(input.strides, (0,) * len(shape)))]
    operands += (_padded(_expanded(index, shape), start, len(kept) - start) for index in indices)
    return sizes, elementwise_strides(sizes, operands)


def _expanded(index: Geometry, shape: Ints) -> Geometry:
    added = len(shape) - index.ndim
    axes = zip(index.sizes, index.strides, shape[added:], strict=True)
    return Geometry(shape, (0,) * added + tuple(s if own == size else 0 for own, s, size in axes))


def _padded(index: Geometry, before: int, after: int) -> Geometry:
    """Surround the axes with unit axes, and give every unit axis the stride that a view would."""
    sizes = (1,) * before + index.sizes + (1,) * after
    strides = [*(0,) * before, *index.strides, *(0,) * after]
    step = index.strides[-1] if index.ndim else 1
    for axis in reversed(range(len(sizes))):
        strides[axis] = step if sizes[axis] == 1 else strides[axis]
        step = strides[axis] * sizes[axis]
    return Geometry(sizes, tuple(strides))


def _full_mask(input: Tensor, indices: Indices) -> Tensor | None:
    """Return the only index if it is a mask of the tensor's shape, which needs no coordinates."""
    mask = indices[0] if len(indices) == 1 else None
    if mask is None or mask.dtype is not dtypes.bool_:
        return None
    return mask if mask.sizes() == input.sizes() != () and mask.device is input.device else None


def index(input: Tensor, indices: Indices) -> Tensor:
    """Return a copy of the elements that `indices` select."""
    if (mask := _full_mask(input, indices)) is not None:
        chosen = array_of(input)[array_of(mask)]
        return picked("index", input, (array_of(mask),), chosen, [mask], (chosen.shape, None))
    key, sizes, strides, _ = selection = _select(input, indices)
    selection.require_in_range()
    array = array_of(input)
    if 0 in sizes:
        values = namespace_of(input).zeros(sizes, array.dtype)
    elif input.is_contiguous() and all(each is _WHOLE for each in key[:-1]):
        values = array.take(key[-1], len(key) - 1)  # Unlike `array[key]`, this is row-major.
    else:
        values = array[key]
    return picked("index", input, key, values, indices, (sizes, strides))


@composite(method=True)
def index_put_(input: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    """Write or add `values`, broadcast, to the elements that `indices` select."""
    if not (isinstance(indices, list | tuple) and isinstance(values, Tensor)):
        raise TypeError("index_put() expects a tuple of index tensors and a tensor of values")
    if values.ndim == 0 and not accumulate and (mask := _full_mask(input, indices)) is not None:
        return input.masked_fill_(mask, values)
    key, sizes, _, _ = selection = _select(input, indices)
    if values.device is CPU and values.numel() == 1 and _is_one_mask(indices) and not accumulate:
        # PyTorch calls `masked_fill_`, which converts the value and takes no mask of bytes.
        enforce(all(x is None or x.dtype is dtypes.bool_ for x in indices), "the mask must be bool")
        values = single_value(input, values.view(()) if values.ndim else values)
    else:
        require_disjoint(input, [values, indices])
    if values.device is not input.device and values.ndim == 0:
        values = moved(values, input.device)
    require_tensors(input, values)
    fits = values.ndim == 0 or broadcast_sizes(values.sizes(), sizes) == sizes
    enforce(fits, "the values cannot be broadcast to the shape of the selected elements")
    require_same_dtype(input, values)
    selection.require_in_range()
    written = None if 0 in sizes else key
    return store("index_put", input, written, values, indices, accumulate=accumulate)


def _is_one_mask(indices: Indices) -> bool:
    tensors = [each for each in indices if each is not None]
    return len(tensors) == 1 and tensors[0].dtype in MASK_DTYPES


@composite(method=True)
def index_put(input: Tensor, indices: Indices, values: Tensor, accumulate: bool = False) -> Tensor:
    """Return a copy with `values` written or added to the elements that `indices` select."""
    return index_put_(input.clone(), indices, values, accumulate)
