"""Making tensors from Python data, NumPy arrays and other tensors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference_runtime.core import dtypes
from reference_runtime.core.device import DeviceLike, as_device
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor, make_tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.creation.filled import require_fit
from reference_runtime.ops.creation.options import Request, factory, new_method
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import preserved_strides
from reference_runtime.ops.framework.promotion import SCALAR_DTYPES, as_number, promote_types
from reference_runtime.ops.framework.results import fresh, spec


def _plain(data: object, found: set[DType]) -> object:
    """Return nested data without tensors, and add the dtypes of its numbers to `found`."""
    if isinstance(data, Tensor):
        if data.numel() != 1:
            raise ValueError("only a tensor with one element can stand for a number")
        found.add(data.dtype)
        return data.item()
    if isinstance(data, np.ndarray | np.generic):
        found.add(dtypes.from_numpy_dtype(data.dtype))
        return data
    if not isinstance(data, Sequence) or isinstance(data, str | bytes):
        found.add(SCALAR_DTYPES[type(as_number(data))])
        return data
    types = set(map(type, data))
    if not types <= SCALAR_DTYPES.keys():
        return [_plain(item, found) for item in data]
    found.update(SCALAR_DTYPES[each] for each in types)
    return data


def _from_python(request: Request, data: object) -> Tensor:
    found: set[DType] = set()
    host = np.array(_plain(data, found))
    result = request.spec(host.shape, reduce(promote_types, found) if found else None)
    if result.dtype is dtypes.int64 and host.dtype.kind in "uO" and host.max() >= 2**63:
        raise ValueError(f"{host.max()} does not fit in int64")
    if host.dtype.kind == "c" and Kind.BOOL < result.dtype.kind < Kind.COMPLEX:
        raise TypeError(f"complex numbers cannot be converted to {result.dtype}")
    if result.dtype.kind is Kind.INTEGER and host.size and host.dtype != result.dtype.numpy:
        for extreme in (host.min(keepdims=True), host.max(keepdims=True)):
            require_fit(extreme.item(), result.dtype)
    return fresh(result.backend.from_host(host), result)


@factory(out=False)
def tensor(request: Request, data: object) -> Tensor:
    """Return a copy of a number, nested sequences of numbers, an array or a tensor."""
    if isinstance(data, np.ndarray):
        source, device = from_numpy(data), as_device(request.device)
    elif isinstance(data, Tensor):
        source, device = data, data.device if request.device is None else as_device(request.device)
    else:
        return _from_python(request, data)
    strides = preserved_strides(source.sizes(), source.strides())
    result = spec(request.dtype or source.dtype, device, source.sizes(), strides)
    array = source._impl.get().array()
    if device is not source.device:
        array = result.backend.from_host(source.storage().backend().to_host(array))
    return fresh(array, result, [array])


new_method(tensor)


@composite()
def as_tensor(data: object, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """Return `data` as a tensor. An array or a tensor is copied only to convert or move it."""
    if isinstance(data, np.ndarray):
        data, device = from_numpy(data), as_device(device)
    if not isinstance(data, Tensor):
        return tensor(data, dtype=dtype, device=device)
    dtype, device = dtype or data.dtype, data.device if device is None else as_device(device)
    return data if dtype is data.dtype and device is data.device else data.to(device, dtype)


@composite()
def asarray(
    obj: object,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    copy: bool | None = None,
    requires_grad: bool | None = None,
) -> Tensor:
    """Return `as_tensor(obj)`. `copy` demands a copy if true, and forbids one if false."""
    source = from_numpy(obj) if isinstance(obj, np.ndarray) else obj
    result = as_tensor(source, dtype, device)
    if result is source and copy:
        result = result.clone()
    elif result is not source and copy is False:
        raise ValueError("copy=False was given, but the data cannot be used without a copy")
    if requires_grad is not None and result.is_leaf:
        result.requires_grad = requires_grad
    return result.detach() if requires_grad is False and result.requires_grad else result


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
