"""Losses that are negative log-likelihoods, and the divergence of distributions."""

from __future__ import annotations

import math
import warnings

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, elementwise
from reference_runtime.ops.nn.conventions import floating, functional
from reference_runtime.ops.nn.distances import at_least
from reference_runtime.ops.nn.losses.reduction import chosen, reduced
from reference_runtime.ops.nn.smooth_activations import logsigmoid

_LEAST_LOGARITHM = -100
_LEAST_VARIANCE = 9.999999960041972e-13  # 1e-12 in single precision.


def _require_same_shape(input: Tensor, target: Tensor) -> None:
    if input.sizes() != target.sizes():
        raise ValueError(f"a target of shape {target.sizes()} does not fit shape {input.sizes()}")


def _times(losses: Tensor, factor: Tensor | None) -> Tensor:
    """Scale by a factor that may change neither the shape nor the dtype."""
    return losses if factor is None else (losses * factor.expand(losses.sizes())).to(losses.dtype)


@elementwise(dtype=floating)
def _binary_cross_entropy(xp: Namespace, input: Array, target: Array) -> Array:
    valid = (input >= 0) & (input <= 1) & (target >= 0) & (target <= 1)
    enforce(valid.all(), "all elements of the input and the target must be between 0 and 1")
    yes, no = (xp.maximum(each, _LEAST_LOGARITHM) for each in (xp.log(input), xp.log1p(-input)))
    return (target - 1) * no - target * yes


derivative(
    _binary_cross_entropy,
    input=lambda xp, grad, input, target: (
        grad * (input - target) / xp.maximum((1 - input) * input, _LEAST_VARIANCE)
    ),
    target=lambda xp, grad, input: -grad * xp.log(input / (1 - input)),
)


@composite(names=functional("binary_cross_entropy"))
def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return the cross entropy of the probabilities of independent events."""
    reduction = chosen(reduction, size_average, reduce)
    _require_same_shape(input, target)
    return reduced(_times(_binary_cross_entropy(input, target), weight), reduction)


@composite(names=functional("binary_cross_entropy_with_logits"))
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    """Return `binary_cross_entropy` of `sigmoid(input)`. `pos_weight` weights the events."""
    reduction = chosen(reduction, size_average, reduce)
    _require_same_shape(input, target)
    enforce(target.dtype.is_floating_point, "the target must be floating-point")
    emphasis = None if pos_weight is None else (pos_weight - 1) * target + 1
    losses = _times(1 - target, input) - _times(logsigmoid(input), emphasis)
    return reduced(_times(losses.to(target.dtype), weight), reduction)


@composite(names=functional("multilabel_soft_margin_loss"))
def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return the binary cross entropy of logits, averaged over the labels on the last axis."""
    reduction = chosen(reduction, size_average, reduce)
    losses = (target - 1) * logsigmoid(-input) - target * logsigmoid(input)
    weighted = losses if weight is None else losses * weight
    return reduced(weighted.sum(input.ndim - 1) / input.size(-1), reduction)


@composite(names=functional("soft_margin_loss"))
def soft_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return `log(1 + exp(-target * input))`, for targets of 1 and -1."""
    reduction = chosen(reduction, size_average, reduce)
    enforce(input.dtype.is_floating_point, "the input must be floating-point")
    return reduced(_times(-input, target).exp().log1p(), reduction)


@composite(names=functional("kl_div"))
def kl_div(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> Tensor:
    """Return the Kullback-Leibler divergence of log-probabilities from a target distribution."""
    if reduction == "mean" and size_average is None and reduce is None:
        warnings.warn("the divergence is what reduction='batchmean' gives", stacklevel=2)
    per_sample = reduction == "batchmean"
    reduction = chosen("sum" if per_sample else reduction, size_average, reduce)
    are_real = input.dtype.is_floating_point and target.dtype.is_floating_point
    enforce(are_real, "kl_div needs floating-point operands")
    terms = target.exp() * (target - input) if log_target else target.xlogy(target) - target * input
    loss = reduced(terms, reduction)
    return loss / len(input) if per_sample and input.ndim else loss


@composite(names=functional("poisson_nll_loss"))
def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: bool | None = None,
    eps: float = 1e-8,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return minus the log-likelihood of counts. `full` adds Stirling's `log(target!)`."""
    reduction = chosen(reduction, size_average, reduce)
    losses = input.exp() - target * input if log_input else input - target * (input + eps).log()
    if full:
        stirling = target * target.log() - target + 0.5 * (math.tau * target).log()
        losses += stirling.masked_fill(target <= 1, 0)
    return reduced(losses, reduction)


def _aligned_variance(input: Tensor, var: Tensor) -> Tensor:
    """Accept variances for each element, or shared along the last axis or one of size 1."""
    if var.sizes() == input.sizes():
        return var
    if var.sizes() == input.sizes()[:-1]:
        return var.unsqueeze(-1)
    shared = [own for own, size in zip(var.sizes(), input.sizes(), strict=False) if own != size]
    if var.ndim != input.ndim or shared != [1]:
        raise ValueError(f"variances of shape {var.sizes()} do not fit shape {input.sizes()}")
    return var


@composite(names=functional("gaussian_nll_loss"))
def gaussian_nll_loss(
    input: Tensor,
    target: Tensor,
    var: Tensor | float,
    full: bool = False,
    eps: float = 1e-6,
    reduction: str = "mean",
) -> Tensor:
    """Return minus the log-likelihood under normal distributions. `full` adds the constant."""
    variance = var if isinstance(var, Tensor) else input.new_ones(input.sizes()) * var
    if (variance < 0).any():
        raise ValueError("a variance is negative")
    variance = at_least(_aligned_variance(input, variance), eps)
    losses = (variance.log() + (input - target).square() / variance) / 2
    return reduced(losses + math.log(math.tau) / 2 if full else losses, chosen(reduction))
