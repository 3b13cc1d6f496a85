"""Cross products of vectors, and the distances between them."""

from __future__ import annotations

from math import inf

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import float32, float64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import wrap_dim
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import same_dtype
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.products.matrix import conjugate, one_numeric_dtype

_MOST_ROWS_WITHOUT_PRODUCT = {
    "use_mm_for_euclid_dist_if_necessary": 25,
    "use_mm_for_euclid_dist": -1,
    "donot_use_mm_for_euclid_dist": inf,
}
"""By `compute_mode`: beyond this many points, Euclidean distances come from a matrix product."""


def _cross(xp: Namespace, left: Array, right: Array, axis: int) -> Array:
    ahead = xp.roll(left, -1, axis) * xp.roll(right, 1, axis)
    return ahead - xp.roll(left, 1, axis) * xp.roll(right, -1, axis)


@kernel(dtype=one_numeric_dtype, names=["linalg.cross"], out=Write.OUT_SAME_DTYPE)
def linalg_cross(xp: Namespace, input: Array, other: Array, *, dim: int = -1) -> Array:
    """Return the cross products of the vectors along `dim`, broadcasting the other axes."""
    enforce(input.ndim == other.ndim, "the operands need the same number of dimensions")
    axis = wrap_dim(dim, input.ndim)
    enforce(input.shape[axis] == other.shape[axis] == 3, "cross products need vectors of length 3")
    broadcast_sizes(input.shape, other.shape)
    return _cross(xp, input, other, axis)


derivative(
    linalg_cross,
    input=lambda xp, grad, other, dim: _cross(xp, conjugate(other), grad, dim),
    other=lambda xp, grad, input, dim: _cross(xp, grad, conjugate(input), dim),
)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    """Like `linalg.cross`, but `dim` is by default the first axis of size 3."""
    if dim is None:
        enforce(3 in input.sizes(), "cross products need a dimension of size 3")
        dim = input.sizes().index(3)
    return linalg_cross(input, other, dim=dim)


def _differences(x1: Array, x2: Array) -> Array:
    return x1[..., :, None, :] - x2[..., None, :, :]


@kernel(dtype=same_dtype)
def _cdist(xp: Namespace, x1: Array, x2: Array, p: float, by_product: bool) -> Array:
    if by_product:
        squares = (x1 * x1).sum(-1)[..., :, None] + (x2 * x2).sum(-1)[..., None, :]
        return xp.sqrt(xp.maximum(squares - 2 * (x1 @ x2.swapaxes(-1, -2)), 0))
    gaps = xp.abs(_differences(x1, x2))
    if p == 0 or gaps.size == 0:
        return xp.sign(gaps).sum(-1)
    return gaps.max(-1) if p == inf else (gaps**p).sum(-1) ** (1 / p)


def _cdist_gradients(
    xp: Namespace, grad: Array, x1: Array, x2: Array, p: float, result: Array
) -> tuple[Array, Array]:
    differences, distances = _differences(x1, x2), result[..., None]
    gaps = xp.abs(differences)
    if p == 0:
        slopes = xp.zeros_like(gaps)
    elif p == inf:
        slopes = gaps == distances
    else:
        slopes = xp.where((gaps == 0) | (distances == 0), 0, (gaps / distances) ** (p - 1))
    terms = grad[..., None] * xp.sign(differences) * slopes
    return terms.sum(-2), -terms.sum(-3)


derivative(_cdist, _cdist_gradients)


@composite()
def cdist(
    x1: Tensor,
    x2: Tensor,
    p: float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
) -> Tensor:
    """Return the `p`-norm distance between each row of `x1` and each row of `x2`."""
    if compute_mode not in _MOST_ROWS_WITHOUT_PRODUCT:
        raise ValueError(f"{compute_mode!r} is not a compute_mode")
    enforce(x1.ndim >= 2 and x2.ndim >= 2, "cdist needs operands with at least two dimensions")
    enforce(x1.size(-1) == x2.size(-1), "the points must have the same number of coordinates")
    enforce(x1.dtype.is_floating_point, "cdist needs floating-point tensors")
    enforce(p >= 0, "p must not be negative")
    broadcast_sizes(x1.sizes()[:-2], x2.sizes()[:-2])
    rows = max(x1.size(-2), x2.size(-2))
    by_product = p == 2 and rows > _MOST_ROWS_WITHOUT_PRODUCT[compute_mode]
    if not by_product and x1.dtype not in (float32, float64) and x1.numel() and x2.numel():
        raise NotImplementedError(f"cdist is not defined for {x1.dtype}")
    return _cdist(x1, x2, p, by_product)
