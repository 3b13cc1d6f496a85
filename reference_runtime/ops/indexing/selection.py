"""What all indexing ops share. Each turns its arguments into a `Key`, then reads or writes by it.

A tensor without dimensions is addressed as a vector of one element.
"""

from collections.abc import Sequence
from typing import TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add, scatter_put
from reference_runtime.core import dtypes
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import filled, number_of
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.results import fresh, moved, spec, write_some

Key: TypeAlias = tuple[Array | slice, ...]
"""A subscript for an array, whose indices are known to be in range."""

INDEX_DTYPES = (dtypes.int64, dtypes.int32)
_FEW = 32


def array_of(tensor: Tensor) -> Array:
    """Return the elements, with at least one dimension."""
    return _addressable(tensor._impl._target.array())


def _addressable(array: Array) -> Array:
    return array if array.ndim else array[None]


def namespace_of(tensor: Tensor) -> Namespace:
    """Return the array library of the tensor's device."""
    return tensor.storage().backend().xp


def require_tensors(input: Tensor, *others: Tensor) -> None:
    """Require tensors that are on one device."""
    for each in (input, *others):
        if not isinstance(each, Tensor):
            raise TypeError(f"expected a tensor, got {type(each).__name__}")
        if each is not input and each.device is not input.device:
            raise RuntimeError(f"the tensors are on {input.device} and {each.device}")


def require_same_dtype(input: Tensor, source: Tensor) -> None:
    """Require that the values to write have the dtype of their target."""
    if source.dtype is not input.dtype:
        raise RuntimeError(f"cannot write values of {source.dtype} to a tensor of {input.dtype}")


def require_in_range(
    index: Array, size: int, error: type[Exception] = IndexError, *, from_end: bool = False
) -> None:
    """Check indices against the size of an axis. With `from_end`, negative ones are allowed."""
    # A few indices are quicker to go through than to reduce.
    extremes = (
        index.ravel().tolist() if index.size <= _FEW else [int(index.min()), int(index.max())]
    )
    lowest = -size if from_end else 0
    for position in extremes:
        if not lowest <= position < size:
            raise error(f"index {position} is out of bounds for a dimension of size {size}")


def single_value(input: Tensor, value: Tensor | Number) -> Tensor:
    """Return a number, or a tensor without dimensions, with the dtype and device of `input`."""
    described = spec(input.dtype, input.device, ())
    if not isinstance(value, Tensor):
        return filled(described, number_of(value))
    if value.ndim:
        raise RuntimeError(f"expected a single value, got a tensor of shape {value.sizes()}")
    if value.dtype is input.dtype:
        return value if value.device is input.device else moved(value, input.device)
    converted = filled(described, number_of(value))
    there, back = input.storage().backend(), value.storage().backend()
    record("to", [converted], [value], lambda grad: [back.from_host(there.to_host(grad))])
    return converted


def contiguous_copy(input: Tensor) -> Tensor:
    """Return the row-major copy that the plain form of an in-place op starts from."""
    require_tensors(input)
    array = input._impl._target.array()
    copy = fresh(array, spec(input.dtype, input.device, input.sizes()), [array])
    record("clone", [copy], [input], lambda grad: [grad])
    return copy


def picked(
    title: str,
    input: Tensor,
    key: Key,
    values: Array,
    saved: Sequence[object],
    layout: tuple[Ints, Ints | None],
) -> Tensor:
    """Return `values`, which are `input[key]`, as a tensor with the given sizes and strides."""
    xp, sizes, shape = namespace_of(input), input.sizes(), values.shape
    described = spec(input.dtype, input.device, *layout)
    result = fresh(values if shape == layout[0] else values.reshape(layout[0]), described)

    def backward(grad: Array) -> list[Array]:
        total = xp.zeros(sizes, grad.dtype)
        if grad.size:
            scatter_add(xp, _addressable(total), key, grad.reshape(shape))
        return [total]

    record(title, [result], [input], backward, saved)
    return result


def store(
    title: str,
    target: Tensor,
    key: Key | None,
    values: Tensor,
    saved: Sequence[object],
    *,
    accumulate: bool = False,
) -> Tensor:
    """Write or add `values`, broadcast, to `target[key]`. A key of None picks nothing.

    Of several writes to one element the last stays, but each receives its gradient.
    """
    xp, source, sizes = namespace_of(target), values._impl._target.array(), values.sizes()
    if values.storage() is target.storage():
        source = source.copy()

    def change(array: Array) -> None:
        if key is not None:
            (scatter_add if accumulate else scatter_put)(xp, _addressable(array), key, source)

    def backward(grad: Array) -> tuple[Array, Array]:
        if key is None:
            return grad, xp.zeros(sizes, grad.dtype)
        return grad if accumulate else zeroed(grad, key), _addressable(grad)[key]

    return write_some(title, target, change, [values], backward, saved)


def zeroed(array: Array, key: Key) -> Array:
    """Return a copy of `array` with zeros at `key`."""
    copy = array[...].copy()  # The subscript turns a NumPy scalar into an array.
    _addressable(copy)[key] = 0
    return copy
