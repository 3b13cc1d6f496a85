"""Rebuilds the values in one section of a record, trusting nothing that it says."""

import math
import mmap
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Fields, Foreign, Named, Raised

_MAX_BLOCK = 2 << 30
_COLLECTIONS: Mapping[str, Callable[[list[Any]], object]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "slice": lambda parts: slice(*parts),
    "range": lambda parts: range(*parts),
    "complex": lambda parts: complex(*parts),
}


class Section:
    """The values that the probe read at one moment. Bad input raises a built-in exception."""

    def __init__(self, header: Mapping[str, Any], chunks: Sequence[bytes]) -> None:
        self.header = header
        self._chunks = chunks
        self._blocks: dict[tuple[int, bool], NDArray[Any]] = {}
        self._arrays: list[Array] = []
        for described in header["arrays"]:
            self._arrays.append(self._array(described))

    def value(self, node: Any) -> Any:
        """The value that a piece of JSON stands for."""
        match node:
            case None | bool() | int() | float() | str():
                return node
            case {"array": int(index)}:
                return self._arrays[index]
            case {"int": str(digits)}:
                return int(digits, 16)
            case {"bytes": str(digits)}:
                return bytes.fromhex(digits)
            case {"bytearray": str(digits)}:
                return bytearray.fromhex(digits)
            case {"ellipsis": None}:
                return ...
            case {"dict": list(values), "keys": list(keys)}:
                return self._dict(self._values(keys), self._values(values))
            case {"fields": list(values), "names": list(names)} if len(values) == len(names):
                return Fields(tuple(map(str, names)), tuple(self._values(values)))
            case {"dtype": described}:
                return _dtype(described)
            case {"scalar": str(digits), "of": described}:
                return np.frombuffer(bytearray.fromhex(digits), _raw(_dtype(described)))[0]
            case {"named": str(name)}:
                return Named(name)
            case {"foreign": str(kind), "state": state}:
                return Foreign(kind, None if state is None else self._named_values(state))
            case {"raised": list(classes), "message": str(message)}:
                return Raised(tuple(map(str, classes)), message)
        ((kind, items),) = node.items()
        return _COLLECTIONS[kind](self._values(items))

    def _values(self, nodes: Sequence[Any]) -> list[Any]:
        return [self.value(node) for node in nodes]

    def _named_values(self, nodes: Mapping[str, Any]) -> dict[str, object]:
        return {name: self.value(node) for name, node in nodes.items()}

    @staticmethod
    def _dict(keys: list[Any], values: list[Any]) -> object:
        """A dict, unless its keys are objects that cannot be told apart here."""
        pairs = list(zip(keys, values, strict=True))
        try:
            if len(found := dict(pairs)) == len(pairs):
                return found
        except TypeError:
            pass
        return Foreign("builtins.dict", {"<items>": pairs})

    def _array(self, described: Mapping[str, Any]) -> Array:
        subclass = described.get("subclass")
        return Array(
            library=str(described["library"]),
            data=self._data(described),
            device=str(described["device"]),
            requires_grad=bool(described.get("requires_grad")),
            is_leaf=bool(described.get("is_leaf", True)),
            subclass=None if subclass is None else str(subclass),
            overrides=frozenset(map(str, described.get("overrides", ()))),
            attributes=self._named_values(described.get("attributes", {})),
        )

    def _data(self, described: Mapping[str, Any]) -> NDArray[Any]:
        dtype, shape = _dtype(described["dtype"]), tuple(described["shape"])
        if dtype.kind == "T":
            data = np.array(self._values(described["items"]), dtype).reshape(shape)
        else:
            data = self._view(described, dtype)
        if dtype.kind == "O":
            items = self._values(described["items"])
            data[...] = np.fromiter(items, object, len(items)).reshape(shape)
        elif "bytes" in described and data.nbytes:
            data[...] = np.frombuffer(self._chunks[described["bytes"]], _raw(dtype)).reshape(shape)
        if described.get("is_read_only"):
            data.flags.writeable = False
        return data

    def _view(self, described: Mapping[str, Any], dtype: np.dtype[Any]) -> NDArray[Any]:
        shape, strides, offset = described["shape"], described["strides"], described["offset"]
        block = self._block(described["block"], dtype.kind == "O")
        if not math.prod(shape):
            return as_strided(np.empty(0, dtype), shape, strides)
        reaches = [(length - 1) * stride for length, stride in zip(shape, strides, strict=True)]
        first = offset + sum(reach for reach in reaches if reach < 0)
        last = offset + sum(reach for reach in reaches if reach > 0)
        if min(shape, default=1) < 0 or first < 0 or last + dtype.itemsize > block.nbytes:
            raise ValueError("an array reaches outside its memory")
        if dtype.kind != "O":
            return np.ndarray(shape, _raw(dtype), block, offset, strides)
        if any(step % dtype.itemsize for step in (offset, *strides)):
            raise ValueError("an array of objects is not aligned")
        return as_strided(block[offset // dtype.itemsize :], shape, strides)

    def _block(self, index: int, holds_objects: bool) -> NDArray[Any]:
        key = index, holds_objects
        if key not in self._blocks:
            described = self.header["blocks"][index]
            size = described["size"]
            if not 0 <= size <= _MAX_BLOCK:
                raise ValueError("a block of memory is too large")
            if holds_objects:
                block = np.empty(size // np.dtype(object).itemsize, object)
            elif "bytes" in described:
                content = np.frombuffer(self._chunks[described["bytes"]], np.uint8)
                block = np.zeros(size, np.uint8)
                block[size - len(content) :] = content
            else:  # Only the pages that its views touch come to exist.
                block = np.frombuffer(mmap.mmap(-1, size or 1, mmap.MAP_PRIVATE), np.uint8)
            self._blocks[key] = block
        return self._blocks[key]


def _dtype(described: Any) -> np.dtype[Any]:
    found: np.dtype[Any]
    match described:
        case {"code": str(code)}:
            found = np.dtype(code)
        case {"name": str(name)}:
            if name not in np.sctypeDict:
                import_module("ml_dtypes")  # It teaches NumPy more names, but takes its time.
            found = np.dtype(name)
        case {"base": base, "shape": list(shape)}:
            found = np.dtype((_dtype(base), tuple(shape)))
        case {"fields": list(fields), "itemsize": int(itemsize)}:
            layout: Any = {
                "names": [name for name, _, _ in fields],
                "formats": [_dtype(each) for _, each, _ in fields],
                "offsets": [offset for _, _, offset in fields],
                "itemsize": itemsize,
            }
            found = np.dtype(layout)
        case _:
            raise ValueError("not a dtype")
    return found


def _raw(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """Bytes must never be taken for pointers."""
    if dtype.hasobject:
        raise ValueError("bytes cannot hold objects")
    return dtype
