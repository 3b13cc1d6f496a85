"""Pooling by a norm, in one to three dimensions."""

from __future__ import annotations

import math

from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn.average_pooling import average
from reference_runtime.ops.nn.conventions import PerAxis, formatted_like, functional
from reference_runtime.ops.nn.max_pooling import maxima
from reference_runtime.ops.nn.regions import pooling_window, sliding_ranges


def _declare(rank: int) -> None:
    @composite(names=functional(f"lp_pool{rank}d"))
    def lp_pool(
        input: Tensor,
        norm_type: float,
        kernel_size: PerAxis,
        stride: PerAxis | None = None,
        ceil_mode: bool = False,
    ) -> Tensor:
        """Return the root of order `norm_type` of the sum of such powers under a sliding window."""
        window = pooling_window(input, rank, kernel_size, stride, 0, 1, ceil_mode)
        if math.isinf(norm_type):
            sign = 1 if norm_type > 0 else -1
            result = sign * maxima(sign * input.abs(), list(map(sliding_ranges, window.slides)))
        else:
            sums = average(input**norm_type, window, True, None) * math.prod(window.kernel)
            # The root has no finite slope at zero, so no gradient passes there.
            result = sums.masked_fill(sums == 0, 0) ** (1 / norm_type)
        return formatted_like(result, input)


for _rank in (1, 2, 3):
    _declare(_rank)
