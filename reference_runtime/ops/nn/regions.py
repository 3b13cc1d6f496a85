"""The regions that pooling summarises, as a range of positions along each spatial axis."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.nn.conventions import PerAxis, per_axis, require_spatial
from reference_runtime.ops.nn.windows import Slide, Window, sliding_window

Ranges: TypeAlias = tuple[range, ...]
"""The positions on one axis of the input that feed each position of the result."""
OutputSize: TypeAlias = int | Sequence[int | None]
"""The spatial sizes of a result. None keeps that of the input."""


def pooling_window(
    input: Tensor,
    rank: int,
    kernel_size: PerAxis,
    stride: PerAxis | None,
    padding: PerAxis,
    dilation: PerAxis,
    ceil_mode: bool,
) -> Window:
    """Check the arguments of a pooling op. Without a stride, windows lie side by side."""
    kernel = per_axis("kernel_size", kernel_size, rank, 1)
    steps = kernel if stride is None or stride in ((), []) else per_axis("stride", stride, rank, 1)
    margin = per_axis("padding", padding, rank, 0)
    gaps = per_axis("dilation", dilation, rank, 1)
    require_spatial("pooling", input.sizes(), rank)
    fits = all(own <= size // 2 for own, size in zip(margin, kernel, strict=True))
    enforce(fits, "padding must be at most half of the kernel size")
    sizes = input.sizes()[-rank:]
    return sliding_window(sizes, kernel, steps, gaps, margin, margin, ceil_mode=ceil_mode)


@lru_cache(maxsize=256)
def sliding_ranges(slide: Slide) -> Ranges:
    """Return what a window covers at each step, without the padding."""
    starts = (step * slide.stride - slide.before for step in range(slide.steps))
    return tuple(
        range(max(x, x % slide.dilation), min(x + slide.span, slide.size), slide.dilation)
        for x in starts
    )


def adaptive_ranges(input: Tensor, rank: int, output_size: OutputSize) -> list[Ranges]:
    """Cover each spatial axis with as many ranges as `output_size` says, evenly spaced."""
    sizes = input.sizes()
    wanted = list(output_size) if isinstance(output_size, Sequence) else [output_size] * rank
    if rank > 1 and isinstance(output_size, Sequence) and len(sizes) <= len(wanted):
        raise ValueError(f"an output size of {wanted} needs more than {len(sizes)} dimensions")
    if len(wanted) != rank or len(sizes) < rank + 1 or 0 in sizes[-rank:]:
        raise RuntimeError(f"{rank}-d pooling cannot take shape {sizes} to size {output_size}")
    counts: Ints = tuple(
        size if own is None else own for size, own in zip(sizes[-rank:], wanted, strict=True)
    )
    enforce(min(counts) >= 0, "output_size must not be negative")
    return list(map(_even_ranges, sizes[-rank:], counts))


@lru_cache(maxsize=256)
def _even_ranges(size: int, count: int) -> Ranges:
    return tuple(range(i * size // count, -(-(i + 1) * size // count)) for i in range(count))


@lru_cache(maxsize=256)
def position_table(ranges: Ranges) -> tuple[Ints, ...]:
    """Return a column for each range. Short ones repeat their last position."""
    height = max(map(len, ranges), default=1)
    return tuple(tuple(each[min(row, len(each) - 1)] for each in ranges) for row in range(height))
