"""Reads fields and numbers without running any of the user's code."""

from __future__ import annotations

import array
import contextlib
import hashlib
import sys
from types import MemberDescriptorType
from typing import Any

SHAPE_FIELDS = ("sizes", "shape", "dims", "size", "strides", "stride")


def bare(name: str) -> str:
    """A field's name without the marks of privacy: `_Tensor__impl` and `impl_` are `impl`."""
    return name.strip("_").rpartition("__")[2]


def fields_of(value: object) -> dict[str, Any]:
    """The attributes that an object stores, in its dict or in slots."""
    fields: dict[str, Any] = {}
    with contextlib.suppress(AttributeError):
        fields.update(object.__getattribute__(value, "__dict__"))
    for kind in type(value).__mro__:
        if "__slots__" in vars(kind):
            for name, slot in vars(kind).items():
                if type(slot) is MemberDescriptorType:
                    with contextlib.suppress(AttributeError):
                        fields[name] = slot.__get__(value)
    return fields


def is_array(value: object) -> bool:
    """Whether `value` is a NumPy array."""
    return issubclass(type(value), getattr(sys.modules.get("numpy"), "ndarray", ()))


def digest(data: bytes) -> str:
    """A short hash."""
    return hashlib.blake2b(data, digest_size=10).hexdigest()


TYPECODES = {
    "bool": "B",
    "uint8": "B",
    "int8": "b",
    "int16": "h",
    "int32": "i",
    "int64": "q",
    "float32": "f",
    "float64": "d",
}
"""The `array` module's code for each dtype."""


def flatten(values: Any) -> Any:
    """Nested lists as one list. An array, or None, stays as it is."""
    if values is None or is_array(values):
        return values
    if isinstance(values, (list, tuple, array.array)):
        return [element for item in values for element in _elements(item)]
    if type(values) in (bool, int, float, complex, str):
        return [values]
    raise TypeError(f"{type(values).__name__} is no run of numbers")


def _elements(item: Any) -> Any:
    return flatten(item) if isinstance(item, (list, tuple)) else [item]


def memory_of(value: Any) -> int | None:
    """The identity of a storage: of the owner of an array's memory, or of any other object."""
    if value is None or type(value) is int:
        return value
    while is_array(value) and value.base is not None:
        value = value.base
    return id(value)


def dtype_name(dtype: object) -> str:
    """A dtype's name without its library."""
    name = getattr(dtype, "name", None) or getattr(dtype, "__name__", None) or dtype
    return str(name).rpartition(".")[2].lower()
