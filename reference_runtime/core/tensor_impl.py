"""The implementation class behind both handles, with Caffe2's lazy memory management."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, prod
from typing import NoReturn

import numpy as np

from reference_runtime.backends import Array
from reference_runtime.core.context import Context, flags
from reference_runtime.core.dtypes import DType, uninitialized
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.storage import Deleter, Storage
from reference_runtime.core.strided import StridedImpl


class TensorImpl(StridedImpl):
    """A strided view of a storage, where shaping never allocates and `mutable_data` does."""

    __slots__ = ()

    def device_type(self) -> str:
        """Return "cpu" or "cuda"."""
        self._reject_variable("device_type")
        return self.device().type

    def reserved(self) -> bool:
        """Return whether spare capacity was set aside, so that shrinking never frees it."""
        return self._reserved

    def resize(self, *dims: int | Sequence[int]) -> None:
        """Take a new shape. The data is freed if it no longer fits, or as the flags ask."""
        old_numel = self._numel
        self.set_sizes_and_strides(as_ints(dims))
        if old_numel in (self._numel, -1):
            return
        spare = self._spare_bytes(self._numel)
        wasteful = not flags.keep_on_shrink or spare > flags.max_keep_on_shrink_memory
        if spare < 0 or (wasteful and not self._reserved):
            self.free_memory()

    def reshape(self, dims: Sequence[int]) -> None:
        """Take a new shape with as many elements, never touching the storage."""
        self._require_contiguous("reshape")
        enforce(prod(dims) == self._numel, f"cannot reshape {self._numel} elements to {list(dims)}")
        self.set_sizes_and_strides(dims)

    def free_memory(self) -> None:
        """Switch to a fresh storage. The shape stays, and other sharers keep the old buffer."""
        self.set_storage(Storage(self._dtype, device=self.device()))

    def extend(self, num: int, growth_pct: float, context: Context | None = None) -> None:
        """Add `num` rows, keeping the data. A new buffer has at least `growth_pct` more rows."""
        enforce(self.dim() >= 1, "extend needs at least one dimension")
        enforce(num >= 0, f"cannot extend by {num} rows")
        self._require_contiguous("extend")
        rows, *row = self._sizes
        sizes = (rows + num, *row)
        if not self._storage.has_buffer():
            self.resize(sizes)
            return
        if self._spare_bytes(prod(sizes)) < 0:
            enforce(context is not None, "extend needs a context to copy the data")
            grown = ceil(np.float32(rows) * (np.float32(growth_pct) + 100) / 100)
            storage = Storage(self._dtype, max(rows + num, grown) * prod(row), self.device())
            storage.data()[: self._numel] = self.data()
            self._reserve(storage)
        self.set_sizes_and_strides(sizes)

    def reserve_space(self, rows: int) -> None:
        """Make room for `rows` rows, discarding the data if that needs a new buffer."""
        self._require_contiguous("reserve_space")
        enforce(self._numel != -1, "reserve_space needs a shape: call resize first")
        enforce(self.dim() >= 1, "reserve_space needs at least one dimension")
        enforce(self._storage.unique(), "reserve_space needs storage that is not shared")
        numel = rows * prod(self._sizes[1:])
        if self._spare_bytes(numel) < 0:
            self._reserve(Storage(self._dtype, max(numel, self._numel), self.device()))

    def data(self, dtype: DType | None = None) -> Array:
        """Return `numel` elements from the offset on, as a flat array on the buffer.

        With `dtype`, the tensor must have that type.
        """
        self._reject_variable("data")
        storage = self.storage()
        enforce(
            storage.has_buffer() or self._numel == 0,
            "the tensor has no data yet: call mutable_data first",
        )
        enforce(dtype in (None, self._dtype), f"the tensor holds {self._dtype}, not {dtype}")
        backend, element = storage.backend(), self._dtype.numpy
        if self._numel == 0:
            return backend.allocate(0, element)
        enforce(self._spare_bytes(self._numel) >= 0, "the tensor reaches beyond its storage")
        return backend.view(storage._buffer, element, (self._numel,), (1,), self._offset)

    def raw_mutable_data(self, dtype: DType) -> Array:
        """Return the data as `dtype`, allocating it if need be. Bytes are never converted."""
        self._reject_variable("raw_mutable_data")
        enforce(dtype is not uninitialized, "the tensor has no dtype yet: pass one")
        if dtype is self._dtype and (self.storage().has_buffer() or self._numel == 0):
            return self.data()
        enforce(self._numel >= 0, "the tensor has no shape yet: call resize first")
        if self._storage.unique():
            self._storage.set_dtype(dtype)
        reusable = self._storage._dtype is dtype
        self.set_storage(self._storage if reusable else Storage(dtype, device=self.device()))
        if self._storage.numel() < self._numel:
            enforce(self._storage.allocator() is None, "the storage has its own allocator")
            self._storage.allocate(self._numel)
        return self.data()

    def mutable_data(self, dtype: DType) -> Array:
        """The typed spelling of `raw_mutable_data`."""
        return self.raw_mutable_data(dtype)

    def share_data(self, src: TensorImpl) -> None:
        """Adopt the storage, dtype and offset of `src`, keeping this shape."""
        enforce(src._numel == self._numel, "share_data needs equal sizes: call resize first")
        enforce(src.storage().has_buffer() or src._numel == 0, "the source has no data to share")
        enforce(src.device() == self.device(), "share_data needs both tensors on one device")
        enforce(src._contiguous and self._contiguous, "share_data needs contiguous tensors")
        self.set_storage(src._storage, src._offset)

    def share_external_pointer(
        self, memory: object, dtype: DType, capacity: int = 0, deleter: Deleter | None = None
    ) -> None:
        """Adopt `capacity` bytes of outside memory (default: `numel` elements) without copying.

        `deleter` runs when the buffer is dropped.
        """
        enforce(dtype is not uninitialized, "external memory needs a dtype")
        enforce(dtype.is_plain, "external memory can only hold a plain dtype")
        enforce(self._numel >= 0, "the tensor has no shape yet: call resize first")
        buffer = self.storage().backend().as_buffer(memory)
        needed = self._numel * dtype.itemsize
        capacity = capacity or needed
        enforce(
            needed <= capacity <= buffer.nbytes,
            f"capacity {capacity} is not between the {needed} bytes needed "
            f"and the {buffer.nbytes} bytes given",
        )
        storage = self._storage if self._storage.unique() else Storage(device=self.device())
        storage.set_dtype(dtype)
        storage.set_buffer(buffer, capacity // dtype.itemsize, deleter)
        self.set_storage(storage)

    def copy_from(self, src: TensorImpl, context: Context | None = None) -> None:
        """Take the shape, dtype and values of `src`, staying on this device."""
        if src is self:
            return
        src._require_contiguous("the source of copy_from")
        values = src.data() if src._numel > 0 else None
        if values is not None:
            self._check_copy_devices(src, context)
        if src._numel == -1:
            self.set_storage(Storage(device=self.device()))
            self._clear_shape()
            return
        if src._dtype is not self._dtype:
            self.set_storage(Storage(src._dtype, device=self.device()))
        self.resize(src._sizes)
        if values is not None:
            if src.device() != self.device():
                values = self._storage.backend().from_host(src._storage.backend().to_host(values))
            self.raw_mutable_data(src._dtype)[:] = values

    def _check_copy_devices(self, src: TensorImpl, context: Context | None) -> None:
        source, destination = src.device().type, self.device().type
        if not src._dtype.is_plain:
            enforce(source == destination == "cpu", f"{src._dtype} can only be copied on the CPU")
        elif context is not None and (source != "cpu" or destination == "cpu"):
            enforce(context.device.type == source, "the context must be on the source's device")

    def _spare_bytes(self, numel: int) -> int:
        """Return the capacity left over by `numel` elements; negative if they do not fit."""
        return self.storage().capacity() - (self._offset + numel) * self._dtype.itemsize

    def _reserve(self, storage: Storage) -> None:
        self.set_storage(storage)
        self._reserved = True

    def _require_contiguous(self, user: str) -> None:
        enforce(self._contiguous, f"{user} needs a contiguous tensor")

    def _reject_variable(self, method: str) -> None:
        enforce(not self._is_variable, f"{method} cannot be used on a Variable")


class UndefinedTensorImpl(TensorImpl):
    """The null sentinel of tensor handles. `UNDEFINED` is its only instance."""

    __slots__ = ()
    _is_sentinel = True

    def __init__(self) -> None:
        self._dtype = uninitialized
        self._numel = self._offset = 0
        self._contiguous = True
        self._is_variable = self._reserved = False
        self._autograd = self._counter = self._view = None

    def _fail(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuntimeError("the tensor is undefined")

    sizes = strides = storage = storage_offset = array = set_sizes_and_strides = _fail


UNDEFINED = UndefinedTensorImpl()
