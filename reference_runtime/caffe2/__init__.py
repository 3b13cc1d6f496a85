"""Caffe2 on the reference runtime: its tensor handle, operators, nets and bound shapes."""

from importlib import import_module
from typing import TYPE_CHECKING

from reference_runtime.caffe2.functions import append, empty, flatten, trim
from reference_runtime.caffe2.tensor import DeviceOption, Tensor
from reference_runtime.core.context import Context, flags
from reference_runtime.core.dtypes import string, uninitialized

__all__ = [
    "Context",
    "DeviceOption",
    "Dispatcher",
    "Tensor",
    "append",
    "empty",
    "flags",
    "flatten",
    "string",
    "trim",
    "uninitialized",
    "unwrap",
    "wrap",
]

if TYPE_CHECKING:
    from reference_runtime.caffe2.dispatch import Dispatcher
    from reference_runtime.caffe2.variables import unwrap, wrap
else:
    # Most programs want only the handle, so the rest loads on first use.
    _LAZY = {
        "dispatch": ("Dispatcher",),
        "variables": ("unwrap", "wrap"),
    }

    def __getattr__(name):
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
