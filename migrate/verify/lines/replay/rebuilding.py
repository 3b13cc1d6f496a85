"""Turns recorded operands into fresh values of the runtime."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Fields, Foreign, Named, arrays
from migrate.verify.lines.replay.forms import Unreplayable
from migrate.verify.lines.replay.names import resolve
from reference_runtime import Tensor, torch
from reference_runtime.core.dtypes import from_numpy_dtype
from reference_runtime.ops.framework.tuples import named_results
from reference_runtime.releases.history import predates
from reference_runtime.releases.numpy.values import REMOVED_METHODS, aged

_OWN_SUBCLASSES = {each.__name__: each for each in (np.matrix, np.ma.MaskedArray, np.recarray)}
_WIDEST_ITEM = 16
_LARGE = 1 << 22
"""Bytes. A longer block is mostly the gaps of a strided view, which are best left untouched."""

Disturbance = Callable[[NDArray[Any]], NDArray[Any]]


def has_stand_in(array: Array) -> bool:
    """Whether the array is of a class that the runtime can only imitate."""
    return array.subclass is not None and _own_class(array) is None


def has_byte_masks() -> bool:
    """Whether the selected PyTorch had tensors of uint8 where today's has tensors of bool."""
    return predates("torch", "1.2")


def _own_class(array: Array) -> Any:
    module, _, name = (array.subclass or "").rpartition(".")
    return _OWN_SUBCLASSES.get(name) if module.partition(".")[0] == "numpy" else None


@cache
def _stand_in(dotted: str) -> Any:
    module, _, name = dotted.rpartition(".")
    return type(name, (np.ndarray,), {"__module__": module, **REMOVED_METHODS})


class _Computed(torch.autograd.Function):
    """Gives the memory of a leaf a history, so that it may be written to."""

    @staticmethod
    def forward(ctx: Any, leaf: Tensor) -> Tensor:
        return leaf.data

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return gradient


class _Block:
    """A copy of the memory that some overlapping arrays lie in."""

    def __init__(self, members: list[Array]) -> None:
        starts, ends = zip(*(byte_bounds(each.data) for each in members), strict=True)
        self._start = min(starts)
        self._bytes = np.zeros(-((self._start - max(ends)) // _WIDEST_ITEM) * _WIDEST_ITEM, "u1")
        self._has_arrays = any(each.library != "torch" for each in members)
        self._flat: Tensor | None = None

    def view(self, data: NDArray[Any]) -> NDArray[Any]:
        return np.ndarray(data.shape, data.dtype, self._bytes, self._offset(data), data.strides)

    def tensor(self, data: NDArray[Any], device: str) -> Tensor:
        if self._flat is None:
            self._flat = torch.from_numpy(self._bytes)
            if not self._has_arrays and (device != "cpu" or self._bytes.size < _LARGE):
                # Unlike NumPy's memory, this can be resized.
                self._flat = torch.tensor(self._bytes, device=device)
        strides = [stride // data.itemsize for stride in data.strides]
        typed = self._flat.view(from_numpy_dtype(data.dtype))
        return typed.as_strided(data.shape, strides, self._offset(data) // data.itemsize).data

    def _offset(self, data: NDArray[Any]) -> int:
        return int(data.ctypes.data - self._start)


def _overlapping(members: list[Array]) -> Iterator[list[Array]]:
    group: list[Array] = []
    end = 0
    for each in sorted(members, key=lambda each: byte_bounds(each.data)):
        start, stop = byte_bounds(each.data)
        if group and start >= end:
            yield group
            group = []
        group.append(each)
        end = max(end, stop)
    if group:
        yield group


class Rebuilder:
    """Builds the operands of one evaluation, with their strides, sharing and place in autograd."""

    def __init__(
        self, operands: Mapping[str, object], device: str | None, disturb: Disturbance | None
    ) -> None:
        """Tensors go to `device`, or with None to their own. `disturb` changes floating data."""
        self.leaves: dict[Array, Tensor] = {}
        """Where the gradient of each tensor that requires one arrives."""
        self._device = device
        self._built: dict[Array, Any] = {}
        self._blocks: dict[Array, _Block] = {}
        plain = [x for x in arrays(operands) if x.data.nbytes and not x.data.dtype.hasobject]
        for group in _overlapping(plain):
            block = _Block(group)
            for each in group:
                block.view(each.data)[...] = disturb(each.data) if disturb else each.data
                self._blocks[each] = block

    def value(self, value: object) -> Any:
        """The runtime's form of a recorded value."""
        match value:
            case Array():
                if value not in self._built:
                    build = self._tensor if value.library == "torch" else self._array
                    self._built[value] = build(value)
                return self._built[value]
            case Fields(names, values):
                return named_results("fields", names)(map(self.value, values))
            case Named(name):
                return resolve(name)
            case Foreign(kind):
                raise Unreplayable(f"the runtime cannot rebuild an operand of class `{kind}`")
            case list() | tuple() | set() | frozenset():
                return type(value)(map(self.value, value))
            case dict():
                return {self.value(key): self.value(item) for key, item in value.items()}
            case slice():
                return slice(*map(self.value, (value.start, value.stop, value.step)))
        return _of_the_release(value)

    def _tensor(self, array: Array) -> Tensor:
        data, device = array.data, self._device or array.device.partition(":")[0]
        if array in self._blocks:
            tensor = self._blocks[array].tensor(data, device)
        else:
            tensor = torch.empty(data.shape, dtype=from_numpy_dtype(data.dtype), device=device)
        if data.dtype == bool and has_byte_masks():
            tensor = tensor.view(torch.uint8).data
        if not array.requires_grad:
            return tensor
        self.leaves[array] = tensor.requires_grad_()
        with torch.enable_grad():
            return tensor if array.is_leaf else _Computed.apply(tensor)

    def _array(self, array: Array) -> Any:
        data = self._blocks[array].view(array.data) if array in self._blocks else array.data.copy()
        if data.dtype == object:
            for index in np.ndindex(data.shape):
                data[index] = self.value(data[index])
        data.flags.writeable = array.data.flags.writeable
        if array.subclass is None:
            return _of_the_release(data)
        built = data.view(_own_class(array) or _stand_in(array.subclass))
        if isinstance(built, np.ma.MaskedArray):
            mask, fill = (_copied(array.attributes.get(key)) for key in ("_mask", "_fill_value"))
            return np.ma.MaskedArray(data, np.ma.nomask if mask is None else mask, fill_value=fill)
        return built


def _copied(value: object) -> Any:
    return value.data.copy() if isinstance(value, Array) else value


def _of_the_release(value: object) -> Any:
    return aged(value) if predates("numpy", "2.4") else value
