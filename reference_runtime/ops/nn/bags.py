"""Pooling the embeddings of bags of indices."""

from __future__ import annotations

import math

from reference_runtime.core.dtypes import int32, int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.ranges import arange
from reference_runtime.ops.framework.derivatives import is_recording
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn.conventions import functional
from reference_runtime.ops.nn.embedding import functional_embedding
from reference_runtime.ops.nn.padding import constant_pad_nd


def _bags(input: Tensor, offsets: Tensor | None, include_last_offset: bool) -> tuple[Tensor, int]:
    """Return the bag of each index, and the number of bags."""
    places = arange(input.numel(), device=input.device)
    if input.ndim == 2 and offsets is None:
        return places // max(input.size(1), 1), len(input)
    if input.ndim != 1 or offsets is None or offsets.ndim != 1:
        raise ValueError("pass a matrix of indices, or a vector of them and a vector of offsets")
    enforce(offsets.dtype in (int32, int64), "offsets must be int32 or int64")
    enforce(len(offsets) and offsets[0] == 0, "the first offset must be 0")
    enforce(offsets[-1] <= len(input), "an offset lies beyond the indices")
    enforce((offsets[:-1] <= offsets[1:]).all(), "offsets must not decrease")
    count = len(offsets) - include_last_offset
    starts = places.new_zeros(len(input) + 1).index_add(0, offsets, places.new_ones(len(offsets)))
    return starts.cumsum(0)[:-1] - 1, count


def _first_maxima(rows: Tensor, bags: Tensor, count: int) -> Tensor:
    """Return each bag's maxima, with gradients only for the first row that has one."""
    sizes = count, rows.size(1)
    spread, values = bags[:, None].expand(rows.sizes()), rows.detach()
    maxima = values.new_full(sizes, -math.inf).scatter_reduce(0, spread, values, "amax")
    numbers = arange(len(rows), device=rows.device)[:, None]
    candidates = numbers.where((values == maxima[bags]) | values.isnan(), len(rows))
    first = bags.new_full(sizes, len(rows)).scatter_reduce(0, spread, candidates, "amin")
    return constant_pad_nd(rows, (0, 0, 0, 1)).gather(0, first)


@composite(names=functional("embedding_bag"))
def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    """Return the "sum", "mean" or "max" of the embeddings in each bag. Empty bags give zeros."""
    _check(input, weight, mode, per_sample_weights, special_gradient=scale_grad_by_freq or sparse)
    if scale_grad_by_freq and is_recording([weight]):
        raise NotImplementedError("embedding_bag with scale_grad_by_freq")
    bags, count = _bags(input, offsets, include_last_offset)
    indices = input.reshape(-1)
    enforce(((indices >= 0) & (indices < len(weight))).all(), "an index is out of range")
    rows = functional_embedding(indices, weight, None, max_norm, norm_type, sparse=sparse)
    if per_sample_weights is not None:
        rows = rows * per_sample_weights.reshape(-1, 1)
    kept = bags < count
    if padding_idx is not None:
        enforce(-len(weight) <= padding_idx < len(weight), "padding_idx is out of range")
        kept &= indices != padding_idx % len(weight)
    rows, bags = rows[kept], bags[kept]
    if mode == "max":
        return _first_maxima(rows, bags, count)
    sums = rows.new_zeros((count, weight.size(1))).index_add(0, bags, rows)
    return sums if mode == "sum" else sums / bags.bincount(minlength=count).clamp_min(1)[:, None]


def _check(
    input: Tensor, weight: Tensor, mode: str, scales: Tensor | None, *, special_gradient: bool
) -> None:
    if weight.ndim != 2 or (scales is not None and scales.sizes() != input.sizes()):
        raise ValueError("weight must be a matrix, and per_sample_weights shaped like the input")
    if mode not in ("sum", "mean", "max") or (mode == "max" and special_gradient):
        raise ValueError("mode must be 'sum', 'mean' or, with plain gradients, 'max'")
    if scales is not None and mode != "sum":
        raise NotImplementedError("per_sample_weights are for mode 'sum' only")
    enforce(weight.dtype.is_floating_point, "the weight must be floating-point")
    enforce(scales is None or scales.dtype is weight.dtype, "all weights must have one dtype")
