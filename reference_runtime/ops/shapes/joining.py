"""Joining several tensors into a new one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, pairwise

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType, cast
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.memory_format import format_strides, suggest_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.derivatives import is_recording, record
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import can_cast, promote_types
from reference_runtime.ops.framework.results import (
    Spec,
    Write,
    fresh,
    require_disjoint,
    spec,
    write,
)
from reference_runtime.ops.shapes.arguments import impl_of, impls_of
from reference_runtime.ops.shapes.broadcasting import at_least, meshgrid
from reference_runtime.ops.shapes.copying import standalone
from reference_runtime.ops.shapes.reshaping import flatten, reshape, view
from reference_runtime.ops.shapes.views import unsqueeze

_IGNORED = (0,)
"""`cat` skips tensors of this shape, whatever the shape of the others."""


def _joined_sizes(shapes: list[Ints], dim: int) -> tuple[Ints, int]:
    """Return the sizes of a concatenation, and its axis."""
    enforce(() not in shapes, "a tensor without dimensions cannot be concatenated")
    shapes = [shape for shape in shapes if shape != _IGNORED]
    if not shapes:
        return _IGNORED, 0
    first = shapes[0]
    axis = axis_of(dim, len(first))
    before, after = first[:axis], first[axis + 1 :]
    for shape in shapes:
        if len(shape) != len(first) or shape[:axis] != before or shape[axis + 1 :] != after:
            raise RuntimeError(f"shapes {first} and {shape} differ outside dimension {axis}")
    return (*before, sum(shape[axis] for shape in shapes), *after), axis


def _joined_spec(impls: list[TensorImpl], sizes: Ints) -> Spec:
    """Describe a concatenation, which has a memory format if all its parts agree on one."""
    devices = {impl.device() for impl in impls}
    enforce(len(devices) == 1, "the tensors are on several devices")
    formats = {suggest_format(impl.sizes(), impl.strides()) for impl in impls}
    strides = format_strides(sizes, formats.pop()) if len(formats) == 1 else None
    dtype = reduce(promote_types, {impl.dtype() for impl in impls})
    return spec(dtype, devices.pop(), sizes, strides)


def _concatenate(xp: Namespace, arrays: list[Array], axis: int, dtype: DType) -> Array:
    parts = [cast(array, dtype) for array in arrays if array.shape != _IGNORED]
    return xp.concatenate(parts, axis) if parts else xp.zeros(_IGNORED, dtype.numpy)


def _cut_gradient(xp: Namespace, grad: Array, shapes: list[Ints], axis: int) -> list[Array]:
    lengths = (0 if shape == _IGNORED else shape[axis] for shape in shapes)
    bounds = pairwise(accumulate(lengths, initial=0))
    return [
        grad[(slice(None),) * axis + (slice(start, end),)].reshape(shape)
        for shape, (start, end) in zip(shapes, bounds, strict=True)
    ]


def _joined(tensors: Sequence[Tensor], dim: int) -> Tensor:
    impls = impls_of(tensors)
    if not impls:
        raise ValueError("cat() needs at least one tensor")
    shapes = [impl.sizes() for impl in impls]
    sizes, axis = _joined_sizes(shapes, dim)
    joined = _joined_spec(impls, sizes)
    xp, arrays = joined.backend.xp, [impl.array() for impl in impls]
    result = fresh(joined.backend.run(_concatenate, xp, arrays, axis, joined.dtype), joined)
    record("cat", [result], tensors, lambda grad: _cut_gradient(xp, grad, shapes, axis))
    return result


@composite(names=["cat", "concat", "concatenate"])
def cat(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Join tensors along an existing axis, promoting their dtypes."""
    enforce(out is None or not is_recording([tensors, out]), "out= does not support gradients")
    result = _joined(tensors, dim)
    if out is None:
        return result
    if not can_cast(result.dtype, impl_of(out).dtype()):
        raise TypeError(f"a result of {result.dtype} cannot be written to {out.dtype}")
    enforce(all(each is not out for each in tensors), "out is also an input")
    require_disjoint(out, tensors)
    return write(out, result, Write.OUT)


def _require_some(tensors: Sequence[Tensor]) -> Sequence[Tensor]:
    enforce(impls_of(tensors), "there must be at least one tensor to stack")
    return tensors


@composite(out=Write.OUT)
def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    """Join tensors of one shape along a new axis."""
    sizes = _require_some(tensors)[0].sizes()
    axis = axis_of(dim, len(sizes) + 1)
    enforce(all(each.sizes() == sizes for each in tensors), "stack() needs tensors of one shape")
    if axis == len(sizes):
        return cat([unsqueeze(each, axis) for each in tensors], axis)
    return standalone(view(cat(tensors, axis), (*sizes[:axis], len(tensors), *sizes[axis:])))


@composite(out=Write.OUT)
def hstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along the second axis, or vectors along their only one."""
    parts = [at_least(each, 1) for each in _require_some(tensors)]
    return cat(parts, 0 if parts[0].ndim == 1 else 1)


@composite(names=["vstack", "row_stack"], out=Write.OUT)
def vstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along the first axis, taking vectors as rows."""
    return cat([at_least(each, 2) for each in _require_some(tensors)], 0)


@composite(out=Write.OUT)
def dstack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along the third axis, which is added where it is missing."""
    return cat([at_least(each, 3) for each in _require_some(tensors)], 2)


@composite(out=Write.OUT)
def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    """Join tensors along the second axis, taking vectors as columns."""
    parts = _require_some(tensors)
    return cat([reshape(each, each.numel(), 1) if each.ndim <= 1 else each for each in parts], 1)


@composite()
def cartesian_prod(*tensors: Tensor) -> Tensor:
    """Return a row for each way to pick one element of every vector."""
    enforce(all(impl.dim() == 1 for impl in impls_of(tensors)), "cartesian_prod() takes vectors")
    if len(tensors) == 1:
        return tensors[0]
    return stack([flatten(grid) for grid in meshgrid(tensors)], 1)
