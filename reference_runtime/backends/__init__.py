"""Where tensors compute: the interface that the core uses, and the registry that finds one."""

from functools import cache

from reference_runtime.backends.context import Context, global_context
from reference_runtime.backends.interface import Array, Backend, Namespace
from reference_runtime.backends.type import BackendKey, Type
from reference_runtime.core.dtypes import DType, float32

__all__ = [
    "Array",
    "Backend",
    "BackendKey",
    "Context",
    "Namespace",
    "Type",
    "backend_for",
    "global_context",
]

_DENSE = {"cpu": BackendKey.CPU, "cuda": BackendKey.CUDA}


@cache
def backend_for(device_type: str, dtype: DType = float32) -> Backend:
    """Return the backend of the Type for dense `dtype` tensors, starting CUDA on first use."""
    if device_type not in _DENSE:
        raise RuntimeError(f"the reference runtime has no backend for device {device_type!r}")
    return global_context().get_type(_DENSE[device_type], dtype).backend()
