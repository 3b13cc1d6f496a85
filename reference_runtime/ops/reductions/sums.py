"""Reductions over axes."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.axes import Dims, axes_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import kernel
from reference_runtime.ops.framework.promotion import int_to_long
from reference_runtime.ops.framework.results import Write


def _reduced_axes(dim: Dims | None, ndim: int) -> Ints | None:
    """Return the axes to reduce, or None for all. An empty `dim` means all, too."""
    return None if dim is None else axes_of(dim, ndim) or None


@kernel(dtype=int_to_long, dtype_option=True, method=True, out=Write.OUT_SAME_DTYPE)
def sum(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return the sum over `dim`, or of all elements."""
    return xp.sum(input, _reduced_axes(dim, input.ndim), input.dtype, keepdims=keepdim)


def _spread(xp: Namespace, grad: Array, input_shape: Ints, dim: Dims | None) -> Array:
    """Return the gradient of a reduction's result at each element that went into it."""
    axes = _reduced_axes(dim, len(input_shape))
    kept = [1 if axes is None or axis in axes else size for axis, size in enumerate(input_shape)]
    return xp.broadcast_to(grad.reshape(kept), input_shape)


derivative(sum, input=_spread)
