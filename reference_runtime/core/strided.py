"""The half of TensorImpl that describes a strided view of a storage."""

from collections.abc import Sequence
from math import prod

from reference_runtime.autograd.graph import Counter, Variable, View
from reference_runtime.backends import Array
from reference_runtime.core.device import Device, DeviceLike
from reference_runtime.core.dtypes import DType, uninitialized
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import (
    Geometry,
    Ints,
    default_strides,
    is_contiguous,
    wrap_dim,
)
from reference_runtime.core.pointers import IntrusiveTarget, intrusive_ptr
from reference_runtime.core.storage import Storage

STALE = object()
"""Stands for the buffer of a cached array that must be rebuilt."""


class StridedImpl(IntrusiveTarget):
    """Sizes, strides and an offset over a storage, of which it is one owner.

    Given a storage, it starts with sizes `[0]`, as in ATen. Given a device, it starts
    uninitialised, with no sizes and `numel() == -1`, as in Caffe2. `sizes` overrides either.
    """

    __slots__ = (
        "_array",
        "_array_buffer",
        "_autograd",
        "_contiguous",
        "_counter",
        "_dtype",
        "_is_variable",
        "_numel",
        "_offset",
        "_reserved",
        "_sizes",
        "_storage",
        "_strides",
        "_view",
    )
    _storage: Storage
    _dtype: DType
    _array: Array
    _array_buffer: object  # The buffer that `_array` views, or STALE.
    _sizes: Ints
    _strides: Ints
    _numel: int
    _contiguous: bool
    _autograd: Variable | None
    _counter: Counter | None
    _view: View | None

    def __init__(
        self,
        storage: Storage | intrusive_ptr[Storage] | DeviceLike = "cpu",
        sizes: Sequence[int] | None = None,
        strides: Sequence[int] | None = None,
        storage_offset: int = 0,
        *,
        is_variable: bool = False,
    ) -> None:
        if isinstance(storage, intrusive_ptr):
            storage = storage.get()
        if isinstance(storage, Device | str | int):
            storage = Storage(device=storage)
        elif sizes is None:
            sizes = (0,)
        self._offset = storage_offset
        self._reserved = False
        self._is_variable = is_variable
        self._autograd = self._counter = self._view = None
        if sizes is None:
            self._clear_shape()
        else:
            self.set_sizes_and_strides(sizes, strides)
        storage._retain()
        self._storage, self._dtype = storage, storage._dtype

    def release_resources(self) -> None:
        """Let go of the storage."""
        storage = self._storage
        del self._storage
        self._array = self._array_buffer = None
        storage._drop()

    def __del__(self) -> None:
        # An impl that no pointer ever owned still owes its storage a count.
        if not self._released and self._strong == 0 and hasattr(self, "_storage"):
            self.release_resources()

    def sizes(self) -> Ints:
        """Return the size of each axis."""
        return self._sizes

    def strides(self) -> Ints:
        """Return the stride of each axis, in elements."""
        return self._strides

    def size(self, dim: int) -> int:
        """Return the size of one axis."""
        return self.sizes()[wrap_dim(dim, self.dim())]

    def stride(self, dim: int) -> int:
        """Return the stride of one axis."""
        return self.strides()[wrap_dim(dim, self.dim())]

    def dim(self) -> int:
        """Return the number of axes."""
        return len(self.sizes())

    def numel(self) -> int:
        """Return the number of elements, or -1 while uninitialised."""
        return self._numel

    def storage_offset(self) -> int:
        """Return the position of the first element in the storage."""
        return self._offset

    def geometry(self) -> Geometry:
        """Return the sizes, strides and offset."""
        return Geometry(self.sizes(), self._strides, self._offset)

    def is_contiguous(self) -> bool:
        """Return whether the elements lie in row-major order with no gaps."""
        return self._contiguous

    def is_variable(self) -> bool:
        """Return whether the tensor carries autograd metadata."""
        return self._is_variable

    def storage(self) -> Storage:
        """Return the storage without counting it. Wrap it in `intrusive_ptr` to own it."""
        enforce(not self._released, "the tensor's last owner has gone, and its storage with it")
        return self._storage

    def dtype(self) -> DType:
        """Return the element type."""
        return self._dtype

    def itemsize(self) -> int:
        """Return the bytes per element."""
        return self._dtype.itemsize

    def device(self) -> Device:
        """Return the device of the storage."""
        return self.storage()._device

    def array(self) -> Array:
        """Return the backend array that views the elements. It is cached: do not reshape it."""
        if self._array_buffer is not self._storage._buffer:
            self._array = self._make_array()
            self._array_buffer = self._storage._buffer
        return self._array

    def is_readable(self) -> bool:
        """Return whether every element lies in allocated memory."""
        if self._numel < 0 or self._dtype is uninitialized:
            return False
        return self.geometry().extent * self._dtype.itemsize <= self.storage().capacity()

    def set_sizes_and_strides(
        self, sizes: Sequence[int], strides: Sequence[int] | None = None
    ) -> None:
        """Replace the shape, with default strides unless given. Storage bounds are not checked."""
        sizes = tuple(sizes)
        strides = default_strides(sizes) if strides is None else tuple(strides)
        enforce(len(sizes) == len(strides), f"sizes {sizes} and strides {strides} differ in length")
        enforce(min(sizes, default=0) >= 0, f"sizes must not be negative, got {sizes}")
        self._sizes, self._strides = sizes, strides
        self._numel = prod(sizes)
        self._contiguous = is_contiguous(sizes, strides)
        self._forget_array()

    def set_size(self, dim: int, size: int) -> None:
        """Replace the size of one axis."""
        sizes = list(self.sizes())
        sizes[wrap_dim(dim, len(sizes))] = size
        self.set_sizes_and_strides(sizes, self._strides)

    def set_stride(self, dim: int, stride: int) -> None:
        """Replace the stride of one axis."""
        strides = list(self.strides())
        strides[wrap_dim(dim, len(strides))] = stride
        self.set_sizes_and_strides(self._sizes, strides)

    def set_storage_offset(self, offset: int) -> None:
        """Replace the offset."""
        self.set_sizes_and_strides(self.sizes(), self._strides)
        self._offset = offset

    def resize_dim(self, ndim: int) -> None:
        """Drop trailing axes, or append axes of size and stride 0, to reach `ndim`."""
        enforce(ndim >= 0, f"a tensor cannot have {ndim} dimensions")
        padding = (0,) * ndim
        self.set_sizes_and_strides(
            (self.sizes() + padding)[:ndim], (self._strides + padding)[:ndim]
        )

    def set_storage(self, storage: Storage, offset: int = 0) -> None:
        """Become an owner of `storage` in place of the present one, and take its dtype."""
        old = self.storage()
        storage._retain()
        self._storage, self._dtype, self._offset = storage, storage._dtype, offset
        self._forget_array()
        old._drop()

    def _clear_shape(self) -> None:
        self.set_sizes_and_strides(())
        self._numel = -1

    def _forget_array(self) -> None:
        self._array, self._array_buffer = None, STALE

    def _make_array(self) -> Array:
        enforce(self.is_readable(), "the tensor's elements are not in allocated storage")
        enforce(len(self._sizes) <= 64, "only tensors of up to 64 dimensions can be computed with")
        backend, dtype = self._storage.backend(), self._dtype.numpy
        if self._numel == 0:
            return backend.allocate(0, dtype).reshape(self._sizes)
        return backend.view(self._storage._buffer, dtype, self._sizes, self._strides, self._offset)
