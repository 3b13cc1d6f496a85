"""Tensors whose elements are all the same."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from reference_runtime.backends import Array
from reference_runtime.core import dtypes
from reference_runtime.core.assembly import adopt_buffer, assemble
from reference_runtime.core.dtypes import DType, Kind, cast, float_limits
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, as_ints, is_contiguous
from reference_runtime.core.memory_format import MemoryFormat, format_strides
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.options import Request, factory, like_factory, new_method
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.layout import require_sizes
from reference_runtime.ops.framework.promotion import SCALAR_DTYPES, Number, as_number
from reference_runtime.ops.framework.results import Spec, fresh


def sizes_of(sizes: Sequence[Dims], size: Sequence[int] | None) -> Ints:
    """Read sizes given as several integers, as one sequence, or by the keyword `size`."""
    if bool(sizes) == (size is not None):
        raise TypeError("give the sizes once: as integers, as one sequence, or as size=")
    return as_ints(sizes if size is None else size)


def number_of(value: Tensor | Number) -> Number:
    """Read an argument that is a number, for which a tensor without dimensions may stand."""
    if isinstance(value, Tensor):
        return as_number(value.item() if value.ndim == 0 else value)
    return value if type(value) in SCALAR_DTYPES else as_number(value)


@cache
def limits_of(dtype: DType) -> tuple[float, float]:
    """Return the lowest and the highest finite value of a dtype, or of each of its parts."""
    if dtype.kind is Kind.BOOL:
        return 0, 1
    if dtype.kind is Kind.INTEGER:
        return np.iinfo(dtype.numpy).min, np.iinfo(dtype.numpy).max
    largest = float(float_limits(dtype.numpy).max)
    return -largest, largest


def require_fit(value: Number, dtype: DType) -> None:
    """Reject a number that `dtype` cannot hold. Small negative integers wrap in uint8."""
    if dtype.kind is Kind.BOOL:
        return
    low, high = limits_of(dtype)
    if dtype.kind is Kind.INTEGER:
        wraps = dtype is dtypes.uint8 and isinstance(value, int)
        fits = (-high if wraps else low) <= value.real <= high
    else:
        fits = not (high < abs(value.real) < math.inf or high < abs(value.imag) < math.inf)
    if not fits or (value.imag and not dtype.is_complex):
        raise RuntimeError(f"{value!r} cannot be converted to {dtype} without overflow")


def _from_flat(flat: Array, result: Spec) -> Tensor:
    layout = result.sizes, result.strides, 0
    return fresh(result.backend.view(flat, result.dtype.numpy, *layout), result)


def _zeros(result: Spec) -> Tensor:
    if result.contiguous or not result.numel:
        return fresh(result.backend.xp.zeros(result.sizes, result.dtype.numpy), result)
    return _from_flat(result.backend.xp.zeros(result.numel, result.dtype.numpy), result)


def filled(result: Spec, value: Number) -> Tensor:
    """Return the tensor that `result` describes, with `value` in every element."""
    require_fit(value, result.dtype)
    xp, dtype = result.backend.xp, result.dtype
    in_order = result.contiguous or not result.numel
    array = xp.empty(result.sizes if in_order else result.numel, dtype.numpy)
    array[...] = cast(xp.asarray(value), dtype)
    return fresh(array, result) if in_order else _from_flat(array, result)


@factory()
def empty(
    request: Request,
    *sizes: Dims,
    size: Sequence[int] | None = None,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """Return a tensor whose elements are unspecified. They are zero, so that runs repeat."""
    shape = sizes_of(sizes, size)
    strides = None if memory_format is None else format_strides(shape, memory_format)
    return _zeros(request.spec(shape, strides=strides))


@factory()
def zeros(request: Request, *sizes: Dims, size: Sequence[int] | None = None) -> Tensor:
    """Return a tensor of zeros."""
    return _zeros(request.spec(sizes_of(sizes, size)))


@factory()
def ones(request: Request, *sizes: Dims, size: Sequence[int] | None = None) -> Tensor:
    """Return a tensor of ones."""
    return filled(request.spec(sizes_of(sizes, size)), 1)


@factory()
def full(request: Request, size: Sequence[int], fill_value: Tensor | Number) -> Tensor:
    """Return a tensor filled with one number, whose type gives the default dtype."""
    value = number_of(fill_value)
    return filled(request.spec(as_ints(size), SCALAR_DTYPES[type(value)]), value)


@factory(out=False)
def scalar_tensor(request: Request, s: Tensor | Number) -> Tensor:
    """Return a tensor without dimensions, by default of the default dtype."""
    return filled(request.spec(()), number_of(s))


@factory(out=False)
def empty_strided(request: Request, size: Sequence[int], stride: Sequence[int]) -> Tensor:
    """Return an `empty` tensor with any strides, on a storage just large enough."""
    sizes, strides = as_ints(size), as_ints(stride)
    require_sizes(sizes + strides)
    enforce(len(sizes) == len(strides), "the sizes and the strides differ in length")
    flat = request.spec((Geometry(sizes, strides).extent,))
    buffer = flat.backend.allocate(flat.numel, flat.dtype.numpy)
    storage = adopt_buffer(buffer, flat.dtype, flat.device)
    contiguous = is_contiguous(sizes, strides)
    return assemble(storage, flat.dtype, sizes, strides, 0, math.prod(sizes), contiguous)


@factory(out=False)
def empty_permuted(request: Request, size: Sequence[int], physical_layout: Sequence[int]) -> Tensor:
    """Return a dense `empty` tensor whose axes lie in memory in this order, slowest first."""
    sizes, order = as_ints(size), as_ints(physical_layout)
    enforce(sorted(order) == list(range(len(sizes))), f"{order} is not an order of the dimensions")
    ordered = request.spec(tuple(sizes[axis] for axis in order))
    strides = [ordered.strides[order.index(axis)] for axis in range(len(sizes))]
    return empty_strided(sizes, strides, dtype=ordered.dtype, device=ordered.device)


@like_factory
def empty_like(result: Spec) -> Tensor:
    """Return an `empty` tensor like `input`."""
    return _zeros(result)


@like_factory
def zeros_like(result: Spec) -> Tensor:
    """Return a tensor of zeros like `input`."""
    return _zeros(result)


@like_factory
def ones_like(result: Spec) -> Tensor:
    """Return a tensor of ones like `input`."""
    return filled(result, 1)


@like_factory
def full_like(result: Spec, fill_value: Tensor | Number) -> Tensor:
    """Return a tensor like `input` that is filled with one number."""
    return filled(result, number_of(fill_value))


for _function in (empty, empty_strided, zeros, ones, full):
    new_method(_function)
