"""The functions that were named after LAPACK's routines. Their triangles default to the upper."""

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.tuples import Results
from reference_runtime.releases.torch.declaring import old_op
from reference_runtime.releases.torch.linalg import as_columns, lstsq, solve

old_op("1.2", "gesv")(solve)
old_op("1.3", "gels")(lstsq)


@old_op("1.2")
def potrf(a: Tensor, upper: bool = True) -> Tensor:
    """Return the Cholesky factor."""
    return torch.cholesky(a, upper)


@old_op("1.2")
def potrs(b: Tensor, u: Tensor, upper: bool = True) -> Tensor:
    """Solve a system, given its Cholesky factor."""
    return torch.cholesky_solve(as_columns(b), u, upper)


@old_op("1.2")
def potri(u: Tensor, upper: bool = True) -> Tensor:
    """Invert a matrix, given its Cholesky factor."""
    return torch.cholesky_inverse(u, upper)


@old_op("1.2")
def pstrf(a: Tensor, upper: bool = True) -> Results:
    """Return the Cholesky factor that takes the largest pivot first, and that order of rows."""
    triangle = a.triu() if upper else a.tril()
    matrix = rest = triangle + triangle.t() - a.diag().diag()
    order: list[int] = []
    for _ in range(len(a)):
        order.append(pivot := int(rest.diag().argmax()))
        rest = rest - torch.outer(rest[pivot], rest[pivot]) / rest[pivot, pivot]
    factor = torch.cholesky(matrix[order][:, order], upper)
    return Results([factor, a.new_tensor(order, dtype=torch.int32)])


@old_op("1.2")
def trtrs(
    b: Tensor, A: Tensor, upper: bool = True, transpose: bool = False, unitriangular: bool = False
) -> Results:
    """Solve a triangular system. The second result is a copy of `A`."""
    return Results(torch.triangular_solve(as_columns(b), A, upper, transpose, unitriangular))


@old_op("1.2")
def btrifact_with_info(A: Tensor, pivot: bool = True) -> Results:
    """Return the LU factors, the pivots and the status of each matrix of a batch."""
    enforce(A.ndim == 3, "btrifact needs a batch of matrices")
    return Results(torch.lu(A, pivot, get_infos=True))


@old_op("1.2")
def btrifact(A: Tensor, info: Tensor | None = None, pivot: bool = True) -> Results:
    """Return the LU factors and the pivots, and write the status to `info`."""
    factors, pivots, status = btrifact_with_info(A, pivot)
    if info is not None:
        info.resize_(status.shape).copy_(status)
    return Results([factors, pivots])


@old_op("1.2")
def btrisolve(b: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
    """Solve a batch of factored systems. A `b` of two dimensions is a batch of vectors."""
    if b.ndim == 2:
        return torch.lu_solve(b[..., None], LU_data, LU_pivots)[..., 0]
    return torch.lu_solve(b, LU_data, LU_pivots)


@old_op("1.2", method=False)
def btriunpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> tuple[Tensor | None, ...]:
    """Return P, L and U, with None for what was not asked for."""
    permutation, *factors = torch.lu_unpack(LU_data, LU_pivots)
    return permutation if unpack_pivots else None, *(factors if unpack_data else [None, None])
