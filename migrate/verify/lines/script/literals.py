"""Source code that rebuilds a recorded value."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Fields, Foreign, Named

_RESTORE = """\
def restore(value, fields):
    vars(value).update(fields)
    return value"""
_GENERATOR = """\
def generator_in_state(state):
    bits = getattr(numpy.random, state["bit_generator"])()
    bits.state = state
    return numpy.random.Generator(bits)"""


class Literals:
    """Writes values, and collects the imports and functions that they need."""

    def __init__(self) -> None:
        self.imports: set[str] = {"import numpy"}
        self.functions: set[str] = set()

    def code(self, value: object) -> str:
        """An expression for the value."""
        match value:
            case Array():
                return self._array(value)
            case Named(name):
                return self._named(name)
            case Foreign("numpy.random._generator.Generator", {"state": state}):
                self.functions.add(_GENERATOR)
                return f"generator_in_state({self.code(state)})"
            case Foreign(kind, fields):
                return self._restored(f"object.__new__({self._named(kind)})", fields or {})
            case np.generic():
                return f"{self._numpy(np.asarray(value))}[()]"
            case np.dtype():
                return f"numpy.{value!r}"
            case Fields(values=items) | (tuple() as items):
                return f"({', '.join(map(self.code, items))}{',' * (len(items) == 1)})"
            case list():
                return f"[{', '.join(map(self.code, value))}]"
            case dict():
                pairs = (f"{self.code(key)}: {self.code(item)}" for key, item in value.items())
                return f"{{{', '.join(pairs)}}}"
            case slice(start=start, stop=stop, step=step):
                return f"slice{self.code((start, stop, step))}"
            case float() | complex() if not np.isfinite(value):
                return f'{type(value).__name__}("{value}")'
        return repr(value)

    def _named(self, name: str) -> str:
        self.imports.add("import pkgutil")
        return f"pkgutil.resolve_name({name!r})"

    def _restored(self, blank: str, fields: object) -> str:
        self.functions.add(_RESTORE)
        return f"restore({blank}, {self.code(fields)})"

    def _array(self, array: Array) -> str:
        self.imports.add(f"import {array.library}")
        if array.library == "torch":
            return self._tensor(array)
        data, code = array.data, self._numpy(array.data)
        if not data.flags.c_contiguous and not data.dtype.hasobject:
            flat, offset = _memory(data)
            layout = f"{self._numpy(flat)}, {offset}, {data.strides}"
            code = f"numpy.ndarray({data.shape}, {self.code(data.dtype)}, {layout})"
        if array.subclass:
            code = self._restored(f"{code}.view({self._named(array.subclass)})", array.attributes)
        return f"cupy.asarray({code})" if array.library == "cupy" else code

    def _numpy(self, data: NDArray[Any]) -> str:
        dtype = f'"{data.dtype}"' if data.dtype.kind in "biufc" else self.code(data.dtype)
        shape = f".reshape({data.shape})" * (data.size == 0)
        return f"numpy.array({self.code(listed(data))}, {dtype}){shape}"

    def _tensor(self, array: Array) -> str:
        data, layout = array.data, f".reshape({array.data.shape})" * (array.data.size == 0)
        if not data.flags.c_contiguous:
            strides = tuple(stride // data.itemsize for stride in data.strides)
            data, layout = _memory(data)[0], f".as_strided({data.shape}, {strides})"
        device = f", device={array.device!r}" * (array.device != "cpu")
        code = f"torch.tensor({self.code(listed(data))}, dtype=torch.{data.dtype}{device}){layout}"
        if array.requires_grad:
            code += ".requires_grad_()" + ".clone()" * (not array.is_leaf)
        return code


def listed(data: NDArray[Any]) -> object:
    """The elements as nested lists of Python's own values."""
    if data.dtype.kind in "mM":
        return data.astype(np.int64).tolist()
    if data.dtype.char in "gG":
        return data.astype(float if data.dtype.kind == "f" else complex).tolist()
    return data.tolist()


def _memory(data: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """A flat array that holds the elements where the strides put them, and the first's offset."""
    reaches = [(size - 1) * stride for size, stride in zip(data.shape, data.strides, strict=True)]
    offset = -sum(min(reach, 0) for reach in reaches)
    flat = np.zeros(sum(map(abs, reaches)) // data.itemsize + 2, data.dtype)
    np.ndarray(data.shape, np.dtype((np.void, data.itemsize)), flat, offset, data.strides)[...] = (
        np.ascontiguousarray(data).view(np.dtype((np.void, data.itemsize)))
    )
    return flat, offset
