"""Where tensors compute: the interface that the core uses, and the table of its implementations."""

from functools import cache
from importlib import import_module

from reference_runtime.backends.interface import Array, Backend, Namespace

__all__ = ["Array", "Backend", "Namespace", "backend_for"]

_MODULES = {"cpu": "reference_runtime.backends.numpy_backend"}


@cache
def backend_for(device_type: str) -> Backend:
    """Return the backend of a device type, starting it on first use."""
    if device_type not in _MODULES:
        raise RuntimeError(f"the reference runtime has no backend for device {device_type!r}")
    backend: Backend = import_module(_MODULES[device_type]).create()
    return backend
