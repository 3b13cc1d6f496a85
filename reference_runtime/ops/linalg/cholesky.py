"""The Cholesky factorization, and solving with its factor."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.linalg.arrays import (
    column_major,
    diagonals,
    first_failure,
    identities,
    no_failure,
)
from reference_runtime.ops.linalg.checks import (
    inexact_lapack,
    lapack,
    require_square,
    require_success,
    require_system,
)
from reference_runtime.ops.linalg.elimination import substitute
from reference_runtime.ops.products.matrix import adjoint


def _as_lower(matrices: Array, upper: bool) -> Array:
    """Exchange an upper triangle for the lower one of the same Hermitian matrix, or back."""
    return adjoint(matrices) if upper else matrices


def _factor_until_failure(xp: Namespace, a: Array) -> tuple[Array, Array]:
    """Factor column by column. Each matrix stops at its first pivot that is not positive."""
    factor, info = xp.tril(a), no_failure(xp, a)
    for k in range(a.shape[-1]):
        row = slice(k, k + 1)
        column = factor[..., k:, k] - (factor[..., k:, :k] @ adjoint(factor[..., row, :k]))[..., 0]
        pivot = column[..., 0].real
        factor[..., k, k] = xp.where(info == 0, pivot, factor[..., k, k])
        info = xp.where((info == 0) & ~(pivot > 0), k + 1, info)
        scaled = column / xp.sqrt(pivot)[..., None]
        factor[..., k:, k] = xp.where(info[..., None] == 0, scaled, factor[..., k:, k])
    return factor, info


def _lower_factor(xp: Namespace, a: Array) -> tuple[Array, Array]:
    with suppress(np.linalg.LinAlgError):
        factor = xp.linalg.cholesky(a)
        if not xp.isnan(diagonals(factor)).any():
            return factor, no_failure(xp, a)
    return _factor_until_failure(xp, a)


@kernel(
    dtype=inexact_lapack,
    returns=("L", "info"),
    keep_strides=True,
    names=["linalg.cholesky_ex"],
    out=Write.OUT_SAME_DTYPE,
)
def linalg_cholesky_ex(
    xp: Namespace, input: Array, *, upper: bool = False, check_errors: bool = False
) -> tuple[Array, Array]:
    """Like `linalg.cholesky`, with a status for each matrix in place of the error."""
    require_square(input.shape)
    factor, info = _lower_factor(xp, _as_lower(input, upper))
    if check_errors:
        require_success(info, "the leading minor of order {} is not positive-definite")
    return column_major(_as_lower(factor, upper)), info


def _cholesky_gradient(xp: Namespace, grad: Array, upper: bool, result: Array) -> Array:
    factor = _as_lower(result[0], upper)
    inner = xp.tril(adjoint(factor) @ _as_lower(grad[0], upper))
    inner = (inner + adjoint(xp.tril(inner, -1))) / 2
    inner = substitute(xp, adjoint(factor), inner, upper=True)
    return substitute(xp, factor, inner, upper=False, left=False)


derivative(linalg_cholesky_ex, input=_cholesky_gradient)


@composite(names=["linalg.cholesky"], out=Write.OUT_SAME_DTYPE)
def linalg_cholesky(input: Tensor, *, upper: bool = False) -> Tensor:
    """Return `L` of `input = L @ L.mH`, or `L.mH` if `upper`. Only that triangle is read."""
    return linalg_cholesky_ex(input, upper=upper, check_errors=True)[0]


@composite(method=True, out=Write.OUT)
def cholesky(input: Tensor, upper: bool = False) -> Tensor:
    """Return the Cholesky factor. `linalg.cholesky` replaces this."""
    return linalg_cholesky(input, upper=upper)


def _solve(xp: Namespace, factor: Array, b: Array, upper: bool) -> Array:
    lower = _as_lower(factor, upper)
    return substitute(xp, adjoint(lower), substitute(xp, lower, b, upper=False), upper=True)


def _factor_gradient(of_matrix: Array, factor: Array, upper: bool) -> Array:
    """Return the gradient of a factor, given that of the matrix that it stands for."""
    hermitian = of_matrix + adjoint(of_matrix)
    return factor @ hermitian if upper else hermitian @ factor


@kernel(dtype=lapack, keep_strides=True, method=True, out=Write.OUT)
def cholesky_solve(xp: Namespace, input: Array, input2: Array, upper: bool = False) -> Array:
    """Solve `A @ X = input`, where `input2` is the Cholesky factor of `A`."""
    require_system(input2.shape, input.shape)
    return column_major(_solve(xp, input2, input, upper))


def _cholesky_solve_gradients(
    xp: Namespace, grad: Array, input2: Array, upper: bool, result: Array
) -> tuple[Array, Array]:
    side = _solve(xp, input2, grad, upper)
    return side, _factor_gradient(-side @ adjoint(result), input2, upper)


derivative(cholesky_solve, _cholesky_solve_gradients)


@kernel(dtype=lapack, keep_strides=True, method=True, out=Write.OUT)
def cholesky_inverse(xp: Namespace, input: Array, upper: bool = False) -> Array:
    """Return the inverse of the matrix whose Cholesky factor is `input`."""
    require_square(input.shape)
    require_success(first_failure(xp, diagonals(input) == 0), "diagonal element {} is zero")
    return column_major(_solve(xp, input, identities(xp, input), upper))


derivative(
    cholesky_inverse,
    input=lambda grad, input, upper, result: _factor_gradient(
        -result @ grad @ result, input, upper
    ),
)
