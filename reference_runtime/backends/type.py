"""The base of all Types. It knows none of them: the generated files list those."""

from __future__ import annotations

from enum import StrEnum
from typing import ClassVar

from reference_runtime.backends.interface import Backend
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType


class BackendKey(StrEnum):
    """The first key of the registry: a device type, and whether tensors are sparse."""

    CPU = "CPU"
    SPARSE_CPU = "SparseCPU"
    CUDA = "CUDA"
    SPARSE_CUDA = "SparseCUDA"
    UNDEFINED = "Undefined"

    @property
    def is_cuda(self) -> bool:
        """Whether CUDA must have started before these Types exist."""
        return self in (BackendKey.CUDA, BackendKey.SPARSE_CUDA)


SCALAR_NAMES = {
    dtypes.uint8: "Byte",
    dtypes.int8: "Char",
    dtypes.float64: "Double",
    dtypes.float32: "Float",
    dtypes.int32: "Int",
    dtypes.int64: "Long",
    dtypes.int16: "Short",
    dtypes.float16: "Half",
    dtypes.bool_: "Bool",
    dtypes.bfloat16: "BFloat16",
    dtypes.complex64: "ComplexFloat",
    dtypes.complex128: "ComplexDouble",
    dtypes.string: "String",
    dtypes.uninitialized: "Undefined",
}
"""The second key of the registry, in generation order, with each dtype's name in a Type's name."""


def type_name(key: BackendKey, dtype: DType) -> str:
    """Return the name of the Type for a slot, such as `SparseCUDALongType`."""
    if key is BackendKey.UNDEFINED:
        return "UndefinedType"
    return f"{key}{SCALAR_NAMES[dtype]}Type"


class Type:
    """One kind of tensor, and the backend that holds its memory and runs its kernels."""

    key: ClassVar[BackendKey]
    dtype: ClassVar[DType]

    def __init__(self, backend: Backend | None) -> None:
        self._backend = backend

    def backend(self) -> Backend:
        """Return the backend. The sparse Types and the Undefined one have none."""
        if self._backend is None:
            raise RuntimeError(f"the reference runtime cannot compute with {self}")
        return self._backend

    def __repr__(self) -> str:
        return type_name(self.key, self.dtype)
