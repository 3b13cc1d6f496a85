"""Joining several tensors into a new one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from typing import TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.device import Device
from reference_runtime.core.dtypes import DType, cast
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints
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
from reference_runtime.ops.shapes.reshaping import flatten, reshape, view_strides

_Part: TypeAlias = tuple[Ints, Ints, DType, Device]
"""The sizes, strides, dtype and device of a tensor to be joined."""

_IGNORED = (0,)
"""`cat` skips tensors of this shape, whatever the shape of the others."""


def _joined_sizes(shapes: Sequence[Ints], dim: int) -> tuple[Ints, int]:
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


def _parts(impls: list[TensorImpl]) -> tuple[_Part, ...]:
    return tuple([(x._sizes, x._strides, x._dtype, x._storage._device) for x in impls])


@lru_cache(maxsize=256)
def _plan_cat(parts: tuple[_Part, ...], dim: int) -> tuple[Spec, int]:
    """Return the result and the axis. The result has a memory format if all parts agree on one."""
    shapes, strides, dtypes, devices = zip(*parts, strict=True)
    sizes, axis = _joined_sizes(shapes, dim)
    enforce(len(set(devices)) == 1, "the tensors are on several devices")
    formats = set(map(suggest_format, shapes, strides))
    layout = format_strides(sizes, formats.pop()) if len(formats) == 1 else None
    return spec(reduce(promote_types, dtypes), devices[0], sizes, layout), axis


@lru_cache(maxsize=256)
def _plan_stack(parts: tuple[_Part, ...], dim: int) -> tuple[Spec, int]:
    """Return the result and the axis. In memory, a stack is a concatenation along that axis."""
    shape = parts[0][0]
    axis = axis_of(dim, len(shape) + 1)
    enforce(all(part[0] == shape for part in parts), "stack() needs tensors of one shape")
    if axis == len(shape):
        padded = (
            ((*shape, 1), (*strides, 1), dtype, device) for _, strides, dtype, device in parts
        )
        return _plan_cat(tuple(padded), axis)
    joined, _ = _plan_cat(parts, axis)
    sizes = (*shape[:axis], len(parts), *shape[axis:])
    strides = view_strides(Geometry(joined.sizes, joined.strides), sizes)
    return spec(joined.dtype, joined.device, sizes, strides), axis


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
    shapes = [impl._sizes for impl in impls]
    joined, axis = _plan_cat(_parts(impls), dim)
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


@composite(out=Write.OUT)
def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    """Join tensors of one shape along a new axis."""
    impls = impls_of(tensors)
    enforce(impls, "there must be at least one tensor to stack")
    stacked, axis = _plan_stack(_parts(impls), dim)
    backend, before, count = stacked.backend, (slice(None),) * axis, len(impls)
    arrays = [impl.array()[(*before, None)] for impl in impls]
    result = fresh(backend.run(_concatenate, backend.xp, arrays, axis, stacked.dtype), stacked)
    record("stack", [result], tensors, lambda grad: [grad[(*before, i)] for i in range(count)])
    return result


def _require_some(tensors: Sequence[Tensor]) -> Sequence[Tensor]:
    enforce(impls_of(tensors), "there must be at least one tensor to stack")
    return tensors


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
