# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from collections.abc import Sequence
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.ops.linalg.least_squares import Tolerance
def cholesky(input: Tensor, *, upper: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return `L` of `input = L @ L.mH`, or `L.mH` if `upper`. Only that triangle is read."""
def cholesky_ex(input: Tensor, *, upper: builtins.bool = False, check_errors: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Like `linalg.cholesky`, with a status for each matrix in place of the error."""
def cond(input: Tensor, p: builtins.float | builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the norm of each matrix times that of its inverse, by default the spectral one."""
def cross(input: Tensor, other: Tensor, *, dim: builtins.int = -1, out: Tensor | None = None) -> Tensor:
    """Return the cross products of the vectors along `dim`, broadcasting the other axes."""
def det(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the determinant of each matrix."""
def diagonal(A: Tensor, *, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1) -> Tensor:
    """View a diagonal of each matrix."""
def eig(input: Tensor, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the complex eigenvalues, in no set order, and eigenvectors of length one."""
def eigh(input: Tensor, UPLO: builtins.str = 'L', *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the ascending eigenvalues and the eigenvectors of one triangle's Hermitian matrix."""
def eigvals(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the complex eigenvalues, in the order of `linalg.eig`."""
def eigvalsh(input: Tensor, UPLO: builtins.str = 'L', *, out: Tensor | None = None) -> Tensor:
    """Return the ascending eigenvalues of the Hermitian matrix that one triangle describes."""
def householder_product(input: Tensor, tau: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the leading columns of the product of the reflections that `geqrf` describes."""
def inv(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of each matrix."""
def inv_ex(A: Tensor, *, check_errors: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Like `linalg.inv`, with a status for each matrix in place of the error."""
def lstsq(input: Tensor, b: Tensor, rcond: builtins.float | None = None, *, driver: builtins.str | None = None, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the smallest `X` that minimises the norm of `input @ X - b`, and facts of the fit."""
def lu(A: Tensor, *, pivot: builtins.bool = True, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the permutation and the two triangles of `A = P @ L @ U`."""
def lu_factor(A: Tensor, *, pivot: builtins.bool = True, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return `L` and `U` packed in one matrix, and the row exchanges counted from 1."""
def lu_factor_ex(A: Tensor, *, pivot: builtins.bool = True, check_errors: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Like `linalg.lu_factor`, with a status for each matrix in place of the error."""
def lu_solve(LU: Tensor, pivots: Tensor, B: Tensor, *, left: builtins.bool = True, adjoint: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Solve `A @ X = B`, or else `X @ A = B`, from the factors of `A`, or with `A.mH` for `A`."""
def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the matrix product over the last two axes, broadcasting the others."""
def matrix_exp(input: Tensor) -> Tensor:
    """Return the sum of `matrix_power(input, k) / k!` over all `k`."""
def matrix_norm(input: Tensor, ord: builtins.float | builtins.str = 'fro', dim: Dims = ..., keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return the Frobenius, nuclear or induced norm of the matrices on the two axes `dim`."""
def matrix_power(input: Tensor, n: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Return the product of `n` copies of each matrix, or of its inverse if `n` is negative."""
def matrix_rank(input: Tensor, tol: Tolerance = None, hermitian: builtins.bool = False, *, atol: Tolerance = None, rtol: Tolerance = None, out: Tensor | None = None) -> Tensor:
    """Count the singular values above `atol`, or `tol`, and above `rtol` times the largest."""
def multi_dot(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Return the product of a chain of matrices. The first and the last may be vectors."""
def norm(input: Tensor, ord: builtins.float | builtins.str | None = None, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return a vector norm over one axis or a matrix norm over two, by default the Euclidean."""
def pinv(input: Tensor, rcond: Tolerance = None, hermitian: builtins.bool = False, *, atol: Tolerance = None, rtol: Tolerance = None, out: Tensor | None = None) -> Tensor:
    """Return the pseudoinverse, with the tolerances of `linalg.matrix_rank`. `rcond` is `rtol`."""
def qr(A: Tensor, mode: builtins.str = 'reduced', *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return `Q` and `R` of `A = Q @ R`. `Q` is square in mode 'complete', empty in mode 'r'."""
def slogdet(A: Tensor, *, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the sign or phase of each determinant, and the logarithm of its magnitude."""
def solve(A: Tensor, B: Tensor, *, left: builtins.bool = True, out: Tensor | None = None) -> Tensor:
    """Solve `A @ X = B`, or else `X @ A = B`. A `B` of shape `A.shape[:-1]` holds vectors."""
def solve_ex(A: Tensor, B: Tensor, *, left: builtins.bool = True, check_errors: builtins.bool = False, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Like `linalg.solve`, with a status for each matrix in place of the error."""
def solve_triangular(input: Tensor, B: Tensor, *, upper: builtins.bool, left: builtins.bool = True, unitriangular: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Solve `input @ X = B`, or else `X @ input = B`, reading one triangle of `input`."""
def svd(A: Tensor, full_matrices: builtins.bool = True, *, driver: builtins.str | None = None, out: Tensor | Sequence[Tensor] | None = None) -> Results:
    """Return the factors of `A = U @ diag(S) @ Vh`, with `S` descending."""
def svdvals(A: Tensor, *, driver: builtins.str | None = None, out: Tensor | None = None) -> Tensor:
    """Return the singular values in descending order."""
def tensorinv(input: Tensor, ind: builtins.int = 2, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse under `tensordot` over the first `ind` axes."""
def tensorsolve(input: Tensor, other: Tensor, dims: Sequence[builtins.int] | None = None, *, out: Tensor | None = None) -> Tensor:
    """Solve `tensordot(input, X, X.ndim) = other`, after moving the axes `dims` to the end."""
def vander(x: Tensor, *, N: builtins.int | None = None) -> Tensor:
    """Return the powers 0 to `N - 1` of each element, along a new last axis."""
def vecdot(x: Tensor, y: Tensor, *, dim: builtins.int = -1, out: Tensor | None = None) -> Tensor:
    """Return the dot products of the vectors along `dim`, with those of `x` conjugated."""
def vector_norm(x: Tensor, ord: Number = 2, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return sum(|x| ** ord) ** (1 / ord) over `dim`, computed in `dtype`."""
