"""Resizing the spatial axes. Coordinates are rounded as PyTorch rounds them."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import uint8
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn import filters
from reference_runtime.ops.nn.average_pooling import adaptive_average
from reference_runtime.ops.nn.conventions import (
    PerAxis,
    formatted_like,
    functional,
    require_spatial,
)
from reference_runtime.ops.nn.resampling import Taps, blend, pick

Factors: TypeAlias = float | Sequence[float]


class _Stretch(NamedTuple):
    """How one axis goes from `size` to `wanted` elements."""

    size: int
    wanted: int
    factor: float | None
    align_corners: bool

    def step(self, xp: Namespace, dtype: Any) -> Array:
        """Return the distance in the input between neighbours of the result."""
        if self.align_corners:
            return xp.asarray((self.size - 1) / (self.wanted - 1) if self.wanted > 1 else 0, dtype)
        return xp.asarray(1 / self.factor if self.factor else self.size / self.wanted, dtype)

    def centers(self, xp: Namespace, dtype: Any) -> Array:
        """Return where in the input each element of the result lies."""
        places, step = xp.arange(self.wanted, dtype=dtype), self.step(xp, dtype)
        return places * step if self.align_corners else (places + 0.5) * step - 0.5


def _nearest(offset: float, axis: _Stretch, xp: Namespace) -> Array:
    places = (xp.arange(axis.wanted, dtype=xp.float32) + offset) * axis.step(xp, xp.float32)
    return xp.minimum(places.astype(xp.int64), axis.size - 1)


def _linear(axis: _Stretch, xp: Namespace, dtype: Any) -> Taps:
    if axis.wanted == axis.size:
        return _unchanged(axis, xp, dtype)
    centers = xp.maximum(axis.centers(xp, dtype), 0)
    below = xp.minimum(xp.floor(centers), axis.size - 1)
    share = xp.minimum(centers - below, 1)
    positions = xp.stack([below, xp.minimum(below + 1, axis.size - 1)])
    return Taps(positions.astype(xp.int64), xp.stack([1 - share, share]))


def _cubic(axis: _Stretch, xp: Namespace, dtype: Any) -> Taps:
    centers = axis.centers(xp, dtype)
    positions = xp.floor(centers) + xp.arange(-1, 3, dtype=dtype)[:, None]
    weights = filters.cubic(xp, centers - positions)
    return Taps(xp.clip(positions, 0, axis.size - 1).astype(xp.int64), weights)


def _unchanged(axis: _Stretch, xp: Namespace, dtype: Any) -> Taps:
    return Taps(xp.arange(axis.size)[None], xp.ones((1, axis.size), dtype))


def _antialiased(
    weigh: Callable[[Namespace, Array], Array],
    reach: int,
    axis: _Stretch,
    xp: Namespace,
    dtype: Any,
) -> Taps:
    """Widen a filter by as much as the axis shrinks, and cut it off at the ends."""
    if axis.wanted == axis.size:
        return _unchanged(axis, xp, dtype)
    step = axis.step(xp, dtype)
    width = max(float(step), 1)
    centers = (xp.arange(axis.wanted, dtype=dtype) + 0.5) * step
    first = xp.maximum(xp.floor(centers - reach * width + 0.5), 0)
    positions = first + xp.arange(int(2 * reach * width) + 1, dtype=dtype)[:, None]
    weights = weigh(xp, (positions - centers + 0.5) / width) * (positions < axis.size)
    return Taps(xp.minimum(positions, axis.size - 1).astype(xp.int64), weights / weights.sum(0))


_OFFSETS = {"nearest": 0.0, "nearest-exact": 0.5}
_BLENDERS = {
    ("linear", 1): _linear,
    ("bilinear", 2): _linear,
    ("trilinear", 3): _linear,
    ("bicubic", 2): _cubic,
}
_ANTIALIASED = {
    "bilinear": partial(_antialiased, filters.triangle, 1),
    "bicubic": partial(_antialiased, partial(filters.cubic, a=-0.5), 2),
    "lanczos": partial(_antialiased, filters.lanczos, 3),
}


def _stretches(
    input: Tensor, size: PerAxis | None, scale_factor: Factors | None, recompute: bool, align: bool
) -> list[_Stretch]:
    sizes = input.sizes()[2:]
    given: Any = scale_factor if size is None else size
    if (size is None) == (scale_factor is None) or (recompute and size is not None):
        raise ValueError("pass either size, or scale_factor and maybe recompute_scale_factor")
    values = given if isinstance(given, Sequence) else [given] * len(sizes)
    if len(values) != len(sizes):
        raise ValueError(f"{given} does not fit the spatial sizes {sizes}")
    if size is not None:
        return [_Stretch(*pair, None, align) for pair in zip(sizes, as_ints(values), strict=True)]
    return [
        _Stretch(own, int(own * factor), None if recompute else factor, align)
        for own, factor in zip(sizes, values, strict=True)
    ]


@composite(names=functional("interpolate"))
def interpolate(
    input: Tensor,
    size: PerAxis | None = None,
    scale_factor: Factors | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    """Resize all axes after the batch and the channels, to a size or by a factor."""
    if align_corners is not None and mode in (*_OFFSETS, "area"):
        raise ValueError(f"align_corners does not apply to mode {mode!r}")
    axes = _stretches(input, size, scale_factor, bool(recompute_scale_factor), bool(align_corners))
    rank = len(axes)
    if antialias and (mode not in _ANTIALIASED or rank != 2):
        raise ValueError(f"antialias needs 4 dimensions and a mode in {list(_ANTIALIASED)}")
    if mode == "lanczos" and rank == 2 and (align_corners or not antialias):
        raise ValueError("mode 'lanczos' needs antialias and no align_corners")
    blender = _ANTIALIASED[mode] if antialias else _BLENDERS.get((mode, rank))
    if rank not in (1, 2, 3) or not (blender or mode in (*_OFFSETS, "area")):
        raise NotImplementedError(f"interpolate has no mode {mode!r} for {input.ndim} dimensions")
    if mode == "area":
        return adaptive_average(input, rank, [axis.wanted for axis in axes])
    enforce(all(axis.wanted > 0 for axis in axes), "the result of interpolate must not be empty")
    require_spatial("interpolate", input.sizes(), rank)
    if not (input.dtype.is_floating_point or (input.dtype is uint8 and blender is None)):
        raise NotImplementedError(f"interpolate in mode {mode!r} for {input.dtype}")
    if blender:
        return formatted_like(blend(input, [partial(blender, axis) for axis in axes]), input)
    pickers = [partial(_nearest, _OFFSETS[mode], axis) for axis in axes]
    return formatted_like(pick(input, pickers), input)


def _warn_deprecated(name: str) -> None:
    warnings.warn(f"{name} is deprecated: use interpolate", stacklevel=3)


@composite(names=functional("upsample"))
def upsample(
    input: Tensor,
    size: PerAxis | None = None,
    scale_factor: Factors | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
) -> Tensor:
    """The deprecated name of `interpolate`."""
    _warn_deprecated("upsample")
    return interpolate(input, size, scale_factor, mode, align_corners)


@composite(names=functional("upsample_nearest"))
def upsample_nearest(
    input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None
) -> Tensor:
    """The deprecated name of `interpolate` in mode "nearest"."""
    _warn_deprecated("upsample_nearest")
    return interpolate(input, size, scale_factor)


@composite(names=functional("upsample_bilinear"))
def upsample_bilinear(
    input: Tensor, size: PerAxis | None = None, scale_factor: Factors | None = None
) -> Tensor:
    """The deprecated name of `interpolate` in mode "bilinear", with aligned corners."""
    _warn_deprecated("upsample_bilinear")
    return interpolate(input, size, scale_factor, "bilinear", align_corners=True)
