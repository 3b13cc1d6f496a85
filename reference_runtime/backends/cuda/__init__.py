"""The CUDA library: all that computes with CuPy. The core reaches it through `CuPyHooks` only."""

from reference_runtime.backends.cuda.hooks import CuPyHooks

__all__ = ["CuPyHooks"]
