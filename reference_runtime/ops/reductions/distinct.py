"""Removing repeats. NaN differs from itself, so every NaN stays."""

from __future__ import annotations

from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import wrap_dim
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import excluding, promote


def _runs(xp: Namespace, rows: Array, sort: bool) -> tuple[Array, Array, Array]:
    """Group equal neighbours among the rows of a matrix, after sorting them if asked.

    Return the index of each group's first row, each row's group, and each group's size.
    """
    order = xp.arange(len(rows))
    if sort:
        order = xp.lexsort(xp.flip(rows.T, 0)) if rows.size else order
        rows = rows[order]
    is_first = xp.ones(len(rows), "bool")
    is_first[1:] = (rows[1:] != rows[:-1]).any(1)
    groups = xp.empty_like(order)
    groups[order] = xp.cumsum(is_first) - 1
    starts = xp.flatnonzero(is_first)
    return order[starts], groups, xp.diff(xp.concatenate([starts, xp.full(1, len(rows))]))


@kernel(dtype=excluding(Kind.COMPLEX, promote), returns=())
def _unique(xp: Namespace, input: Array, dim: int | None, sort: bool) -> tuple[Array, ...]:
    """Return the distinct slices, stacked along a first axis, then the groups and their sizes."""
    if dim is None:
        firsts, groups, counts = _runs(xp, input.reshape(-1, 1), sort)
        return input.ravel()[firsts], groups.reshape(input.shape), counts
    slices = xp.moveaxis(input, wrap_dim(dim, input.ndim), 0)
    enforce(0 not in slices.shape[1:], "only the dimension that is made unique may be empty")
    rows = slices.reshape(len(slices), input.size // max(len(slices), 1))
    firsts, groups, counts = _runs(xp, rows, sort)
    return slices[firsts], groups, counts


def _wanted(results: tuple[Tensor, ...], dim: int | None, inverse: bool, counts: bool) -> Any:
    """Return the values, in a tuple with those other results that were asked for, if any."""
    values = results[0].movedim(0, dim) if dim else results[0]
    others = [each for each, wanted in zip(results[1:], (inverse, counts), strict=True) if wanted]
    return (values, *others) if others else values


@composite(method=True)
def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """Return the distinct elements, or slices along `dim`, in order, whatever `sorted` says."""
    return _wanted(_unique(input, dim, sort=True), dim, return_inverse, return_counts)


@composite(method=True)
def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """Return the first of each run of equal elements, or of equal slices along `dim`."""
    return _wanted(_unique(input, dim, sort=False), dim, return_inverse, return_counts)
