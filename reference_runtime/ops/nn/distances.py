"""Distances and similarities between vectors."""

from __future__ import annotations

from reference_runtime.autograd.mode import no_grad
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.ranges import triu_indices
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import promote_types
from reference_runtime.ops.nn.conventions import everywhere


def at_least(values: Tensor, floor: float) -> Tensor:
    """Clamp from below, but pass gradients on as if nothing had changed."""
    clamped = values.clone()
    with no_grad():
        return clamped.clamp_min_(floor)


@composite(names=everywhere("cosine_similarity"))
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """Return the cosine of the angle between vectors along `dim`, each at least `eps` long."""
    dtype = promote_types(x1.dtype, x2.dtype)
    enforce(dtype.is_floating_point, "cosine_similarity needs floating-point operands")
    enforce(eps >= 0, "eps must not be negative")
    sizes = broadcast_sizes(x1.sizes(), x2.sizes())
    vectors = (each.to(dtype).expand(sizes) for each in (x1, x2))
    first, second = (x / at_least(x.norm(2, dim, keepdim=True), eps) for x in vectors)
    return (first * second).sum(dim)


@composite(names=everywhere("pairwise_distance"))
def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    """Return the norm of order `p` of `x1 - x2 + eps` along the last axis."""
    return (x1 - x2 + eps).norm(p, -1, keepdim)


@composite(names=everywhere("pdist"))
def pdist(input: Tensor, p: float = 2.0) -> Tensor:
    """Return the distance of order `p` from each row to each later row."""
    enforce(input.ndim == 2 and input.dtype.is_floating_point, "pdist needs a real matrix")
    enforce(p >= 0, "pdist needs an order that is not negative")
    first, second = triu_indices(len(input), len(input), 1, device=input.device)
    differences = input[first] - input[second]
    if p == 0 or not input.size(1):
        return differences.sign().abs().sum(1)
    return differences.norm(p, 1)
