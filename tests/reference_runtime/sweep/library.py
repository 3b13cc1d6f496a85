"""Translates between plain data and the live objects of a tensor library."""

from abc import ABC, abstractmethod
from types import EllipsisType, NoneType, NotImplementedType

import numpy as np

from tests.reference_runtime.sweep.cases import (
    DTYPES,
    Constant,
    Device,
    Memory,
    Named,
    Size,
    TensorData,
)

_PLAIN = (
    *(bool, int, float, complex, str, range, np.ndarray, np.generic),
    *(NoneType, EllipsisType, NotImplementedType),
)


class UntranslatableError(Exception):
    """A value has no form as plain data."""


class Library(ABC):
    """A module with PyTorch's names, and low-level access to the memory of its tensors."""

    def __init__(self, torch, device):
        self.torch = torch
        self.device = device

    @abstractmethod
    def new_storage(self, flat):
        """Return a resizable storage with a copy of a flat array."""

    @abstractmethod
    def new_tensor(self, storage, data):
        """Return a tensor on `storage` with the dtype and geometry of `data`."""

    @abstractmethod
    def storage_id(self, tensor):
        """Return what is equal for two live tensors exactly when they share a storage."""

    @abstractmethod
    def storage_bytes(self, tensor):
        """Return the content of the whole storage."""

    def lazy_bits(self, tensor):
        """Return whether the tensor reads its storage conjugated, and whether negated."""
        return False, False

    def build(self, value, made=None):
        """Return the live form of plain data. `made` holds what is built already."""
        made = {} if made is None else made
        match value:
            case TensorData():
                if value not in made:
                    made[value] = self._build_tensor(value, made)
                return made[value]
            case Constant(name):
                return getattr(self.torch, name)
            case Device(as_string):
                return self.device if as_string else self.torch.device(self.device)
            case Size():
                return self.torch.Size(value)
            case Named(_, items):
                return self.build(items, made)
            case np.ndarray():
                return value.copy()
        return _map_container(lambda item: self.build(item, made), value)

    def _build_tensor(self, data, made):
        key = data.memory, data.dtype, data.conjugated, data.negated
        if key not in made:
            made[key] = self.new_storage(data.flat())
        tensor = self.new_tensor(made[key], data)
        return tensor.requires_grad_() if data.requires_grad else tensor

    def read(self, value, seen=None):
        """Return the plain form of live objects. `seen` holds what is read already."""
        seen = {} if seen is None else seen
        if isinstance(value, self.torch.Tensor):
            if id(value) not in seen:
                seen[id(value)] = self._read_tensor(value, seen)
            return seen[id(value)]
        if isinstance(value, self.torch.Size):
            return Size(value)
        if isinstance(value, tuple) and hasattr(value, "__match_args__"):
            return Named(value.__match_args__, self.read(tuple(value), seen))
        if isinstance(value, list | tuple | dict | slice):
            return _map_container(lambda item: self.read(item, seen), value)
        spellings = self.device, f"{self.device}:0"
        if isinstance(value, str | self.torch.device) and str(value) in spellings:
            return Device(isinstance(value, str))
        if isinstance(value, _PLAIN):
            return value
        name = str(value).removeprefix("torch.")
        if getattr(self.torch, name, None) is value:
            return Constant(name)
        raise UntranslatableError(f"a value of type {type(value).__name__}")

    def _read_tensor(self, tensor, seen):
        dtype = str(tensor.dtype).removeprefix("torch.")
        if dtype not in DTYPES:
            raise UntranslatableError(f"a tensor of dtype {dtype}")
        key = "storage", self.storage_id(tensor)
        if key not in seen:
            seen[key] = Memory(self.storage_bytes(tensor))
        geometry = tuple(tensor.shape), tuple(tensor.stride()), tensor.storage_offset()
        requires_grad = getattr(tensor, "requires_grad", False)
        return TensorData(seen[key], dtype, *geometry, requires_grad, *self.lazy_bits(tensor))


def _map_container(function, value):
    match value:
        case list():
            return [function(item) for item in value]
        case tuple():
            return tuple(function(item) for item in value)
        case dict():
            return {key: function(item) for key, item in value.items()}
        case slice():
            return slice(function(value.start), function(value.stop), function(value.step))
    return value
