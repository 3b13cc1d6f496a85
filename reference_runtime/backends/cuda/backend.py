"""The "cuda" backend."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reference_runtime.backends.cuda.namespace import numpy_namespace
from reference_runtime.backends.interface import Array, Namespace


class CuPyBackend:
    """Keeps data in CuPy arrays on the first visible GPU. `Backend` documents the methods."""

    def __init__(self, cupy: Namespace, cupyx: Namespace) -> None:
        self.xp: Namespace = numpy_namespace(cupy, cupyx)
        self._cupy = cupy
        self._gpu = cupy.cuda.Device(0)

    def allocate(self, numel: int, dtype: np.dtype[Any]) -> Array:
        with self._gpu:
            return self._cupy.zeros(numel, dtype)

    def view(
        self,
        buffer: Array,
        dtype: np.dtype[Any],
        sizes: tuple[int, ...],
        strides: tuple[int, ...],
        offset: int,
    ) -> Array:
        byte_strides = tuple(stride * dtype.itemsize for stride in strides)
        return self._cupy.ndarray(sizes, dtype, buffer.data + offset * dtype.itemsize, byte_strides)

    def as_buffer(self, memory: object) -> Array:
        if not hasattr(memory, "__cuda_array_interface__"):
            raise RuntimeError(f"a {type(memory).__name__} is not memory on device 'cuda'")
        array = memory if isinstance(memory, self._cupy.ndarray) else self._cupy.asarray(memory)
        if array.device.id != self._gpu.id:
            raise RuntimeError(f"external memory must be on cuda:0, not cuda:{array.device.id}")
        if not array.flags.c_contiguous:
            raise RuntimeError("external memory must be contiguous")
        return array

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def run(self, kernel: Callable[..., Array], /, *args: object) -> Array:
        with self._gpu:
            return kernel(*args)

    def synchronize(self) -> None:
        self._gpu.synchronize()

    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        return np.asarray(array.get())

    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        # Without blocking, the caller could change the host array while it is being read.
        with self._gpu:
            return self._cupy.asarray(array, blocking=True)
