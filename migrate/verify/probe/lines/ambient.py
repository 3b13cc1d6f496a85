"""The state around a site: warnings, random generators and PyTorch's modes."""

from __future__ import annotations

import contextlib
import sys
import warnings
from _thread import get_ident
from typing import Any, Iterator

LIBRARIES = ("torch", "numpy", "cupy")

busy: set[int] = set()
"""The threads that are doing the probe's own work."""

_TORCH_MODES = {
    "_get_tracing_state": "it ran under torch.jit.trace",
    "_len_torch_dispatch_stack": "it ran under a dispatch mode",
    "_are_functorch_transforms_active": "it ran under a function transform",
    "_is_any_autocast_enabled": "it ran under autocast",
}


class Skip(Exception):
    """Something cannot be checked. The message says why."""


class _WhileBusy:
    """Takes the place of a pattern in a warning filter, so that other threads still warn."""

    pattern = ""

    def match(self, _: str) -> bool:
        return get_ident() in busy


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Do the probe's own work, unseen by warning filters and by sites.

    `warnings.catch_warnings` would make the program repeat the warnings that it has shown.
    """
    filters: Any = warnings.filters
    entry = ("ignore", _WhileBusy(), Warning, None, 0)
    filters.insert(0, entry)
    busy.add(get_ident())
    try:
        yield
    finally:
        busy.discard(get_ident())
        with contextlib.suppress(ValueError):
            filters.remove(entry)


def library(name: str) -> Any:
    """A library, if the program has imported it."""
    module = sys.modules.get(name)
    return module if module and ({"Tensor", "ndarray"} & vars(module).keys()) else None


def lookup(name: str) -> Any:
    """What a dotted name stands for, or None. It imports nothing and runs no `__getattr__`."""
    first, *rest = name.split(".")
    found: Any = sys.modules.get(first)
    for part in rest:
        found = getattr(found, "__dict__", {}).get(part)
    return found


def without_overrides() -> Any:
    """A context in which no `__torch_function__` runs."""
    return (lookup("torch._C.DisableTorchFunction") or contextlib.nullcontext)()


def is_compiling() -> bool:
    """Whether torch.compile is tracing or watching this thread."""
    watcher = lookup("torch._C._dynamo.eval_frame.get_eval_frame_callback")
    context = lookup("torch._guards.CompileContext")
    return bool((watcher and watcher()) or (context and context.try_get()))


def torch_settings() -> dict[str, Any]:
    """The settings that a replay needs. Refuses the modes that it cannot reproduce."""
    torch = library("torch")
    if not torch:
        return {"grad_enabled": True, "default_dtype": "float32"}
    for name, reason in _TORCH_MODES.items():
        if getattr(torch._C, name, bool)():
            raise Skip(reason)
    dtype = str(torch.get_default_dtype()).rpartition(".")[2]
    return {"grad_enabled": torch.is_grad_enabled(), "default_dtype": dtype}


def random_states() -> dict[str, Any]:
    """The state of each global generator that exists, in a form that `==` compares."""
    states = {}
    python, numpy = lookup("random._inst"), lookup("numpy.random.mtrand._rand")
    if python:
        states["random"] = python.getstate()
    if numpy:
        states["numpy"] = _comparable(numpy.get_state())
    if library("torch"):
        from ..pytorch import tensor_bytes

        with without_overrides():
            states["torch"] = tensor_bytes(library("torch").default_generator.get_state())
    return states


def drew_since(before: dict[str, Any], code: str) -> bool:
    """Whether `code` has drawn random numbers. It may have imported `numpy.random` to do so."""
    return any(
        before[name] != state if name in before else "random" in code
        for name, state in random_states().items()
    )


def _comparable(state: Any) -> Any:
    if isinstance(state, (dict, tuple)):
        return [_comparable(part) for part in (state.values() if type(state) is dict else state)]
    return state.tobytes() if hasattr(state, "tobytes") else state
