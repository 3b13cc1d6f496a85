"""Element types."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from importlib import import_module
from typing import Any

import numpy as np


class Kind(IntEnum):
    """The category of a dtype. Numeric kinds are in promotion order."""

    OPAQUE = 0
    BOOL = 1
    INTEGER = 2
    FLOATING = 3
    COMPLEX = 4


@dataclass(frozen=True, eq=False, repr=False)
class DType:
    """An element type. There is one object for each, so compare them by identity."""

    name: str
    cpp_name: str
    kind: Kind
    itemsize: int
    numpy_name: str
    default_value: object = None
    """What new elements of a non-plain type are constructed as. None for plain types."""

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        """NumPy's counterpart. `ml_dtypes` is slow to import, so it waits until it is needed."""
        if self is bfloat16:
            import_module("ml_dtypes")
        return np.dtype(self.numpy_name)

    @property
    def is_plain(self) -> bool:
        """Whether elements are bare bytes, with nothing to construct, copy or destroy."""
        return self.default_value is None

    @property
    def is_floating_point(self) -> bool:
        """Whether this is a real floating-point type."""
        return self.kind is Kind.FLOATING

    @property
    def is_complex(self) -> bool:
        """Whether this is a complex type."""
        return self.kind is Kind.COMPLEX

    def __repr__(self) -> str:
        return f"{'caffe2' if self.kind is Kind.OPAQUE else 'torch'}.{self.name}"

    def __reduce__(self) -> str:
        return "bool_" if self is bool_ else self.name


def _numeric(scalar_type: Any, cpp_name: str, kind: Kind) -> DType:
    numpy = np.dtype(scalar_type)
    return DType(numpy.name, cpp_name, kind, numpy.itemsize, numpy.name)


bool_ = _numeric(np.bool_, "bool", Kind.BOOL)
uint8 = _numeric(np.uint8, "unsigned char", Kind.INTEGER)
int8 = _numeric(np.int8, "signed char", Kind.INTEGER)
int16 = _numeric(np.int16, "short", Kind.INTEGER)
int32 = _numeric(np.int32, "int", Kind.INTEGER)
int64 = _numeric(np.int64, "long", Kind.INTEGER)
float16 = _numeric(np.float16, "c10::Half", Kind.FLOATING)
bfloat16 = DType("bfloat16", "c10::BFloat16", Kind.FLOATING, 2, "bfloat16")
float32 = _numeric(np.float32, "float", Kind.FLOATING)
float64 = _numeric(np.float64, "double", Kind.FLOATING)
complex64 = _numeric(np.complex64, "c10::complex<float>", Kind.COMPLEX)
complex128 = _numeric(np.complex128, "c10::complex<double>", Kind.COMPLEX)

uninitialized = DType("uninitialized", "nullptr (uninitialized)", Kind.OPAQUE, 0, "V0")
# The item size is that of libstdc++'s std::string. The elements themselves are Python objects.
string = DType("string", "std::string", Kind.OPAQUE, 32, "object", default_value="")

NUMERIC = (
    *(bool_, uint8, int8, int16, int32, int64),
    *(float16, bfloat16, float32, float64, complex64, complex128),
)
_BY_NUMPY = {dtype.numpy: dtype for dtype in NUMERIC if dtype is not bfloat16}


def from_numpy_dtype(dtype: np.dtype[Any]) -> DType:
    """Return the numeric dtype that matches a NumPy dtype."""
    if dtype in _BY_NUMPY:
        return _BY_NUMPY[dtype]
    if dtype == bfloat16.numpy:
        return bfloat16
    raise TypeError(f"NumPy dtype {dtype} has no tensor dtype")


def float_limits(dtype: np.dtype[Any]) -> np.finfo[Any]:
    """Return `np.finfo`, also for the floats that NumPy itself lacks."""
    library = np if issubclass(dtype.type, np.inexact) else import_module("ml_dtypes")
    limits: np.finfo[Any] = library.finfo(dtype)
    return limits


def compute_dtype(dtype: DType) -> DType:
    """Return the dtype that kernels see: 16-bit floats are computed in float32."""
    return float32 if dtype is float16 or dtype is bfloat16 else dtype


def cast(array: Any, dtype: DType) -> Any:
    """Convert as PyTorch does, copying only if the dtype changes. Call it under `Backend.run`."""
    if array.dtype.kind == "c" and dtype.kind in (Kind.INTEGER, Kind.FLOATING):
        array = array.real
    if dtype is uint8 and array.dtype.kind in "fV":
        array = array.astype(np.int64)  # Negative values wrap around, where a GPU would give 0.
    return array.astype(dtype.numpy, copy=False)


def real_dtype(dtype: DType) -> DType:
    """Return the dtype of the parts of a complex dtype, or else the dtype itself."""
    return {complex64: float32, complex128: float64}.get(dtype, dtype)


def complex_dtype(dtype: DType) -> DType:
    """Return the complex dtype that holds a floating-point or complex one."""
    if dtype is float16:
        raise NotImplementedError("the result would be complex32, which the runtime lacks")
    return complex128 if dtype in (float64, complex128) else complex64
