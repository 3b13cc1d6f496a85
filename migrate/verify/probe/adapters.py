"""Adapters: each reads one kind of tensor as a dict of aspects, changing nothing.

Beside the aspects that settings name, `storage` is the identity of the memory, `extra` holds the
gradient and the fields that a subclass adds, `failed` lists the aspects that could not be read, and
`unread` says why some were left out.
"""

from __future__ import annotations

import functools
import sys
from typing import Any, Callable, Dict

from . import conventions, pytorch
from .elements import pack
from .raw import dtype_name, fields_of, flatten, is_array, memory_of
from .tree import RUNTIME, within

Adapter = Callable[[Any], Dict[str, Any]]


class AdapterError(Exception):
    """An adapter from the settings does not work."""


def find(kind: type, configured: dict[str, dict[str, str]], library: str) -> Adapter | None:
    """The adapter for a class, if there is one."""
    for base in kind.__mro__:
        module, name = str(base.__module__), base.__name__
        for dotted, expressions in configured.items():
            package, _, wanted = dotted.rpartition(".")
            if name == wanted and (not package or within(module, package)):
                codes = {key: compile(text, key, "eval") for key, text in expressions.items()}
                return functools.partial(_configured, dotted, codes, vars(sys.modules[module]))
        built_in = _BUILT_IN.get((module.partition(".")[0], name))
        if built_in:
            return built_in
        if base is getattr(sys.modules.get("cupy"), "ndarray", None):
            return _cupy_array
        if library and within(module, library) and conventions.is_handle(base):
            return conventions.read
    return None


def _configured(
    name: str, codes: dict[str, Any], namespace: dict[str, Any], tensor: object
) -> dict[str, Any]:
    """Evaluate the expressions. A tensor may lack aspects, say before its `__init__` has run."""
    aspects: dict[str, Any] = {}
    for aspect, code in codes.items():
        try:
            aspects[aspect] = _CONVERSIONS.get(aspect, int)(eval(code, {**namespace, "t": tensor}))
        except NameError as error:
            raise AdapterError(f"`{aspect}` of the adapter for {name} failed: {error}") from error
        except Exception:
            aspects[aspect] = None
            aspects.setdefault("failed", []).append(aspect)
    if aspects["values"] is not None:
        aspects["values"] = pack(aspects["values"], aspects.get("dtype"))
    return aspects


def _integers(numbers: Any) -> list[int]:
    return [int(number) for number in numbers]


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "values": flatten,
    "dtype": dtype_name,
    "sizes": _integers,
    "strides": _integers,
    "storage": memory_of,
}


def _numpy_scalar(scalar: Any) -> dict[str, Any]:
    return {
        "dtype": str(scalar.dtype),
        "sizes": [],
        "values": pack(sys.modules["numpy"].asarray(scalar)),
    }


def _numpy_array(value: Any) -> dict[str, Any]:
    array = sys.modules["numpy"].asarray(value)
    aspects = {
        "dtype": str(array.dtype),
        "sizes": list(array.shape),
        "strides": [stride // (array.itemsize or 1) for stride in array.strides],
        "values": pack(array),
        "storage": _array_memory(value),
    }
    if "_mask" in fields_of(value):
        aspects["extra"] = {"mask": value._mask}
    return aspects


def _array_memory(array: Any) -> int | None:
    """The address of the memory's owner, which a PyTorch tensor over that memory gives too."""
    while is_array(array.base):
        array = array.base
    if issubclass(type(array.base), getattr(sys.modules.get("torch"), "Tensor", ())):
        return pytorch.storage_address(array.base)
    if array.base is None and array.size:
        return int(sys.modules["numpy"].asarray(array).__array_interface__["data"][0])
    return memory_of(array)


def _cupy_array(array: Any) -> dict[str, Any]:
    owner = array
    while type(owner.base) is sys.modules["cupy"].ndarray:
        owner = owner.base
    return {
        "dtype": str(array.dtype),
        "device": "cuda",
        "sizes": list(array.shape),
        "strides": [stride // (array.dtype.itemsize or 1) for stride in array.strides],
        "values": pack(sys.modules["cupy"].ndarray.get(array)),
        "storage": owner.data.ptr if array.size else None,
    }


def _runtime_handle(handle: Any) -> dict[str, Any]:
    if "_impl" not in fields_of(handle) or not handle.defined():
        return {"defined": False}
    return _runtime_impl(handle.unsafe_get_tensor_impl())


def _runtime_impl(impl: Any) -> dict[str, Any]:
    try:
        storage, sizes = impl.storage(), impl.sizes()
    except Exception:  # It is undefined, released or still being built.
        return {"defined": False}
    dtype = dtype_name(impl.dtype())
    grad = impl._autograd.grad if impl._autograd else None
    return {
        "defined": True,
        "dtype": dtype,
        "sizes": list(sizes),
        "strides": list(impl.strides()),
        "offset": impl.storage_offset(),
        "values": pack(storage.backend().to_host(impl.array())) if impl.is_readable() else None,
        "storage": id(storage),
        "capacity": storage.capacity(),
        "use_count": impl.use_count(),
        "weak_count": impl.weak_use_count(),
        "storage_use_count": storage.use_count(),
        "requires_grad": bool(sys.modules[f"{RUNTIME}.autograd.graph"].requires_grad(impl)),
        "extra": {**getattr(impl, "__dict__", {}), "grad": grad},
    }


_BUILT_IN: dict[tuple[str, str], Adapter] = {
    ("numpy", "ndarray"): _numpy_array,
    ("numpy", "generic"): _numpy_scalar,
    ("torch", "Tensor"): pytorch.read_tensor,
    (RUNTIME, "TensorHandle"): _runtime_handle,
    (RUNTIME, "TensorImpl"): _runtime_impl,
}
