"""Gaussian elimination and substitution on arrays, which `xp.linalg` does not offer.

Each loop takes one step for a row or column, on the whole batch at once. A singular matrix gives
infinities and NaN, not an error.
"""

from math import prod

import numpy as np

from reference_runtime.backends import Array, Namespace
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.linalg.arrays import (
    diagonals,
    first_failure,
    identities,
    no_failure,
    transposed,
)


def substitute(
    xp: Namespace, a: Array, b: Array, *, upper: bool, left: bool = True, unit: bool = False
) -> Array:
    """Solve `a @ x = b`, or else `x @ a = b`, reading one triangle of `a`.

    With `unit`, the diagonal is taken to be ones.
    """
    if not left:
        return transposed(substitute(xp, transposed(a), transposed(b), upper=not upper, unit=unit))
    size = a.shape[-1]
    x = xp.broadcast_to(b, broadcast_sizes(a.shape[:-2], b.shape[:-2]) + b.shape[-2:]).copy()
    for i in reversed(range(size)) if upper else range(size):
        row, known = slice(i, i + 1), slice(i + 1, size) if upper else slice(i)
        x[..., row, :] -= a[..., row, known] @ x[..., known, :]
        if not unit:
            x[..., row, :] /= a[..., row, row]
    return x


def _swap_rows(xp: Namespace, stack: Array, row: int, others: Array) -> None:
    """Exchange `row` of each item of a stack with the item's own other row."""
    items = xp.arange(len(stack))
    displaced = stack[:, row].copy()
    stack[:, row] = stack[items, others]
    stack[items, others] = displaced


def eliminate(xp: Namespace, a: Array) -> tuple[Array, Array, Array]:
    """Return the packed LU factors, the row exchanges counted from 1, and the status."""
    *batch, rows, columns = a.shape
    steps = min(rows, columns)
    lu = a.reshape(prod(batch), rows, columns).copy()
    pivots = xp.zeros((len(lu), steps), xp.int32)
    for k in range(steps):
        candidates = lu[:, k:, k]
        best = k + (xp.abs(candidates.real) + xp.abs(candidates.imag)).argmax(-1)
        pivots[:, k] = best + 1
        _swap_rows(xp, lu, k, best)
        pivot = lu[:, k, k, None]
        lu[:, k + 1 :, k] /= xp.where(pivot == 0, 1, pivot)
        lu[:, k + 1 :, k + 1 :] -= lu[:, k + 1 :, k, None] * lu[:, None, k, k + 1 :]
    lu = lu.reshape(a.shape)
    return lu, pivots.reshape(*batch, steps), first_failure(xp, diagonals(lu) == 0)


def permutation(xp: Namespace, lu: Array, pivots: Array) -> Array:
    """Return the matrix `P` of `A = P @ L @ U`."""
    *batch, rows, _ = lu.shape
    exchanges = pivots.reshape(prod(batch), pivots.shape[-1]) - 1
    stack = xp.broadcast_to(xp.eye(rows, dtype=lu.dtype), (len(exchanges), rows, rows)).copy()
    for k in reversed(range(pivots.shape[-1])):
        _swap_rows(xp, stack, k, exchanges[:, k])
    return stack.reshape(*batch, rows, rows)


def solve_with_status(xp: Namespace, a: Array, b: Array) -> tuple[Array, Array]:
    """Solve `a @ x = b` for matrices `b`. The status tells which of `a` are singular."""
    try:
        return xp.linalg.solve(a, b), no_failure(xp, a)
    except np.linalg.LinAlgError:
        lu, pivots, info = eliminate(xp, a)
    exchanged = transposed(permutation(xp, lu, pivots)) @ b
    halfway = substitute(xp, lu, exchanged, upper=False, unit=True)
    return substitute(xp, lu, halfway, upper=True), info


def invert_with_status(xp: Namespace, a: Array) -> tuple[Array, Array]:
    """Return the inverses, and the status that tells which of `a` are singular."""
    return solve_with_status(xp, a, identities(xp, a))
