"""Losses for samples that each belong to one class."""

from __future__ import annotations

from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import int64, uint8
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, is_recording
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.nn.conventions import floating, functional
from reference_runtime.ops.nn.losses.reduction import chosen, reduced
from reference_runtime.ops.nn.softmax import log_softmax


def _class_axis(input: Tensor) -> int:
    return 1 if input.ndim > 1 else 0


def _check_weight(input: Tensor, weight: Tensor | None) -> None:
    classes = input.size(_class_axis(input))
    if weight is not None and weight.sizes() != (classes,):
        raise RuntimeError(f"{classes} classes cannot take weights of shape {weight.sizes()}")


def _check_labels(input: Tensor, target: Tensor) -> None:
    sizes, labels = input.sizes(), target.sizes()
    if not sizes:
        raise ValueError("the input needs an axis of classes")
    if len(sizes) > 1 and sizes[:1] != (labels[:1] or (0,)):
        raise ValueError(f"the batch sizes of shapes {sizes} and {labels} differ")
    if len(sizes) == 1 and len(labels) == 1 and labels != (1,):
        raise ValueError(f"one sample takes one target, got {labels[0]}")
    if len(labels) > 1 if len(sizes) == 1 else labels != sizes[:1] + sizes[2:]:
        raise RuntimeError(f"a target of shape {labels} does not fit an input of shape {sizes}")
    if not (target.dtype is int64 or (target.dtype is uint8 and len(sizes) <= 2)):
        raise RuntimeError(f"class indices must be int64, got {target.dtype}")


def _picks(
    xp: Namespace, shape: Ints, target: Array, ignore_index: int
) -> tuple[Array, Array, Array]:
    """Return each target's class, whether it counts, and its position in the flattened input."""
    batch, classes, *rest = shape if len(shape) > 1 else (1, *shape)
    inner = prod(rest)
    labels = target.reshape(batch, inner).astype(xp.int64, copy=False)
    counted = labels != ignore_index
    if (counted & ((labels < 0) | (labels >= classes))).any():
        raise IndexError(f"a target is out of range for {classes} classes")
    labels = labels * counted
    positions = (xp.arange(batch)[:, None] * classes + labels) * inner + xp.arange(inner)
    return labels, counted, positions


def _shares(labels: Array, counted: Array, weight: Array | None, like: Array) -> Array:
    """Return the weight of each target, in the dtype of `like`."""
    return counted.astype(like.dtype) if weight is None else weight[labels] * counted


@kernel(dtype=floating)
def _nll_loss(
    xp: Namespace,
    input: Array,
    target: Raw,
    weight: Array | None,
    ignore_index: int,
    reduction: str,
) -> Array:
    labels, counted, positions = _picks(xp, input.shape, target, ignore_index)
    shares = _shares(labels, counted, weight, input)
    losses = xp.where(counted, -input.reshape(-1)[positions] * shares, 0)
    if reduction == "none":
        return losses.reshape(target.shape if input.ndim > 1 else ())
    return losses.sum() / shares.sum() if reduction == "mean" else losses.sum()


def _nll_loss_input(
    xp: Namespace,
    grad: Array,
    input: Array,
    target: Array,
    weight: Array | None,
    ignore_index: int,
    reduction: str,
) -> Array:
    labels, counted, positions = _picks(xp, input.shape, target, ignore_index)
    shares = _shares(labels, counted, weight, input)
    if reduction == "none":
        grad = grad.reshape(shares.shape)
    elif reduction == "mean":
        grad = grad / shares.sum()
    spread = xp.zeros(input.size, input.dtype)
    spread[positions] = xp.where(counted, -grad * shares, 0)
    return spread.reshape(input.shape)


derivative(_nll_loss, input=_nll_loss_input)


@composite(names=functional("nll_loss"))
def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """Return minus the log-probability that `input` gives to the class in `target`."""
    reduction = chosen(reduction, size_average, reduce)
    _check_labels(input, target)
    _check_weight(input, weight)
    enforce(not is_recording([weight]), "nll_loss is not differentiable in its class weights")
    return _nll_loss(input, target, weight, ignore_index, reduction)


def _weighted(log_probabilities: Tensor, weight: Tensor | None) -> Tensor:
    if weight is None:
        return log_probabilities
    return log_probabilities * weight.reshape([-1] + [1] * (log_probabilities.ndim - 2))


def _against_probabilities(
    input: Tensor, target: Tensor, weight: Tensor | None, reduction: str, smoothing: float
) -> Tensor:
    axis = _class_axis(input)
    _check_weight(input, weight)
    if smoothing > 0:
        target = target * (1 - smoothing) + smoothing / input.size(axis)
    return reduced(-_weighted(log_softmax(input, axis) * target, weight).sum(axis), reduction)


def _against_uniform(
    log_probabilities: Tensor,
    target: Tensor,
    weight: Tensor | None,
    ignore_index: int,
    reduction: str,
) -> Tensor:
    """Return the loss if all classes were equally likely, reduced in the way of `nll_loss`."""
    axis = _class_axis(log_probabilities)
    losses = -_weighted(log_probabilities, weight).mean(axis)
    losses = losses.masked_fill((target == ignore_index).reshape(losses.sizes()), 0)
    if reduction != "mean":
        return reduced(losses, reduction)
    certain = log_probabilities.new_full((), -1).expand(log_probabilities.sizes())
    return losses.sum() / _nll_loss(certain, target, weight, ignore_index, "sum")


@composite(names=functional("cross_entropy"))
def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """Return the cross entropy of logits against class indices or class probabilities."""
    reduction = chosen(reduction, size_average, reduce)
    enforce(label_smoothing <= 1, "label_smoothing must be between 0 and 1")
    if input.sizes() == target.sizes():
        enforce(target.dtype.is_floating_point, "class probabilities must be floating-point")
        enforce(ignore_index < 0, "ignore_index does not apply to class probabilities")
        return _against_probabilities(input, target, weight, reduction, label_smoothing)
    log_probabilities = log_softmax(input, _class_axis(input))
    loss = nll_loss(log_probabilities, target, weight, None, ignore_index, None, reduction)
    if label_smoothing <= 0:
        return loss
    uniform = _against_uniform(log_probabilities, target, weight, ignore_index, reduction)
    return (1 - label_smoothing) * loss + label_smoothing * uniform
