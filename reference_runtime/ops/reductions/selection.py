"""The shared half of ops that pick elements along an axis and return `(values, indices)`."""

from collections.abc import Callable
from typing import TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core import dtypes
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.results import fresh, spec
from reference_runtime.ops.framework.tuples import Results, named_results

Chooser: TypeAlias = Callable[[Namespace, Array, int], Array]
"""From an array and an axis to indices along that axis, with as many dimensions as the array."""


def select(
    title: str,
    input: Tensor,
    dim: int,
    choose: Chooser,
    *,
    keepdim: bool = True,
    strides: Ints | None = None,
) -> Results:
    """Return the elements that `choose` picks, and their indices.

    The gradient goes to the picked elements. It needs only the indices, so the input and the
    values may be changed in place afterwards.
    """
    impl = input._impl.get()
    sizes, dtype, device = impl.sizes(), impl.dtype(), impl.device()
    axis, backend = axis_of(dim, len(sizes)), impl.storage().backend()
    xp, array = backend.xp, impl.array() if sizes else impl.array().reshape(1)
    array = backend.run(dtypes.cast, array, dtypes.compute_dtype(dtype))
    picks = backend.run(choose, xp, array, axis)
    picked = backend.run(xp.take_along_axis, array, picks, axis)
    shape = picks.shape if keepdim and sizes else sizes[:axis] + sizes[axis + 1 :]
    values = fresh(picked.reshape(shape), spec(dtype, device, shape, strides))
    indices = fresh(picks.reshape(shape), spec(dtypes.int64, device, shape, strides))

    def backward(grad: Array) -> list[Array]:
        total = xp.zeros(sizes or (1,), grad.dtype)
        index = list(xp.ix_(*map(xp.arange, picks.shape)))
        index[axis] = picks
        scatter_add(xp, total, tuple(index), grad.reshape(picks.shape))
        return [total.reshape(sizes)]

    record(title, [values], [input], backward, [indices])
    return named_results(title, ("values", "indices"))((values, indices))


def require_elements(title: str, shape: Ints, axes: Ints) -> None:
    """Reject an empty axis among `axes`, for an op that has no result for no elements."""
    for axis in axes:
        if shape[axis] == 0:
            raise IndexError(f"{title}() cannot reduce dimension {axis}, which has size 0")


def positions(xp: Namespace, array: Array, axis: int) -> Array:
    """Return 0, 1, 2, ... along `axis`, shaped to broadcast against `array`."""
    return xp.arange(array.shape[axis]).reshape([-1] + [1] * (array.ndim - 1 - axis))


def along(axis: int, start: int | None, stop: int | None = None) -> tuple[slice, ...]:
    """Return the index of a range along one axis."""
    return (*[slice(None)] * axis, slice(start, stop))
