"""Caffe2's tensor handle, on the same TensorImpl class as `reference_runtime.Tensor`."""

from reference_runtime.caffe2.functions import append, empty, flatten, trim
from reference_runtime.caffe2.tensor import DeviceOption, Tensor
from reference_runtime.core.context import Context, flags
from reference_runtime.core.dtypes import string, uninitialized

__all__ = [
    "Context",
    "DeviceOption",
    "Tensor",
    "append",
    "empty",
    "flags",
    "flatten",
    "string",
    "trim",
    "uninitialized",
]
