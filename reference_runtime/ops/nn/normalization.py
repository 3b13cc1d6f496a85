"""Normalisation by statistics of a batch, a sample or a group of channels."""

from __future__ import annotations

from collections.abc import Sequence
from math import nan, prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import compute_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, is_recording, not_differentiable
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.framework.promotion import Casts, Operand, Priority, answering
from reference_runtime.ops.nn.conventions import PerAxis, floating, formatted_like, functional


def _mixed_precision(operands: Sequence[Operand]) -> Casts:
    """Answer in the input's dtype. That of its parameters is the same, or the one computed in."""
    dtype = floating(operands[:1]).result
    wide = compute_dtype(dtype)
    found = {operand.dtype for operand in operands[1:]}
    if not (found <= {dtype} or found == {wide}):
        raise RuntimeError(f"an input of {dtype} cannot take parameters of {found}")
    return Casts(wide, dtype)


def _mean(array: Array, axes: Ints) -> Array:
    totals = array.sum(axes, keepdims=True)
    return totals / (array.size // max(totals.size, 1))


@kernel(dtype=answering(compute_dtype, floating), returns=())
def _moments(xp: Namespace, input: Array, axes: Ints) -> tuple[Array, Array]:
    mean = _mean(input, axes)
    deviations = input - mean
    deviations *= deviations
    return mean, _mean(deviations, axes)


not_differentiable(_moments)


def _standard(xp: Namespace, input: Array, mean: Array, var: Array, eps: float) -> Array:
    scores = input - mean
    scores *= _inverse_deviation(xp, var, eps, input)
    return scores


def _inverse_deviation(xp: Namespace, var: Array, eps: float, like: Array) -> Array:
    return 1 / xp.sqrt(var.astype(like.dtype, copy=False) + eps)


@kernel(dtype=_mixed_precision)
def _standardize(
    xp: Namespace,
    input: Array,
    mean: Raw,
    var: Raw,
    weight: Array | None,
    bias: Array | None,
    eps: float,
    axes: Ints | None,
) -> Array:
    """Standardise, scale and shift. With `axes`, the statistics are the input's own over them."""
    scores = _standard(xp, input, mean, var, eps)
    if weight is not None:
        scores *= weight
    if bias is not None:
        scores += bias
    return scores


def _standardize_input(
    xp: Namespace,
    grad: Array,
    input: Array,
    mean: Array,
    var: Array,
    weight: Array | None,
    eps: float,
    axes: Ints | None,
) -> Array:
    if weight is not None:
        grad = grad * weight
    if axes is not None:
        scores = _standard(xp, input, mean, var, eps)
        grad = grad - _mean(grad, axes) - scores * _mean(grad * scores, axes)
    return grad * _inverse_deviation(xp, var, eps, grad)


derivative(
    _standardize,
    input=_standardize_input,
    weight=lambda xp, grad, input, mean, var, eps: grad * _standard(xp, input, mean, var, eps),
    bias=lambda grad: grad,
)


def _reshaped(sizes: Ints, *parameters: Tensor | None) -> list[Tensor | None]:
    for each in parameters:
        if each is not None and each.numel() != prod(sizes):
            raise RuntimeError(f"expected {prod(sizes)} parameters, got shape {each.sizes()}")
    return [None if each is None else each.reshape(sizes) for each in parameters]


@kernel(dtype=floating)
def _moving_average(xp: Namespace, old: Array, observed: Raw, kept: float, added: float) -> Array:
    return old * kept + observed.sum(0).reshape(old.shape) * (added / len(observed))


def _track(running: Tensor, observed: Tensor, momentum: float, correction: float = 1) -> None:
    """Move a running statistic towards the batch's. As in PyTorch, its version stays the same."""
    data = running.data
    data.copy_(_moving_average(data, observed, 1 - momentum, momentum * correction))


def _normalize_channels(
    input: Tensor,
    parameters: Sequence[Tensor | None],
    axes: Ints | None,
    momentum: float,
    eps: float,
) -> Tensor:
    """Normalise each channel by its statistics over `axes`, or else by the running ones."""
    running_mean, running_var = running = parameters[2:]
    enforce(not is_recording(running), "running statistics cannot require gradients")
    channels = input.size(1) if input.sizes() != (0,) else 0
    sizes = (channels,) + (1,) * (input.ndim - 2)
    weight, bias, mean, var = _reshaped(sizes, *parameters)
    _mixed_precision(
        [Operand(x.dtype, Priority.DIMENSIONED) for x in (input, *parameters) if x is not None]
    )
    if axes is None:
        enforce(mean is not None and var is not None, "evaluation needs running statistics")
        return _standardize(input, mean, var, weight, bias, eps, None)
    if (running_mean is None) != (running_var is None):
        raise ValueError("running_mean and running_var must be given together")
    mean, var = _moments(input, axes)
    if input.numel() and running_mean is not None and running_var is not None:
        count = prod(map(input.size, axes))
        _track(running_mean, mean, momentum)
        _track(running_var, var, momentum, count / (count - 1) if count > 1 else nan)
    return _standardize(input, mean, var, weight, bias, eps, axes)


def _require_several(count: int, input: Tensor) -> None:
    if count == 1:
        raise ValueError(f"statistics need more than one value, got shape {input.sizes()}")


@composite()
def batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """Normalise each channel over the batch in training, or else by the running statistics."""
    axes = (0, *range(2, input.ndim)) if training else None
    parameters = weight, bias, running_mean, running_var
    return formatted_like(_normalize_channels(input, parameters, axes, momentum, eps), input)


@composite(names=functional("batch_norm"))
def functional_batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Normalise each channel over the batch in training, or else by the running statistics."""
    if training:
        _require_several(input.size(0) * prod(input.sizes()[2:]), input)
    if eps < 0 or (training and eps == 0):
        raise ValueError(f"eps must be positive, got {eps}")
    return batch_norm(
        input, weight, bias, running_mean, running_var, training, momentum, eps, False
    )


@composite()
def instance_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """Normalise each channel of each sample by its own statistics, or by the running ones."""
    axes = tuple(range(2, input.ndim)) if use_input_stats else None
    parameters = weight, bias, running_mean, running_var
    return _normalize_channels(input, parameters, axes, momentum, eps)


@composite(names=functional("instance_norm"))
def functional_instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Normalise each channel of each sample by its own statistics, or by the running ones."""
    if use_input_stats:
        _require_several(prod(input.sizes()[2:]), input)
    running = running_mean, running_var
    return instance_norm(input, weight, bias, *running, use_input_stats, momentum, eps, False)


@composite()
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enabled: bool = True,
) -> Tensor:
    """Normalise each group of channels of each sample."""
    batch, channels = input.size(0), input.size(1)
    if num_groups < 1 or channels % num_groups:
        raise RuntimeError(f"{channels} channels do not make {num_groups} groups")
    enforce(all(x is None or x.ndim == 1 for x in (weight, bias)), "parameters must be vectors")
    groups = num_groups, channels // num_groups
    grouped = input.reshape(batch, *groups, prod(input.sizes()[2:]))
    parameters = _reshaped((*groups, 1), weight, bias)
    result = _standardize(grouped, *_moments(grouped, (2, 3)), *parameters, eps, (2, 3))
    return formatted_like(result.reshape(input.sizes()), input)


@composite(names=functional("group_norm"))
def functional_group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    """Normalise each group of channels of each sample."""
    enforce(input.ndim >= 2, "group_norm needs a batch and a channel axis")
    samples = input.size(0) * input.size(1) // num_groups
    _require_several(samples * prod(input.sizes()[2:]), input)
    return group_norm(input, num_groups, weight, bias, eps)


def trailing_axes(input: Tensor, normalized_shape: PerAxis, *parameters: Tensor | None) -> Ints:
    """Return the last axes of `input`, which like the parameters must have `normalized_shape`."""
    sizes = as_ints([normalized_shape])
    enforce(sizes, "normalized_shape must not be empty")
    for found in (*(x.sizes() for x in parameters if x is not None), input.sizes()[-len(sizes) :]):
        if found != sizes:
            raise RuntimeError(f"shape {found} does not match normalized_shape {sizes}")
    return tuple(range(-len(sizes), 0))


@composite(names=["layer_norm", *functional("layer_norm")])
def layer_norm(
    input: Tensor,
    normalized_shape: PerAxis,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enable: bool = True,
) -> Tensor:
    """Normalise over the last axes, which have `normalized_shape`."""
    axes = trailing_axes(input, normalized_shape, weight, bias)
    return _standardize(input, *_moments(input, axes), weight, bias, eps, axes)
