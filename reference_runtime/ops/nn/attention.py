"""Attention."""

from __future__ import annotations

import math

from reference_runtime.core.dtypes import bool_, compute_dtype, float32
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn.conventions import functional
from reference_runtime.ops.random.dropout import dropout


def _shared_heads(heads: Tensor, query: Tensor) -> Tensor:
    """Repeat each head for the group of query heads that it serves."""
    repeats, rest = divmod(query.size(-3), heads.size(-3))
    enforce(not rest, "the number of key and value heads must divide that of query heads")
    return heads.repeat_interleave(repeats, -3)


def _attention_weights(scores: Tensor, mask: Tensor | None) -> Tensor:
    """Return the softmax of masked scores, or zeros for a query that may attend to nothing."""
    if mask is not None:
        if mask.dtype is bool_:
            mask = scores.new_zeros(mask.sizes()).masked_fill(~mask, -math.inf)
        scores = scores + mask.expand(scores.sizes())
    excluded = (scores == -math.inf).all(-1, keepdim=True)
    return scores.masked_fill(excluded, 0).softmax(-1).masked_fill(excluded, 0)


@composite(names=functional("scaled_dot_product_attention"))
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """Average the values for each query, weighted by the softmax of its products with the keys."""
    dtype = query.dtype
    enforce(dtype is key.dtype is value.dtype, "query, key and value must have the same dtype")
    enforce(min(query.ndim, key.ndim, value.ndim) >= 2, "attention needs at least 2 dimensions")
    if attn_mask is not None:
        enforce(attn_mask.dtype in (bool_, float32, dtype), "the mask has an unsuitable dtype")
        enforce(not is_causal, "is_causal cannot be combined with a mask")
    elif is_causal:
        attn_mask = query.new_ones((query.size(-2), key.size(-2)), dtype=bool_).tril()
    query, key, value = (each.to(compute_dtype(dtype)) for each in (query, key, value))
    if enable_gqa:
        key, value = _shared_heads(key, query), _shared_heads(value, query)
    scale = max(query.size(-1), 1) ** -0.5 if scale is None else scale
    weights = _attention_weights((query * scale) @ key.transpose(-2, -1), attn_mask)
    if dropout_p > 0:
        weights = dropout(weights, dropout_p)
    return (weights @ value).to(dtype)
