"""Derivatives of views and of writes through views, from sizes and strides alone."""

from math import prod
from typing import NamedTuple

from reference_runtime.backends import Array, Backend
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.dtypes import DType, compute_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, default_strides


class Window(NamedTuple):
    """Where a tensor's elements lie in a storage, and what they are."""

    geometry: Geometry
    dtype: DType

    def over(self, backend: Backend, buffer: Array) -> Array:
        """Return the window's elements of a buffer of gradients laid out like the storage."""
        return backend.view(buffer, compute_dtype(self.dtype).numpy, *self.geometry)


def may_overlap(geometry: Geometry) -> bool:
    """Return whether two elements may be one memory location."""
    reach = 0
    for stride, size in sorted(zip(geometry.strides, geometry.sizes, strict=True)):
        if size > 1 and stride <= reach:
            return True
        reach += (size - 1) * stride
    return False


def view_gradient(backend: Backend, grad: Array, source: Window, view: Window) -> Array:
    """Return the gradient of a tensor from that of a view of its storage."""
    sizes, xp = source.geometry.sizes, backend.xp
    if not grad.size or not prod(sizes):
        return xp.zeros(sizes, compute_dtype(source.dtype).numpy)
    if source.dtype is view.dtype and _is_whole(source.geometry, view.geometry):
        return grad.reshape(sizes)
    source, view, buffer = _scratch(backend, source, view)
    _accumulate(backend, buffer, view, grad)
    if may_overlap(source.geometry):
        # Elements that share a location share its gradient equally.
        counts = xp.zeros_like(buffer)
        _accumulate(backend, counts, source, xp.ones(sizes, buffer.dtype))
        return source.over(backend, buffer) / source.over(backend, counts)
    return source.over(backend, buffer)


def split_gradient(
    backend: Backend, grad: Array, base: Window, view: Window
) -> tuple[Array, Array]:
    """Split the gradient of a base into that of the elements outside a view, and inside it."""
    if 0 in view.geometry.sizes:
        return grad, backend.xp.zeros(view.geometry.sizes, compute_dtype(view.dtype).numpy)
    axes = zip(view.geometry.sizes, view.geometry.strides, strict=True)
    is_distinct = all(size == 1 or stride for size, stride in axes)
    enforce(is_distinct, "a write to elements that share one memory location has no gradient")
    base, view, buffer = _scratch(backend, base, view)
    outside, written = base.over(backend, buffer), view.over(backend, buffer)
    outside[...] = grad
    inside = written.copy()
    written[...] = 0
    return outside, inside


def _is_whole(source: Geometry, view: Geometry) -> bool:
    return (
        (source.offset, prod(source.sizes)) == (view.offset, prod(view.sizes))
        and source.strides == default_strides(source.sizes)
        and view.strides == default_strides(view.sizes)
    )


def _scratch(backend: Backend, first: Window, second: Window) -> tuple[Window, Window, Array]:
    """Return a buffer of zeros that spans both windows, and their places in it."""
    if first.dtype is second.dtype:
        start = min(first.geometry.offset, second.geometry.offset)
        first, second = (
            Window(geometry._replace(offset=geometry.offset - start), dtype)
            for geometry, dtype in (first, second)
        )
    reach = -(-second.geometry.extent * second.dtype.itemsize // first.dtype.itemsize)
    numel = max(first.geometry.extent, reach)
    return first, second, backend.allocate(numel, compute_dtype(first.dtype).numpy)


def _accumulate(backend: Backend, buffer: Array, window: Window, values: Array) -> None:
    xp, (_, strides, offset) = backend.xp, window.geometry
    if repeated := tuple(axis for axis, stride in enumerate(strides) if not stride):
        values = values.sum(repeated, keepdims=True)
    geometry = Geometry(values.shape, strides, offset)
    if not may_overlap(geometry):
        Window(geometry, window.dtype).over(backend, buffer)[...] = values
        return
    positions = backend.view(xp.arange(geometry.extent), xp.dtype("int64"), *geometry)
    flat = Window(Geometry((geometry.extent,), (1,)), window.dtype).over(backend, buffer)
    scatter_add(xp, flat, positions.ravel(), values.ravel())
