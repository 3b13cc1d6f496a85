"""The CUDA hooks of a process that has CuPy."""

from reference_runtime.backends.context import Context
from reference_runtime.backends.cuda.backend import CuPyBackend
from reference_runtime.backends.generated.cuda_types import register_cuda_types
from reference_runtime.backends.hooks import CUDAHooks
from reference_runtime.backends.interface import Backend, Namespace


class CuPyHooks(CUDAHooks):
    """Starts CUDA through the modules `cupy` and `cupyx`. `CUDAHooks` documents the methods."""

    def __init__(self, cupy: Namespace, cupyx: Namespace) -> None:
        super().__init__()
        self._cupy, self._cupyx = cupy, cupyx

    def device_count(self) -> int:
        try:
            return min(int(self._cupy.cuda.runtime.getDeviceCount()), 1)
        except RuntimeError:
            return 0

    def init_cuda(self) -> Backend:
        try:
            self._cupy.cuda.runtime.getDeviceCount()
            backend = CuPyBackend(self._cupy, self._cupyx)
            # CuPy compiles its kernels at first use, so only running one shows that it can.
            backend.run(self._cupy.arange, 1)
        except (RuntimeError, ImportError, OSError) as error:
            raise RuntimeError(
                f"cannot use device 'cuda': CuPy found no working GPU, driver and toolkit ({error})"
            ) from None
        return backend

    def register_cuda_types(self, context: Context, backend: Backend) -> None:
        register_cuda_types(context, backend)
