"""Reductions over axes."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.axes import Dims, axes_of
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
