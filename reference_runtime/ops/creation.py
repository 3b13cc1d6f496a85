"""Making tensors from sizes, ranges and Python or NumPy data."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from reference_runtime.core import dtypes
from reference_runtime.core.device import DeviceLike, as_device
from reference_runtime.core.dtypes import DType, Kind, cast
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, as_ints
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor, make_tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import preserved_strides, require_sizes
from reference_runtime.ops.framework.promotion import (
    SCALAR_DTYPES,
    Number,
    as_number,
    get_default_dtype,
    promote_types,
)
from reference_runtime.ops.framework.results import Spec, fresh, spec


def _spec(sizes: Ints, dtype: DType | None, device: DeviceLike | None) -> Spec:
    require_sizes(sizes)
    if not isinstance(dtype, DType | None):
        raise TypeError(f"dtype must be a tensor dtype, got {dtype!r}")
    return spec(dtype or get_default_dtype(), as_device(device), sizes)


def _require_fit(value: Number, dtype: DType) -> None:
    """Reject a number that `dtype` cannot hold. Small negative integers wrap in uint8."""
    if dtype.kind is Kind.BOOL:
        return
    if dtype.kind is Kind.INTEGER:
        limits = np.iinfo(dtype.numpy)
        wraps = dtype is dtypes.uint8 and isinstance(value, int)
        fits = (-limits.max if wraps else limits.min) <= value.real <= limits.max
    else:
        largest = float(ml_dtypes.finfo(dtype.numpy).max)  # type: ignore[no-untyped-call]
        fits = not any(largest < abs(part) < math.inf for part in (value.real, value.imag))
    if not fits or (value.imag and not dtype.is_complex):
        raise RuntimeError(f"{value!r} cannot be converted to {dtype} without overflow")


@composite()
def empty(
    *sizes: Dims,
    size: Sequence[int] | None = None,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
) -> Tensor:
    """Return a tensor whose elements are unspecified. They are zero, so that runs repeat."""
    return zeros(*sizes, size=size, dtype=dtype, device=device)


@composite()
def zeros(
    *sizes: Dims,
    size: Sequence[int] | None = None,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
) -> Tensor:
    """Return a tensor of zeros."""
    result = _spec(as_ints(sizes if size is None else size), dtype, device)
    return fresh(result.backend.xp.zeros(result.sizes, result.dtype.numpy), result)


@composite()
def ones(
    *sizes: Dims,
    size: Sequence[int] | None = None,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
) -> Tensor:
    """Return a tensor of ones."""
    return full(as_ints(sizes if size is None else size), 1.0, dtype=dtype, device=device)


@composite()
def full(
    size: Sequence[int],
    fill_value: Number,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
) -> Tensor:
    """Return a tensor filled with one number, whose type is the default dtype."""
    value = as_number(fill_value)
    result = _spec(as_ints(size), dtype or SCALAR_DTYPES[type(value)], device)
    _require_fit(value, result.dtype)
    xp = result.backend.xp
    element = result.backend.run(cast, xp.asarray(value), result.dtype)
    return fresh(xp.full(result.sizes, element, result.dtype.numpy), result)


@composite()
def arange(
    start: float = 0,
    end: float | None = None,
    step: float = 1,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
) -> Tensor:
    """Return the numbers from `start` up to, but without, `end`. `arange(n)` starts at 0."""
    start, end = (0, start) if end is None else (start, end)
    integral = all(isinstance(as_number(bound), int) for bound in (start, end, step))
    dtype = dtype or (dtypes.int64 if integral else get_default_dtype())
    if dtype.kind not in (Kind.INTEGER, Kind.FLOATING):
        raise NotImplementedError(f"arange is not defined for {dtype}")
    enforce(math.isfinite(start) and math.isfinite(end), f"unsupported range {start} to {end}")
    enforce(step != 0 and (end - start) * step >= 0, f"step {step} never leads to {end}")
    length = len(range(*as_ints([start, end, step]))) if integral else (end - start) / step
    result = _spec((math.ceil(length),), dtype, device)
    if dtype.kind is Kind.INTEGER:
        start, step = int(start), int(step)
    return fresh(start + step * result.backend.xp.arange(result.numel), result)


def _leaf_dtypes(data: object) -> Iterator[DType]:
    if isinstance(data, Tensor):
        yield data.dtype
    elif isinstance(data, np.ndarray | np.generic):
        yield dtypes.from_numpy_dtype(data.dtype)
    elif isinstance(data, Sequence) and not isinstance(data, str | bytes):
        for item in data:
            yield from _leaf_dtypes(item)
    else:
        yield SCALAR_DTYPES[type(as_number(data))]


@composite()
def tensor(data: object, *, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """Return a copy of a number, nested sequences of numbers, an array or a tensor."""
    if isinstance(data, np.ndarray):
        data = from_numpy(data)
    if isinstance(data, Tensor):
        host = data.storage().backend().to_host(data._impl.get().array())
        strides = preserved_strides(data.sizes(), data.strides())
        result = spec(dtype or data.dtype, as_device(device or data.device), host.shape, strides)
    else:
        found = set(_leaf_dtypes(data)) or {get_default_dtype()}
        host = np.array(data)
        result = _spec(host.shape, dtype or reduce(promote_types, found), device)
        if result.dtype.kind is Kind.INTEGER and host.size:
            _require_fit(host.min().item(), result.dtype)
            _require_fit(host.max().item(), result.dtype)
    array = result.backend.from_host(host)
    return fresh(array, result, [array])


@composite()
def from_numpy(ndarray: NDArray[Any]) -> Tensor:
    """Return a tensor on the memory of a NumPy array. Its storage cannot be resized."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"expected a NumPy array, got {type(ndarray).__name__}")
    dtype = dtypes.from_numpy_dtype(ndarray.dtype)
    if any(stride < 0 or stride % dtype.itemsize for stride in ndarray.strides):
        raise ValueError(f"strides {ndarray.strides} are negative or split an element: copy first")
    strides = tuple(stride // dtype.itemsize for stride in ndarray.strides)
    extent = Geometry(ndarray.shape, strides).extent
    # Opaque items let `as_strided` carry the dtypes that NumPy itself does not define.
    items = ndarray.view(f"V{dtype.itemsize}")
    storage = Storage(dtype, resizable=False)
    storage.set_buffer(np.lib.stride_tricks.as_strided(items, [extent], [dtype.itemsize]), extent)
    return make_tensor(TensorImpl, storage, ndarray.shape, strides)
