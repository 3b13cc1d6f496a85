"""Quantiles, covariances and correlations."""

from __future__ import annotations

import warnings

from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import reject

_ROUNDINGS = {"lower": "floor", "higher": "ceil", "nearest": "round"}
"""The interpolations that pick one element, with the method that turns a rank into its index."""


def _levels(input: Tensor, q: Tensor | float) -> Tensor:
    """Return `q` as a checked tensor."""
    enforce(input.numel() > 0, "a quantile needs at least one element")
    enforce(input.dtype in (dtypes.float32, dtypes.float64), "a quantile needs float32 or float64")
    levels = q if isinstance(q, Tensor) else input.new_full((), q)
    enforce(levels.ndim <= 1, "q must be a number or a vector")
    enforce(levels.dtype is input.dtype, "q must have the dtype of the input")
    enforce(levels.device is input.device, "q must be on the device of the input")
    enforce(((levels >= 0) & (levels <= 1)).all(), "q must be between 0 and 1")
    return levels


def _at_ranks(ordered: Tensor, ranks: Tensor, interpolation: str) -> Tensor:
    """Return the values at fractional positions in the last dimension."""

    def pick(rounding: str) -> Tensor:
        return ordered.gather(-1, getattr(ranks, rounding)().long())

    if interpolation in _ROUNDINGS:
        return pick(_ROUNDINGS[interpolation])
    enforce(interpolation in ("linear", "midpoint"), f"unknown interpolation {interpolation!r}")
    weight = ranks - ranks.long() if interpolation == "linear" else 0.5
    return pick("floor").lerp(pick("ceil"), weight)


def _quantile(
    input: Tensor, q: Tensor, dim: int | None, keepdim: bool, interpolation: str, skip_nan: bool
) -> Tensor:
    axis = axis_of(dim or 0, input.ndim)
    is_whole = dim is None or input.ndim == 0
    ordered = (input.reshape(-1) if is_whole else input.movedim(axis, -1)).sort().values
    last, missing = ordered.size(-1) - 1, ordered.isnan().sum(-1, keepdim=True)
    if skip_nan:
        ranks = q.reshape(-1) * (last - missing).clamp(min=0)
    else:  # NaN sorts last.
        ranks = (q.reshape(-1) * last).where(missing == 0, last)
    sizes = [None if is_whole or each == axis else size for each, size in enumerate(input.shape)]
    shape = [size or 1 for size in sizes if size or keepdim]
    return _at_ranks(ordered, ranks, interpolation).movedim(-1, 0).reshape([*q.shape, *shape])


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def quantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Tensor:
    """Return the value below which the fraction `q` of the elements along `dim` lie."""
    return _quantile(input, _levels(input, q), dim, keepdim, interpolation, skip_nan=False)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def nanquantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Tensor:
    """Like `quantile`, leaving out NaN."""
    return _quantile(input, _levels(input, q), dim, keepdim, interpolation, skip_nan=True)


def _check_weights(name: str, weights: Tensor | None, kind: Kind, count: int) -> None:
    if weights is not None:
        enforce(weights.ndim <= 1, f"{name} must be a vector")
        enforce(weights.dtype.kind is kind, f"{name} must be of {kind.name.lower()} dtype")
        enforce(weights.numel() == count, f"{name} needs one weight for each observation")
        enforce((weights >= 0).all(), f"{name} must not be negative")


@composite(method=True)
def cov(
    input: Tensor,
    *,
    correction: int = 1,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
) -> Tensor:
    """Return the covariances of the rows, whose columns are weighted observations."""
    enforce(input.ndim <= 2, "a covariance needs at most two dimensions")
    reject(input.dtype, [Kind.BOOL])
    rows = input if input.ndim == 2 else input.reshape(1, input.numel())
    count = rows.size(1)
    _check_weights("fweights", fweights, Kind.INTEGER, count)
    _check_weights("aweights", aweights, Kind.FLOATING, count)
    weights = rows.new_ones(count, dtype=dtypes.int64) if fweights is None else fweights
    weights = weights if aweights is None else weights * aweights
    total = weights.sum()
    enforce(count == 0 or total != 0, "the weights sum to zero")
    freedom = total - correction * (1 if aweights is None else (weights * aweights).sum() / total)
    if freedom <= 0:
        warnings.warn("a covariance has no degrees of freedom left", stacklevel=2)
        freedom = freedom.new_zeros(())
    centred = rows - (rows * weights).sum(1, keepdim=True) / total
    return (centred.mm((centred * weights).t().conj()) / freedom).squeeze()


@composite(method=True)
def corrcoef(input: Tensor) -> Tensor:
    """Return the Pearson correlations of the rows."""
    covariances = cov(input)
    if covariances.ndim == 0:
        return covariances / covariances
    deviations = covariances.diagonal().real.sqrt()
    ratios = covariances / deviations[:, None] / deviations
    if ratios.dtype.is_complex:
        return ratios.real.clamp(-1, 1) + ratios.imag.clamp(-1, 1) * 1j
    return ratios.clamp(-1, 1)
