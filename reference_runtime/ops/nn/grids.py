"""Sampling images and volumes at coordinates from -1 to 1, and making such coordinates."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.nn import filters
from reference_runtime.ops.nn.conventions import floating, functional

_MODES = ("bilinear", "nearest", "bicubic")
_PADDING_MODES = ("zeros", "border", "reflection")


class _Tap(NamedTuple):
    """One neighbour of each point along one axis."""

    position: Array
    weight: Array
    slope: Array
    """The derivative of the weight by the point's coordinate."""


class _Sampler(NamedTuple):
    """The options of `grid_sample`."""

    mode: str
    padding_mode: str
    align_corners: bool

    def confined(self, xp: Namespace, x: Array, size: int) -> tuple[Array, Array]:
        """Bring pixel coordinates into the image as the padding says. Also return the slope."""
        slope = xp.ones_like(x)
        if self.padding_mode == "zeros":
            return x, slope
        if self.padding_mode == "reflection" and size > 1:
            edge, span = (0, size - 1) if self.align_corners else (-0.5, size)
            phase = xp.mod(x - edge, 2 * span)
            x, slope = span - abs(phase - span) + edge, xp.where(phase < span, slope, -slope)
        return xp.fmin(xp.fmax(x, 0), size - 1), slope * ((x > 0) & (x < size - 1))

    def taps(self, xp: Namespace, coordinates: Array, size: int) -> list[_Tap]:
        """Return the neighbours of each point along an axis of `size` pixels."""
        gain = (size - 1) / 2 if self.align_corners else size / 2
        x = (coordinates + 1) * gain - (0 if self.align_corners else 0.5)
        if self.mode == "bicubic":
            return [
                _Tap(
                    self.confined(xp, place, size)[0],
                    filters.cubic(xp, x - place),
                    filters.cubic_slope(xp, x - place) * gain,
                )
                for place in (xp.floor(x) + offset for offset in range(-1, 3))
            ]
        x, slope = self.confined(xp, x, size)
        if self.mode == "nearest":
            return [_Tap(xp.rint(x), xp.ones_like(x), xp.zeros_like(x))]
        low = xp.floor(x)
        return [_Tap(low, low + 1 - x, -slope * gain), _Tap(low + 1, x - low, slope * gain)]

    def neighbours(
        self, xp: Namespace, shape: Ints, grid: Array
    ) -> Iterator[tuple[Array, Array, tuple[_Tap, ...]]]:
        """Yield a neighbour's place in the flat input, whether it lies inside, and its taps."""
        batch, channels, *sizes = shape
        points = grid.reshape(batch, 1, prod(grid.shape[1:-1]), len(sizes))
        axes = [self.taps(xp, points[..., -1 - axis], size) for axis, size in enumerate(sizes)]
        for taps in product(*axes):
            places, inside = xp.arange(batch * channels).reshape(batch, channels, 1), True
            for tap, size in zip(taps, sizes, strict=True):
                valid = (tap.position >= 0) & (tap.position < size)
                places = places * size + xp.where(valid, tap.position, 0).astype(xp.int64)
                inside = valid & inside
            yield places, inside, taps


@kernel(dtype=floating)
def _grid_sample(xp: Namespace, input: Array, grid: Array, sampler: _Sampler) -> Array:
    flat = input.reshape(-1)
    total: Array = sum(
        xp.where(inside, flat[places], 0) * prod(tap.weight for tap in taps)
        for places, inside, taps in sampler.neighbours(xp, input.shape, grid)
    )
    return total.reshape(input.shape[:2] + grid.shape[1:-1])


def _grid_sample_input(
    xp: Namespace, grad: Array, input_shape: Ints, grid: Array, sampler: _Sampler
) -> Array:
    total = xp.zeros(prod(input_shape), grad.dtype)
    for places, inside, taps in sampler.neighbours(xp, input_shape, grid):
        shares = grad.reshape(places.shape) * prod(tap.weight for tap in taps)
        scatter_add(xp, total, places, xp.where(inside, shares, 0))
    return total.reshape(input_shape)


def _grid_sample_grid(
    xp: Namespace, grad: Array, input: Array, grid: Array, sampler: _Sampler
) -> Array:
    flat, total = input.reshape(-1), xp.zeros(grid.shape, grad.dtype)
    for places, inside, taps in sampler.neighbours(xp, input.shape, grid):
        pull = (xp.where(inside, flat[places], 0) * grad.reshape(places.shape)).sum(
            1, keepdims=True
        )
        for axis, own in enumerate(taps):
            others = prod(tap.weight for tap in taps if tap is not own)
            total[..., -1 - axis] += (pull * own.slope * others).reshape(grid.shape[:-1])
    return total


derivative(_grid_sample, input=_grid_sample_input, grid=_grid_sample_grid)


def _aligned(align_corners: bool | None) -> bool:
    if align_corners is None:
        warnings.warn("align_corners is False by default, but once was True", stacklevel=3)
    return bool(align_corners)


@composite(names=functional("grid_sample"))
def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    """Interpolate `input` at the points of `grid`, whose coordinates start with the last axis."""
    if mode not in _MODES or padding_mode not in _PADDING_MODES:
        raise ValueError(f"mode must be in {_MODES} and padding_mode in {_PADDING_MODES}")
    sizes, points = input.sizes(), grid.sizes()
    fits = len(sizes) == len(points) in (4, 5) and points[-1] == len(sizes) - 2
    if not fits or sizes[0] != points[0] or 0 in sizes[2:]:
        raise RuntimeError(f"a grid of shape {points} cannot sample shape {sizes}")
    enforce(mode != "bicubic" or len(sizes) == 4, "bicubic sampling is for images only")
    return _grid_sample(input, grid, _Sampler(mode, padding_mode, _aligned(align_corners)))


@composite(names=["grid_sampler", "grid_sampler_2d", "grid_sampler_3d"])
def grid_sampler(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    """Return `grid_sample`, with the modes given by their numbers."""
    modes = _MODES[interpolation_mode], _PADDING_MODES[padding_mode]
    return grid_sample(input, grid, *modes, align_corners)


def _pixel_centers(xp: Namespace, sizes: Ints, align_corners: bool, like: Array) -> Array:
    """Return a row of homogeneous coordinates for each pixel, starting with the last axis."""
    points = xp.ones((*sizes, len(sizes) + 1), like.dtype)
    for axis, size in enumerate(reversed(sizes)):
        offsets = 2 * xp.arange(size, dtype=like.dtype) + 1 - size
        scaled = offsets / max(size - align_corners, 1)
        points[..., axis] = scaled.reshape(size, *[1] * axis)
    return points.reshape(prod(sizes), len(sizes) + 1)


@kernel(dtype=floating)
def _affine_grid(xp: Namespace, theta: Array, sizes: Ints, align_corners: bool) -> Array:
    points = xp.matmul(_pixel_centers(xp, sizes, align_corners, theta), theta.swapaxes(1, 2))
    return points.reshape(len(theta), *sizes, len(sizes))


derivative(
    _affine_grid,
    theta=lambda xp, grad, sizes, align_corners: xp.matmul(
        grad.reshape(len(grad), -1, len(sizes)).swapaxes(1, 2),
        _pixel_centers(xp, sizes, align_corners, grad),
    ),
)


@composite(names=functional("affine_grid"))
def affine_grid(theta: Tensor, size: Sequence[int], align_corners: bool | None = None) -> Tensor:
    """Return the grid for `grid_sample` that maps each pixel of shape `size` through `theta`."""
    sizes, rank = as_ints([size]), len(size) - 2
    if not theta.dtype.is_floating_point:
        raise ValueError(f"theta must be floating-point, got {theta.dtype}")
    if rank not in (2, 3):
        raise NotImplementedError(f"affine_grid for {len(sizes)} dimensions")
    if theta.sizes()[1:] != (rank, rank + 1) or min(sizes) <= 0:
        raise ValueError(f"theta of shape {theta.sizes()} cannot make a grid for shape {sizes}")
    enforce(len(theta) == sizes[0], "each sample needs one matrix")
    return _affine_grid(theta, sizes[2:], _aligned(align_corners))
