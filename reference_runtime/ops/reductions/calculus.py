"""Differences, derivatives and integrals of samples along an axis."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import wrap_dim
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axes_of
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import reject
from reference_runtime.ops.reductions.selection import along
from reference_runtime.ops.shapes.joining import cat


def _neighbours(input: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    """Return the first and the second of each pair of adjacent elements."""
    axis = wrap_dim(dim, input.ndim)
    return input[along(axis, None, -1)], input[along(axis, 1)]


def _lying_along(vector: Tensor, axis: int, ndim: int) -> Tensor:
    return vector.reshape(vector.numel(), *[1] * (ndim - 1 - axis))


@composite(method=True, out=Write.OUT)
def diff(
    input: Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
) -> Tensor:
    """Return the differences of adjacent elements along `dim`, taken `n` times."""
    enforce(input.ndim > 0, "diff() needs at least one dimension")
    enforce(n >= 0, f"the order of a difference must not be negative, got {n}")
    parts = [part for part in (prepend, input, append) if part is not None]
    enforce({part.ndim for part in parts} == {input.ndim}, "prepend and append must match input")
    joined = cat(parts, dim) if len(parts) > 1 else input
    if n == 0:
        return input.clone()
    for _ in range(n):
        first, second = _neighbours(joined, dim)
        joined = second != first if joined.dtype is dtypes.bool_ else second - first
    return joined


def _areas(y: Tensor, x: Tensor | None, dx: Number | None, dim: int) -> Tensor:
    """Return twice the area of each trapezoid."""
    axis = wrap_dim(dim, y.ndim)
    reject(y.dtype, [Kind.BOOL])
    left, right = _neighbours(y, axis)
    if x is None:
        enforce(not isinstance(dx, bool | complex), "dx must be a real number")
        return (left + right) * (1 if dx is None else dx)
    if dx is not None:
        raise TypeError("give either x or dx, not both")
    reject(x.dtype, [Kind.BOOL])
    if x.ndim == 1:
        enforce(x.size(0) == y.size(axis), "x needs one value for each sample")
        x = _lying_along(x, axis, y.ndim)
    return (left + right) * diff(x[(None,) * (y.ndim - x.ndim)], dim=axis)


@composite(names=["trapezoid", "trapz"])
def trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: Number | None = None, dim: int = -1
) -> Tensor:
    """Integrate along `dim` by the trapezoidal rule, with samples at `x` or `dx` apart."""
    if y.size(dim) == 0:
        return y.sum(dim, dtype=y.dtype)
    return _areas(y, x, dx, dim).sum(wrap_dim(dim, y.ndim)) / 2


@composite()
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: Number | None = None, dim: int = -1
) -> Tensor:
    """Like `trapezoid`, returning the integral up to each sample after the first."""
    return _areas(y, x, dx, dim).cumsum(wrap_dim(dim, y.ndim)) / 2


def _even_slopes(f: Tensor, step: Number, edge_order: int) -> list[Tensor]:
    """Return the slopes at the start, inside and at the end of the first axis."""
    inside = (f[2:] - f[:-2]) / 2 / step
    if edge_order == 1:
        return [(f[1:2] - f[:1]) / step, inside, (f[-1:] - f[-2:-1]) / step]
    start = -1.5 * f[:1] + 2 * f[1:2] - 0.5 * f[2:3]
    end = 1.5 * f[-1:] - 2 * f[-2:-1] + 0.5 * f[-3:-2]
    return [start / step, inside, end / step]


def _uneven_slopes(f: Tensor, x: Tensor, edge_order: int) -> list[Tensor]:
    """Like `_even_slopes`, from the parabola through each three samples in a row."""
    steps = _lying_along(diff(x), 0, f.ndim)
    chords = diff(f, dim=0) / steps
    bends = diff(chords, dim=0) / (steps[:-1] + steps[1:])
    start, inside, end = chords[:1], chords[:-1] + bends * steps[:-1], chords[-1:]
    if edge_order == 1:
        return [start, inside, end]
    return [start - bends[:1] * steps[:1], inside, end + bends[-1:] * steps[-1:]]


def _slopes(input: Tensor, axis: int, spacing: Tensor | Number, edge_order: int) -> Tensor:
    enforce(input.size(axis) > edge_order, f"dimension {axis} needs more than edge_order samples")
    f = input.transpose(0, axis)
    if isinstance(spacing, Tensor) and spacing.ndim:
        enforce(spacing.shape == f.shape[:1], "coordinates must be a vector of one for each sample")
        parts = _uneven_slopes(f, spacing, edge_order)
    else:
        step = spacing.item() if isinstance(spacing, Tensor) else spacing
        parts = _even_slopes(f, step, edge_order)
    return cat([part.transpose(0, axis) for part in parts], axis)


@composite()
def gradient(
    input: Tensor,
    *,
    spacing: Number | Sequence[Tensor | Number] | None = None,
    dim: Dims | None = None,
    edge_order: int = 1,
) -> tuple[Tensor, ...]:
    """Estimate the derivative along each `dim`, from the distances or coordinates of samples."""
    enforce(input.dtype is not dtypes.uint8, "gradient() is not defined for uint8")
    enforce(edge_order in (1, 2), f"edge_order must be 1 or 2, got {edge_order}")
    axes = range(input.ndim) if dim is None else axes_of(dim, input.ndim)
    if not isinstance(spacing, Sequence):
        spacing = [1 if spacing is None else spacing] * len(axes)
    enforce(len(spacing) == len(axes), "gradient() needs one spacing for each dimension")
    return tuple(_slopes(input, *pair, edge_order) for pair in zip(axes, spacing, strict=True))
