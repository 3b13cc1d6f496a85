"""Losses on the difference between a prediction and its target."""

from __future__ import annotations

import warnings

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, elementwise
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.nn.conventions import functional, promoted_floating
from reference_runtime.ops.nn.losses.reduction import chosen, reduced


def _broadcast(
    input: Tensor, target: Tensor, weight: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    """Give both one shape, which also gives a single value its full say in promotion."""
    if weight is not None and weight.sizes() != input.sizes():
        raise ValueError(f"weights of shape {weight.sizes()} do not fit shape {input.sizes()}")
    if input.sizes() == target.sizes():
        return input, target
    message = f"a target of shape {target.sizes()} is broadcast against {input.sizes()}"
    warnings.warn(message, stacklevel=3)
    sizes = broadcast_sizes(input.sizes(), target.sizes())
    return input.expand(sizes), target.expand(sizes)


def _reduced_by_weight(losses: Tensor, weight: Tensor | None, reduction: str) -> Tensor:
    if weight is None:
        return reduced(losses, reduction)
    if reduction == "mean":
        return (losses * weight).sum() / weight.sum()
    return reduced(losses * weight, reduction)


@elementwise(dtype=promoted_floating)
def _mse_loss(xp: Namespace, input: Array, target: Array) -> Array:
    errors = input - target
    errors *= errors
    return errors


derivative(
    _mse_loss,
    input=lambda grad, input, target: 2 * (input - target) * grad,
    target=lambda grad, input, target: 2 * (target - input) * grad,
)


@composite(names=functional("mse_loss"))
def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """Return the squared error."""
    input, target = _broadcast(input, target, weight)
    reduction = chosen(reduction, size_average, reduce)
    return _reduced_by_weight(_mse_loss(input, target), weight, reduction)


@composite(names=functional("l1_loss"))
def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """Return the absolute error."""
    input, target = _broadcast(input, target, weight)
    reduction = chosen(reduction, size_average, reduce)
    return _reduced_by_weight((input - target).abs(), weight, reduction)


@elementwise(dtype=promoted_floating)
def _huber_loss(xp: Namespace, input: Array, target: Array, delta: float, slope: float) -> Array:
    """Return a parabola for errors within `delta`, which continues in lines of this `slope`."""
    error = abs(input - target)
    return xp.where(error < delta, 0.5 * error * error / delta, error - 0.5 * delta) * slope


def _huber_loss_input(
    xp: Namespace, grad: Array, input: Array, target: Array, delta: float, slope: float
) -> Array:
    return grad * slope * xp.clip((input - target) / delta, -1, 1)


derivative(
    _huber_loss,
    input=_huber_loss_input,
    target=lambda xp, grad, input, target, delta, slope: _huber_loss_input(
        xp, grad, target, input, delta, slope
    ),
)


@composite(names=functional("smooth_l1_loss"))
def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> Tensor:
    """Return the absolute error, rounded off to a parabola within `beta` of zero."""
    input, target = _broadcast(input, target)
    reduction = chosen(reduction, size_average, reduce)
    enforce(beta >= 0, "beta must not be negative")
    losses = _huber_loss(input, target, beta, 1) if beta else (input - target).abs()
    return reduced(losses, reduction)


@composite(names=functional("huber_loss"))
def huber_loss(
    input: Tensor,
    target: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    weight: Tensor | None = None,
) -> Tensor:
    """Return half the squared error, which grows only linearly beyond `delta`."""
    input, target = _broadcast(input, target, weight)
    reduction = chosen(reduction)
    enforce(delta > 0, "delta must be positive")
    losses = _huber_loss(input, target, delta, delta).to(input.dtype)
    return reduced(losses if weight is None else losses * weight, reduction)
