"""What every tensor handle is: one strong pointer to a TensorImpl."""

from __future__ import annotations

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.pointers import intrusive_ptr, weak_intrusive_ptr
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor_impl import UNDEFINED, TensorImpl


class TensorImplPtr(intrusive_ptr[TensorImpl]):
    """A strong pointer whose null is the undefined tensor."""

    __slots__ = ()
    _null = UNDEFINED


class WeakTensorImplPtr(weak_intrusive_ptr[TensorImpl]):
    """A weak pointer whose null is the undefined tensor."""

    __slots__ = ()
    _null = UNDEFINED
    _strong_type = TensorImplPtr


class TensorHandle:
    """Base of `Tensor` and `caffe2.Tensor`.

    It copies the pointer that it is given, or that of another handle. Without one it is undefined.
    """

    __slots__ = ("__weakref__", "_impl")
    _impl: TensorImplPtr

    def __init__(self, impl: intrusive_ptr[TensorImpl] | TensorHandle | None = None) -> None:
        pointer = impl._impl if isinstance(impl, TensorHandle) else impl
        if pointer is not None:
            if not isinstance(pointer, intrusive_ptr):
                raise TypeError(f"expected a pointer to a TensorImpl, got {type(impl).__name__}")
            enforce(pointer.get() is not None, "cannot build a tensor from a null pointer")
            if not isinstance(pointer.get(), TensorImpl):
                raise TypeError(f"expected a pointer to a TensorImpl, got {pointer!r}")
        self._impl = TensorImplPtr(pointer)

    def unsafe_get_tensor_impl(self) -> TensorImpl:
        """Return the implementation without counting it."""
        return self._impl.get()

    def defined(self) -> bool:
        """Return whether there is an implementation."""
        return self._impl.defined()

    def reset(self) -> None:
        """Drop the implementation and become undefined."""
        self._impl.reset()

    def use_count(self) -> int:
        """Return the number of strong pointers to the implementation."""
        return self._impl.use_count()

    def weak_use_count(self) -> int:
        """Return the number of weak pointers to the implementation, plus 1 if it is defined."""
        return self._impl.weak_use_count()

    def is_same(self, other: TensorHandle) -> bool:
        """Return whether both handles point at one implementation."""
        return self._impl == other._impl

    def storage(self) -> Storage:
        """Return the storage without counting it."""
        return self._impl.get().storage()

    def storage_offset(self) -> int:
        """Return the position of the first element in the storage."""
        return self._impl.get().storage_offset()

    def sizes(self) -> Ints:
        """Return the size of each axis."""
        return self._impl.get().sizes()

    def strides(self) -> Ints:
        """Return the stride of each axis, in elements."""
        return self._impl.get().strides()

    def numel(self) -> int:
        """Return the number of elements."""
        return self._impl.get().numel()

    def is_contiguous(self) -> bool:
        """Return whether the elements lie in row-major order with no gaps."""
        return self._impl.get().is_contiguous()

    def numpy(self) -> NDArray[np.generic]:
        """Return the elements as a NumPy array on the same memory."""
        impl = self._impl.get()
        if impl.device().type != "cpu":
            raise TypeError(f"a tensor on {impl.device()} shares no memory with NumPy")
        return impl.storage().backend().to_host(impl.array())

    def __copy__(self) -> Self:
        return type(self)(self)


class TensorState(NamedTuple):
    """What `describe` reads from a tensor. It holds no counted pointer."""

    sizes: Ints
    strides: Ints
    offset: int
    numel: int
    dtype: DType
    device: str
    data: NDArray[np.generic] | None
    """The elements on the host, sharing memory on the CPU. None until they are allocated."""
    storage_id: int
    """Equal for two live tensors exactly when they share a storage."""
    capacity: int
    use_count: int
    weak_use_count: int
    storage_use_count: int


def describe(tensor: TensorHandle) -> TensorState | None:
    """Read the state of either kind of handle, changing no count. None if it is undefined."""
    if not tensor.defined():
        return None
    impl = tensor.unsafe_get_tensor_impl()
    storage = impl.storage()
    return TensorState(
        *impl.geometry(),
        numel=impl.numel(),
        dtype=impl.dtype(),
        device=str(impl.device()),
        data=storage.backend().to_host(impl.array()) if impl.is_readable() else None,
        storage_id=id(storage),
        capacity=storage.capacity(),
        use_count=impl.use_count(),
        weak_use_count=impl.weak_use_count(),
        storage_use_count=storage.use_count(),
    )
