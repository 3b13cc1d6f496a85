"""The three ways in which an op delivers: a `fresh` tensor, a `view`, or a `write` into a tensor.

Apart from `from_numpy`, which wraps outside memory, nothing else in `ops` builds or changes one.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from math import prod

from reference_runtime.autograd import graph, history
from reference_runtime.backends import Array, Backend, backend_for
from reference_runtime.core.assembly import adopt_buffer, assemble
from reference_runtime.core.device import Device
from reference_runtime.core.dtypes import (
    DType,
    Kind,
    cast,
    complex_dtype,
    from_numpy_dtype,
    real_dtype,
)
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, default_strides, is_contiguous, is_dense
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.framework.derivatives import is_recording, record
from reference_runtime.ops.framework.layout import broadcast_sizes, preserved_strides
from reference_runtime.ops.framework.promotion import Casts, can_cast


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
    adoptable = (
        array.dtype == spec.dtype.numpy
        and array.shape == spec.sizes
        and (array.strides == spec.byte_strides or _differs_on_unit_axes_only(array, spec))
    )
    for source in inputs:
        if array is source or (
            array.base is not None
            and hasattr(source, "base")
            and spec.backend.xp.may_share_memory(array, source)
        ):
            adoptable = False
    if not adoptable:
        array = _copy(array, spec)
    storage = adopt_buffer(array, spec.dtype, spec.device)
    return assemble(
        storage, spec.dtype, spec.sizes, spec.strides, 0, spec.numel, spec.contiguous, array
    )


def of_kernel(
    array: Array,
    dtype: DType,
    device: Device,
    inputs: Iterable[Array] = (),
    keep_strides: bool = False,
) -> Tensor:
    """Return `fresh` of an array's own shape: contiguous, or in the array's axis order."""
    strides = None
    if keep_strides and array.size:
        strides = preserved_strides(
            array.shape, tuple(abs(s) // array.itemsize for s in array.strides)
        )
    return fresh(array, spec(dtype, device, array.shape, strides), inputs)


def several(
    arrays: Iterable[Array], casts: Casts, device: Device, inputs: list[Array], keep_strides: bool
) -> Iterator[Tensor]:
    """Wrap a kernel's results, each in the policy's precision but of its own kind."""
    taken = list(inputs)
    for array in arrays:
        dtype = from_numpy_dtype(array.dtype)
        if dtype.kind is Kind.COMPLEX:
            dtype = complex_dtype(casts.result)
        elif dtype.kind is Kind.FLOATING and casts.result.kind >= Kind.FLOATING:
            dtype = real_dtype(casts.result)
        yield of_kernel(array, dtype, device, taken, keep_strides)
        taken.append(array)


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


def view(
    base: TensorHandle,
    geometry: Geometry,
    title: str = "as_strided",
    op: history.Relayout | None = None,
    dtype: DType | None = None,
) -> Tensor:
    """Return a tensor that shares the storage of `base`, maybe reading it as another dtype."""
    impl = base._impl._target
    storage, dtype = impl._storage, dtype or impl._dtype
    # An `op` picks among the elements of `base`, so it cannot leave the storage.
    if op is None and geometry.extent * dtype.itemsize > storage.capacity():
        raise RuntimeError(f"{geometry} reaches beyond a storage of {storage.capacity()} bytes")
    sizes, strides, offset = geometry
    contiguous = is_contiguous(sizes, strides)
    result = assemble(storage, dtype, sizes, strides, offset, prod(sizes), contiguous)
    history.link_view(title, impl, result._impl._target, op)
    return result


def views(parts: Iterable[Tensor]) -> tuple[Tensor, ...]:
    """Return views as the several results of one op, which autograd does not let change."""
    parts = tuple(parts)
    for part in parts:
        history.restrict(part._impl._target, graph.Origin.MULTIPLE)
    return parts


def become(target: Tensor, own_view: Tensor) -> Tensor:
    """Give `target` the geometry of one of its views."""
    impl, source = target._impl.get(), own_view._impl.get()
    recorded = is_recording([target])
    if recorded:
        history.check_writable(impl)
    edge = history.edge_of(source) if recorded else None
    impl.set_sizes_and_strides(source.sizes(), source.strides())
    impl.set_storage_offset(source.storage_offset())
    graph.counter_of(impl)[0] += 1
    if edge and impl._view is None:
        graph.variable_of(impl).attach(*edge)
    return target


def reseat(target: TensorImpl, storage: Storage, geometry: Geometry) -> None:
    """Put a tensor, with its dtype, anywhere on a storage, which grows if it is too small."""
    dtype = target.dtype()
    needed = geometry.extent * dtype.itemsize
    if needed > storage.capacity():
        storage.resize(-(-needed // storage.dtype().itemsize))
    target.set_sizes_and_strides(geometry.sizes, geometry.strides)
    target.set_storage(storage, geometry.offset)
    target._dtype = dtype


class Write(Enum):
    """The rules of one kind of write."""

    IN_PLACE = auto()
    """The shape must match, and the dtype may not drop to a lower kind."""
    OUT = auto()
    """Like `IN_PLACE`, but the target is resized to match."""
    OUT_SAME_DTYPE = auto()
    """Like `OUT`, but the dtype must match."""
    OUT_DISJOINT = auto()
    """Like `OUT_SAME_DTYPE`, and the target may not even coincide with an input."""
    COPY = auto()
    """The values are broadcast and converted, from any device."""
    FILL = auto()
    """Like `COPY` of one value, which is safe under any overlap."""


def write(target: Tensor, values: Tensor, rules: Write, inputs: Sequence[object] = ()) -> Tensor:
    """Store `values`, computed from `inputs`, in the elements of `target`, and return `target`."""
    impl, source = target._impl.get(), values._impl.get()
    recorded = impl._dtype.kind >= Kind.FLOATING and is_recording((target, values))
    if recorded:
        history.check_writable(impl)
    if rules is not Write.FILL:
        _check_overlap(impl, _impls(inputs))
    if rules in (Write.COPY, Write.FILL):
        sizes = broadcast_sizes(impl.sizes(), source.sizes())
    else:
        _check_type(impl, source, exact=rules in (Write.OUT_SAME_DTYPE, Write.OUT_DISJOINT))
        sizes = source.sizes()
    if sizes != impl.sizes():
        resizable = rules in (Write.OUT, Write.OUT_SAME_DTYPE, Write.OUT_DISJOINT)
        enforce(resizable, f"cannot write shape {sizes} to a tensor of shape {impl.sizes()}")
        _resize_like(impl, source)
    if rules is Write.OUT_DISJOINT:
        require_disjoint(target, inputs)
    backend = impl.storage().backend()
    if source.device() is not impl.device():
        values = moved(values, impl.device())
        source = values._impl.get()
    edges = (history.edge_of(impl), history.edge_of(source)) if recorded else None
    backend.run(_assign, impl.array(), source.array(), impl.dtype())
    graph.counter_of(impl)[0] += 1
    if edges:
        history.record_write("copy", impl, *edges)
    return target


def write_some(
    title: str,
    target: Tensor,
    change: Callable[[Array], None],
    inputs: Sequence[object],
    backward: graph.Backward,
    saved: Sequence[object] = (),
    *,
    saves_result: bool = False,
) -> Tensor:
    """Let `change` write to some elements of the array of `target`, and return `target`.

    `backward` returns the gradient of the old values, then one for each of `inputs`.
    """
    impl = target._impl.get()
    changed = None
    if is_recording((target, *inputs)):
        history.check_writable(impl)
        changed = target.data
        record(title, [changed], [target, *inputs], backward, saved)
    impl.storage().backend().run(change, impl.array())
    graph.counter_of(impl)[0] += 1
    if changed is not None:
        edge = history.edge_of(changed._impl.get())
        if edge and saves_result:
            edge[0].saved = [*(edge[0].saved or ()), graph.save(impl)]
        history.record_write(title, impl, None, edge)
    return target


def write_in_place(
    target: Tensor,
    compute: Callable[..., Tensor],
    args: Sequence[object],
    kwargs: dict[str, object],
) -> Tensor:
    """Overwrite `target` with `compute(target, ...)`."""
    inputs = (*args, *kwargs.values())
    if not is_recording((target, *inputs)):
        return write(target, compute(target, *args, **kwargs), Write.IN_PLACE, inputs)
    impl = target._impl.get()
    history.check_writable(impl)
    # A derivative may need the old values, and finds the new ones in `target`.
    result = compute(moved(target, impl.device()), *args, **kwargs)
    write(target, result, Write.IN_PLACE, inputs)
    computed = result._impl.get()
    node = history.grad_fn(computed)
    if node and node.saved:
        node.saved = [graph.save(impl) if x[0] is computed._counter else x for x in node.saved]
    return target


def moved(tensor: Tensor, device: Device) -> Tensor:
    """Return a differentiable copy of a tensor on a device, with its axes in the same order."""
    impl = tensor._impl.get()
    array, old = impl.array(), impl.storage().backend()
    result = spec(
        impl.dtype(), device, impl.sizes(), preserved_strides(impl.sizes(), impl.strides())
    )
    new = result.backend
    array = array if new is old else new.from_host(old.to_host(array))
    copy = fresh(array, result, [array])
    record(
        "clone", [copy], [tensor], lambda g: [g if new is old else old.from_host(new.to_host(g))]
    )
    return copy


def can_overwrite(operands: Sequence[object], result: Spec) -> bool:
    """Return whether an elementwise result may go straight into the first operand."""
    target, *others = _impls(operands)
    return (
        target._contiguous
        and (target._dtype, target._sizes) == (result.dtype, result.sizes)
        and all(each is target or each._storage is not target._storage for each in others)
    )


def _impls(values: Sequence[object]) -> list[TensorImpl]:
    """Return the tensors among an op's arguments, those in lists included."""
    impls = []
    for value in values:
        if isinstance(value, TensorHandle):
            impls.append(value._impl._target)
        elif isinstance(value, list | tuple):
            impls += _impls(value)
    return impls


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


def require_disjoint(target: Tensor, inputs: Sequence[object]) -> None:
    """Reject inputs that provably share any memory with `target`."""
    impl = target._impl.get()
    for other in _impls(inputs):
        if other is impl or (other.storage() is impl.storage() and impl.numel() and other.numel()):
            ours, theirs = impl.geometry(), other.geometry()
            dense = is_dense(ours.sizes, ours.strides) and is_dense(theirs.sizes, theirs.strides)
            meet = dense and ours.offset < theirs.extent and theirs.offset < ours.extent
            enforce(not (meet or other is impl), "an input overlaps the written tensor: clone() it")


def require_writable(target: Tensor, inputs: Sequence[object] = ()) -> None:
    """Reject a target that overlaps itself, or one of `inputs` in part."""
    _check_overlap(target._impl.get(), _impls(inputs))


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
    reseat(target, target.storage(), source.geometry()._replace(offset=target.storage_offset()))
