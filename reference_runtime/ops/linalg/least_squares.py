"""Ranks, pseudoinverses and least squares, all from the singular values that count."""

from __future__ import annotations

from typing import TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import answering
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.framework.tuples import Results, named_results
from reference_runtime.ops.linalg.arrays import column_major, diagonals, first_failure
from reference_runtime.ops.linalg.checks import (
    full_precision,
    is_vector_side,
    require_matrices,
    require_success,
)
from reference_runtime.ops.linalg.spectra import hermitian_eigenpairs, singular_triplets
from reference_runtime.ops.products.matrix import adjoint

Tolerance: TypeAlias = float | Tensor | None
"""One tolerance for all matrices, or one for each."""

_DRIVERS = ("gels", "gelsy", "gelsd", "gelss")
_FIT = ("solution", "residuals", "rank", "singular_values")


def _triplets(xp: Namespace, a: Array, hermitian: bool) -> tuple[Array, Array, Array]:
    """Return a singular value decomposition, unordered and with signed values if `hermitian`."""
    if not hermitian:
        return singular_triplets(xp, a)
    values, vectors = hermitian_eigenpairs(xp, a)
    return vectors, values, adjoint(vectors)


def _as_column(xp: Namespace, tolerance: float | Tensor) -> Array:
    array = xp.asarray(tolerance.tolist() if isinstance(tolerance, Tensor) else tolerance)
    enforce(array.dtype.kind != "c", "a tolerance must be real")
    return array[..., None]


def _significant(xp: Namespace, a: Array, values: Array, atol: Tolerance, rtol: Tolerance) -> Array:
    """Return which singular values of `a` exceed both tolerances."""
    absolute = _as_column(xp, 0.0 if atol is None else atol)
    if rtol is None:
        relative = xp.where(absolute > 0, 0, float(xp.finfo(a.dtype).eps) * max(a.shape[-2:]))
    else:
        relative = _as_column(xp, rtol)
    broadcast_sizes(values.shape, absolute.shape, relative.shape)
    sizes = xp.abs(values)
    largest = sizes.max(-1, keepdims=True) if sizes.shape[-1] else sizes
    return sizes > xp.maximum(absolute, relative * largest)


def _inverted(xp: Namespace, triplets: tuple[Array, Array, Array], kept: Array) -> Array:
    u, values, vh = triplets
    return (adjoint(vh) * xp.where(kept, 1 / values, 0)[..., None, :]) @ adjoint(u)


@kernel(dtype=answering(lambda _: int64, full_precision))
def _rank(xp: Namespace, input: Array, atol: Tolerance, rtol: Tolerance, hermitian: bool) -> Array:
    _, values, _ = _triplets(xp, input, hermitian)
    return _significant(xp, input, values, atol, rtol).sum(-1)


@composite(names=["linalg.matrix_rank"], out=Write.OUT)
def matrix_rank(
    input: Tensor,
    tol: Tolerance = None,
    hermitian: bool = False,
    *,
    atol: Tolerance = None,
    rtol: Tolerance = None,
) -> Tensor:
    """Count the singular values above `atol`, or `tol`, and above `rtol` times the largest."""
    if tol is None:
        return _rank(input, atol, rtol, hermitian)
    if atol is not None or rtol is not None:
        raise TypeError("matrix_rank() takes either tol, or atol and rtol")
    return _rank(input, tol, 0.0, hermitian)


@kernel(dtype=full_precision)
def _pinv(xp: Namespace, input: Array, atol: Tolerance, rtol: Tolerance, hermitian: bool) -> Array:
    triplets = _triplets(xp, input, hermitian)
    return _inverted(xp, triplets, _significant(xp, input, triplets[1], atol, rtol))


def _pinv_gradient(grad: Array, input: Array, result: Array) -> Array:
    """This holds for changes that keep the rank."""
    flipped = adjoint(result)
    columns, rows = adjoint(grad) @ result @ flipped, flipped @ result @ adjoint(grad)
    outside = columns - input @ (result @ columns) + rows - (rows @ result) @ input
    return outside - flipped @ grad @ flipped


derivative(_pinv, input=_pinv_gradient)


@composite(names=["linalg.pinv"], out=Write.OUT)
def pinv(
    input: Tensor,
    rcond: Tolerance = None,
    hermitian: bool = False,
    *,
    atol: Tolerance = None,
    rtol: Tolerance = None,
) -> Tensor:
    """Return the pseudoinverse, with the tolerances of `linalg.matrix_rank`. `rcond` is `rtol`."""
    if rcond is not None and (atol is not None or rtol is not None):
        raise TypeError("pinv() takes either rcond, or atol and rtol")
    return _pinv(input, atol, rtol if rcond is None else rcond, hermitian)


@composite(method=True)
def pinverse(input: Tensor, rcond: float = 1e-15) -> Tensor:
    """Like `linalg.pinv`, with a default tolerance that does not depend on the matrix."""
    return pinv(input, rcond)


def _require_full_rank(xp: Namespace, a: Array) -> None:
    """Fail where the driver "gels" does: at a zero pivot in a matrix that is not all zeros."""
    r = xp.linalg.qr(a if a.shape[-2] >= a.shape[-1] else adjoint(a), "r")
    failed = (diagonals(r) == 0) & a.any((-2, -1))[..., None]
    require_success(first_failure(xp, failed), "the matrix lacks full rank, at column {}")


@kernel(dtype=full_precision, returns=_FIT, keep_strides=True)
def _lstsq(
    xp: Namespace, a: Array, b: Array, rcond: float | None, driver: str
) -> tuple[Array, Array, Array, Array]:
    triplets = singular_triplets(xp, a)
    if driver == "gels":
        _require_full_rank(xp, a)
        rcond = 0.0
    elif rcond is not None and rcond < 0:
        rcond = float(xp.finfo(a.dtype).eps) / 2
    values = triplets[1]
    kept = _significant(xp, a, values, None, rcond)
    solution = _inverted(xp, triplets, kept) @ b
    residuals = xp.zeros(0, values.dtype)
    if a.shape[-2] > a.shape[-1] and (driver == "gels" or (driver != "gelsy" and kept.all())):
        residuals = (xp.abs(a @ solution - b) ** 2).sum(-2)
    rank = xp.zeros(0, xp.int64) if driver == "gels" else kept.sum(-1)
    singular_values = values if driver in ("gelsd", "gelss") else xp.zeros(0, values.dtype)
    return column_major(solution), residuals, rank, singular_values


def _lstsq_gradients(
    xp: Namespace, grad: Array, a: Array, b: Array, result: Array
) -> tuple[Array, Array]:
    triplets = singular_triplets(xp, a)
    inverse = _inverted(xp, triplets, _significant(xp, a, triplets[1], None, None))
    of_a, of_b = _pinv_gradient(grad[0] @ adjoint(b), a, inverse), adjoint(inverse) @ grad[0]
    if grad[1].size:
        misfit = 2 * grad[1][..., None, :] * (a @ result[0] - b)
        return of_a + misfit @ adjoint(result[0]), of_b - misfit
    return of_a, of_b


derivative(_lstsq, _lstsq_gradients)


@composite(names=["linalg.lstsq"], out=Write.OUT)
def lstsq(
    input: Tensor, b: Tensor, rcond: float | None = None, *, driver: str | None = None
) -> Results:
    """Return the smallest `X` that minimises the norm of `input @ X - b`, and facts of the fit.

    The driver decides which facts are not empty. "gels" assumes full rank and gives no rank,
    "gelsy" gives no residuals, and only "gelsd" and "gelss" give singular values.
    """
    require_matrices(input.sizes())
    enforce(0 <= input.ndim - b.ndim <= 1, "b needs as many dimensions as input, or one fewer")
    driver = (driver or ("gelsy" if input.device.type == "cpu" else "gels")).lower()
    enforce(driver in _DRIVERS, f"the driver must be one of {_DRIVERS}, got {driver!r}")
    is_vector = is_vector_side(input.sizes(), b.sizes())
    sides = b.unsqueeze(-1) if is_vector else b
    enforce(input.size(-2) == sides.size(-2), "input and b must have the same number of rows")
    broadcast_sizes(input.sizes()[:-2], sides.sizes()[:-2])
    # PyTorch also matches the batch with the leading axes of a `b` that has a dimension fewer.
    broadcast_sizes(input.sizes()[:-2], sides.sizes()[: input.ndim - 2])
    solution, residuals, rank, values = _lstsq(input, sides, rcond, driver)
    solution = solution.squeeze(-1) if is_vector else solution
    return named_results("linalg_lstsq", _FIT)([solution, residuals, rank, values.detach()])
