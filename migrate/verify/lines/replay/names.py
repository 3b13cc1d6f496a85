"""Finds what a dotted name stands for, inside the runtime and nowhere else."""

import inspect
import math
from types import ModuleType
from typing import Any

import numpy as np

from migrate.verify.lines.replay.forms import BUILTINS, Unreplayable, refuse_effects
from reference_runtime import numpy, torch
from reference_runtime.numpy._namespace import Namespace
from reference_runtime.releases.numpy.values import plain

_ROOTS = {"torch": torch, "numpy": numpy, "cupy": numpy, "math": math}


def resolve(name: str) -> Any:
    """The object as of the selected release. Raise `Unreplayable` if the runtime has none."""
    root, *parts = name.split(".")
    refuse_effects(parts)
    missing = Unreplayable(f"the runtime does not have `{name}`")
    if root == "builtins" and parts and parts[0] in BUILTINS:
        found = BUILTINS[parts.pop(0)]
    elif (found := _ROOTS.get(root)) is None:
        raise missing
    for part in parts:
        try:
            found = getattr(found, part)
        except (AttributeError, ImportError):
            raise missing from None
        if isinstance(found, ModuleType) and not _is_inside(found):
            raise missing
    return found


def _is_inside(module: ModuleType) -> bool:
    return module is math or module.__name__.startswith("reference_runtime.torch")


def bare(value: Any) -> Any:
    """The object behind the wrapper that an old release of NumPy puts around it."""
    value = plain(value)
    return inspect.unwrap(value) if callable(value) else value


def name_of(value: Any) -> str | None:
    """The name of a module, class, function or constant. None for other values."""
    if isinstance(value, torch.dtype | torch.layout | torch.memory_format):
        return repr(value)
    value = plain(value)
    if not (callable(value) or isinstance(value, ModuleType | Namespace)):
        return None
    if not (name := getattr(value, "__qualname__", None) or getattr(value, "__name__", None)):
        return None
    module = getattr(value, "__module__", None) if callable(value) else None
    if str(module).startswith("reference_runtime."):
        module = "numpy" if "numpy" in str(module) else "torch"
    return f"{module}.{name}" if module else str(name)


def are_same(old: str, new: str) -> bool | None:
    """Whether two names stand for one thing. None where only calling them could tell."""
    if old == new:
        return True
    try:
        things = [bare(resolve(name)) for name in (old, new)]
    except Unreplayable:
        return None
    if things[0] is things[1]:
        return True
    return False if all(map(_is_element_type, things)) else None


def _is_element_type(thing: object) -> bool:
    if isinstance(thing, type):
        return issubclass(thing, np.generic) or thing.__module__ == "builtins"
    return isinstance(thing, torch.dtype | torch.layout | torch.memory_format)
