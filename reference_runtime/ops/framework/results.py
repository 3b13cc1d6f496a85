"""The three ways in which an op delivers: a `fresh` tensor, a `view`, or a `write` into a tensor.

Apart from `from_numpy`, which wraps outside memory, nothing else in `ops` builds or changes one.
"""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from math import prod

from reference_runtime.backends import Array, Backend, backend_for
from reference_runtime.core.assembly import adopt_buffer, assemble
from reference_runtime.core.device import Device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, default_strides, is_contiguous, is_dense
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import can_cast, cast


@dataclass(frozen=True, slots=True)
class Spec:
    """Everything about a fresh tensor but its values. `spec` makes one."""

    dtype: DType
    device: Device
    backend: Backend
    sizes: Ints
    strides: Ints
    byte_strides: Ints
    numel: int
    contiguous: bool


@lru_cache(maxsize=4096)
def spec(dtype: DType, device: Device, sizes: Ints, strides: Ints | None = None) -> Spec:
    """Describe a fresh tensor. `strides` must be dense, and are row-major by default."""
    strides = default_strides(sizes) if strides is None else strides
    in_bytes = tuple(stride * dtype.itemsize for stride in strides)
    backend, contiguous = backend_for(device.type), is_contiguous(sizes, strides)
    return Spec(dtype, device, backend, sizes, strides, in_bytes, prod(sizes), contiguous)


def fresh(array: Array, spec: Spec, inputs: Iterable[Array] = ()) -> Tensor:
    """Return a tensor on new storage, which is `array` itself wherever possible.

    It is copied only if its dtype or axis order is wrong, or if it shares memory with `inputs`.
    """
    array = spec.backend.xp.asarray(array)
    adoptable = array.dtype == spec.dtype.numpy and (
        array.strides == spec.byte_strides or _differs_on_unit_axes_only(array, spec)
    )
    for source in inputs:
        if array is source or (
            array.base is not None and spec.backend.xp.may_share_memory(array, source)
        ):
            adoptable = False
    if not adoptable:
        array = _copy(array, spec)
    storage = adopt_buffer(array, spec.dtype, spec.device)
    return assemble(
        storage, spec.dtype, spec.sizes, spec.strides, 0, spec.numel, spec.contiguous, array
    )


def _differs_on_unit_axes_only(array: Array, spec: Spec) -> bool:
    axes = zip(spec.sizes, array.strides, spec.byte_strides, strict=True)
    return all(size == 1 or found == wanted for size, found, wanted in axes)


def _copy(array: Array, spec: Spec) -> Array:
    buffer = spec.backend.allocate(spec.numel, spec.dtype.numpy)
    copy = spec.backend.view(buffer, spec.dtype.numpy, spec.sizes, spec.strides, 0)
    spec.backend.run(_assign, copy, array, spec.dtype)
    return copy


def _assign(target: Array, values: Array, dtype: DType) -> None:
    target[...] = cast(values, dtype)


def view(base: TensorHandle, geometry: Geometry) -> Tensor:
    """Return a tensor that shares the storage of `base`."""
    impl = base._impl.get()
    storage = impl.storage()
    if geometry.extent * impl._dtype.itemsize > storage.capacity():
        raise RuntimeError(f"{geometry} reaches beyond a storage of {storage.capacity()} bytes")
    sizes, strides, offset = geometry
    contiguous = is_contiguous(sizes, strides)
    return assemble(storage, impl._dtype, sizes, strides, offset, prod(sizes), contiguous)


class Write(Enum):
    """The rules of one kind of write."""

    IN_PLACE = auto()
    """The shape must match, and the dtype may not drop to a lower kind."""
    OUT = auto()
    """Like `IN_PLACE`, but the target is resized to match."""
    OUT_SAME_DTYPE = auto()
    """Like `OUT`, but the dtype must match."""
    COPY = auto()
    """The values are broadcast and converted, from any device."""
    FILL = auto()
    """Like `COPY` of one value, which is safe under any overlap."""


def write(target: Tensor, values: Tensor, rules: Write, inputs: Sequence[object] = ()) -> Tensor:
    """Store `values`, computed from `inputs`, in the elements of `target`, and return `target`."""
    impl, source = target._impl.get(), values._impl.get()
    if rules is not Write.FILL:
        _check_overlap(
            impl, [each._impl.get() for each in inputs if isinstance(each, TensorHandle)]
        )
    if rules in (Write.COPY, Write.FILL):
        sizes = broadcast_sizes(impl.sizes(), source.sizes())
    else:
        _check_type(impl, source, exact=rules is Write.OUT_SAME_DTYPE)
        sizes = source.sizes()
    if sizes != impl.sizes():
        resizable = rules in (Write.OUT, Write.OUT_SAME_DTYPE)
        enforce(resizable, f"cannot write shape {sizes} to a tensor of shape {impl.sizes()}")
        _resize_like(impl, source)
    backend, array = impl.storage().backend(), source.array()
    if source.device() is not impl.device():
        array = backend.from_host(source.storage().backend().to_host(array))
    backend.run(_assign, impl.array(), array, impl.dtype())
    return target


def _check_type(target: TensorImpl, source: TensorImpl, *, exact: bool) -> None:
    result, wanted = source.dtype(), target.dtype()
    if not (result is wanted if exact else can_cast(result, wanted)):
        raise RuntimeError(f"a result of {result} cannot be written to a tensor of {wanted}")
    if source.device() is not target.device():
        raise RuntimeError(f"a result on {source.device()} cannot be written to {target.device()}")


def _check_overlap(target: TensorImpl, inputs: Sequence[TensorImpl]) -> None:
    """Reject the overlaps that PyTorch detects, which are those that are cheap to prove."""
    if target.numel() == 0:
        return
    if not target.is_contiguous():
        axes = zip(target.sizes(), target.strides(), strict=True)
        enforce(
            all(size == 1 or stride for size, stride in axes),
            "several elements of the written tensor are one memory location: clone() it first",
        )
    for other in inputs:
        if other is not target and other.storage() is target.storage():
            enforce(
                not _overlap_in_part(target.geometry(), other.geometry()),
                "an input overlaps the written tensor in part: clone() it first",
            )


def _overlap_in_part(first: Geometry, second: Geometry) -> bool:
    if not (is_dense(first.sizes, first.strides) and is_dense(second.sizes, second.strides)):
        return False
    if (first.offset, first.extent) == (second.offset, second.extent):
        return first.strides != second.strides
    return first.offset < second.extent and second.offset < first.extent


def _resize_like(target: TensorImpl, source: TensorImpl) -> None:
    if target.numel() > 0:
        message = f"an output of shape {target.sizes()} was resized to {source.sizes()}"
        warnings.warn(message, stacklevel=4)
    extent = source.geometry()._replace(offset=target.storage_offset()).extent
    if extent > target.storage().numel():
        target.storage().resize(extent)
    target.set_sizes_and_strides(source.sizes(), source.strides())
