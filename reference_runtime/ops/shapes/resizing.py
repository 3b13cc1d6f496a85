"""Putting an existing tensor on other memory, or on more or less of its own."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.autograd import graph, history
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, as_ints, default_strides
from reference_runtime.core.memory_format import (
    MemoryFormat,
    contiguous_format,
    format_strides,
    preserve_format,
    suggest_format,
)
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.untyped_storage import UntypedStorage
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.derivatives import is_recording
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import require_sizes
from reference_runtime.ops.framework.results import reseat
from reference_runtime.ops.shapes.arguments import impl_of


@composite(function=False, method=True)
def untyped_storage(input: Tensor) -> UntypedStorage:
    """Return the memory that the tensor views."""
    return UntypedStorage.of(input.storage())


@composite(function=False, method=True)
def resize_(
    input: Tensor,
    *sizes: Dims,
    size: Sequence[int] | None = None,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """Take a dense shape over the storage as it lies, from the same offset. It only ever grows."""
    impl, wanted = impl_of(input), as_ints(sizes if size is None else size)
    enforce(not input.requires_grad, "cannot resize a tensor that requires grad")
    require_sizes(wanted)
    changes = wanted != impl.sizes()
    if changes or memory_format is not None:
        strides = format_strides(wanted, memory_format or contiguous_format)
        reseat(impl, impl.storage(), Geometry(wanted, strides, impl.storage_offset()))
        graph.counter_of(impl)[0] += changes
    return input


@composite(method=True)
def resize_as_(
    input: Tensor, the_template: Tensor, *, memory_format: MemoryFormat | None = None
) -> Tensor:
    """Resize to the shape of another tensor."""
    sizes, strides, _ = impl_of(the_template).geometry()
    if memory_format is preserve_format:
        memory_format = suggest_format(sizes, strides)
    return resize_(input, sizes, memory_format=memory_format)


def _placement(
    input: Tensor, source: Tensor | UntypedStorage | Storage | None
) -> tuple[Storage, Geometry]:
    """Return the storage that `source` stands for, and the part of it that it covers."""
    if isinstance(source, Tensor):
        enforce(source.dtype is input.dtype, f"cannot set {input.dtype} to {source.dtype}")
        return source.storage(), impl_of(source).geometry()
    if source is None:
        source = Storage(input.dtype, device=input.device)
    elif isinstance(source, UntypedStorage):
        source = source._pointer.get()
    elif isinstance(source, Storage):
        enforce(source.dtype() is input.dtype, f"cannot set {input.dtype} to {source}")
    else:
        raise TypeError(f"set_() expects a tensor or a storage, got {type(source).__name__}")
    return source, Geometry((source.capacity() // input.element_size(),), (1,))


@composite(function=False, method=True)
def set_(
    input: Tensor,
    source: Tensor | UntypedStorage | Storage | None = None,
    storage_offset: int | None = None,
    size: Sequence[int] | None = None,
    stride: Sequence[int] | None = None,
) -> Tensor:
    """View what `source` covers, or the given part of it. Without a source, become empty."""
    impl = impl_of(input)
    if is_recording([input, source]):
        history.check_writable(impl)
        raise NotImplementedError("the derivative of set_ is not implemented")
    storage, geometry = _placement(input, source)
    enforce(storage.device() is impl.device(), f"the source must be on {impl.device()}")
    if storage_offset is not None and size is not None:
        is_dense = not isinstance(source, Tensor) or source.is_contiguous()
        enforce(is_dense, "a tensor of which a part is taken must be contiguous")
        sizes = as_ints(size)
        strides = as_ints(stride) if stride else default_strides(sizes)
        enforce(len(sizes) == len(strides), f"sizes {size} and strides {stride} differ in length")
        enforce(min(storage_offset, 0, *sizes, *strides) == 0, "set_() takes no negative numbers")
        geometry = Geometry(sizes, strides, geometry.offset + storage_offset)
    elif (storage_offset, size, stride) != (None, None, None):
        raise TypeError("set_() needs both storage_offset and size, or neither")
    reseat(impl, storage, geometry)
    graph.counter_of(impl)[0] += 1
    return input


@composite(function=False, method=True)
def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    """Return whether both tensors view one storage in the same way."""
    ours, theirs = impl_of(input), impl_of(tensor)
    return ours.storage() is theirs.storage() and ours.geometry() == theirs.geometry()
