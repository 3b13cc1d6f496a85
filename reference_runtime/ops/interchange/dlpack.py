"""Sharing memory with other array libraries through DLPack."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from reference_runtime.backends import Array, backend_for
from reference_runtime.core import dtypes
from reference_runtime.core.device import CPU, CUDA, Device, DeviceLike, as_device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor, make_tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.interchange.capsules import BFLOAT16, UINT16, Producer, relabel

_CODES = {CPU: (1, 0), CUDA: (2, 0)}
"""DLPack's device type and index."""
_DEVICES = {code: device for device, code in _CODES.items()} | {(3, 0): CPU}  # Pinned memory.


@composite(function=False, operator="dlpack_device")
def _dlpack_device(input: Tensor) -> tuple[int, int]:
    """Return DLPack's code for the device, and its index."""
    return _CODES[input.device]


@composite(function=False, operator="dlpack")
def _dlpack(
    input: Tensor,
    *,
    stream: int | None = None,
    max_version: tuple[int, int] | None = None,
    dl_device: tuple[int, int] | None = None,
    copy: bool | None = None,
) -> Any:
    """Return a capsule on the tensor's memory, or on a copy if `copy` or `dl_device` need one."""
    if input.requires_grad:
        raise BufferError("a tensor that requires grad cannot be exported: detach() it first")
    device = input.device if dl_device is None else _device_of(dl_device)
    placed = _placed(input, device, copy)
    array = placed._impl.get().array()
    if input.dtype is dtypes.bfloat16:
        array = array.view(np.uint16)
    stream = None if device is CPU and stream == -1 else stream
    capsule = array.__dlpack__(stream=stream, max_version=max_version)
    relabel(capsule, UINT16, BFLOAT16)
    return capsule


@composite()
def to_dlpack(tensor: Tensor) -> Any:
    """Return a bare DLPack capsule on the tensor's memory, which can be used once."""
    return _dlpack(tensor.detach())


@composite()
def from_dlpack(
    ext_tensor: object, *, device: DeviceLike | None = None, copy: bool | None = None
) -> Tensor:
    """Return a tensor on the memory of an object with `__dlpack__`, or of a capsule."""
    producer = Producer(ext_tensor)
    home = _device_of(producer.__dlpack_device__())
    array = backend_for(home.type).xp.from_dlpack(producer)
    dtype = dtypes.bfloat16 if producer.is_bfloat16 else dtypes.from_numpy_dtype(array.dtype)
    return _placed(_wrap(array, dtype, home), home if device is None else as_device(device), copy)


def _device_of(code: tuple[int, int]) -> Device:
    if code not in _DEVICES:
        raise BufferError(f"DLPack device {code} is neither the CPU nor cuda:0")
    return _DEVICES[code]


def _placed(tensor: Tensor, device: Device, copy: bool | None) -> Tensor:
    """Return the tensor on `device`. `copy` demands a copy if true, and forbids one if false."""
    if copy is False and device is not tensor.device:
        raise ValueError(f"a tensor cannot move from {tensor.device} to {device} without a copy")
    return tensor.to(device, copy=bool(copy))


def _wrap(array: Array, dtype: DType, device: Device) -> Tensor:
    """Return a tensor on an imported array. Its storage cannot be resized."""
    if min(array.strides, default=0) < 0:
        raise ValueError(f"strides {array.strides} are negative: copy the array first")
    geometry = Geometry(array.shape, tuple(stride // dtype.itemsize for stride in array.strides))
    storage = Storage(dtype, device=device, resizable=False)
    # A backend other than NumPy reads only the address of a buffer.
    buffer = _writable_span(array, geometry.extent) if device is CPU else array
    storage.set_buffer(buffer, geometry.extent)
    return make_tensor(TensorImpl, storage, *geometry)


def _writable_span(array: Array, extent: int) -> Array:
    """Return the memory under an array. NumPy locks what it imports by DLPack before 1.0."""
    layout = {"shape": (extent,), "strides": None, "data": (array.ctypes.data, False)}
    interface = array.__array_interface__ | layout
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=array))
