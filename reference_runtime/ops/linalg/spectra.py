"""Singular values and eigenvalues, with their vectors.

The signs or phases of the vectors are those of the backend's LAPACK, and may not be PyTorch's.
"""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import complex_dtype, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import answering
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.framework.tuples import Results, named_results
from reference_runtime.ops.linalg.arrays import column_major, diagonals, with_diagonals
from reference_runtime.ops.linalg.checks import (
    LinAlgError,
    converging,
    inexact_lapack,
    lapack,
    require_matrices,
    require_square,
)
from reference_runtime.ops.linalg.elimination import solve_with_status
from reference_runtime.ops.products.matrix import adjoint, conjugate

_EIGENPAIRS = ("eigenvalues", "eigenvectors")
_NO_DRIVERS = "choosing the driver of svd is not supported"


def _over_gaps(xp: Namespace, matrices: Array, values: Array) -> Array:
    """Divide element (i, j) by `values[j] - values[i]`. The diagonal becomes meaningless.

    Matrices of zeros stay so, as unused vectors must not spoil the gradient of repeated values.
    """
    return matrices / (values[..., None, :] - values[..., :, None]) if matrices.any() else matrices


def _skew(matrices: Array) -> Array:
    return matrices - adjoint(matrices)


def singular_triplets(xp: Namespace, a: Array, full: bool = False) -> tuple[Array, Array, Array]:
    """Return `U`, `S` and `Vh` of arrays."""
    _require_finite_matrices(xp, a)
    with converging():
        u, s, vh = xp.linalg.svd(a, full)
    return u, s, vh


def _require_finite_matrices(xp: Namespace, a: Array) -> None:
    require_matrices(a.shape)
    if not xp.isfinite(a).all():
        raise LinAlgError("the algorithm cannot converge on values that are not finite")


@kernel(
    dtype=inexact_lapack,
    returns=("U", "S", "Vh"),
    keep_strides=True,
    names=["linalg.svd"],
    out=Write.OUT_SAME_DTYPE,
)
def linalg_svd(
    xp: Namespace, A: Array, full_matrices: bool = True, *, driver: str | None = None
) -> tuple[Array, Array, Array]:
    """Return the factors of `A = U @ diag(S) @ Vh`, with `S` descending."""
    enforce(driver is None, _NO_DRIVERS)
    u, s, vh = singular_triplets(xp, A, full_matrices)
    return column_major(u), s, column_major(vh)


def _svd_gradient(xp: Namespace, grad: Array, result: Array) -> Array:
    s = result[1]
    k = s.shape[-1]
    u, of_u = result[0][..., :k], grad[0][..., :k]
    vh, of_vh = result[2][..., :k, :], grad[2][..., :k, :]
    across, down = s[..., None, :], s[..., :, None]
    if not (of_u.any() or of_vh.any()):
        return (u * grad[1][..., None, :]) @ vh
    turn_u, turn_v = _skew(adjoint(u) @ of_u), _skew(vh @ adjoint(of_vh))
    phases = diagonals(turn_u) / (2 * s) if u.dtype.kind == "c" else 0
    inner = _over_gaps(xp, turn_u * across + down * turn_v, s * s)
    total = u @ with_diagonals(xp, inner, grad[1] + phases) @ vh
    if u.shape[-2] > k and of_u.any():
        total += (of_u - u @ (adjoint(u) @ of_u)) / across @ vh
    if vh.shape[-1] > k and of_vh.any():
        total += u @ ((of_vh - (of_vh @ adjoint(vh)) @ vh) / down)
    return total


derivative(linalg_svd, A=_svd_gradient)


@kernel(
    dtype=answering(real_dtype, inexact_lapack), names=["linalg.svdvals"], out=Write.OUT_SAME_DTYPE
)
def svdvals(xp: Namespace, A: Array, *, driver: str | None = None) -> Array:
    """Return the singular values in descending order."""
    enforce(driver is None, _NO_DRIVERS)
    _require_finite_matrices(xp, A)
    with converging():
        return xp.linalg.svd(A, compute_uv=False)


def _svdvals_gradient(xp: Namespace, grad: Array, A: Array) -> Array:
    u, _, vh = singular_triplets(xp, A)
    return (u * grad[..., None, :]) @ vh


derivative(svdvals, A=_svdvals_gradient)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def svd(input: Tensor, some: bool = True, compute_uv: bool = True) -> Results:
    """Return `U`, `S` and `V`, not `V.mH`. `linalg.svd` and `linalg.svdvals` replace this."""
    if compute_uv:
        u, s, vh = linalg_svd(input, not some)
    else:
        s = svdvals(input)
        *batch, rows, columns = input.sizes()
        u, vh = (input.new_zeros([*batch, size, size]) for size in (rows, columns))
    return named_results("svd", ("U", "S", "V"))([u, s, vh.mH])


def _require_hermitian_arguments(a: Array, triangle: str) -> None:
    require_square(a.shape)
    enforce(triangle.upper() in ("L", "U"), f"UPLO must be 'L' or 'U', got {triangle!r}")


def hermitian_eigenpairs(xp: Namespace, a: Array, triangle: str = "L") -> tuple[Array, Array]:
    """Return the eigenvalues and eigenvectors of arrays, reading one triangle."""
    _require_hermitian_arguments(a, triangle)
    with converging():
        values, vectors = xp.linalg.eigh(a, triangle.upper())
    return values, vectors


@kernel(dtype=lapack, returns=_EIGENPAIRS, keep_strides=True, names=["linalg.eigh"], out=Write.OUT)
def linalg_eigh(xp: Namespace, input: Array, UPLO: str = "L") -> tuple[Array, Array]:
    """Return the ascending eigenvalues and the eigenvectors of one triangle's Hermitian matrix."""
    values, vectors = hermitian_eigenpairs(xp, input, UPLO)
    return values, column_major(vectors)


def _eigh_gradient(xp: Namespace, grad: Array, result: Array) -> Array:
    values, vectors = result
    inner = _over_gaps(xp, _skew(adjoint(vectors) @ grad[1]) / 2, values)
    return vectors @ with_diagonals(xp, inner, grad[0]) @ adjoint(vectors)


derivative(linalg_eigh, input=_eigh_gradient)


@kernel(dtype=answering(real_dtype, lapack), names=["linalg.eigvalsh"], out=Write.OUT)
def eigvalsh(xp: Namespace, input: Array, UPLO: str = "L") -> Array:
    """Return the ascending eigenvalues of the Hermitian matrix that one triangle describes."""
    _require_hermitian_arguments(input, UPLO)
    with converging():
        return xp.linalg.eigvalsh(input, UPLO.upper())


def _eigvalsh_gradient(xp: Namespace, grad: Array, input: Array, UPLO: str) -> Array:
    _, vectors = hermitian_eigenpairs(xp, input, UPLO)
    return (vectors * grad[..., None, :]) @ adjoint(vectors)


derivative(eigvalsh, input=_eigvalsh_gradient)


def _eigenpairs(xp: Namespace, a: Array) -> tuple[Array, Array]:
    require_square(a.shape)
    enforce(xp.isfinite(a).all(), "the matrix must not contain infinities or NaN")
    with converging():
        values, vectors = xp.linalg.eig(a)
    dtype = xp.promote_types(a.dtype, xp.complex64)
    return values.astype(dtype), vectors.astype(dtype)


@kernel(
    dtype=inexact_lapack,
    returns=_EIGENPAIRS,
    keep_strides=True,
    names=["linalg.eig"],
    out=Write.OUT,
)
def linalg_eig(xp: Namespace, input: Array) -> tuple[Array, Array]:
    """Return the complex eigenvalues, in no set order, and eigenvectors of length one."""
    values, vectors = _eigenpairs(xp, input)
    return values, column_major(vectors)


def _from_eigenbasis(xp: Namespace, inner: Array, vectors: Array) -> Array:
    return solve_with_status(xp, adjoint(vectors), inner @ adjoint(vectors))[0]


def _eig_gradient(xp: Namespace, grad: Array, result: Array) -> Array:
    values, vectors = result
    inner = adjoint(vectors) @ grad[1]
    # The vectors keep their length, so the part of the gradient along each has no effect.
    inner = inner - adjoint(vectors) @ (vectors * diagonals(inner).real[..., None, :])
    inner = _over_gaps(xp, inner, conjugate(values))
    return _from_eigenbasis(xp, with_diagonals(xp, inner, grad[0]), vectors)


derivative(linalg_eig, input=_eig_gradient)


@kernel(dtype=answering(complex_dtype, inexact_lapack), names=["linalg.eigvals"], out=Write.OUT)
def eigvals(xp: Namespace, input: Array) -> Array:
    """Return the complex eigenvalues, in the order of `linalg.eig`."""
    return _eigenpairs(xp, input)[0]


def _eigvals_gradient(xp: Namespace, grad: Array, input: Array) -> Array:
    _, vectors = _eigenpairs(xp, input)
    return _from_eigenbasis(xp, with_diagonals(xp, xp.zeros_like(vectors), grad), vectors)


derivative(eigvals, input=_eigvals_gradient)
