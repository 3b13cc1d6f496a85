"""What older PyTorch and NumPy releases did differently."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from threading import Lock

from reference_runtime.releases.history import parse, selected
from reference_runtime.releases.switches import install

__all__ = ["release"]

_loading = Lock()


@contextmanager
def release(*, torch: str | None = None, numpy: str | None = None) -> Iterator[None]:
    """Give `reference_runtime.torch` and `.numpy` the names and behaviour of these releases.

    It holds for the current thread or task. A library that is not named keeps its release.
    """
    named = {"torch": torch, "numpy": numpy}
    chosen = {name: parse(name, text) for name, text in named.items() if text is not None}
    with _loading:
        for library in chosen:
            _load(library)
    token = selected.set({**(selected.get() or {}), **chosen})
    try:
        yield
    finally:
        selected.reset(token)


@cache
def _load(library: str) -> None:
    """Declare a library's history. Until then, its namespace pays nothing for having one."""
    package = import_module(f"{__name__}.{library}")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    if library == "torch":
        install(import_module("reference_runtime.torch"))
