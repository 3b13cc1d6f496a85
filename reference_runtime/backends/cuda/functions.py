"""NumPy functions that CuPy has with other arguments or behaviour.

Each takes the module `cupy`, then NumPy's arguments.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from reference_runtime.backends.interface import Array, Namespace


def may_share_memory(cupy: Namespace, a: object, b: object) -> bool:
    """Also accept numbers and host arrays, which share nothing with the device."""
    on_device = isinstance(a, cupy.ndarray) and isinstance(b, cupy.ndarray)
    return on_device and bool(cupy.may_share_memory(a, b))


def where(cupy: Namespace, condition: Array | bool, *choices: Any) -> Array:
    """Also accept a Python bool as the condition."""
    return cupy.where(cupy.asarray(condition) if type(condition) is bool else condition, *choices)


def sort(
    cupy: Namespace, a: Array, axis: int | None = -1, kind: str | None = None, stable: bool = True
) -> Array:
    """Accept any `kind` and `stable`. CuPy's one algorithm is stable, so it serves for all."""
    return cupy.sort(a, axis)


def argsort(
    cupy: Namespace, a: Array, axis: int | None = -1, kind: str | None = None, stable: bool = True
) -> Array:
    """Like `sort`."""
    return cupy.argsort(a, axis)


def argpartition(cupy: Namespace, a: Array, kth: int, axis: int = -1) -> Array:
    """Sort in full, since CuPy does not promise that its partition puts NaN last."""
    return cupy.argsort(a, axis)


def take(cupy: Namespace, a: Array, indices: Any, axis: int | None = None) -> Array:
    """Reject the indices that CuPy would wrap around."""
    _check_bounds(cupy, a, indices, axis)
    return cupy.take(a, indices, axis)


def take_along_axis(cupy: Namespace, arr: Array, indices: Array, axis: int = -1) -> Array:
    """Reject the indices that CuPy would wrap around."""
    _check_bounds(cupy, arr, indices, axis)
    return cupy.take_along_axis(arr, indices, axis)


def _check_bounds(cupy: Namespace, array: Array, indices: Any, axis: int | None) -> None:
    size = array.size if axis is None else array.shape[axis]
    indices = cupy.asarray(indices)
    if ((indices < -size) | (indices >= size)).any():
        raise IndexError(f"an index is out of bounds for an axis of size {size}")


def as_strided(cupy: Namespace, x: Array, shape: Any = None, strides: Any = None) -> Array:
    """Return a view that has a `base`. CuPy's has none, so it would pass for new memory."""
    return cupy.lib.stride_tricks.as_strided(x, shape, strides).view()


def _logical(name: str, cupy: Namespace, *operands: Array) -> Array:
    """Also accept complex operands."""
    return getattr(cupy, name)(*(x != 0 if cupy.iscomplexobj(x) else x for x in operands))


REPLACEMENTS: dict[str, Callable[..., Any]] = {
    **{each.__name__: each for each in (sort, argsort, argpartition)},
    **{each.__name__: each for each in (may_share_memory, where, take, take_along_axis)},
    **{f"logical_{x}": partial(_logical, f"logical_{x}") for x in ("and", "or", "xor", "not")},
}
