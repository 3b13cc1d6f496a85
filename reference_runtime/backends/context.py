"""The registry of Types, and the lazy start of CUDA."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from threading import RLock

from reference_runtime.backends import hooks
from reference_runtime.backends.hooks import CUDAHooks, VariableHooks
from reference_runtime.backends.stream import Stream
from reference_runtime.backends.type import BackendKey, Type, type_name
from reference_runtime.core.dtypes import DType, uninitialized


class Context:
    """A table with one slot for each backend key and dtype. The CPU's are filled from the start."""

    def __init__(self, find_cuda_hooks: Callable[[], CUDAHooks] = hooks.find_cuda_hooks) -> None:
        self.find_cuda_hooks = find_cuda_hooks
        self._lock = RLock()
        self._types: dict[tuple[BackendKey, DType], Type] = {}
        self._generators = {"cpu": Stream()}
        self._variable_hooks = VariableHooks()
        self._cuda_hooks: CUDAHooks | None = None
        self._cuda_started = False
        # Found by name, so that importing the core loads no concrete backend.
        backend = import_module("reference_runtime.backends.numpy_backend").NumPyBackend()
        types = import_module("reference_runtime.backends.generated.cpu_types")
        types.register_cpu_types(self, backend)

    def register_type(self, type: Type) -> None:
        """Fill the slot of `type`, then tell the Variable hooks."""
        with self._lock:
            self._types[type.key, type.dtype] = type
            self._variable_hooks.register_variable_type_for(self, type)

    def set_variable_hooks(self, variable_hooks: VariableHooks) -> None:
        """Install `variable_hooks`, and tell them of the Types that came before them."""
        with self._lock:
            self._variable_hooks = variable_hooks
            for type in list(self._types.values()):
                variable_hooks.register_variable_type_for(self, type)

    def get_type_raw(self, key: BackendKey, dtype: DType) -> Type | None:
        """Read a slot. This never starts CUDA."""
        return self._types.get((key, dtype))

    def get_type_opt(self, key: BackendKey, dtype: DType) -> Type | None:
        """Read a slot, starting CUDA if needed. An undefined key gives the Undefined Type."""
        if key.is_cuda:
            self.lazy_init_cuda()
        found = self.get_type_raw(key, dtype)
        if found is None and (key is BackendKey.UNDEFINED or dtype is uninitialized):
            return self.get_type_raw(BackendKey.UNDEFINED, uninitialized)
        return found

    def get_type(self, key: BackendKey, dtype: DType) -> Type:
        """Like `get_type_opt`, but an empty slot is an error."""
        found = self.get_type_opt(key, dtype)
        if found is None:
            raise RuntimeError(f"{type_name(key, dtype)} is not enabled")
        return found

    def default_generator(self, device_type: str) -> Stream:
        """Return the random stream of a device type, starting CUDA if needed."""
        if device_type == "cuda":
            self.lazy_init_cuda()
        return self._generators[device_type]

    def manual_seed(self, seed: int) -> None:
        """Restart the stream of every device. If CUDA starts later, it takes the CPU's seed."""
        with self._lock:
            for stream in self._generators.values():
                stream.restart(seed)

    def cuda_hooks(self) -> CUDAHooks:
        """Return the CUDA hooks, which are chosen at the first call and then fixed."""
        with self._lock:
            if self._cuda_hooks is None:
                self._cuda_hooks = self.find_cuda_hooks()
            return self._cuda_hooks

    def cuda_started(self) -> bool:
        """Return whether `lazy_init_cuda` has succeeded."""
        return self._cuda_started

    def lazy_init_cuda(self) -> None:
        """Start CUDA, once in all threads. After a failure the next call tries again."""
        with self._lock:
            if not self._cuda_started:
                backend = self.cuda_hooks().init_cuda()
                self._generators["cuda"] = Stream(self._generators["cpu"].seed)
                self.cuda_hooks().register_cuda_types(self, backend)
                self._cuda_started = True


_global: Context | None = None
_global_lock = RLock()


def global_context() -> Context:
    """Return the context that all tensors use."""
    global _global
    with _global_lock:
        if _global is None:
            _global = Context()
        return _global
