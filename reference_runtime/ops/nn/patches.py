"""Cutting images into patches, and putting patches or pooled maxima back."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind, int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import excluding, same_dtype
from reference_runtime.ops.nn.conventions import (
    PerAxis,
    formatted_like,
    functional,
    per_axis,
    require_spatial,
)
from reference_runtime.ops.nn.windows import Window, sliding_window

_no_integers = excluding(Kind.INTEGER, same_dtype)


def _cut(xp: Namespace, images: Array, window: Window) -> Array:
    *batch, channels, _, _ = images.shape
    height = channels * prod(window.kernel)
    return window.patches(xp, images).reshape(*batch, height, prod(window.steps))


def _paste(xp: Namespace, columns: Array, window: Window) -> Array:
    *batch, height, _ = columns.shape
    channels = height // prod(window.kernel)
    return window.overlay(xp, columns.reshape(*batch, channels, *window.kernel, *window.steps))


@kernel(dtype=_no_integers)
def _unfold(xp: Namespace, input: Array, window: Window) -> Array:
    return _cut(xp, input, window)


@kernel(dtype=_no_integers)
def _fold(xp: Namespace, input: Array, window: Window) -> Array:
    return _paste(xp, input, window)


derivative(_unfold, input=lambda xp, grad, window: _paste(xp, grad, window))
derivative(_fold, input=lambda xp, grad, window: _cut(xp, grad, window))


def _window(
    sizes: Ints, kernel_size: PerAxis, dilation: PerAxis, padding: PerAxis, stride: PerAxis
) -> Window:
    kernel = per_axis("kernel_size", kernel_size, 2, 1)
    steps, gaps = per_axis("stride", stride, 2, 1), per_axis("dilation", dilation, 2, 1)
    margin = per_axis("padding", padding, 2, 0)
    return sliding_window(sizes, kernel, steps, gaps, margin, margin)


@composite(names=functional("unfold"))
def unfold(
    input: Tensor,
    kernel_size: PerAxis,
    dilation: PerAxis = 1,
    padding: PerAxis = 0,
    stride: PerAxis = 1,
) -> Tensor:
    """Return a column for each patch of an image that a sliding window covers."""
    require_spatial("unfold", input.sizes(), 2)
    return _unfold(input, _window(input.sizes()[-2:], kernel_size, dilation, padding, stride))


@composite(names=functional("fold"))
def fold(
    input: Tensor,
    output_size: PerAxis,
    kernel_size: PerAxis,
    dilation: PerAxis = 1,
    padding: PerAxis = 0,
    stride: PerAxis = 1,
) -> Tensor:
    """Add up columns at the places in an image that `unfold` would take them from."""
    require_spatial("fold", input.sizes(), 1)
    sizes = per_axis("output_size", output_size, 2, 0)
    window = _window(sizes, kernel_size, dilation, padding, stride)
    if input.size(-2) % prod(window.kernel) or input.size(-1) != prod(window.steps):
        raise RuntimeError(
            f"shape {input.sizes()} is not {window.steps} patches of {window.kernel}"
        )
    return _fold(input, window)


def _unpooled_sizes(usual: Ints, stride: Ints, output_size: Sequence[int] | None) -> Ints:
    """Return the `usual` sizes, or ones that are given and less than a stride away."""
    sizes = usual if output_size is None else as_ints([output_size])
    sizes = sizes[2:] if len(sizes) == len(usual) + 2 else sizes
    axes = zip(sizes, usual, stride, strict=False)
    if len(sizes) != len(usual) or any(x < 0 or abs(x - own) >= step for x, own, step in axes):
        raise ValueError(f"an output size of {sizes} does not fit a pooling of about {usual}")
    return sizes


def _declare_unpooling(rank: int) -> None:
    @composite(names=functional(f"max_unpool{rank}d"))
    def max_unpool(
        input: Tensor,
        indices: Tensor,
        kernel_size: PerAxis,
        stride: PerAxis | None = None,
        padding: PerAxis = 0,
        output_size: Sequence[int] | None = None,
    ) -> Tensor:
        """Put pooled maxima back at their `indices`, among zeros."""
        kernel = per_axis("kernel_size", kernel_size, rank, 1)
        steps = kernel if stride is None else per_axis("stride", stride, rank, 1)
        require_spatial("max_unpool", input.sizes(), rank)
        leading, pooled = input.sizes()[:-rank], input.sizes()[-rank:]
        axes = zip(pooled, kernel, steps, per_axis("padding", padding, rank, 0), strict=True)
        usual = tuple((count - 1) * step + size - 2 * margin for count, size, step, margin in axes)
        sizes = _unpooled_sizes(usual, steps, output_size)
        fits = indices.dtype is int64 and indices.sizes() == input.sizes()
        enforce(fits, "indices must be int64, in the shape of the input")
        if not input.dtype.is_floating_point:
            raise NotImplementedError(f"max_unpool{rank}d is not defined for {input.dtype}")
        planes = input.new_zeros((*leading, prod(sizes)))
        planes = planes.scatter(-1, indices.flatten(-rank), input.flatten(-rank))
        return formatted_like(planes.view(leading + sizes), input)


for _rank in (1, 2, 3):
    _declare_unpooling(_rank)
