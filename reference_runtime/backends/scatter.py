"""Writes through indices that may repeat."""

import numpy as np

from reference_runtime.backends.interface import Array, Namespace


def scatter_add(
    xp: Namespace, target: Array, index: Array | tuple[Array, ...], values: Array
) -> None:
    """Do `target[index] += values`, counting every repeat. The indices must be in range."""
    if target.dtype.kind == "c":  # CuPy has no atomic addition of complex numbers.
        xp.add.at(target.real, index, values.real)
        xp.add.at(target.imag, index, values.imag)
    else:
        xp.add.at(target, index, values)


def scatter_put(
    xp: Namespace, target: Array, index: Array | tuple[Array, ...], values: Array
) -> None:
    """Do `target[index] = values` so that the last write to an element wins."""
    if xp is not np and values.size > 1:
        # CuPy keeps an arbitrary write, so give every write to an element the last one's value.
        last = xp.zeros(target.shape, xp.int64)
        values = xp.broadcast_to(values, last[index].shape)
        xp.maximum.at(last, index, xp.arange(values.size).reshape(values.shape))
        values = values.ravel()[last[index]]
    target[index] = values
