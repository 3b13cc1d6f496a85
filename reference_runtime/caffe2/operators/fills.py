"""Operators that make a tensor from their arguments."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, make_dataclass
from math import prod
from typing import Any, ClassVar

import numpy as np

from reference_runtime.backends import Array, Namespace
from reference_runtime.caffe2.kernel import Int8Tensor, Kernel, TensorShape
from reference_runtime.caffe2.operators.shaping import listed_dims
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints

_DATA_TYPES = {
    1: dtypes.float32,
    2: dtypes.int32,
    4: dtypes.string,
    5: dtypes.bool_,
    6: dtypes.uint8,
    7: dtypes.int8,
    9: dtypes.int16,
    10: dtypes.int64,
    12: dtypes.float16,
    13: dtypes.float64,
}
"""The numbers of Caffe2's `TensorProto.DataType`."""


def _as_dtype(dtype: DType | int) -> DType:
    enforce(isinstance(dtype, DType) or dtype in _DATA_TYPES, f"unknown dtype {dtype!r}")
    return dtype if isinstance(dtype, DType) else _DATA_TYPES[dtype]


def _as_array(xp: Namespace, values: Any, dtype: DType) -> Array:
    """Convert the values of an argument, which must be of a kind that `dtype` holds."""
    if dtype is dtypes.string:
        enforce(xp is np, "strings exist only on the CPU")
    elif dtype.kind < Kind.FLOATING and np.size(values):
        enforce(np.asarray(values).dtype.kind in "biu", f"the values of {dtype} must be integers")
    return xp.asarray(np.array(values, dtype.numpy))


@dataclass(frozen=True)
class Fill(Kernel):
    """A tensor of `shape`, or else of the input's shape followed by `extra_shape`.

    With `input_as_shape`, the input's values stand for its shape.
    """

    shape: Sequence[int] = ()
    extra_shape: Sequence[int] = ()
    input_as_shape: int = 0
    num_inputs: ClassVar[tuple[int, int]] = (0, 1)

    @abstractmethod
    def element_type(self) -> DType:
        """Return the dtype of the output."""

    @abstractmethod
    def _fill(self, xp: Namespace, dims: Ints) -> Array | Int8Tensor: ...

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape | None]:
        if inputs:
            enforce(len(self.shape) == 0, "give a shape or an input, not both")
        else:
            needs_input = len(self.extra_shape) or self.input_as_shape
            enforce(not needs_input, "extra_shape and input_as_shape need an input")
        if self.input_as_shape:
            return [None]
        return [TensorShape(self._dims(inputs[0].dims if inputs else ()), self.element_type())]

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array | Int8Tensor]:
        leading = inputs[0].shape if inputs else ()
        dims = self._dims(listed_dims(inputs[0]) if self.input_as_shape else leading)
        return [self._fill(xp, dims)]

    def _dims(self, leading: Ints) -> Ints:
        dims = (*leading, *self.shape, *self.extra_shape)
        enforce(min(dims, default=0) >= 0, f"the shape {dims} has a negative size")
        return dims


@dataclass(frozen=True)
class ConstantFill(Fill):
    """Every element is `value`. Without `dtype`, an integer gives int64 and the rest float32."""

    value: float | str | None = None
    dtype: DType | int | None = None

    def element_type(self) -> DType:
        if self.dtype is not None:
            return _as_dtype(self.dtype)
        return dtypes.int64 if isinstance(self.value, int | np.integer) else dtypes.float32

    def _fill(self, xp: Namespace, dims: Ints) -> Array:
        dtype = self.element_type()
        default = 0 if dtype.is_plain else dtype.default_value
        value = _as_array(xp, default if self.value is None else self.value, dtype)
        return xp.broadcast_to(value, dims).copy()


@dataclass(frozen=True)
class GivenTensorFill(Fill):
    """The elements are `values`, in row-major order. Subclasses differ in their dtype."""

    values: Any = ()
    dtype: DType | int = dtypes.float32

    def element_type(self) -> DType:
        return _as_dtype(self.dtype)

    def _fill(self, xp: Namespace, dims: Ints) -> Array:
        array = _as_array(xp, self._elements(), self.element_type())
        enforce(array.size == prod(dims), f"{array.size} values do not fill the shape {dims}")
        return array.reshape(dims)

    def _elements(self) -> Any:
        return list(self.values) if isinstance(self.values, bytes) else self.values


@dataclass(frozen=True)
class GivenTensorByteStringToUInt8Fill(GivenTensorFill):
    """The elements are the bytes of the one string in `values`."""

    dtype: DType | int = dtypes.uint8

    def _elements(self) -> list[int]:
        strings = [self.values] if isinstance(self.values, bytes) else self.values
        enforce(
            len(strings) == 1 and isinstance(strings[0], bytes), "values must be one byte string"
        )
        return list(strings[0])


@dataclass(frozen=True)
class Int8GivenTensorFill(GivenTensorFill):
    """A quantised tensor of the bytes in `values`."""

    dtype: DType | int = dtypes.uint8
    Y_scale: float = 1.0
    Y_zero_point: int = 0
    num_inputs = (0, 0)

    def _fill(self, xp: Namespace, dims: Ints) -> Int8Tensor:
        return Int8Tensor(super()._fill(xp, dims), self.Y_scale, self.Y_zero_point)


def _variant(name: str, base: type[GivenTensorFill], dtype: DType) -> type[Kernel]:
    """Return `base` under another name, with another dtype."""
    return make_dataclass(name, [("dtype", DType, dtype)], bases=(base,), frozen=True)


KERNELS: tuple[type[Kernel], ...] = (
    ConstantFill,
    GivenTensorFill,
    GivenTensorByteStringToUInt8Fill,
    Int8GivenTensorFill,
    _variant("GivenTensorDoubleFill", GivenTensorFill, dtypes.float64),
    _variant("GivenTensorBoolFill", GivenTensorFill, dtypes.bool_),
    _variant("GivenTensorInt16Fill", GivenTensorFill, dtypes.int16),
    _variant("GivenTensorIntFill", GivenTensorFill, dtypes.int32),
    _variant("GivenTensorInt64Fill", GivenTensorFill, dtypes.int64),
    _variant("GivenTensorStringFill", GivenTensorFill, dtypes.string),
    _variant("Int8GivenIntTensorFill", Int8GivenTensorFill, dtypes.int32),
)
