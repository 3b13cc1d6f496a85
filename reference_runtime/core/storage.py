"""The counted block of memory that tensors view."""

from collections.abc import Callable
from typing import TypeAlias

from reference_runtime.backends import Array, Backend, backend_for
from reference_runtime.core.device import Device, DeviceLike, as_device
from reference_runtime.core.dtypes import DType, uninitialized
from reference_runtime.core.errors import enforce
from reference_runtime.core.pointers import IntrusiveTarget

Allocator: TypeAlias = Callable[[int], object]
"""Returns that many bytes of writable memory."""

Deleter: TypeAlias = Callable[[], object]


class Storage(IntrusiveTarget):
    """A dtype, an element count and a buffer on a device. A fresh one has no buffer.

    Each TensorImpl on the storage, and each `intrusive_ptr` to it, is one owner. The buffer is
    freed when the last owner goes.
    """

    __slots__ = ("_allocator", "_buffer", "_deleter", "_device", "_dtype", "_numel", "_resizable")

    def __init__(
        self,
        dtype: DType = uninitialized,
        numel: int = 0,
        device: DeviceLike = "cpu",
        *,
        allocator: Allocator | None = None,
        resizable: bool = True,
    ) -> None:
        enforce(numel >= 0, f"a storage cannot have {numel} elements")
        enforce(numel == 0 or dtype is not uninitialized, "a storage with elements needs a dtype")
        enforce(allocator is None or dtype.is_plain, "an allocator can only provide plain bytes")
        self._dtype = dtype
        self._numel = 0
        self._device = as_device(device)
        self._buffer: Array | None = None
        self._deleter: Deleter | None = None
        self._allocator = allocator
        self._resizable = resizable
        if numel:
            self.allocate(numel)

    def dtype(self) -> DType:
        """Return the element type."""
        return self._dtype

    def numel(self) -> int:
        """Return the element count."""
        return self._numel

    def capacity(self) -> int:
        """Return the size in bytes."""
        return self._numel * self._dtype.itemsize

    def device(self) -> Device:
        """Return the device of the buffer."""
        return self._device

    def backend(self) -> Backend:
        """Return the backend of the device."""
        return backend_for(self._device.type)

    def allocator(self) -> Allocator | None:
        """Return the storage's own allocator, if it has one."""
        return self._allocator

    def resizable(self) -> bool:
        """Return whether `resize` is allowed."""
        return self._resizable

    def unique(self) -> bool:
        """Return whether there is exactly one owner."""
        return self._strong == 1

    def has_buffer(self) -> bool:
        """Return whether memory is attached."""
        return self._buffer is not None

    def data(self) -> Array:
        """Return all elements as a flat array on the buffer, or None without one."""
        if self._buffer is None:
            return None
        return self.backend().view(self._buffer, self._dtype.numpy, (self._numel,), (1,), 0)

    def data_ptr(self) -> int:
        """Return the address of the buffer, or 0 without one."""
        return 0 if self._buffer is None else self.backend().address(self._buffer)

    def set_dtype(self, dtype: DType) -> None:
        """Reinterpret the bytes as `dtype`. A buffer is dropped if either type is not plain."""
        enforce(dtype is not uninitialized, "cannot give a storage the uninitialized dtype")
        if dtype is not self._dtype and not (dtype.is_plain and self._dtype.is_plain):
            self.set_buffer(None, 0)
        self._numel = self.capacity() // dtype.itemsize
        self._dtype = dtype

    def set_buffer(self, buffer: Array | None, numel: int, deleter: Deleter | None = None) -> None:
        """Replace the buffer, running the deleter of the old one."""
        old_deleter = self._deleter
        self._buffer, self._numel, self._deleter = buffer, numel, deleter
        if old_deleter is not None:
            old_deleter()

    def allocate(self, numel: int) -> None:
        """Replace the buffer by `numel` new elements."""
        self.set_buffer(self._new_buffer(numel), numel)

    def resize(self, numel: int) -> None:
        """Move to a buffer of `numel` elements, keeping those that fit. Every owner sees it."""
        enforce(self._resizable, "cannot resize a storage that is not resizable")
        buffer, old = self._new_buffer(numel), self.data()
        if old is not None:
            kept = min(numel, self._numel)
            self.backend().view(buffer, self._dtype.numpy, (kept,), (1,), 0)[:] = old[:kept]
        self.set_buffer(buffer, numel)

    def release_resources(self) -> None:
        """Free the buffer."""
        self.set_buffer(None, 0)

    def _new_buffer(self, numel: int) -> Array:
        if self._allocator is not None:
            return self.backend().as_buffer(self._allocator(numel * self._dtype.itemsize))
        buffer = backend_for(self._device.type, self._dtype).allocate(numel, self._dtype.numpy)
        if not self._dtype.is_plain:
            buffer.fill(self._dtype.default_value)
        return buffer

    def __deepcopy__(self, memo: object) -> "Storage":
        return _holding(self._dtype, self._device, self.data())

    def __reduce__(self) -> tuple[object, ...]:
        values = None if self._buffer is None else self.backend().to_host(self.data())
        return rebuild_v1, (self._dtype, self._device, values)

    def __repr__(self) -> str:
        return f"Storage({self._dtype}, {self._numel}, {str(self._device)!r})"


def rebuild_v1(dtype: DType, device: Device, values: Array | None) -> Storage:
    """Return a storage of values from the host. Pickles name it, so a new format needs another."""
    on_device = None if values is None else backend_for(device.type).from_host(values)
    return _holding(dtype, device, on_device)


def _holding(dtype: DType, device: Device, values: Array | None) -> Storage:
    """Return a new storage, with no owner yet, that holds a copy of a flat array."""
    storage = Storage(dtype, device=device)
    if values is not None:
        storage.allocate(values.size)
        storage.data()[...] = values
    return storage
