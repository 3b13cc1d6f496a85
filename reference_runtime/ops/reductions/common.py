"""What reductions share: reading `dim`, undoing a reduction's shape, and dtype policies."""

from collections.abc import Sequence
from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.axes import Dims, axes_of, axis_of
from reference_runtime.ops.framework.promotion import Casts, Operand, Policy, promote

INTEGRAL = (Kind.BOOL, Kind.INTEGER)


def reduced_axes(dim: Dims | None, ndim: int) -> Ints | None:
    """Return the axes to reduce, or None for all. An empty `dim` means all, too."""
    if dim is None:
        return None
    if type(dim) is int and -ndim <= dim < ndim:
        return (dim % ndim,)
    return axes_of(dim, ndim) or None


def single_axis(dim: int | None, ndim: int) -> int | None:
    """Like `reduced_axes`, for an op that takes at most one `dim`."""
    axis = None if dim is None else axis_of(dim, ndim)
    return axis if ndim else None


def count_of(shape: Ints, axes: Ints | None) -> int:
    """Return how many elements go into each result."""
    return prod(shape if axes is None else [shape[axis] for axis in axes])


def with_kept_axes(reduced: Array, shape: Ints, axes: Ints | None) -> Array:
    """Reshape a reduction's result, or its gradient, to broadcast against the input's `shape`."""
    return reduced.reshape([1 if axes is None or i in axes else n for i, n in enumerate(shape)])


def spread(xp: Namespace, grad: Array, input_shape: Ints, dim: Dims | None) -> Array:
    """Return the gradient of a reduction's result at each element that went into it."""
    axes = reduced_axes(dim, len(input_shape))
    return xp.broadcast_to(with_kept_axes(grad, input_shape, axes), input_shape)


def share(grad: Array, mask: Array, axes: Ints | None) -> Array:
    """Divide the gradient of each result evenly among its elements that `mask` marks."""
    counts = mask.sum(axes, keepdims=True).astype(grad.dtype)
    return with_kept_axes(grad, mask.shape, axes) / counts * mask


def squared_magnitude(array: Array) -> Array:
    """Return |array|², which is real."""
    if array.dtype.kind == "c":
        return array.real * array.real + array.imag * array.imag
    return array * array


def reject(dtype: DType, kinds: Sequence[Kind], error: type[Exception] = RuntimeError) -> None:
    """Raise `error` for a dtype of one of `kinds`. PyTorch's class varies from op to op."""
    if dtype.kind in kinds:
        raise error(f"the op is not defined for {dtype}")


def rejecting(*kinds: Kind, policy: Policy = promote) -> Policy:
    """Like `excluding`, for the ops where PyTorch raises a plain RuntimeError."""

    def restricted(operands: Sequence[Operand]) -> Casts:
        for operand in operands:
            reject(operand.dtype, kinds)
        return policy(operands)

    return restricted
