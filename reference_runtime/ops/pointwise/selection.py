"""Choosing each element from one of the operands: `where`, extremes and clamping."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    Raw,
    composite,
    elementwise,
)
from reference_runtime.ops.framework.promotion import (
    Casts,
    Number,
    Operand,
    Priority,
    promote,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    METHOD,
    REAL,
    binary,
    kernels_for,
    only,
    scalar,
    tensors,
)
from reference_runtime.ops.pointwise.dtype_queries import require_representable


@elementwise(dtype=promote)
def _choose(xp: Namespace, condition: Raw, input: Array, other: Array) -> Array:
    return xp.where(condition, input, other)


derivative(
    _choose,
    input=lambda xp, grad, condition: xp.where(condition, grad, 0),
    other=lambda xp, grad, condition: xp.where(condition, 0, grad),
)


@composite(out=Write.OUT_SAME_DTYPE)
def where(
    condition: Tensor, input: Tensor | Number | None = None, other: Tensor | Number | None = None
) -> Any:
    """Return `input` where `condition` holds, else `other`; given neither, the true indices."""
    if not isinstance(condition, Tensor):
        raise TypeError(f"where() expects a tensor as condition, got {type(condition).__name__}")
    if input is None and other is None:
        return condition.nonzero(as_tuple=True)
    if condition.dtype is not dtypes.bool_ and condition.dtype is not dtypes.uint8:
        raise RuntimeError(f"where() expects a boolean condition, got {condition.dtype}")
    for number, tensor in ((input, other), (other, input)):
        if isinstance(number, int) and isinstance(tensor, Tensor):
            require_representable(number, tensor)
    return _choose(condition, input, other)


@composite(names=["where"], function=False, method=True)
def where_method(input: Tensor, condition: Tensor, other: Tensor | Number) -> Tensor:
    """Return `input` where `condition` holds, else `other`."""
    chosen: Tensor = where(condition, input, other)
    return chosen


def _share(xp: Namespace, grad: Array, lost: Array, tied: Array) -> Array:
    """Return an operand's part of the gradient: none where it lost, and half at a tie."""
    return xp.where(lost, 0, xp.where(tied, grad / 2, grad))


def _split(xp: Namespace, grad: Array, first: Array) -> tuple[Array, Array]:
    """Give all of the gradient to the first operand where `first` holds, else to the second."""
    return xp.where(first, grad, 0), xp.where(first, 0, grad)


_ordered = tensors(only(*REAL))

maximum = binary("maximum", "Return the larger operand, or NaN if either is.", _ordered, **METHOD)
derivative(
    maximum,
    input=lambda xp, grad, input, other: _share(xp, grad, input < other, input == other),
    other=lambda xp, grad, input, other: _share(xp, grad, input > other, input == other),
)

minimum = binary("minimum", "Return the smaller operand, or NaN if either is.", _ordered, **METHOD)
derivative(
    minimum,
    input=lambda xp, grad, input, other: _share(xp, grad, input > other, input == other),
    other=lambda xp, grad, input, other: _share(xp, grad, input < other, input == other),
)

fmax = binary("fmax", "Return the larger operand, ignoring a NaN.", _ordered, **METHOD)
derivative(
    fmax, lambda xp, grad, input, other: _split(xp, grad, (input >= other) | xp.isnan(other))
)

fmin = binary("fmin", "Return the smaller operand, ignoring a NaN.", _ordered, **METHOD)
derivative(
    fmin, lambda xp, grad, input, other: _split(xp, grad, (input <= other) | xp.isnan(other))
)


def _bounded(operands: Sequence[Operand]) -> Casts:
    """Promote real operands. Booleans can only be clamped on one side, by a tensor."""
    by_one_tensor = len(operands) == 2 and operands[1].priority is not Priority.SCALAR
    kinds = REAL if by_one_tensor else (Kind.INTEGER, Kind.FLOATING)
    return tensors(kernels_for(*kinds), 1)(operands)


@elementwise(dtype=_bounded)
def _at_least(xp: Namespace, input: Array, min: Array) -> Array:
    return xp.maximum(input, min)


derivative(
    _at_least,
    input=lambda xp, grad, input, min: xp.where(input >= min, grad, 0),
    min=lambda xp, grad, input, min: xp.where(input < min, grad, 0),
)


@elementwise(dtype=_bounded)
def _at_most(xp: Namespace, input: Array, max: Array) -> Array:
    return xp.minimum(input, max)


derivative(
    _at_most,
    input=lambda xp, grad, input, max: xp.where(input <= max, grad, 0),
    max=lambda xp, grad, input, max: xp.where(input > max, grad, 0),
)


@elementwise(dtype=_bounded)
def _between(xp: Namespace, input: Array, min: Array, max: Array) -> Array:
    return input.clip(min, max)


derivative(
    _between,
    input=lambda xp, grad, input, min, max: xp.where((input >= min) & (input <= max), grad, 0),
    min=lambda xp, grad, input, min, max: xp.where((input < min) & (min < max), grad, 0),
    max=lambda xp, grad, input, min, max: xp.where((input > max) | (max < min), grad, 0),
)


@composite(names=["clamp", "clip"], **ALL_FORMS)
def clamp(
    input: Tensor, min: Tensor | Number | None = None, max: Tensor | Number | None = None
) -> Tensor:
    """Limit the elements to a range. Where `min > max`, the result is `max`."""
    if min is None:
        if max is None:
            raise RuntimeError("clamp() needs at least one of min and max")
        return clamp_max(input, max)
    if max is None:
        return clamp_min(input, min)
    if isinstance(min, Tensor) != isinstance(max, Tensor):
        min, max = scalar(min), scalar(max)
    return _between(input, _bound(min, input), _bound(max, input))


@composite(**ALL_FORMS)
def clamp_min(input: Tensor, min: Tensor | Number) -> Tensor:
    """Raise the elements that are below `min` to it."""
    return _at_least(input, _bound(min, input))


@composite(**ALL_FORMS)
def clamp_max(input: Tensor, max: Tensor | Number) -> Tensor:
    """Lower the elements that are above `max` to it."""
    return _at_most(input, _bound(max, input))


def _bound(bound: Tensor | Number, input: Tensor) -> Tensor | Number:
    if isinstance(bound, int | float) and isinstance(input, Tensor):
        require_representable(bound, input)
    return bound
