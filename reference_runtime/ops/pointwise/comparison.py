"""Elementwise comparisons."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.ops.framework.kinds import elementwise
from reference_runtime.ops.framework.promotion import excluding, to_bool
from reference_runtime.ops.framework.results import Write

_ordered = excluding(Kind.COMPLEX, to_bool)


@elementwise(dtype=to_bool, method=True, inplace=True, out=Write.OUT, operator="eq")
def eq(xp: Namespace, input: Array, other: Array) -> Array:
    """Return where `input == other`."""
    return xp.equal(input, other)


@elementwise(dtype=to_bool, method=True, inplace=True, out=Write.OUT, operator="ne")
def ne(xp: Namespace, input: Array, other: Array) -> Array:
    """Return where `input != other`."""
    return xp.not_equal(input, other)


@elementwise(dtype=_ordered, method=True, inplace=True, out=Write.OUT, operator="lt")
def lt(xp: Namespace, input: Array, other: Array) -> Array:
    """Return where `input < other`."""
    return xp.less(input, other)


@elementwise(dtype=_ordered, method=True, inplace=True, out=Write.OUT, operator="le")
def le(xp: Namespace, input: Array, other: Array) -> Array:
    """Return where `input <= other`."""
    return xp.less_equal(input, other)


@elementwise(dtype=_ordered, method=True, inplace=True, out=Write.OUT, operator="gt")
def gt(xp: Namespace, input: Array, other: Array) -> Array:
    """Return where `input > other`."""
    return xp.greater(input, other)


@elementwise(dtype=_ordered, method=True, inplace=True, out=Write.OUT, operator="ge")
def ge(xp: Namespace, input: Array, other: Array) -> Array:
    """Return where `input >= other`."""
    return xp.greater_equal(input, other)
