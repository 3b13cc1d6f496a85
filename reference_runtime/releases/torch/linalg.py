"""Linear algebra from before `torch.linalg`, whose results are what LAPACK leaves behind."""

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.releases.torch.declaring import old_op, results


def as_columns(right_side: Tensor) -> Tensor:
    """Return a vector as a matrix of one column."""
    return right_side[:, None] if right_side.ndim == 1 else right_side


@old_op("2.0")
def symeig(input: Tensor, eigenvectors: bool = False, upper: bool = True) -> Results:
    """Decompose the symmetric matrix that one triangle of `input` stands for."""
    values, vectors = torch.linalg.eigh(input, "U" if upper else "L")
    vectors = vectors if eigenvectors else input.new_empty(0)
    return results("symeig", eigenvalues=values, eigenvectors=vectors)


@old_op("1.2", "symeig")
def _unbatched_symeig(input: Tensor, eigenvectors: bool = False, upper: bool = True) -> Results:
    enforce(input.ndim == 2, "symeig needs a matrix")
    values, vectors = symeig(input, True, upper)
    return Results([values, vectors if eigenvectors else torch.zeros_like(vectors)])


@old_op("1.13")
def eig(input: Tensor, eigenvectors: bool = False) -> Results:
    """Return a row of real and imaginary part for each eigenvalue, and real vectors.

    A conjugate pair of vectors takes two columns: the first one's real and imaginary parts.
    """
    enforce(input.ndim == 2, "eig needs a matrix")
    values, vectors = torch.linalg.eig(input)
    packed = torch.where(values.imag < 0, vectors.imag.roll(1, 1), vectors.real)
    return results(
        "eig",
        eigenvalues=torch.stack([values.real, values.imag], 1),
        eigenvectors=packed if eigenvectors else input.new_empty(0),
    )


@old_op("1.12")
def solve(input: Tensor, A: Tensor) -> Results:
    """Return the X of `A @ X = input`, and the LU factors of `A`, both in the common batch."""
    enforce(input.ndim >= 2 and A.ndim >= 2, "solve needs matrices, or batches of them")
    batch = torch.broadcast_shapes(input.shape[:-2], A.shape[:-2])
    factors, pivots = torch.linalg.lu_factor(A.expand(*batch, *A.shape[-2:]))
    solution = torch.linalg.lu_solve(factors, pivots, input)
    return results("solve", solution=solution, LU=factors.detach())


@old_op("1.13")
def lstsq(input: Tensor, A: Tensor) -> Results:
    """Return the solution for an `A` of full rank, and its packed QR or LQ factors.

    If `A` is tall, more rows follow the solution: their squares add up to the residual.
    """
    enforce(A.ndim == 2 and input.ndim in (1, 2), "lstsq needs a matrix and a right side")
    right, (rows, columns) = as_columns(input), A.shape
    if rows >= columns:
        packed, scales = torch.geqrf(A)
        rotated = torch.ormqr(packed, scales, right, transpose=True)
        top = torch.linalg.solve_triangular(packed[:columns], rotated[:columns], upper=True)
        return results("lstsq", solution=torch.cat([top, rotated[columns:]]), QR=packed)
    packed, scales = torch.geqrf(A.t())
    top = torch.linalg.solve_triangular(packed[:rows].t(), right, upper=False)
    padded = torch.cat([top, top.new_zeros(columns - rows, top.size(1))])
    return results("lstsq", solution=torch.ormqr(packed, scales, padded), QR=packed.t())


@old_op("1.13", method=False)
def matrix_rank(input: Tensor, tol: float | None = None, symmetric: bool = False) -> Tensor:
    """Count the singular values above `tol`, by default the rounding error of the largest."""
    enforce(input.ndim == 2, "matrix_rank needs a matrix")
    if isinstance(tol, bool):  # The overload without `tol`.
        tol, symmetric = None, tol
    values = symeig(input)[0].abs() if symmetric else torch.linalg.svdvals(input)
    rounding = values.max() * torch.finfo(input.dtype).eps * max(input.shape)
    return (values > (rounding if tol is None else tol)).sum()


@old_op("2.0", method=False)
def frobenius_norm(input: Tensor, dim: list[int] | None = None, keepdim: bool = False) -> Tensor:
    """Return the root of the sum of squares, by default of all elements."""
    return (input * input).sum(dim, keepdim).sqrt()
