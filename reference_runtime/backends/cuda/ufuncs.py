"""`reduce`, `accumulate` and `at`, which CuPy has only for some ufuncs and dtypes.

The general forms are scans that double their reach at each step, so they take log2(n) passes.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from reference_runtime.backends.interface import Array, Namespace

Ufunc: TypeAlias = Any

ASSOCIATIVE = (
    *("add", "multiply", "maximum", "minimum", "fmax", "fmin", "logaddexp"),
    *("logical_and", "logical_or", "logical_xor", "bitwise_and", "bitwise_or", "bitwise_xor"),
)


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


def reduce(
    cupy: Namespace,
    ufunc: Ufunc,
    array: Array,
    axis: int | tuple[int, ...] | None = 0,
    dtype: Any = None,
    keepdims: bool = False,
) -> Array:
    """Return the last running result of `ufunc` along each axis."""
    if ufunc in (cupy.add, cupy.multiply):
        return ufunc.reduce(array, axis, dtype, keepdims=keepdims)
    axes = (axis,) if isinstance(axis, int) else tuple(range(array.ndim)) if axis is None else axis
    for each in axes:
        if array.shape[each] == 0:
            raise ValueError(f"cannot reduce an empty axis with {ufunc.name}")
        array = accumulate(cupy, ufunc, array, each, dtype).take([-1], each)
    return array if keepdims else array.squeeze(axes)


def at(cupy: Namespace, ufunc: Ufunc, target: Array, index: Any, values: Any) -> None:
    """Combine `values` into `target[index]`, once for each time that an element is named."""
    if ufunc is cupy.add and target.dtype in (cupy.int32, cupy.float32, cupy.float64):
        ufunc.at(target, index, values)
        return
    positions, values = _sorted_writes(cupy, target, index, values)
    reach = 1
    while reach < len(values):
        same = positions[reach:] == positions[:-reach]
        values[reach:] = cupy.where(same, ufunc(values[:-reach], values[reach:]), values[reach:])
        reach *= 2
    _write_last(cupy, target, positions, ufunc(target.take(positions), values))


def assign(cupy: Namespace, target: Array, index: Any, values: Any) -> None:
    """Do `target[index] = values` so that the last write to an element wins, as in NumPy."""
    _write_last(cupy, target, *_sorted_writes(cupy, target, index, values))


def _sorted_writes(cupy: Namespace, target: Array, index: Any, values: Any) -> tuple[Array, Array]:
    """Return the flat position and the value of each write, in a stable order by position."""
    positions = cupy.arange(target.size).reshape(target.shape)[index]
    values = cupy.broadcast_to(cupy.asarray(values).astype(target.dtype), positions.shape)
    order = cupy.argsort(positions.ravel())
    return positions.ravel()[order], values.ravel()[order]


def _write_last(cupy: Namespace, target: Array, positions: Array, values: Array) -> None:
    """Store the last value of each run of equal positions."""
    if positions.size:
        last = cupy.ones(positions.shape, bool)
        last[:-1] = positions[:-1] != positions[1:]
        flat = target.flatten()
        flat[positions[last]] = values[last]
        target[...] = flat.reshape(target.shape)


METHODS: dict[str, Callable[..., Any]] = {"accumulate": accumulate, "at": at, "reduce": reduce}
