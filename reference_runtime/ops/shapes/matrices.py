"""Triangles and diagonals of matrices, and matrices made of diagonals or blocks."""

from __future__ import annotations

import operator
from functools import reduce

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.device import CPU, Device
from reference_runtime.core.dtypes import DType, float32
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.memory_format import contiguous_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axes_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import int_to_long, promote, promote_types
from reference_runtime.ops.framework.results import Write, fresh, spec
from reference_runtime.ops.shapes import views
from reference_runtime.ops.shapes.arguments import impl_of, impls_of
from reference_runtime.ops.shapes.broadcasting import at_least
from reference_runtime.ops.shapes.copying import clone, copy_
from reference_runtime.ops.shapes.reshaping import ravel


def _band(matrices: Array, diagonal: int) -> int:
    """Return a diagonal's number, moved to just outside the matrices if it lies further out."""
    enforce(matrices.ndim >= 2, "a triangle needs at least two dimensions")
    rows, columns = matrices.shape[-2:]
    return int(min(max(operator.index(diagonal), -rows), columns))


@kernel(dtype=promote, method=True, inplace=True, out=Write.OUT_SAME_DTYPE)
def tril(xp: Namespace, input: Array, diagonal: int = 0) -> Array:
    """Zero what lies above a diagonal of each matrix."""
    return xp.tril(input, _band(input, diagonal))


@kernel(dtype=promote, method=True, inplace=True, out=Write.OUT_SAME_DTYPE)
def triu(xp: Namespace, input: Array, diagonal: int = 0) -> Array:
    """Zero what lies below a diagonal of each matrix."""
    return xp.triu(input, _band(input, diagonal))


derivative(tril, input=lambda xp, grad, diagonal: xp.tril(grad, _band(grad, diagonal)))
derivative(triu, input=lambda xp, grad, diagonal: xp.triu(grad, _band(grad, diagonal)))


@kernel(dtype=int_to_long, method=True)
def trace(xp: Namespace, input: Array) -> Array:
    """Sum the main diagonal of a matrix."""
    enforce(input.ndim == 2, "trace() needs a matrix")
    return input.diagonal().sum()


derivative(
    trace,
    input=lambda xp, grad, input_shape: xp.where(xp.eye(*input_shape, dtype=bool), grad, 0),
)


@composite(names=["linalg.diagonal"])
def linalg_diagonal(A: Tensor, *, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """View a diagonal of each matrix."""
    return views.diagonal(A, offset, dim1, dim2)


def _zeros(sizes: Ints, dtype: DType, device: Device) -> Tensor:
    result = spec(dtype, device, sizes)
    return fresh(result.backend.xp.zeros(sizes, dtype.numpy), result)


@composite(method=True)
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Replace the last axis by two, with its elements on their diagonal and zeros elsewhere."""
    axes = axes_of((dim1, dim2), impl_of(input).dim() + 1)
    sizes = list(input.sizes()[:-1])
    for axis in sorted(axes):
        sizes.insert(axis, input.size(-1) + abs(offset))
    result = _zeros(tuple(sizes), input.dtype, input.device)
    copy_(views.diagonal(result, offset, dim1, dim2), input)
    return result


@composite(method=True, out=Write.OUT)
def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    """Put a vector on a diagonal of a matrix, or copy a diagonal out of a matrix."""
    enforce(impl_of(input).dim() in (1, 2), "diag() needs a vector or a matrix")
    if input.ndim == 1:
        return diag_embed(input, diagonal)
    return clone(views.diagonal(input, diagonal), memory_format=contiguous_format)


@composite(method=True)
def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    """Put all elements on a diagonal of a matrix."""
    return diag_embed(ravel(input), offset)


@composite()
def block_diag(*tensors: Tensor) -> Tensor:
    """Lay matrices along the diagonal of a matrix of zeros, taking vectors as rows."""
    impls = impls_of(tensors)
    if not impls:
        return _zeros((1, 0), float32, CPU)
    enforce(all(impl.dim() <= 2 for impl in impls), "a block has at most two dimensions")
    enforce(len({impl.device() for impl in impls}) == 1, "the blocks are on several devices")
    blocks = [at_least(each, 2) for each in tensors]
    sizes = tuple(sum(block.size(axis) for block in blocks) for axis in (0, 1))
    dtype = reduce(promote_types, (block.dtype for block in blocks))
    result = _zeros(sizes, dtype, blocks[0].device)
    top = left = 0
    for block in blocks:
        height, width = block.sizes()
        copy_(views.narrow(views.narrow(result, 0, top, height), 1, left, width), block)
        top, left = top + height, left + width
    return result
