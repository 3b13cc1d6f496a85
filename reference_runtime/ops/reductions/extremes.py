"""Largest and smallest elements. NaN beats every number, and of equal elements the first wins."""

from __future__ import annotations

from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import answering, excluding, promote
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import (
    reduced_axes,
    reject,
    rejecting,
    share,
    single_axis,
    with_kept_axes,
)
from reference_runtime.ops.reductions.selection import require_elements, select

_OUT = Write.OUT_SAME_DTYPE
_ORDERED = excluding(Kind.COMPLEX, promote)
_INDEX = answering(lambda _: dtypes.int64, rejecting(Kind.BOOL, Kind.COMPLEX))


def _filled_axes(title: str, input: Array, dim: Dims | None) -> tuple[int, ...] | None:
    """Return the axes to reduce, none of which may be empty."""
    axes = reduced_axes(dim, input.ndim)
    if input.size == 0:
        if axes is None:
            raise RuntimeError(f"{title}() of a tensor without elements needs a dim")
        require_elements(title, input.shape, axes)
    return axes


@kernel(dtype=_ORDERED, method=True, out=_OUT)
def amax(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return the largest value over `dim`, or of all."""
    return input.max(_filled_axes("amax", input, dim), keepdims=keepdim)


@kernel(dtype=_ORDERED, method=True, out=_OUT)
def amin(xp: Namespace, input: Array, dim: Dims | None = None, keepdim: bool = False) -> Array:
    """Return the smallest value over `dim`, or of all."""
    return input.min(_filled_axes("amin", input, dim), keepdims=keepdim)


@kernel(dtype=_ORDERED, returns=("min", "max"), method=True, out=_OUT)
def aminmax(
    xp: Namespace, input: Array, *, dim: int | None = None, keepdim: bool = False
) -> tuple[Array, Array]:
    """Return the smallest and the largest value along `dim`, or of all."""
    axes = _filled_axes("aminmax", input, dim)
    return input.min(axes, keepdims=keepdim), input.max(axes, keepdims=keepdim)


def _among_equals(grad: Array, input: Array, result: Array, dim: Dims | None) -> Array:
    axes = reduced_axes(dim, input.ndim)
    return share(grad, input == with_kept_axes(result, input.shape, axes), axes)


def among_all_equals(xp: Namespace, grad: Array, input: Array, result: Array) -> Array:
    """The gradient of picking one value from a whole tensor: its copies share it, even NaN's."""
    mask = (input == result) | (xp.isnan(input) & xp.isnan(result))
    return xp.where(mask, grad / mask.sum().astype(grad.dtype), 0)


def _aminmax_gradient(
    xp: Namespace, grad: tuple[Array, ...], input: Array, result: tuple[Array, ...], dim: int | None
) -> Array:
    return _among_equals(grad[0], input, result[0], dim) + _among_equals(
        grad[1], input, result[1], dim
    )


derivative(amax, input=_among_equals)
derivative(amin, input=_among_equals)
derivative(aminmax, input=_aminmax_gradient)


def _index_axis(title: str, input: Array, dim: int | None) -> int | None:
    axis = single_axis(dim, input.ndim)
    if input.size == 0:
        require_elements(title, input.shape, tuple(range(input.ndim)) if axis is None else (axis,))
    return axis


@kernel(dtype=_INDEX, method=True, out=_OUT)
def argmax(xp: Namespace, input: Array, dim: int | None = None, keepdim: bool = False) -> Array:
    """Return the index of the largest element along `dim`, or in the flattened tensor."""
    return input.argmax(_index_axis("argmax", input, dim), keepdims=keepdim)


@kernel(dtype=_INDEX, method=True, out=_OUT)
def argmin(xp: Namespace, input: Array, dim: int | None = None, keepdim: bool = False) -> Array:
    """Return the index of the smallest element along `dim`, or in the flattened tensor."""
    return input.argmin(_index_axis("argmin", input, dim), keepdims=keepdim)


@kernel(dtype=_ORDERED)
def _max(xp: Namespace, input: Array) -> Array:
    return input.max(_filled_axes("max", input, None))


@kernel(dtype=_ORDERED)
def _min(xp: Namespace, input: Array) -> Array:
    return input.min(_filled_axes("min", input, None))


derivative(_max, input=among_all_equals)
derivative(_min, input=among_all_equals)


_OVERLOADS = {"max": (_max, "maximum"), "min": (_min, "minimum")}
"""For each op, its form for a whole tensor, and the method for two tensors."""


def _extreme(title: str, input: Tensor, second: int | Tensor | None, keepdim: bool) -> Any:
    """Choose among the overloads of `max` or `min`, by the second argument."""

    def choose(xp: Namespace, array: Array, axis: int) -> Array:
        require_elements(title, array.shape, (axis,))
        return getattr(array, f"arg{title}")(axis, keepdims=True)

    whole, pairwise = _OVERLOADS[title]
    if second is None:
        return whole(input)
    if not isinstance(input, Tensor):
        raise TypeError(f"{title}() expects a tensor, got {type(input).__name__}")
    if isinstance(second, Tensor):
        return getattr(input, pairwise)(second)
    reject(input.dtype, [Kind.COMPLEX])
    return select(title, input, second, choose, keepdim=keepdim)


@composite(method=True, out=_OUT)
def max(
    input: Tensor,
    dim: int | Tensor | None = None,
    keepdim: bool = False,
    *,
    other: Tensor | None = None,
) -> Any:
    """Return the largest value, `(values, indices)` along `dim`, or the `maximum` with a tensor."""
    return _extreme("max", input, dim if other is None else other, keepdim)


@composite(method=True, out=_OUT)
def min(
    input: Tensor,
    dim: int | Tensor | None = None,
    keepdim: bool = False,
    *,
    other: Tensor | None = None,
) -> Any:
    """Like `max`, for the smallest."""
    return _extreme("min", input, dim if other is None else other, keepdim)
