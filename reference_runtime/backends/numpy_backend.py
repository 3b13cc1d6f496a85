"""The "cpu" backend."""

import contextvars
from collections.abc import Callable
from typing import Any

import numpy as np

from reference_runtime.backends.interface import Array, Namespace


class NumPyBackend:
    """Keeps data in NumPy arrays. `Backend` documents the methods."""

    def __init__(self) -> None:
        self.xp: Namespace = np
        # NumPy keeps its error state in a context variable. Entering a prepared context costs a
        # tenth of `np.errstate`, which would dominate the time of a small op.
        self._quiet = contextvars.Context()
        self._quiet.run(np.seterr, all="ignore")

    def allocate(self, numel: int, dtype: np.dtype[Any]) -> Array:
        return np.zeros(numel, dtype)

    def view(
        self,
        buffer: Array,
        dtype: np.dtype[Any],
        sizes: tuple[int, ...],
        strides: tuple[int, ...],
        offset: int,
    ) -> Array:
        flat = buffer.ravel("K")
        byte_strides = [stride * dtype.itemsize for stride in strides]
        if dtype.hasobject:
            return np.lib.stride_tricks.as_strided(flat[offset:], sizes, byte_strides)
        return np.ndarray(sizes, dtype, flat.view(np.uint8), offset * dtype.itemsize, byte_strides)

    def as_buffer(self, memory: Any) -> Array:
        array = memory if isinstance(memory, np.ndarray) else np.frombuffer(memory, np.uint8)
        if not array.flags.c_contiguous:
            raise RuntimeError("external memory must be contiguous")
        return array

    def address(self, array: Array) -> int:
        return int(array.ctypes.data)

    def run(self, kernel: Callable[..., Array], /, *args: object) -> Array:
        return self._quiet.copy().run(kernel, *args)

    def synchronize(self) -> None:
        pass

    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        return np.asarray(array).view()

    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        return array
