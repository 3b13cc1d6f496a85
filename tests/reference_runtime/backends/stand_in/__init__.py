"""A strict stand-in for CuPy, which computes on the host. A run on it is not a run on a GPU.

It offers the names and keywords of the installed CuPy and no others, refuses host arrays as
operands, and departs from NumPy where CuPy documents that it does.
"""

from tests.reference_runtime.backends.stand_in.modules import cupy, cupyx

__all__ = ["cupy", "cupyx"]
