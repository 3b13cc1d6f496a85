"""Connectionist temporal classification: the likelihood of labels under every alignment.

An alignment walks through states, which are the labels with a blank before, between and after.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.dtypes import Kind, float32, float64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.nn.conventions import PerAxis, floating, functional
from reference_runtime.ops.nn.losses.reduction import chosen, reduced


class _Batch(NamedTuple):
    """The number of frames and of labels in each sample, and the class of the blank."""

    frames: Ints
    labels: Ints
    blank: int


def _states(xp: Namespace, targets: Array, batch: _Batch) -> Array:
    """Return the class of each state, from padded or concatenated targets."""
    states = xp.full((len(batch.labels), 2 * max(batch.labels) + 1), batch.blank, xp.int64)
    used = xp.arange(max(batch.labels)) < xp.asarray(batch.labels)[:, None]
    states[:, 1::2][used] = targets if targets.ndim == 1 else targets[:, : used.shape[1]][used]
    return states


def _arrivals(xp: Namespace, emissions: Array, states: Array) -> Array:
    """Return the log-probability of reaching each state at each frame, before it emits.

    One more frame is added. There, the last blank is reached by every complete alignment.
    """
    arrivals = xp.full((len(emissions) + 1, *states.shape), -inf, emissions.dtype)
    arrivals[0, :, :2] = 0
    may_skip = states[:, 2:] != states[:, :-2]
    for before, emitted, after in zip(arrivals, emissions, arrivals[1:], strict=False):
        after[...] = leaving = before + emitted
        after[:, 1:] = xp.logaddexp(after[:, 1:], leaving[:, :-1])
        after[:, 2:] = xp.logaddexp(after[:, 2:], xp.where(may_skip, leaving[:, :-2], -inf))
    return arrivals


@kernel(dtype=floating)
def _ctc_loss(xp: Namespace, log_probs: Array, targets: Raw, batch: _Batch) -> Array:
    states, samples = _states(xp, targets, batch), xp.arange(len(batch.frames))
    enforce(((states >= 0) & (states < log_probs.shape[2])).all(), "a class is out of range")
    arrivals = _arrivals(xp, log_probs[:, samples[:, None], states], states)
    return -arrivals[xp.asarray(batch.frames), samples, 2 * xp.asarray(batch.labels)]


def _ctc_loss_log_probs(
    xp: Namespace, grad: Array, log_probs: Array, targets: Array, result: Array, batch: _Batch
) -> Array:
    """As in PyTorch, this is the gradient of the logits, which `log_softmax` leaves as it is."""
    states, samples = _states(xp, targets, batch), xp.arange(len(batch.frames))[:, None]
    frames, places = xp.arange(len(log_probs))[:, None, None], xp.arange(states.shape[1])
    frames_left = xp.asarray(batch.frames)[:, None] - 1 - frames
    places_left = 2 * xp.asarray(batch.labels)[:, None] - places
    mirror = xp.maximum(frames_left, 0), samples, xp.maximum(places_left, 0)
    emissions = log_probs[frames, samples, states]
    departures = _arrivals(xp, emissions[mirror], states[mirror[1:]])[mirror]
    visits = xp.exp(
        _arrivals(xp, emissions, states)[:-1] + emissions + departures + result[:, None]
    )
    gradient = xp.exp(log_probs)
    scatter_add(xp, gradient, (frames, samples, states), xp.where(places_left >= 0, -visits, 0))
    gradient = xp.where(xp.isinf(result)[:, None], xp.nan, gradient) * grad[:, None]
    return xp.where((frames_left >= 0) & (grad != 0)[:, None], gradient, 0)


derivative(_ctc_loss, log_probs=_ctc_loss_log_probs)


def _lengths(lengths: Tensor | PerAxis, samples: int) -> Ints:
    if isinstance(lengths, Tensor):
        enforce(lengths.dtype.kind is Kind.INTEGER, "lengths must be integers")
        lengths = lengths.reshape(-1).tolist()
    values = as_ints([lengths])
    enforce(len(values) == samples and min(values) >= 0, "each sample needs a length")
    return values


def _check_targets(targets: Tensor, labels: Sequence[int]) -> None:
    if targets.ndim == 2:
        fits = len(targets) == len(labels) and targets.size(1) >= max(labels)
    else:
        fits = targets.sizes() == (sum(labels),)
    enforce(fits, "the targets do not have the given lengths")


@composite(names=functional("ctc_loss"))
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | PerAxis,
    target_lengths: Tensor | PerAxis,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    """Return minus the log-probability that the frames spell `targets`, in any alignment."""
    reduction = chosen(reduction)
    enforce(log_probs.ndim in (2, 3) and log_probs.numel(), "expected frames of class scores")
    if log_probs.dtype not in (float32, float64):
        raise NotImplementedError(f"ctc_loss is not defined for {log_probs.dtype}")
    scores = log_probs if log_probs.ndim == 3 else log_probs.unsqueeze(1)
    frames, labels = (_lengths(x, scores.size(1)) for x in (input_lengths, target_lengths))
    enforce(max(frames) <= len(scores), "an input length exceeds the number of frames")
    _check_targets(targets, labels)
    losses = _ctc_loss(scores, targets, _Batch(frames, labels, blank))
    if zero_infinity:
        losses = losses.masked_fill(losses == inf, 0)
    if reduction == "mean":
        losses = losses / losses.new_tensor(labels).clamp_min(1)
    return reduced(losses if log_probs.ndim == 3 else losses.squeeze(0), reduction)
