"""Max pooling, with sliding or adaptive regions, in one to three dimensions."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.dtypes import int64
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import answering
from reference_runtime.ops.nn.conventions import (
    PerAxis,
    everywhere,
    formatted_like,
    functional,
    real,
    require_spatial,
)
from reference_runtime.ops.nn.regions import (
    OutputSize,
    Ranges,
    adaptive_ranges,
    pooling_window,
    position_table,
    sliding_ranges,
)


def _candidates(xp: Namespace, input: Array, regions: Sequence[Ranges]) -> tuple[Array, Array]:
    """Return the elements of each region as a column, and their positions in a flattened plane."""
    rank = len(regions)
    positions = xp.zeros((1, 1), xp.int64)
    for size, ranges in zip(input.shape[-rank:], regions, strict=True):
        table = xp.asarray(position_table(ranges), xp.int64)
        grid = positions[:, None, :, None] * size + table[:, None, :]
        positions = grid.reshape(prod(grid.shape[:2]), prod(grid.shape[2:]))
    planes = input.reshape(prod(input.shape[:-rank]), prod(input.shape[-rank:]))
    return xp.take(planes, positions, 1), positions


def _unflattened(pooled: Array, input: Array, regions: Sequence[Ranges]) -> Array:
    return pooled.reshape(*input.shape[: -len(regions)], *map(len, regions))


def _winners(xp: Namespace, input: Array, regions: Sequence[Ranges]) -> Array:
    """Return the position of each region's first maximum, or of its last NaN."""
    elements, positions = _candidates(xp, input, regions)
    peaks = elements.max(1, keepdims=True)
    first = (positions + (elements != peaks) * input.size).min(1)
    if not xp.isnan(peaks).any():
        return first
    return xp.where(xp.isnan(peaks[:, 0]), (positions * xp.isnan(elements)).max(1), first)


@kernel(dtype=real, function=False)
def maxima(xp: Namespace, input: Array, regions: Sequence[Ranges]) -> Array:
    """Return the maximum of each region."""
    return _unflattened(_candidates(xp, input, regions)[0].max(1), input, regions)


def _maxima_input(xp: Namespace, grad: Array, input: Array, regions: Sequence[Ranges]) -> Array:
    winners = _winners(xp, input, regions)
    winners += xp.arange(len(winners))[:, None] * prod(input.shape[-len(regions) :])
    spread = xp.zeros(input.size, grad.dtype)
    scatter_add(xp, spread, winners.reshape(-1), grad.reshape(-1))
    return spread.reshape(input.shape)


derivative(maxima, input=_maxima_input)


@kernel(dtype=answering(lambda _: int64, real))
def _max_pool_indices(xp: Namespace, input: Array, regions: Sequence[Ranges]) -> Array:
    return _unflattened(_winners(xp, input, regions), input, regions)


def _pooled(input: Tensor, regions: Sequence[Ranges], return_indices: bool) -> Any:
    values = formatted_like(maxima(input, regions), input)
    if return_indices:
        return values, formatted_like(_max_pool_indices(input, regions), input)
    return values


def _declare_sliding(rank: int, names: list[str], *, always_indices: bool) -> None:
    @composite(names=names)
    def max_pool(
        input: Tensor,
        kernel_size: PerAxis,
        stride: PerAxis | None = None,
        padding: PerAxis = 0,
        dilation: PerAxis = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any:
        """Return the maximum under a sliding window, and maybe its position in its plane."""
        window = pooling_window(input, rank, kernel_size, stride, padding, dilation, ceil_mode)
        if rank == 1 and not (return_indices or always_indices or input.dtype.is_floating_point):
            raise NotImplementedError(f"max_pool1d is not defined for {input.dtype}")
        regions = list(map(sliding_ranges, window.slides))
        if not all(map(all, regions)):
            raise NotImplementedError(f"max_pool{rank}d with a window that covers only padding")
        return _pooled(input, regions, return_indices or always_indices)


def _declare_adaptive(rank: int, names: list[str], *, always_indices: bool) -> None:
    @composite(names=names)
    def adaptive_max_pool(
        input: Tensor, output_size: OutputSize, return_indices: bool = False
    ) -> Any:
        """Return the maxima of evenly spaced regions, and maybe their positions in their plane."""
        regions = adaptive_ranges(input, rank, output_size)
        require_spatial("adaptive max pooling", input.sizes(), rank)
        if not input.dtype.is_floating_point:
            raise NotImplementedError(f"adaptive max pooling is not defined for {input.dtype}")
        return _pooled(input, regions, return_indices or always_indices)


for _rank in (1, 2, 3):
    _name = f"max_pool{_rank}d"
    _declare_sliding(_rank, everywhere(_name), always_indices=False)
    _declare_sliding(_rank, functional(f"{_name}_with_indices"), always_indices=True)
    _declare_adaptive(_rank, functional(f"adaptive_{_name}"), always_indices=False)
    _declare_adaptive(_rank, functional(f"adaptive_{_name}_with_indices"), always_indices=True)
_declare_sliding(1, ["max_pool1d_with_indices"], always_indices=True)
_declare_adaptive(1, ["adaptive_max_pool1d"], always_indices=True)
