"""Losses that vanish once the right answer leads by a margin."""

from __future__ import annotations

from collections.abc import Callable

from reference_runtime.core.dtypes import int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.ranges import arange
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn.conventions import functional
from reference_runtime.ops.nn.distances import pairwise_distance
from reference_runtime.ops.nn.losses.reduction import chosen, reduced

_LEAST_SQUARED_NORM = 1e-12


def _require_same_ndim(*operands: Tensor) -> None:
    if len({each.ndim for each in operands}) > 1:
        raise RuntimeError(f"shapes {[x.sizes() for x in operands]} differ in their dimensions")


@composite(names=functional("margin_ranking_loss"))
def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return by how much `target * (input1 - input2)` falls short of `margin`."""
    reduction = chosen(reduction, size_average, reduce)
    _require_same_ndim(input1, input2, target)
    return reduced((-target * (input1 - input2) + float(margin)).clamp_min(0), reduction)


@composite(names=functional("hinge_embedding_loss"))
def hinge_embedding_loss(
    input: Tensor,
    target: Tensor,
    margin: float = 1.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return the distance where `target` is 1, and its shortfall from `margin` where it is -1."""
    reduction = chosen(reduction, size_average, reduce)
    shortfall = (float(margin) - input).clamp_min(0)
    return reduced(shortfall.where(target != 1, 0) + input.where(target != -1, 0), reduction)


@composite(names=functional("cosine_embedding_loss"))
def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return `1 - cosine` where `target` is 1, and the cosine above `margin` where it is -1."""
    reduction = chosen(reduction, size_average, reduce)
    fits = target.ndim <= 1 and input1.ndim == input2.ndim == target.ndim + 1
    enforce(fits, "cosine_embedding_loss needs two vectors for each element of a target vector")
    first, second = ((x * x).sum(-1) + _LEAST_SQUARED_NORM for x in (input1, input2))
    cosine = (input1 * input2).sum(-1) / (first * second).sqrt()
    excess = (cosine - margin).clamp_min(0)
    return reduced((1 - cosine).where(target == 1, 0) + excess.where(target == -1, 0), reduction)


@composite(names=functional("triplet_margin_with_distance_loss"))
def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> Tensor:
    """Return by how much `negative` fails to be `margin` further from `anchor` than `positive`."""
    reduction = chosen(reduction)
    if margin <= 0:
        raise ValueError(f"margin must be positive, got {margin}")
    _require_same_ndim(anchor, positive, negative)
    distance = distance_function or pairwise_distance
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = far.minimum(distance(positive, negative))
    return reduced((margin + near - far).clamp_min(0), reduction)


@composite(names=functional("triplet_margin_loss"))
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2.0,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return `triplet_margin_with_distance_loss` for the distance of order `p`."""
    return triplet_margin_with_distance_loss(
        anchor,
        positive,
        negative,
        distance_function=lambda first, second: pairwise_distance(first, second, p, eps),
        margin=margin,
        swap=swap,
        reduction=chosen(reduction, size_average, reduce),
    )


def _scores(input: Tensor, target: Tensor) -> Tensor:
    """Return the scores of the classes, with a row for each sample."""
    if input.ndim > 2 or input.sizes()[-1:] == (0,):
        raise RuntimeError(f"expected a vector or matrix of scores, got shape {input.sizes()}")
    if not input.dtype.is_floating_point:
        raise NotImplementedError(f"the loss is not defined for {input.dtype}")
    enforce(target.dtype is int64, "class indices must be int64")
    return input if input.ndim == 2 else input.reshape(1, -1)


@composite(names=functional("multi_margin_loss"))
def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return by how much the target's score fails to lead each other one by `margin`."""
    reduction = chosen(reduction, size_average, reduce)
    if p not in (1, 2) or (weight is not None and weight.ndim != 1):
        raise ValueError("p must be 1 or 2, and the weights must be a vector")
    scores = _scores(input, target)
    samples, classes = scores.sizes()
    enforce(target.ndim <= 1 and target.numel() == samples, "each sample needs one target")
    enforce(weight is None or len(weight) == classes, "each class needs one weight")
    labels = target.reshape(samples, 1)
    shortfalls = (margin - scores.gather(1, labels) + scores).relu().scatter(1, labels, 0) ** p
    losses = (shortfalls if weight is None else shortfalls * weight[labels]).mean(1)
    return reduced(losses.reshape(target.sizes()), reduction)


@composite(names=functional("multilabel_margin_loss"))
def multilabel_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Like `multi_margin_loss`, for all the classes that `target` lists before its first -1."""
    reduction = chosen(reduction, size_average, reduce)
    scores = _scores(input, target)
    fits = max(target.ndim, 1) == max(input.ndim, 1) and target.numel() == input.numel()
    enforce(fits and (input.ndim < 2 or target.sizes() == input.sizes()), "the shapes must match")
    labels, classes = target.reshape(scores.sizes()), scores.size(1)
    enforce(((labels >= -1) & (labels < classes)).all(), "a target is out of range")
    listed = ((labels < 0).cumsum(1) == 0)[:, :, None]
    chosen_classes = (listed & (labels[:, :, None] == arange(classes, device=input.device))).any(1)
    shortfalls = (1 - scores.gather(1, labels.clamp_min(0))[:, :, None] + scores[:, None]).relu()
    losses = shortfalls.where(listed & ~chosen_classes[:, None], 0).sum((1, 2)) / classes
    return reduced(losses.reshape(input.sizes()[:-1]), reduction)
