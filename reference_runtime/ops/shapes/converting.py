"""Changing the dtype, device or memory format of a tensor. Nothing to change means no copy."""

from __future__ import annotations

from reference_runtime.core import dtypes
from reference_runtime.core.device import CPU, CUDA, Device, DeviceLike, as_device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.memory_format import MemoryFormat, preserve_format, suggest_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.legacy import TensorType
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import moved
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.copying import copy_as

_SHORTHANDS = {
    "bool": (dtypes.bool_, "Bool"),
    "byte": (dtypes.uint8, "Byte"),
    "char": (dtypes.int8, "Char"),
    "short": (dtypes.int16, "Short"),
    "int": (dtypes.int32, "Int"),
    "long": (dtypes.int64, "Long"),
    "half": (dtypes.float16, "Half"),
    "bfloat16": (dtypes.bfloat16, "BFloat16"),
    "float": (dtypes.float32, "Float"),
    "double": (dtypes.float64, "Double"),
    "cfloat": (dtypes.complex64, "ComplexFloat"),
    "cdouble": (dtypes.complex128, "ComplexDouble"),
}
"""By the method that converts to it: a dtype, and its word in the name of a tensor type."""
_TYPE_NAMES = {
    (device, dtype): f"{module}.{word}Tensor"
    for device, module in ((CPU, "torch"), (CUDA, "torch.cuda"))
    for dtype, word in _SHORTHANDS.values()
}
_NAMED_TYPES = {name: pair for pair, name in _TYPE_NAMES.items()}


def _convert(
    input: Tensor,
    device: Device | None,
    dtype: DType | None,
    memory_format: MemoryFormat | None = None,
    copy: bool = False,
) -> Tensor:
    impl = impl_of(input)
    if device is not None and device is not impl.device():
        input, copy = moved(input, device), False
        impl = impl_of(input)
    dtype = dtype or impl.dtype()
    keeps_order = (
        memory_format is None
        or memory_format is preserve_format
        or memory_format is suggest_format(impl.sizes(), impl.strides())
    )
    if keeps_order and dtype is impl.dtype() and not copy:
        return input
    return copy_as(input, dtype, memory_format)


@composite(function=False, method=True)
def to(
    input: Tensor,
    *args: DeviceLike | DType | Tensor | None,
    device: DeviceLike | None = None,
    dtype: DType | None = None,
    tensor: Tensor | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """Convert to a dtype, to a device and maybe a dtype, or to those of another tensor."""
    target = args[0] if args else tensor
    wanted: object = dtype
    flags = args[1:]  # `non_blocking` and `copy`, by position.
    if isinstance(target, Tensor):
        device, wanted = target.device, target.dtype
    elif isinstance(target, DType):
        wanted = target
    elif args:
        device, wanted, flags = target, args[1] if args[1:] else dtype, args[2:]
    if not (
        isinstance(device, Device | str | int | None)
        and isinstance(wanted, DType | None)
        and len(flags) <= 2
        and all(isinstance(flag, bool) for flag in flags)
    ):
        raise TypeError("to() takes a dtype, a tensor, or a device and a dtype, and then two flags")
    place = None if device is None else as_device(device)
    return _convert(input, place, wanted, memory_format, copy or any(flags[1:]))


@composite(function=False, method=True)
def cpu(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """Return the tensor on the CPU."""
    return _convert(input, CPU, None, memory_format)


@composite(function=False, method=True)
def cuda(
    input: Tensor,
    device: DeviceLike | None = None,
    non_blocking: bool = False,
    *,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """Return the tensor on the GPU."""
    enforce(device is None or as_device(device) is CUDA, f"{device} is not a CUDA device")
    return _convert(input, CUDA, None, memory_format)


@composite(names=["type"], function=False, method=True)
def tensor_type(
    input: Tensor,
    dtype: DType | TensorType | str | None = None,
    non_blocking: bool = False,
    *,
    memory_format: MemoryFormat | None = None,
) -> Tensor | str:
    """Convert to a dtype or a type such as 'torch.FloatTensor'. Without one, name the type."""
    if dtype is None:
        return _TYPE_NAMES[input.device, input.dtype]
    if isinstance(dtype, DType):
        return _convert(input, None, dtype, memory_format)
    if isinstance(dtype, TensorType):
        return _convert(input, dtype.device, dtype.dtype, memory_format)
    if not isinstance(dtype, str):
        raise TypeError(f"expected a dtype or the name of a type, got {type(dtype).__name__}")
    if dtype not in _NAMED_TYPES:
        raise ValueError(f"invalid type: {dtype!r}")
    return _convert(input, *_NAMED_TYPES[dtype], memory_format)


@composite(function=False, method=True)
def type_as(input: Tensor, other: Tensor) -> Tensor:
    """Convert to the dtype and device of `other`."""
    return _convert(input, impl_of(other).device(), other.dtype)


def _declare_shorthand(name: str, dtype: DType) -> None:
    def shorthand(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
        return _convert(input, None, dtype, memory_format)

    shorthand.__name__ = shorthand.__qualname__ = name
    shorthand.__doc__ = f"Convert to {dtype.name}."
    composite(function=False, method=True)(shorthand)


for _name, (_dtype, _) in _SHORTHANDS.items():
    _declare_shorthand(_name, _dtype)
