"""What the core and the op drivers need from an array library."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

import numpy as np

Array: TypeAlias = Any
"""An array of whichever backend is in use."""

Namespace: TypeAlias = Any
"""A module with NumPy's function names, such as `numpy` or `cupy`."""


class Backend(Protocol):
    """Memory and kernel execution for one device type.

    A *buffer* is an array whose elements fill one block of memory, in any axis order.
    Strides and offsets are in elements.
    """

    xp: Namespace

    def allocate(self, numel: int, dtype: np.dtype[Any]) -> Array:
        """Return a buffer of zeros, so that reading unset elements repeats from run to run."""

    def view(
        self,
        buffer: Array,
        dtype: np.dtype[Any],
        sizes: tuple[int, ...],
        strides: tuple[int, ...],
        offset: int,
    ) -> Array:
        """Return a strided array over the bytes of `buffer`, in constant time."""

    def as_buffer(self, memory: object) -> Array:
        """Wrap contiguous outside memory as a buffer, without copying it."""

    def address(self, array: Array) -> int:
        """Return the address of the array's first element."""

    def run(self, kernel: Callable[..., Array], /, *args: object) -> Array:
        """Call `kernel(*args)` with floating-point warnings off."""

    def synchronize(self) -> None:
        """Wait for the kernels that are still running."""

    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        """Return the values as a NumPy array, which shares memory where it can."""

    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        """Return the values as an array of this backend, which shares memory where it can."""
