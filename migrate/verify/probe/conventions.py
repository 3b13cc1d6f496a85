"""Reads a library's tensor class that has no adapter, by the usual names of its members.

A handle leads to an implementation, which leads to a storage, perhaps through pointers. Any of
them may be the same object. An aspect that cannot be found is left out.
"""

from __future__ import annotations

import array
import contextlib
import sys
from typing import Any

from .elements import pack
from .raw import TYPECODES, bare, dtype_name, fields_of, flatten, is_array, memory_of

_SIZES = ("sizes", "shape", "dims", "size")
_STRIDES = ("strides", "stride")
_OFFSET = ("storage_offset", "offset")
_DTYPE = ("dtype", "data_type", "meta", "type_meta", "scalar_type", "element_type", "elem_type")
_BUFFER = ("buffer", "data", "buf", "values", "array", "elements", "memory", "data_ptr", "storage")
_STRONG = ("strong", "strong_count", "refcount", "ref_count", "use_count", "refs")
_WEAK = ("weak", "weak_count", "weakcount")
_ACCESSORS = {
    "sizes": ("sizes", "shape"),
    "strides": ("strides", "stride"),
    "offset": ("storage_offset",),
    "use_count": ("use_count",),
    "weak_count": ("weak_use_count",),
}
_MAX_HOPS = 3
_MISSING: Any = object()


def is_handle(kind: type) -> bool:
    """Whether a class of the library goes by the name of a tensor."""
    return kind.__name__.endswith(("Tensor", "TensorImpl")) and "Weak" not in kind.__name__


def read(handle: object) -> dict[str, Any]:
    """The aspects that the fields of `handle` and of the objects behind it give away."""
    impl = _holder(handle, _SIZES)
    if "Undefined" in type(impl).__name__ or _says_undefined(handle):
        return {"defined": False}
    if impl is None:
        return _read_bare_buffer(handle)
    storage = _holder(impl, _BUFFER[:-1]) or impl
    dtype = _field(impl, _DTYPE, _field(storage, _DTYPE))
    aspects = {
        "sizes": _integers(_field(impl, _SIZES)),
        "strides": _integers(_field(impl, _STRIDES)),
        "offset": _field(impl, _OFFSET),
        "dtype": dtype if dtype is _MISSING else dtype_name(dtype),
        "use_count": _field(impl, _STRONG),
        "weak_count": _field(impl, _WEAK),
        "storage_use_count": _MISSING if storage is impl else _field(storage, _STRONG),
    }
    aspects = {key: value for key, value in aspects.items() if type(value) in (int, str, list)}
    aspects = {**_ask(handle), **aspects, "defined": True}
    buffer = _field(storage, _BUFFER)
    if buffer is not _MISSING and "sizes" in aspects:
        aspects["storage"] = memory_of(buffer) if storage is impl else id(storage)
        with contextlib.suppress(TypeError, ValueError, LookupError):
            _read_buffer(buffer, aspects)
    return aspects


def _ask(handle: object) -> dict[str, Any]:
    """The aspects that the handle's own methods and properties give."""
    answers: dict[str, Any] = {}
    for aspect, names in _ACCESSORS.items():
        for name in names:
            with contextlib.suppress(Exception):
                member = getattr(handle, name)
                answer = member() if callable(member) else member
                answers.setdefault(
                    aspect, answer if type(answer) is int else list(map(int, answer))
                )
    return answers


def _says_undefined(handle: Any) -> bool:
    try:
        return not handle.defined()
    except Exception:
        return False


def _read_bare_buffer(handle: object) -> dict[str, Any]:
    """Read a class that leaves its shape to the NumPy array that it wraps."""
    buffer = _field(_holder(handle, _BUFFER[:-1]), _BUFFER)
    if not is_array(buffer):
        return {}
    return {
        "dtype": str(buffer.dtype),
        "sizes": list(buffer.shape),
        "strides": [stride // buffer.itemsize for stride in buffer.strides],
        "values": pack(buffer),
        "storage": memory_of(buffer),
    }


def _read_buffer(buffer: Any, aspects: dict[str, Any]) -> None:
    if buffer is None:
        aspects.update(capacity=0, values=None)
        return
    if is_array(buffer):
        aspects["capacity"] = buffer.nbytes
        elements = buffer.reshape(-1)
        if buffer.dtype.name == "uint8":  # Raw bytes, which only the tensor's dtype explains.
            dtype = sys.modules["numpy"].dtype(aspects["dtype"])
            elements = elements[: len(elements) - len(elements) % dtype.itemsize].view(dtype)
        aspects.setdefault("dtype", str(buffer.dtype))
    elif isinstance(buffer, (bytearray, memoryview)):
        aspects["capacity"] = len(buffer)
        elements = array.array(TYPECODES[aspects["dtype"]], bytes(buffer))
    else:
        elements = flatten(buffer)
        if aspects.get("dtype") in TYPECODES:
            aspects["capacity"] = len(elements) * array.array(TYPECODES[aspects["dtype"]]).itemsize
    places = _places(aspects["sizes"], aspects.get("strides"), aspects.get("offset", 0))
    if places and max(places) >= len(elements):
        aspects["values"] = None
    else:
        chosen = elements[places] if is_array(elements) else [elements[at] for at in places]
        aspects["values"] = pack(chosen, aspects.get("dtype"))


def _places(sizes: list[int], strides: list[int] | None, offset: int) -> list[int]:
    """Where each element lies in the buffer, in row-major order."""
    places, dense = [offset], 1
    for axis in reversed(range(len(sizes))):
        stride = strides[axis] if strides else dense
        places = [index * stride + place for index in range(sizes[axis]) for place in places]
        dense *= sizes[axis]
    return places


def _holder(start: object, names: tuple[str, ...]) -> Any:
    """The nearest object, from `start` on, that has one of the fields."""
    level = [start]
    for _ in range(_MAX_HOPS + 1):
        for candidate in level:
            if _field(candidate, names) is not _MISSING:
                return candidate
        level = [
            field
            for candidate in level
            for field in fields_of(candidate).values()
            if not callable(field)
        ]
    return None


def _field(holder: object, names: tuple[str, ...], default: Any = _MISSING) -> Any:
    fields = {bare(name): value for name, value in fields_of(holder).items()}
    return next((fields[name] for name in names if name in fields), default)


def _integers(value: Any) -> Any:
    return [int(item) for item in value] if isinstance(value, (list, tuple)) else _MISSING
