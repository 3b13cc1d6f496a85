"""What tensor code means: an executable statement of PyTorch's and Caffe2's tensor semantics."""

from importlib import import_module
from typing import TYPE_CHECKING

from reference_runtime import caffe2, numpy, ops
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
from reference_runtime.releases import release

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
    "numpy",
    "release",
    "torch",
    "weak_intrusive_ptr",
]

ops.load()

if TYPE_CHECKING:
    from reference_runtime import torch
else:

    def __getattr__(name):
        # `torch` holds generated code. Loading it late lets the generator run while that is stale.
        if name == "torch":
            return import_module("reference_runtime.torch")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
