"""The forms of views that alias nothing: `*_copy` reads a view, and `*_scatter` replaces one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from inspect import signature

from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.memory_format import contiguous_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import is_recording, record
from reference_runtime.ops.framework.forms import Forms, register
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import Write, write
from reference_runtime.ops.shapes import reinterpreting, reshaping, splitting, views
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.copying import clone, copy_

_COPIED: dict[str, Callable[..., Tensor]] = {
    "as_strided": views.as_strided,
    "diagonal": views.diagonal,
    "expand": views.expand,
    "permute": views.permute,
    "select": views.select,
    "squeeze": views.squeeze,
    "t": views.t,
    "transpose": views.transpose,
    "unfold": views.unfold,
    "unsqueeze": views.unsqueeze,
    "view_as_complex": reinterpreting.view_as_complex,
    "view_as_real": reinterpreting.view_as_real,
}


def _declare_copy(name: str, view: Callable[..., Tensor]) -> None:
    def copy(*args: object, **kwargs: object) -> Tensor:
        return alias_copy(view(*args, **kwargs))

    copy.__name__ = copy.__qualname__ = f"{name}_copy"
    copy.__module__ = view.__module__  # Where the names in its signature resolve.
    copy.__doc__ = f"Like `{name}`, but copy the elements to contiguous storage."
    register(copy, copy, signature(view), Forms(out=Write.OUT_SAME_DTYPE))


for _name, _view in _COPIED.items():
    _declare_copy(_name, _view)


@composite(out=Write.OUT_SAME_DTYPE)
def alias_copy(input: Tensor) -> Tensor:
    """Copy the elements to contiguous storage."""
    return clone(input, memory_format=contiguous_format)


@composite(out=Write.OUT_SAME_DTYPE)
def view_copy(
    input: Tensor, size: Sequence[int] | DType | None = None, *, dtype: DType | None = None
) -> Tensor:
    """Copy the elements into a new shape, whatever their strides, or their bytes into a dtype."""
    if size is None or isinstance(size, DType):
        return alias_copy(reshaping.view(input, dtype=size or dtype))
    return alias_copy(reshaping.reshape(input, size))


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def narrow_copy(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    """Like `narrow`, but copy the elements to contiguous storage."""
    enforce(dim < impl_of(input).dim(), f"the tensor has no dimension {dim}")
    return alias_copy(views.narrow(input, dim, start, length))


def _copies(parts: Sequence[Tensor], out: Sequence[Tensor] | None) -> tuple[Tensor, ...] | None:
    """Return a copy of each part, or write them to `out` and, as PyTorch does, return nothing."""
    if out is None:
        return tuple(map(alias_copy, parts))
    enforce(len(out) == len(parts), f"out must hold {len(parts)} tensors")
    enforce(not is_recording([parts, out]), "out= does not support gradients")
    for target, part in zip(out, parts, strict=True):
        write(target, alias_copy(part), Write.OUT_SAME_DTYPE)
    return None


@composite()
def unbind_copy(
    input: Tensor, dim: int = 0, *, out: Sequence[Tensor] | None = None
) -> tuple[Tensor, ...] | None:
    """Like `unbind`, but copy each piece to contiguous storage."""
    return _copies(splitting.unbind(input, dim), out)


@composite()
def split_copy(
    input: Tensor, split_size: int, dim: int = 0, *, out: Sequence[Tensor] | None = None
) -> tuple[Tensor, ...] | None:
    """Like `split`, but copy each piece to contiguous storage."""
    return _copies(splitting.split(input, split_size, dim), out)


@composite()
def split_with_sizes_copy(
    input: Tensor, split_sizes: Sequence[int], dim: int = 0, *, out: Sequence[Tensor] | None = None
) -> tuple[Tensor, ...] | None:
    """Like `split_with_sizes`, but copy each piece to contiguous storage."""
    return _copies(splitting.split_with_sizes(input, split_sizes, dim), out)


def _clone_with_storage(input: Tensor) -> Tensor:
    """Copy the whole storage and keep the place in it, unless the tensor is expanded."""
    sizes, strides, offset = impl_of(input).geometry()
    if any(size > 1 and stride == 0 for size, stride in zip(sizes, strides, strict=True)):
        return clone(input)
    capacity = input.storage().capacity() // input.element_size()
    memory = clone(views.as_strided(input.data, (capacity,), (1,), 0))
    copy = views.as_strided(memory, sizes, strides, offset).data
    record("clone", [copy], [input], lambda grad: [grad])
    return copy


def _scatter(input: Tensor, src: Tensor, view: Callable[..., Tensor], *options: object) -> Tensor:
    result = _clone_with_storage(input)
    part = view(result, *options)
    enforce(part.sizes() == impl_of(src).sizes(), f"src must have shape {part.sizes()}")
    copy_(part, src)
    return result


@composite(method=True)
def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor:
    """Return a copy with `src` in place of what `select` would view."""
    return _scatter(input, src, views.select, dim, index)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def slice_scatter(
    input: Tensor,
    src: Tensor,
    dim: int = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
) -> Tensor:
    """Return a copy with `src` in place of `start:end:step` of an axis."""
    return _scatter(input, src, splitting.slice_along, dim, start, end, step)


@composite(method=True)
def diagonal_scatter(
    input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> Tensor:
    """Return a copy with `src` in place of what `diagonal` would view."""
    return _scatter(input, src, views.diagonal, offset, dim1, dim2)


@composite(method=True)
def as_strided_scatter(
    input: Tensor,
    src: Tensor,
    size: Sequence[int],
    stride: Sequence[int],
    storage_offset: int | None = None,
) -> Tensor:
    """Return a copy with `src` in place of what `as_strided` would view."""
    return _scatter(input, src, views.as_strided, size, stride, storage_offset)
