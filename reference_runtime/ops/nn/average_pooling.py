"""Average pooling, with sliding or adaptive regions, in one to three dimensions."""

from __future__ import annotations

from functools import partial
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.nn.conventions import (
    PerAxis,
    everywhere,
    formatted_like,
    functional,
    real,
)
from reference_runtime.ops.nn.regions import (
    OutputSize,
    Ranges,
    adaptive_ranges,
    pooling_window,
    position_table,
)
from reference_runtime.ops.nn.resampling import Taps, blend
from reference_runtime.ops.nn.windows import Window


def _divisors(
    xp: Namespace, window: Window, count_padding: bool, override: int | None, like: Array
) -> Array:
    """Return how many elements count at each step. An overhang beyond the padding never does."""
    if override is not None:
        return override
    counts = xp.ones((), like.dtype)
    for slide in window.slides:
        margin = slide.before if count_padding else 0
        starts = xp.arange(slide.steps) * slide.stride - slide.before
        ends = xp.minimum(starts + slide.kernel, slide.size + margin)
        counts = counts[..., None] * (ends - xp.maximum(starts, -margin)).astype(like.dtype)
    return counts


@kernel(dtype=real, function=False)
def average(
    xp: Namespace, input: Array, window: Window, count_padding: bool, override: int | None
) -> Array:
    """Return the mean under a window. An `override` replaces the number of its elements."""
    totals = window.totals(xp, input)
    divisors = _divisors(xp, window, count_padding, override, input)
    if input.dtype.kind == "f":
        totals /= divisors
        return totals
    if input.dtype != xp.int64:
        raise NotImplementedError(f"average pooling is not defined for {input.dtype}")
    return (totals - xp.fmod(totals, divisors)) // divisors


def _average_input(
    xp: Namespace, grad: Array, window: Window, count_padding: bool, override: int | None
) -> Array:
    rank = len(window.steps)
    leading = grad.shape[:-rank]
    shares = grad / _divisors(xp, window, count_padding, override, grad)
    shares = shares.reshape(leading + (1,) * rank + window.steps)
    return window.overlay(xp, xp.broadcast_to(shares, leading + window.kernel + window.steps))


derivative(average, input=_average_input)


def _declare_sliding(rank: int, names: list[str]) -> None:
    @composite(names=names, out=Write.OUT_SAME_DTYPE)
    def avg_pool(
        input: Tensor,
        kernel_size: PerAxis,
        stride: PerAxis | None = None,
        padding: PerAxis = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> Tensor:
        """Return the mean under a sliding window."""
        if rank == 1 and divisor_override is not None:
            raise TypeError("avg_pool1d() takes no divisor_override")
        enforce(divisor_override != 0, "divisor_override must not be zero")
        window = pooling_window(input, rank, kernel_size, stride, padding, 1, ceil_mode)
        fits = rank < 3 or all(slide.kernel <= slide.size for slide in window.slides)
        enforce(fits, "avg_pool3d needs an input that is as large as the kernel")
        return formatted_like(average(input, window, count_include_pad, divisor_override), input)


def _even_shares(ranges: Ranges, xp: Namespace, dtype: Any) -> Taps:
    """Return taps that average each range. A repeated position divides its share."""
    positions = xp.asarray(position_table(ranges), xp.int64)
    lengths = positions[-1] - positions[0] + 1
    repeats = xp.where(positions == positions[-1], len(positions) - lengths + 1, 1)
    return Taps(positions, 1 / (lengths * repeats).astype(dtype))


def adaptive_average(input: Tensor, rank: int, output_size: OutputSize) -> Tensor:
    """Return the means of evenly spaced regions of the last `rank` axes."""
    regions = adaptive_ranges(input, rank, output_size)
    if all(len(ranges) == 1 for ranges in regions) and (rank == 2 or input.ndim <= rank + 2):
        return input.mean(list(range(-rank, 0)), keepdim=True)
    enforce(input.ndim <= rank + 2, "adaptive pooling takes at most a batch and a channel axis")
    return formatted_like(blend(input, [partial(_even_shares, each) for each in regions]), input)


def _declare_adaptive(rank: int, names: list[str]) -> None:
    @composite(names=names)
    def adaptive_avg_pool(input: Tensor, output_size: OutputSize) -> Tensor:
        """Return the means of evenly spaced regions."""
        return adaptive_average(input, rank, output_size)


for _rank, _spell in ((1, everywhere), (2, functional), (3, functional)):
    _declare_sliding(_rank, _spell(f"avg_pool{_rank}d"))
    _declare_adaptive(_rank, _spell(f"adaptive_avg_pool{_rank}d"))
