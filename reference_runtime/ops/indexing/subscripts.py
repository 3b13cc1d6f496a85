"""`x[...]`, for reading and writing.

Integers, slices, `None` and `...` make a view. Unlike in NumPy, they are all applied first; index
tensors, lists, arrays and booleans then select from that view.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import partial
from types import EllipsisType, NoneType
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import full, tensor
from reference_runtime.ops.framework import results
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import NUMBER_TYPES, Number
from reference_runtime.ops.indexing import advanced
from reference_runtime.ops.indexing.advanced import MASK_DTYPES
from reference_runtime.ops.indexing.selection import single_value

Basic: TypeAlias = int | slice | EllipsisType | None
Index: TypeAlias = Basic | SupportsIndex | Tensor | NDArray[Any] | Sequence[Any]

_BASIC_TYPES = frozenset({int, slice, EllipsisType, NoneType})
_WHOLE = slice(None)
_LONGEST_IMPLIED_TUPLE = 31


def _narrowed(items: Sequence[Basic], input: Geometry) -> Geometry:
    """Apply basic indices. This is one flat loop, since it is on the hottest path."""
    old_sizes, old_strides, offset = input
    sizes, strides = [], []
    axis, ndim = 0, len(old_sizes)
    for item in items:
        if item is None:
            sizes.append(1)
            strides.append(old_sizes[axis] * old_strides[axis] if axis < ndim else 1)
        elif item is ...:
            end = max(axis, axis + ndim - len(items) + items.count(None) + items.count(...))
            sizes += old_sizes[axis:end]
            strides += old_strides[axis:end]
            axis = end
        elif axis >= ndim:
            raise IndexError(f"too many indices for a tensor with {ndim} dimensions")
        elif isinstance(item, slice):
            start, stop, step = item.indices(old_sizes[axis])
            if step < 0:
                raise ValueError("a slice's step must be positive")
            sizes.append((stop - start + step - 1) // step if stop > start else 0)
            strides.append(old_strides[axis] * step)
            offset += start * old_strides[axis]
            axis += 1
        else:
            size = old_sizes[axis]
            if not -size <= item < size:
                raise IndexError(f"index {item} is out of bounds for a dimension of size {size}")
            offset += item % size * old_strides[axis]
            axis += 1
    return Geometry((*sizes, *old_sizes[axis:]), (*strides, *old_strides[axis:]), offset)


def _view(input: Tensor, items: Sequence[Basic]) -> Tensor:
    op = partial(_narrowed, items)
    return results.view(input, op(input._impl._target.geometry()), "getitem", op)


def _items(index: Index) -> tuple[Any, ...]:
    """Split a subscript. A short list of anything but numbers stands for a tuple."""
    if isinstance(index, Sequence) and not isinstance(index, str):
        nested = Tensor, np.ndarray, Sequence, slice, EllipsisType, NoneType
        is_short = len(index) <= _LONGEST_IMPLIED_TUPLE
        if isinstance(index, tuple) or (is_short and any(isinstance(x, nested) for x in index)):
            return tuple(index)
    return (index,)


def _read_item(item: Any) -> Basic | bool | Tensor:
    """Return a basic index, a boolean, or an index tensor."""
    if type(item) in _BASIC_TYPES or isinstance(item, bool):
        basic: Basic = item
        return basic
    if not isinstance(item, Tensor) and isinstance(item, np.ndarray | np.bool_ | Sequence):
        data = item.copy() if isinstance(item, np.ndarray) else item  # Strides may be negative.
        item = tensor(data, device="cpu")
        if item.dtype not in (*MASK_DTYPES, dtypes.int64):
            item = tensor(item, dtype=dtypes.int64)
    if isinstance(item, Tensor):
        if item.ndim or item.dtype.kind > Kind.INTEGER:
            return item
        return bool(item) if item.dtype in MASK_DTYPES else int(item)
    try:
        return operator.index(item)
    except TypeError:
        raise IndexError(f"{item!r} is not a valid index") from None


def _axes_taken(item: Basic | bool | Tensor) -> int:
    if isinstance(item, Tensor):
        return item.ndim if item.dtype in MASK_DTYPES else 1
    return int(not isinstance(item, bool | EllipsisType | None))


def _split(input: Tensor, index: Index) -> tuple[Tensor, list[Tensor | None]]:
    """Return the view that the basic indices make, and the tensors that index it, if any."""
    given: tuple[Any, ...] = index if type(index) is tuple else (index,)
    if _BASIC_TYPES.issuperset(map(type, given)):
        return _view(input, given), []
    if isinstance(index, Tensor) and index.ndim:
        return input, [index]
    items = [_read_item(item) for item in _items(index)]
    spare = input.ndim - sum(map(_axes_taken, items))
    if spare < 0:
        raise IndexError(f"too many indices for a tensor with {input.ndim} dimensions")
    basic: list[Basic] = []
    indices: list[Tensor | None] = []
    for item in items:
        if isinstance(item, Tensor):
            basic += [_WHOLE] * _axes_taken(item)
            indices.append(item)
        elif isinstance(item, bool):  # A new axis, of which it takes the one position or none.
            basic.append(None)
            indices.append(full([int(item)], 0, device=input.device))
        elif item is ...:
            basic += [_WHOLE] * spare
            indices += [None] * spare
            spare = 0
        else:
            basic.append(item)
            indices += [] if isinstance(item, int) else [None]
    while indices and indices[-1] is None:
        indices.pop()
    is_whole = indices and basic.count(_WHOLE) == len(basic)
    return input if is_whole else _view(input, basic), indices


@composite(function=False, operator="getitem")
def _getitem(input: Tensor, index: Index) -> Tensor:
    """Return the elements that `index` selects: a view if it is basic, else a copy."""
    narrowed, indices = _split(input, index)
    return advanced.index(narrowed, indices) if indices else narrowed


@composite(function=False, operator="setitem")
def _setitem(input: Tensor, index: Index, value: Tensor | Number) -> None:
    """Write `value`, broadcast, to the elements that `index` selects."""
    if not isinstance(value, (Tensor, *NUMBER_TYPES)):
        raise TypeError(f"cannot assign a {type(value).__name__} to elements of a tensor")
    if index is False:
        return
    target, indices = _split(input, None if index is True else index)
    if indices:
        source = value if isinstance(value, Tensor) else single_value(input, value)
        advanced.index_put_(target, indices, _without_leading_units(source))
    elif isinstance(value, Tensor) and value.sizes() == target.sizes():
        target.copy_(value)
    elif isinstance(value, Tensor) and value.ndim:
        target.copy_(_without_leading_units(value).expand(target.sizes()))
    else:
        results.require_writable(target)  # Unlike `fill_` of a number, this counts as a copy.
        target.fill_(value)


def _without_leading_units(value: Tensor) -> Tensor:
    while value.sizes()[:1] == (1,):
        value = value[0]
    return value
