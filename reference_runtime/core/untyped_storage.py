"""A storage as PyTorch shows it to Python: counted in bytes."""

from __future__ import annotations

from typing import Self
from weakref import WeakValueDictionary

from reference_runtime.core.device import Device
from reference_runtime.core.errors import enforce
from reference_runtime.core.pointers import intrusive_ptr
from reference_runtime.core.storage import Storage


class UntypedStorage:
    """One owner of a storage. `of` gives the same object for as long as someone holds it."""

    __slots__ = ("__weakref__", "_pointer")

    def __init__(self, storage: Storage) -> None:
        self._pointer = intrusive_ptr(storage)

    @staticmethod
    def of(storage: Storage) -> UntypedStorage:
        """Return the object that stands for a storage."""
        return _LIVE.setdefault(id(storage), UntypedStorage(storage))

    @property
    def device(self) -> Device:
        """Where the bytes are."""
        return self._pointer.get().device()

    def data_ptr(self) -> int:
        """Return the address of the first byte, or 0 if there is none."""
        return self._pointer.get().data_ptr() if self.nbytes() else 0

    def nbytes(self) -> int:
        """Return the number of bytes."""
        return self._pointer.get().capacity()

    size = __len__ = nbytes

    def element_size(self) -> int:
        """Return 1, since the elements are bytes."""
        return 1

    def resizable(self) -> bool:
        """Return whether the storage owns its memory, so that it can grow."""
        return self._pointer.get().resizable()

    def resize_(self, size: int) -> Self:
        """Move to a buffer of `size` bytes, keeping those that fit."""
        storage = self._pointer.get()
        enforce(size >= 0, f"a storage cannot have {size} bytes")
        if size % storage.dtype().itemsize:
            raise NotImplementedError(f"resize_() to {size} bytes cuts a {storage.dtype()} in two")
        storage.resize(size // storage.dtype().itemsize)
        return self

    def __repr__(self) -> str:
        return f"[torch.UntypedStorage(device={self.device}) of size {self.nbytes()}]"


_LIVE: WeakValueDictionary[int, UntypedStorage] = WeakValueDictionary()
