"""Basic indexing: integers, slices, `None` and `...`."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from types import EllipsisType
from typing import SupportsIndex, TypeAlias

import numpy as np

from reference_runtime.core.dtypes import bool_, uint8
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite, view
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.shapes.views import insert_axis, select_axis, slice_axis

IndexItem: TypeAlias = SupportsIndex | slice | EllipsisType | None
Index: TypeAlias = IndexItem | tuple[IndexItem, ...]


def _position(item: SupportsIndex) -> int:
    """Read an integer index, refusing what PyTorch would treat as advanced indexing."""
    if isinstance(item, Tensor):
        advanced = item.ndim > 0 or item.dtype in (bool_, uint8)
    else:
        advanced = isinstance(item, bool | np.bool_ | np.ndarray | Sequence)
    if advanced:
        raise NotImplementedError("the reference runtime lacks advanced and mask indexing")
    try:
        return operator.index(item)
    except TypeError:
        raise IndexError(f"{item!r} is not a valid index") from None


def _slice(input: Geometry, axis: int, item: slice) -> Geometry:
    start, stop, step = item.indices(input.sizes[axis])
    if step < 0:
        raise ValueError("a slice's step must be positive")
    return slice_axis(input, axis, start, len(range(start, stop, step)), step)


@view(function=False, operator="getitem")
def _getitem(input: Geometry, index: Index) -> Geometry:
    """Return the view that `index` selects."""
    items = index if isinstance(index, tuple) else (index,)
    skipped = input.ndim - sum(item is not None and item is not ... for item in items)
    if skipped < 0:
        raise IndexError(f"too many indices for a tensor with {input.ndim} dimensions")
    axis = 0
    for item in items:
        if item is ...:
            axis += skipped
            skipped = 0
        elif item is None:
            input, axis = insert_axis(input, axis), axis + 1
        elif isinstance(item, slice):
            input, axis = _slice(input, axis, item), axis + 1
        else:
            input = select_axis(input, axis, _position(item))
    return input


@composite(function=False, operator="setitem")
def _setitem(input: Tensor, index: Index, value: Tensor | Number) -> None:
    """Write `value`, broadcast and converted, to the elements that `index` selects."""
    target = _getitem(input, index)
    if not isinstance(value, Tensor) or value.ndim == 0:
        target.fill_(value)
        return
    if value.shape != target.shape:
        while value.ndim and value.size(0) == 1:
            value = value[0]
        value = value.expand(target.shape)
    target.copy_(value)
