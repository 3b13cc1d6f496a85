"""Caffe2 on the reference runtime: its tensor handle, operators, nets and bound shapes."""

from importlib import import_module
from typing import TYPE_CHECKING

from reference_runtime.caffe2.functions import append, empty, flatten, trim
from reference_runtime.caffe2.tensor import DeviceOption, Tensor
from reference_runtime.core.context import Context, flags
from reference_runtime.core.dtypes import string, uninitialized

__all__ = [
    "BoundShapeSpec",
    "Context",
    "DeviceOption",
    "DimType",
    "Dispatcher",
    "Int8Tensor",
    "Kernel",
    "Net",
    "Operator",
    "ShapeInfo",
    "Tensor",
    "TensorShape",
    "Workspace",
    "append",
    "as_kernel",
    "empty",
    "flags",
    "flatten",
    "infer_bound_shapes",
    "offload",
    "register_operator",
    "string",
    "trim",
    "uninitialized",
    "unwrap",
    "wrap",
]

if TYPE_CHECKING:
    from reference_runtime.caffe2.bounds import (
        BoundShapeSpec,
        DimType,
        ShapeInfo,
        infer_bound_shapes,
    )
    from reference_runtime.caffe2.dispatch import Dispatcher
    from reference_runtime.caffe2.kernel import Int8Tensor, Kernel, TensorShape
    from reference_runtime.caffe2.net import Net, Operator
    from reference_runtime.caffe2.offloading.transform import offload
    from reference_runtime.caffe2.operators import register_operator
    from reference_runtime.caffe2.variables import unwrap, wrap
    from reference_runtime.caffe2.workspace import Workspace, as_kernel
else:
    # Most programs want only the handle, so the rest loads on first use.
    _LAZY = {
        "bounds": ("BoundShapeSpec", "DimType", "ShapeInfo", "infer_bound_shapes"),
        "dispatch": ("Dispatcher",),
        "kernel": ("Int8Tensor", "Kernel", "TensorShape"),
        "net": ("Net", "Operator"),
        "offloading.transform": ("offload",),
        "operators": ("register_operator",),
        "variables": ("unwrap", "wrap"),
        "workspace": ("Workspace", "as_kernel"),
    }

    def __getattr__(name):
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
