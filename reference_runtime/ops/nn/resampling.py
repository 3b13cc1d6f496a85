"""Linear maps that treat each of the last axes separately, by picking or blending positions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import kernel
from reference_runtime.ops.framework.promotion import same_dtype
from reference_runtime.ops.nn.conventions import floating


class Taps(NamedTuple):
    """For each position of a result, a column of positions in the input and of their weights."""

    positions: Array
    weights: Array


Picker: TypeAlias = Callable[[Namespace], Array]
"""Makes the position in the input of each position of the result, for one axis."""
Blender: TypeAlias = Callable[[Namespace, Any], Taps]
"""Makes the taps of one axis, with weights of the given array dtype."""


def _along(weights: Array, axis: int) -> Array:
    """Align the last axis of `weights` with `axis`, which counts from the end."""
    return weights.reshape(weights.shape + (1,) * (-axis - 1))


def _returned(xp: Namespace, values: Array, positions: Array, axis: int, size: int) -> Array:
    """Return the transpose of `take(..., positions, axis)`, for an axis of this `size`."""
    values = xp.moveaxis(values, axis, 0)
    total = xp.zeros((size, *values.shape[1:]), values.dtype)
    scatter_add(xp, total, positions, values)
    return xp.moveaxis(total, 0, axis)


@kernel(dtype=same_dtype, function=False)
def pick(xp: Namespace, input: Array, pickers: Sequence[Picker]) -> Array:
    """Take the positions that a picker names along each of the last axes."""
    for axis, picker in enumerate(pickers, -len(pickers)):
        input = xp.take(input, picker(xp), axis)
    return input


def _pick_input(xp: Namespace, grad: Array, input_shape: Ints, pickers: Sequence[Picker]) -> Array:
    for axis, picker in enumerate(pickers, -len(pickers)):
        grad = _returned(xp, grad, picker(xp), axis, input_shape[axis])
    return grad


derivative(pick, input=_pick_input)


@kernel(dtype=floating, function=False)
def blend(xp: Namespace, input: Array, blenders: Sequence[Blender]) -> Array:
    """Take weighted sums of positions along each of the last axes."""
    for axis, blender in enumerate(blenders, -len(blenders)):
        positions, weights = blender(xp, input.dtype)
        terms = xp.take(input, positions, axis)
        terms *= _along(weights, axis)
        input = terms.sum(axis - 1)
    return input


def _blend_input(
    xp: Namespace, grad: Array, input_shape: Ints, blenders: Sequence[Blender]
) -> Array:
    for axis, blender in enumerate(blenders, -len(blenders)):
        grad = sum(
            _returned(xp, grad * _along(weights, axis), positions, axis, input_shape[axis])
            for positions, weights in zip(*blender(xp, grad.dtype), strict=True)
        )
    return grad


derivative(blend, input=_blend_input)
