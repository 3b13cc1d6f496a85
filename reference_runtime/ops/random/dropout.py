"""Dropout, of single elements or of whole channels."""

from __future__ import annotations

import math

from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import empty_like
from reference_runtime.ops.framework.kinds import composite

_SELU_FLOOR = -1.7580993408473766  # The limit of `selu` towards minus infinity.


def _is_active(input: Tensor, p: float, training: bool) -> bool:
    if not 0 <= p <= 1:
        raise ValueError(f"the dropout probability must lie in [0, 1], got {p}")
    return training and p > 0 and input.numel() > 0


def _kept(input: Tensor, p: float, leading: int | None) -> Tensor:
    """Draw the mask: for each element, or for each position on the `leading` axes."""
    if leading is None:
        return empty_like(input).bernoulli_(1 - p)
    enforce(input.ndim >= leading, f"the input needs at least {leading} dimensions")
    sizes = input.sizes()[:leading] + (1,) * (input.ndim - leading)
    return input.new_empty(sizes).bernoulli_(1 - p)


def _drop(
    input: Tensor, p: float, training: bool, inplace: bool, leading: int | None = None
) -> Tensor:
    if not _is_active(input, p, training):
        return input
    factors = _kept(input, p, leading)
    if p < 1:
        factors.div_(1 - p)
    return input.mul_(factors) if inplace else input * factors


def _drop_channels(
    input: Tensor, p: float, training: bool, inplace: bool, is_batch: bool
) -> Tensor:
    if is_batch or inplace:
        return _drop(input, p, training, inplace, 2 if is_batch else 1)
    return _drop(input[None], p, training, inplace, 2)[0]


def _drop_to_floor(
    input: Tensor, p: float, training: bool, inplace: bool, leading: int | None = None
) -> Tensor:
    """Set dropped values to the floor of `selu`, then restore a mean of 0 and a variance of 1."""
    if not _is_active(input, p, training) or p == 1:
        return _drop(input, p, training, inplace, leading)
    kept = _kept(input, p, leading)
    scale = 1 / math.sqrt((1 - p) * (1 + p * _SELU_FLOOR**2))
    shift = (1 - p - kept) * (scale * _SELU_FLOOR)
    factors = kept.mul_(scale)
    return input.mul_(factors).add_(shift) if inplace else input * factors + shift


@composite(names=["nn.functional.dropout"])
def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Zero each element with probability `p`, and scale the rest to keep the mean."""
    return _drop(input, p, training, inplace)


@composite(names=["dropout"])
def _dropout(input: Tensor, p: float, train: bool) -> Tensor:
    """Zero each element with probability `p`, and scale the rest to keep the mean."""
    enforce(0 <= p <= 1, "the dropout probability must lie in [0, 1]")
    return _drop(input, p, train, inplace=False)


@composite(names=["nn.functional.dropout1d"])
def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Like `dropout`, for whole channels of a (C, L) or (N, C, L) tensor."""
    enforce(input.ndim in (2, 3), "dropout1d() expects 2 or 3 dimensions")
    return _drop_channels(input, p, training, inplace, is_batch=input.ndim == 3)


@composite(names=["nn.functional.dropout2d"])
def dropout2d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Like `dropout`, for whole channels of an (N, C, ...) tensor."""
    return _drop(input, p, training, inplace, 2)


@composite(names=["nn.functional.dropout3d"])
def dropout3d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Like `dropout`, for whole channels of a (C, D, H, W) or (N, C, D, H, W) tensor."""
    return _drop_channels(input, p, training, inplace, is_batch=input.ndim == 5)


@composite(names=["nn.functional.alpha_dropout"])
def alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """Drop elements so that the output of `selu` keeps its mean and variance."""
    return _drop_to_floor(input, p, training, inplace)


@composite(names=["nn.functional.feature_alpha_dropout"])
def feature_alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """Like `alpha_dropout`, for whole channels of an (N, C, ...) tensor."""
    return _drop_to_floor(input, p, training, inplace, 2)
