"""Describes values of the runtime the way that the probe describes real ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Fields, Foreign, Named
from migrate.verify.lines.replay.names import name_of
from reference_runtime import Tensor, torch
from reference_runtime.releases.numpy.values import OldArray, plain

_PLAIN = (type(None), type(...), bool, int, float, complex, str, bytes, bytearray, range, slice)
_DESCRIBED = (np.generic, np.dtype, Array, Fields, Foreign, Named)


class Capture:
    """Describes the values of one evaluation. What was one object, or shared memory, still does."""

    def __init__(self) -> None:
        self.originals: dict[Array, Any] = {}
        self._described: dict[int, Array] = {}
        self._hosted: dict[int, NDArray[Any]] = {}

    def value(self, value: Any) -> object:
        """The recorded form of a value."""
        if isinstance(value, Tensor | np.ndarray):
            if id(value) not in self._described:
                array = self._tensor(value) if isinstance(value, Tensor) else self._array(value)
                self._described[id(value)], self.originals[array] = array, value
            return self._described[id(value)]
        if isinstance(value, _DESCRIBED) or type(value) in _PLAIN:
            return plain(value)
        if isinstance(value, torch.device):
            return str(value)
        if isinstance(value, tuple):
            items = tuple(map(self.value, value))
            return Fields(names, items) if (names := getattr(value, "_fields", ())) else items
        if type(value) in (list, set, frozenset):
            return type(value)(map(self.value, value))
        if isinstance(value, dict):
            return {self.value(key): self.value(item) for key, item in value.items()}
        return Named(name) if (name := name_of(value)) else Foreign(_class_name(value))

    def _tensor(self, tensor: Tensor) -> Array:
        data = self._elements(tensor)
        return Array("torch", data, str(tensor.device), tensor.requires_grad, tensor.is_leaf)

    def _elements(self, tensor: Tensor) -> NDArray[Any]:
        """A view of the host's copy of the whole storage."""
        dtype, storage = tensor.dtype.numpy, tensor.storage()
        if not tensor.numel():
            return np.empty(tensor.shape, dtype)
        if id(storage) not in self._hosted:
            self._hosted[id(storage)] = storage.backend().to_host(storage.data()).view(np.uint8)
        strides = [stride * dtype.itemsize for stride in tensor.stride()]
        offset = tensor.storage_offset() * dtype.itemsize
        return np.ndarray(tensor.shape, dtype, self._hosted[id(storage)], offset, strides)

    def _array(self, array: NDArray[Any]) -> Array:
        data = np.ndarray.view(array, np.ndarray)
        if data.dtype == object:
            # In place, to keep the sharing. Nothing is evaluated after a capture.
            data = data if data.flags.writeable else data.copy()
            for index in np.ndindex(data.shape):
                data[index] = self.value(data[index])
        if type(array) is np.ndarray or type(array) is OldArray:
            return Array("numpy", data)
        is_masked = isinstance(array, np.ma.MaskedArray)
        attributes = {"_mask": self.value(np.ma.getmask(array))} if is_masked else {}
        return Array("numpy", data, subclass=_class_name(array), attributes=attributes)


def _class_name(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}"
