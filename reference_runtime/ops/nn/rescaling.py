"""Normalisation that only divides by a magnitude, and subtracts no mean."""

from __future__ import annotations

import numpy as np

from reference_runtime.core.dtypes import Kind, compute_dtype
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.nn.average_pooling import average
from reference_runtime.ops.nn.conventions import PerAxis, everywhere, functional
from reference_runtime.ops.nn.normalization import trailing_axes
from reference_runtime.ops.nn.windows import sliding_window


@composite(names=functional("normalize"), out=Write.OUT)
def normalize(input: Tensor, p: float = 2.0, dim: Dims = 1, eps: float = 1e-12) -> Tensor:
    """Divide by the norm of order `p` along `dim`, or by `eps` if that is larger."""
    return input / input.norm(p, dim, keepdim=True).clamp_min(eps)


@composite(names=everywhere("rms_norm"))
def rms_norm(
    input: Tensor, normalized_shape: PerAxis, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    """Divide by the root of the mean square over the last axes, which have `normalized_shape`."""
    if input.ndim < np.size(normalized_shape):
        raise ValueError(f"shape {input.sizes()} is shorter than {normalized_shape}")
    axes = trailing_axes(input, normalized_shape, weight)
    if input.dtype.kind < Kind.FLOATING:
        raise NotImplementedError(f"rms_norm is not defined for {input.dtype}")
    wide = input.to(compute_dtype(input.dtype))
    eps = float(np.finfo(wide.dtype.numpy).eps) if eps is None else eps
    scaled = wide * (wide.square().mean(axes, keepdim=True) + eps).rsqrt()
    return (scaled if weight is None else scaled * weight).to(input.dtype)


@composite(names=functional("local_response_norm"))
def local_response_norm(
    input: Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> Tensor:
    """Divide by `(k + alpha * m) ** beta`, with `m` the mean square of `size` adjacent channels."""
    if input.ndim < 3:
        raise ValueError(f"local_response_norm needs at least 3 dimensions, got {input.ndim}")
    if not input.numel():
        return input
    window = sliding_window((input.size(1),), (size,), (1,), (1,), (size // 2,), ((size - 1) // 2,))
    energy = average((input * input).movedim(1, -1), window, True, size).movedim(-1, 1)
    return input / (k + alpha * energy) ** beta
