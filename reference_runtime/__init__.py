"""What tensor code means: an executable statement of PyTorch's and Caffe2's tensor semantics."""

from reference_runtime import caffe2
from reference_runtime.core.handle import TensorHandle, TensorState, describe
from reference_runtime.core.pointers import (
    IntrusiveTarget,
    intrusive_ptr,
    make_intrusive,
    weak_intrusive_ptr,
)
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor, WeakTensor, make_tensor
from reference_runtime.core.tensor_impl import TensorImpl

__all__ = [
    "IntrusiveTarget",
    "Storage",
    "Tensor",
    "TensorHandle",
    "TensorImpl",
    "TensorState",
    "WeakTensor",
    "caffe2",
    "describe",
    "intrusive_ptr",
    "make_intrusive",
    "make_tensor",
    "weak_intrusive_ptr",
]
