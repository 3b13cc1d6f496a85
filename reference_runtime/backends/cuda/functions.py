"""NumPy functions that CuPy lacks, or has with other arguments or behaviour.

Each takes the module `cupy`, then NumPy's arguments.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from numpy.lib.array_utils import normalize_axis_tuple

from reference_runtime.backends.cuda.ufuncs import assign
from reference_runtime.backends.interface import Array, Namespace


def errstate(cupy: Namespace, **kinds: str) -> AbstractContextManager[None]:
    """Do nothing: kernels on a GPU never report floating-point errors."""
    return nullcontext()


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


def take(cupy: Namespace, a: Array, indices: Any, axis: int | None = None) -> Array:
    """Reject the indices that CuPy would wrap around."""
    _check_bounds(cupy, a, indices, axis)
    return cupy.take(a, indices, axis)


def take_along_axis(cupy: Namespace, arr: Array, indices: Array, axis: int = -1) -> Array:
    """Reject the indices that CuPy would wrap around."""
    _check_bounds(cupy, arr, indices, axis)
    return cupy.take_along_axis(arr, indices, axis)


def put_along_axis(cupy: Namespace, arr: Array, indices: Array, values: Any, axis: int) -> None:
    """Reject the indices that CuPy would wrap around, and let the last duplicate win."""
    _check_bounds(cupy, arr, indices, axis)
    index = list(cupy.ix_(*map(cupy.arange, arr.shape)))
    index[axis] = indices
    assign(cupy, arr, tuple(index), values)


def _check_bounds(cupy: Namespace, array: Array, indices: Any, axis: int | None) -> None:
    size = array.size if axis is None else array.shape[axis]
    indices = cupy.asarray(indices)
    if ((indices < -size) | (indices >= size)).any():
        raise IndexError(f"an index is out of bounds for an axis of size {size}")


def as_strided(
    cupy: Namespace, x: Array, shape: Any = None, strides: Any = None, writeable: bool = True
) -> Array:
    """Return a view that has a `base`. CuPy's has none, so it would pass for new memory."""
    return cupy.lib.stride_tricks.as_strided(x, shape, strides).view()


def sliding_window_view(cupy: Namespace, x: Array, window_shape: Any, axis: Any = None) -> Array:
    """Like `as_strided`. It also keeps the axes in the order given, and lets them repeat."""
    axes = normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim, None, True)
    windows = tuple(window_shape) if cupy.iterable(window_shape) else (window_shape,)
    shape = list(x.shape)
    for each, window in zip(axes, windows, strict=True):
        if not 0 <= window <= shape[each]:
            raise ValueError(f"a window of {window} does not fit an axis of size {shape[each]}")
        shape[each] -= window - 1
    return as_strided(cupy, x, (*shape, *windows), (*x.strides, *(x.strides[n] for n in axes)))


def _by_name(*functions: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {function.__name__: function for function in functions}


REPLACEMENTS = _by_name(
    *(errstate, may_share_memory, where, sort, argsort),
    *(take, take_along_axis, put_along_axis),
)
STRIDE_TRICKS = _by_name(as_strided, sliding_window_view)
