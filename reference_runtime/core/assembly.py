"""Unchecked constructors for the results of ops.

They build what `make_tensor(TensorImpl, ...)` builds in a fraction of the time, by filling the
slots directly. A new slot on Storage or TensorImpl must be set here too.
"""

from reference_runtime.backends import Array
from reference_runtime.core.device import Device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.geometry import Ints
from reference_runtime.core.handle import TensorImplPtr
from reference_runtime.core.pointers import set_target
from reference_runtime.core.storage import Storage
from reference_runtime.core.strided import STALE
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.tensor_impl import TensorImpl

_new = object.__new__


def adopt_buffer(buffer: Array, dtype: DType, device: Device) -> Storage:
    """Return a storage on `buffer`, with no owner yet."""
    storage = _new(Storage)
    storage._strong = 0
    storage._weak = 0
    storage._released = False
    storage._buffer = buffer
    storage._numel = buffer.size
    storage._dtype = dtype
    storage._device = device
    storage._allocator = storage._deleter = None
    storage._resizable = True
    return storage


def assemble(
    storage: Storage,
    dtype: DType,
    sizes: Ints,
    strides: Ints,
    offset: int,
    numel: int,
    contiguous: bool,
    array: Array | None = None,
) -> Tensor:
    """Return the only handle of a new TensorImpl. `array`, if known, views its elements."""
    storage._retain()
    impl = _new(TensorImpl)
    impl._strong = impl._weak = 1
    impl._released = impl._reserved = impl._is_variable = False
    impl._autograd = impl._counter = impl._view = None
    impl._storage = storage
    impl._dtype = dtype
    impl._sizes = sizes
    impl._strides = strides
    impl._offset = offset
    impl._numel = numel
    impl._contiguous = contiguous
    impl._array = array
    impl._array_buffer = STALE if array is None else storage._buffer
    pointer = _new(TensorImplPtr)
    set_target(pointer, impl)
    tensor = _new(Tensor)
    tensor._impl = pointer
    return tensor
