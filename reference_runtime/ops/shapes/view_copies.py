"""The forms of views that alias nothing: `*_copy` reads a view, and `*_scatter` replaces one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

from reference_runtime.core.errors import enforce
from reference_runtime.core.memory_format import contiguous_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.forms import Forms, register
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.shapes import reinterpreting, reshaping, splitting, views
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.copying import clone, copy_

_COPIED: dict[str, Callable[..., Any]] = {
    "as_strided": views.as_strided,
    "diagonal": views.diagonal,
    "expand": views.expand,
    "narrow": views.narrow,
    "permute": views.permute,
    "select": views.select,
    "split": splitting.split_method,
    "split_with_sizes": splitting.split_with_sizes,
    "squeeze": views.squeeze,
    "t": views.t,
    "transpose": views.transpose,
    "unbind": splitting.unbind,
    "unfold": views.unfold,
    "unsqueeze": views.unsqueeze,
    "view": reshaping.view,
    "view_as_complex": reinterpreting.view_as_complex,
    "view_as_real": reinterpreting.view_as_real,
}


def _declare_copy(name: str, view: Callable[..., Any]) -> None:
    def copy(*args: object, **kwargs: object) -> Tensor | tuple[Tensor, ...]:
        viewed = view(*args, **kwargs)
        if isinstance(viewed, Tensor):
            return clone(viewed, memory_format=contiguous_format)
        return tuple(clone(each, memory_format=contiguous_format) for each in viewed)

    copy.__name__ = copy.__qualname__ = f"{name}_copy"
    copy.__module__ = view.__module__  # Where the names in its signature resolve.
    copy.__doc__ = f"Like `{name}`, but copy the elements to contiguous storage."
    forms = Forms(method=name == "narrow", out=Write.OUT_SAME_DTYPE)
    register(copy, copy, signature(view), forms)


for _name, _view in _COPIED.items():
    _declare_copy(_name, _view)


@composite(out=Write.OUT_SAME_DTYPE)
def alias_copy(input: Tensor) -> Tensor:
    """Copy the elements to contiguous storage."""
    return clone(input, memory_format=contiguous_format)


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
