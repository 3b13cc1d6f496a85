"""How the context reaches the libraries that it must not import: autograd and CUDA."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from reference_runtime.backends.interface import Backend
from reference_runtime.backends.type import Type

if TYPE_CHECKING:
    from reference_runtime.backends.context import Context


class VariableHooks:
    """Hears of every Type. This base does nothing; an autograd library installs a subclass."""

    def register_variable_type_for(self, context: Context, base: Type) -> None:
        """React to `base` having filled its slot."""


class CUDAHooks:
    """All that the core may ask of CUDA. This base is the stub for when CuPy cannot be loaded."""

    def __init__(self, reason: str = "CuPy is not installed") -> None:
        self._reason = reason

    def has_cuda(self) -> bool:
        """Return whether a GPU can be used."""
        return self.device_count() > 0

    def device_count(self) -> int:
        """Return the number of GPUs that tensors can be placed on."""
        return 0

    def current_device(self) -> int:
        """Return the index of the GPU in use, or -1 without one."""
        return 0 if self.has_cuda() else -1

    def init_cuda(self) -> Backend:
        """Create the CUDA state."""
        raise self._unavailable()

    def register_cuda_types(self, context: Context, backend: Backend) -> None:
        """Fill the CUDA slots of `context` with Types that compute on `backend`."""
        raise self._unavailable()

    def _unavailable(self) -> RuntimeError:
        return RuntimeError(
            f"cannot use device 'cuda': {self._reason}. "
            "Install tensor-migrate[cuda12] or tensor-migrate[cuda13], to match your CUDA version"
        )


def find_cuda_hooks() -> CUDAHooks:
    """Return CuPy's hooks, or the stub if CuPy does not import."""
    try:
        cupy, cupyx = import_module("cupy"), import_module("cupyx")
    except ImportError as error:
        if error.name == "cupy":
            return CUDAHooks()
        return CUDAHooks(f"CuPy does not import ({' '.join(str(error).split())})")
    hooks: CUDAHooks = import_module("reference_runtime.backends.cuda").CuPyHooks(cupy, cupyx)
    return hooks
