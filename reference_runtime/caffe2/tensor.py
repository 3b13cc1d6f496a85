"""The Caffe2 handle. It forwards memory management to TensorImpl and implements the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from reference_runtime.backends import Array
from reference_runtime.core.context import Context
from reference_runtime.core.device import Device, DeviceLike
from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints, wrap_dim
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.pointers import intrusive_ptr, make_intrusive
from reference_runtime.core.storage import Deleter
from reference_runtime.core.tensor_impl import TensorImpl

_INT32_MAX = 2**31 - 1


@dataclass
class DeviceOption:
    """Where an operator should run."""

    device_type: str = "cpu"
    device_id: int | None = None


class Tensor(TensorHandle):
    """A tensor that is shaped first and allocated on demand.

    `Tensor(dims, device)` has a shape but no dtype or data. `Tensor(device)` has no shape either.
    `Tensor(handle)` and `Tensor(pointer)` share an implementation. `Tensor()` is undefined.
    """

    __slots__ = ()

    def __init__(
        self,
        source: Sequence[int] | DeviceLike | TensorHandle | intrusive_ptr[TensorImpl] | None = None,
        device: DeviceLike | None = None,
    ) -> None:
        if isinstance(source, Device | str | int):
            source = make_intrusive(TensorImpl, source)
        elif isinstance(source, Sequence):
            source = make_intrusive(TensorImpl, device or "cpu", as_ints([source]))
        elif device is not None:
            enforce(source is None, "a handle on an existing tensor cannot choose its device")
            source = make_intrusive(TensorImpl, device)
        super().__init__(source)

    def __bool__(self) -> bool:
        return self.defined()

    def __repr__(self) -> str:
        return f"<caffe2.Tensor: {self.debug_string() if self else 'undefined'}>"

    # Forwarded to the implementation.

    def resize(self, *dims: int | Sequence[int]) -> None:
        """Take a new shape. The data is freed if it no longer fits, or as the flags ask."""
        self._impl.get().resize(*dims)

    def reshape(self, dims: Sequence[int]) -> None:
        """Take a new shape with as many elements, never touching the storage."""
        self._impl.get().reshape(dims)

    def extend(self, num: int, growth_pct: float, context: Context | None = None) -> None:
        """Add `num` rows, keeping the data. A new buffer has at least `growth_pct` more rows."""
        self._impl.get().extend(num, growth_pct, context)

    def reserve_space(self, rows: int) -> None:
        """Make room for `rows` rows, discarding the data if that needs a new buffer."""
        self._impl.get().reserve_space(rows)

    def copy_from(self, src: TensorHandle, context: Context | None = None) -> None:
        """Take the shape, dtype and values of `src`, staying on this device."""
        self._impl.get().copy_from(src._impl.get(), context)

    def free_memory(self) -> None:
        """Switch to a fresh storage. The shape stays, and other sharers keep the old buffer."""
        self._impl.get().free_memory()

    def share_data(self, src: TensorHandle) -> None:
        """Adopt the storage, dtype and offset of `src`, keeping this shape."""
        self._impl.get().share_data(src._impl.get())

    def data(self, dtype: DType) -> Array:
        """Return the elements, which must have type `dtype`, as a flat array on the buffer."""
        return self._impl.get().data(dtype)

    def mutable_data(self, dtype: DType) -> Array:
        """Return the elements as a flat array of `dtype`, allocating them if need be."""
        return self._impl.get().mutable_data(dtype)

    def itemsize(self) -> int:
        """Return the bytes per element."""
        return self._impl.get().itemsize()

    def device_type(self) -> str:
        """Return "cpu" or "cuda"."""
        return self._impl.get().device_type()

    get_device_type = device_type  # Its name before the merge with ATen.

    # Shaping and data access that the handle implements.

    def clone(self) -> Tensor:
        """Return a tensor with its own copy of the data."""
        copy = Tensor(self._impl.get().device())
        copy.copy_from(self)
        return copy

    def resize_like(self, src: TensorHandle) -> None:
        """Take the shape of `src`, but not its dtype."""
        enforce(src.is_contiguous(), "resize_like needs a contiguous source")
        if not self.is_same(src):
            self.resize(src.sizes())

    def extend_to(self, rows: int, growth_pct: float, context: Context | None = None) -> None:
        """Extend to `rows` rows. A context is required even if nothing has to be copied."""
        enforce(self.ndim() >= 1, "extend_to needs at least one dimension")
        enforce(growth_pct >= 0, f"cannot grow by {growth_pct} percent")
        enforce(context is not None, "extend_to needs a context")
        self.extend(rows - self.dim(0), growth_pct, context)

    def shrink_to(self, rows: int) -> None:
        """Keep the first `rows` rows, and the whole buffer."""
        enforce(self.is_contiguous(), "shrink_to needs a contiguous tensor")
        enforce(self.ndim() >= 1, "shrink_to needs at least one dimension")
        enforce(0 <= rows <= self.dim(0), f"cannot shrink {self.dim(0)} rows to {rows}")
        enforce(self.storage().unique(), "shrink_to needs storage that is not shared")
        self._impl.get().set_size(0, rows)

    def raw_data(self) -> Array:
        """Return the elements as a flat array on the buffer, whatever their type."""
        return self._impl.get().data()

    def raw_mutable_data(self, dtype: DType | None = None) -> Array:
        """Like `mutable_data`, with the present dtype as the default."""
        return self._impl.get().raw_mutable_data(dtype or self.meta())

    def share_external_pointer(
        self, memory: object, dtype: DType, capacity: int = 0, deleter: Deleter | None = None
    ) -> None:
        """Adopt `capacity` bytes of outside memory (default: `size()` elements) without copying."""
        enforce(self.is_contiguous(), "share_external_pointer needs a contiguous tensor")
        self._impl.get().share_external_pointer(memory, dtype, capacity, deleter)

    # Queries.

    def ndim(self) -> int:
        """Return the number of axes."""
        return self._impl.get().dim()

    def size(self) -> int:
        """Return the number of elements, or -1 while uninitialised."""
        return self.numel()

    def nbytes(self) -> int:
        """Return the bytes that the elements take, which may be less than the capacity."""
        return self.numel() * self.itemsize()

    def capacity_nbytes(self) -> int:
        """Return the size of the storage in bytes."""
        return self.storage().capacity()

    def meta(self) -> DType:
        """Return the element type."""
        return self._impl.get().dtype()

    def is_type(self, dtype: DType) -> bool:
        """Return whether the storage holds `dtype`."""
        return self.storage().dtype() is dtype

    def dim(self, axis: int) -> int:
        """Return the size of one axis."""
        return self._impl.get().size(axis)

    def dim32(self, axis: int) -> int:
        """Return the size of one axis, which must be below the largest int32."""
        enforce(axis >= 0, f"dim32 needs an axis that is not negative, got {axis}")
        enforce(self.dim(axis) < _INT32_MAX, f"size {self.dim(axis)} is too large for dim32")
        return self.dim(axis)

    def size_from_dim(self, k: int) -> int:
        """Return the product of the sizes from axis `k` on; 1 if there is no such axis."""
        return prod(self.sizes()[k:]) if k >= 0 else 1

    def size_to_dim(self, k: int) -> int:
        """Return the product of the sizes before axis `k`."""
        enforce(0 <= k <= self.ndim(), f"size_to_dim needs 0 <= k <= {self.ndim()}, got {k}")
        return prod(self.sizes()[:k])

    def size_between_dim(self, k: int, l: int) -> int:  # noqa: E741
        """Return the product of the sizes strictly between two axes, given in either order."""
        low, high = sorted((k, l))
        enforce(low >= 0 and high < self.ndim(), f"axes {k} and {l} are not both in range")
        return prod(self.sizes()[low + 1 : high])

    def canonical_axis_index(self, axis: int) -> int:
        """Return `axis` counted from the front."""
        return wrap_dim(axis, self.ndim())

    def debug_string(self) -> str:
        """Describe the item size, type and shape."""
        dims = "".join(f"{size}," for size in self.sizes())
        return (
            f"A Tensor of item size {self.itemsize()} and type {self.meta().cpp_name} "
            f"and dimension ({dims})."
        )

    def extract_device_option(self, out: DeviceOption) -> None:
        """Fill `out` with the device that holds the data, which must be allocated."""
        self.raw_data()
        device = self._impl.get().device()
        out.device_type, out.device_id = device.type, device.index
