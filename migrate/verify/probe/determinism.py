"""Removes the chance from a run: random seeds and uninitialised memory."""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Any, Callable, Dict

from .tree import RUNTIME

Namespace = Dict[str, Any]
_M_PERTURB = -6


def reseed(seed: int) -> None:
    """Restart the global generators of every library that is imported."""
    for name, restart in _SEEDERS.items():
        if name in sys.modules:
            with contextlib.suppress(KeyError, AttributeError):  # A namesake of the library.
                restart(vars(sys.modules[name]), seed)


def _seed_python(namespace: Namespace, seed: int = 0) -> None:
    namespace["seed"](seed)


def _seed_numpy(namespace: Namespace, seed: int = 0) -> None:
    namespace["seed"](seed)
    generators = namespace.get("bit_generator")
    if hasattr(generators, "randbits"):
        import random

        # `default_rng()` draws its entropy through this name.
        vars(generators)["randbits"] = random.Random(seed).getrandbits


def _seed_torch(namespace: Namespace, seed: int = 0) -> None:
    namespace["default_generator"].manual_seed(seed)
    namespace["cuda"].manual_seed_all(seed)


def _seed_cupy(namespace: Namespace, seed: int = 0) -> None:
    """Leave the seed for CuPy's first draw, since seeding at once would start CUDA."""
    os.environ["CUPY_SEED"] = str(seed)
    namespace["reset_states"]()


def _seed_runtime(namespace: Namespace, seed: int) -> None:
    namespace["global_context"]().manual_seed(seed)


def _zero_fill(namespace: Namespace) -> None:
    namespace["empty"] = namespace["zeros"]
    namespace["empty_like"] = namespace["zeros_like"]


def _prepare_torch(namespace: Namespace) -> None:
    """Seed it, and have its allocator clear memory: that covers `Tensor(2, 3)` and `new` too."""
    import ctypes

    _seed_torch(namespace)
    try:
        c10 = ctypes.CDLL(os.path.join(namespace["__path__"][0], "lib", _C10))
        ctypes.c_bool.in_dll(c10, "FLAGS_caffe2_cpu_allocator_do_zero_fill").value = True
    except (OSError, ValueError):  # PyTorch 1.0 has no such flag, but glibc has one.
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_PERTURB, 0xFF)


_C10 = "libc10.dylib" if sys.platform == "darwin" else "libc10.so"
_SEEDERS: dict[str, Callable[[Namespace, int], None]] = {
    "random": _seed_python,
    "numpy.random": _seed_numpy,
    "torch": _seed_torch,
    "cupy.random": _seed_cupy,
    f"{RUNTIME}.backends": _seed_runtime,
}
AFTER_IMPORT: dict[str, Callable[[Namespace], None]] = {
    "random": _seed_python,
    "numpy": _zero_fill,
    "numpy.random": _seed_numpy,
    "torch": _prepare_torch,
    "cupy": _zero_fill,
    "cupy.random": _seed_cupy,
}
"""What to do to the namespace of a module once it is imported."""
