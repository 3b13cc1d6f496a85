"""`accumulate` and `at`, which CuPy has only for some ufuncs and dtypes.

The general forms are scans that double their reach at each step, so they take log2(n) passes.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from reference_runtime.backends.interface import Array, Namespace

Ufunc: TypeAlias = Any

ASSOCIATIVE = ("add", "multiply", "maximum", "minimum", "logaddexp")


def accumulate(
    cupy: Namespace, ufunc: Ufunc, array: Array, axis: int = 0, dtype: Any = None
) -> Array:
    """Return the running results of `ufunc` along `axis`."""
    if ufunc in (cupy.add, cupy.multiply):
        return ufunc.accumulate(array, axis, dtype)
    rows = cupy.moveaxis(array, axis, 0).astype(array.dtype if dtype is None else dtype)
    reach = 1
    while reach < len(rows):
        rows[reach:] = ufunc(rows[:-reach], rows[reach:])
        reach *= 2
    return cupy.moveaxis(rows, 0, axis)


def at(cupy: Namespace, ufunc: Ufunc, target: Array, index: Any, values: Any) -> None:
    """Combine `values` into `target[index]`, once for each time that an element is named."""
    if ufunc is cupy.add and target.dtype in (cupy.int32, cupy.float32, cupy.float64):
        ufunc.at(target, index, values)
        return
    positions = _flat_positions(cupy, target, index)
    order = cupy.argsort(positions.ravel())
    terms = cupy.broadcast_to(cupy.asarray(values).astype(target.dtype), positions.shape)
    runs, terms = positions.ravel()[order], terms.ravel()[order]
    reach = 1
    while reach < len(terms):
        same = runs[reach:] == runs[:-reach]
        terms[reach:] = cupy.where(same, ufunc(terms[:-reach], terms[reach:]), terms[reach:])
        reach *= 2
    if positions.size:
        # All writes to one element store the total of its run, so any of them may win.
        totals = terms[cupy.searchsorted(runs, positions, "right") - 1]
        target[index] = ufunc(target[index], totals)


def _flat_positions(cupy: Namespace, target: Array, index: Any) -> Array:
    """Return the row-major position of each element of `target[index]`, at a cost of its size."""
    positions = cupy.broadcast_to(cupy.zeros((), cupy.int64), target.shape)[index]
    for size, along_axis in zip(
        target.shape, cupy.ix_(*map(cupy.arange, target.shape)), strict=True
    ):
        positions = positions * size + cupy.broadcast_to(along_axis, target.shape)[index]
    return positions


METHODS: dict[str, Callable[..., Any]] = {"accumulate": accumulate, "at": at}
