"""Square systems of equations, and inverses."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.linalg.arrays import column_major, transposed, triangle
from reference_runtime.ops.linalg.checks import (
    full_precision,
    inexact_lapack,
    is_vector_side,
    lapack,
    require_square,
    require_success,
    require_system,
)
from reference_runtime.ops.linalg.elimination import (
    invert_with_status,
    solve_with_status,
    substitute,
)
from reference_runtime.ops.products.matrix import adjoint

_SINGULAR = "the matrix is singular: diagonal element {} of its LU factorization is zero"


def _solve(xp: Namespace, a: Array, b: Array, left: bool) -> tuple[Array, Array]:
    if left:
        return solve_with_status(xp, a, b)
    x, info = solve_with_status(xp, transposed(a), transposed(b))
    return transposed(x), info


def _coefficient_gradient(side_gradient: Array, solution: Array, left: bool = True) -> Array:
    """Return the gradient of a system's matrix, given that of its right-hand side."""
    return -(side_gradient @ adjoint(solution) if left else adjoint(solution) @ side_gradient)


@kernel(
    dtype=inexact_lapack,
    returns=("result", "info"),
    keep_strides=True,
    names=["linalg.solve_ex"],
    out=Write.OUT_SAME_DTYPE,
)
def linalg_solve_ex(
    xp: Namespace, A: Array, B: Array, *, left: bool = True, check_errors: bool = False
) -> tuple[Array, Array]:
    """Like `linalg.solve`, with a status for each matrix in place of the error."""
    is_vector = is_vector_side(A.shape, B.shape)
    enforce(left or not is_vector, "left=False needs a matrix as the right-hand side")
    sides = B[..., None] if is_vector else B
    require_system(A.shape, sides.shape, left)
    x, info = _solve(xp, A, sides, left)
    if check_errors:
        require_success(info, _SINGULAR)
    x = x[..., 0] if is_vector else x
    return column_major(x) if left and x.ndim > 1 else x.copy(), info


def _solve_gradients(
    xp: Namespace, grad: Array, A: Array, B_shape: Ints, left: bool, result: Array
) -> tuple[Array, Array]:
    is_vector = is_vector_side(A.shape, B_shape)
    incoming, x = (each[0][..., None] if is_vector else each[0] for each in (grad, result))
    side, _ = _solve(xp, adjoint(A), incoming, left)
    return _coefficient_gradient(side, x, left), side[..., 0] if is_vector else side


derivative(linalg_solve_ex, _solve_gradients)


@composite(names=["linalg.solve"], out=Write.OUT_SAME_DTYPE)
def solve(A: Tensor, B: Tensor, *, left: bool = True) -> Tensor:
    """Solve `A @ X = B`, or else `X @ A = B`. A `B` of shape `A.shape[:-1]` holds vectors."""
    return linalg_solve_ex(A, B, left=left, check_errors=True)[0]


@kernel(
    dtype=full_precision,
    returns=("inverse", "info"),
    keep_strides=True,
    names=["linalg.inv_ex"],
    out=Write.OUT_SAME_DTYPE,
)
def linalg_inv_ex(xp: Namespace, A: Array, *, check_errors: bool = False) -> tuple[Array, Array]:
    """Like `linalg.inv`, with a status for each matrix in place of the error."""
    require_square(A.shape)
    inverses, info = invert_with_status(xp, A)
    if check_errors:
        require_success(info, _SINGULAR)
    return column_major(inverses), info


derivative(linalg_inv_ex, A=lambda grad, result: -adjoint(result[0]) @ grad[0] @ adjoint(result[0]))


@composite(names=["linalg.inv"], out=Write.OUT_SAME_DTYPE)
def inv(A: Tensor) -> Tensor:
    """Return the inverse of each matrix."""
    return linalg_inv_ex(A, check_errors=True)[0]


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def inverse(input: Tensor) -> Tensor:
    """Return the inverse of each matrix."""
    return inv(input)


@kernel(
    dtype=lambda operands: lapack(operands[:1]),
    keep_strides=True,
    names=["linalg.solve_triangular"],
    out=Write.OUT_SAME_DTYPE,
)
def solve_triangular(
    xp: Namespace,
    input: Array,
    B: Array,
    *,
    upper: bool,
    left: bool = True,
    unitriangular: bool = False,
) -> Array:
    """Solve `input @ X = B`, or else `X @ input = B`, reading one triangle of `input`."""
    require_system(input.shape, B.shape, left)
    return column_major(substitute(xp, input, B, upper=upper, left=left, unit=unitriangular))


def _triangular_gradients(
    xp: Namespace,
    grad: Array,
    input: Array,
    upper: bool,
    left: bool,
    unitriangular: bool,
    result: Array,
) -> tuple[Array, Array]:
    side = substitute(xp, adjoint(input), grad, upper=not upper, left=left, unit=unitriangular)
    return triangle(xp, _coefficient_gradient(side, result, left), upper, unitriangular), side


derivative(solve_triangular, _triangular_gradients)


@kernel(
    dtype=lapack,
    returns=("solution", "cloned_coefficient"),
    keep_strides=True,
    method=True,
    out=Write.OUT_SAME_DTYPE,
)
def triangular_solve(
    xp: Namespace,
    input: Array,
    A: Array,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
) -> tuple[Array, Array]:
    """Solve `A @ X = input`, or `A.mT @ X = input`. `linalg.solve_triangular` replaces this."""
    batch = require_system(A.shape, input.shape)
    matrix = transposed(A) if transpose else A
    x = substitute(xp, matrix, input, upper=upper != transpose, unit=unitriangular)
    return column_major(x), column_major(xp.broadcast_to(A, batch + A.shape[-2:]))


def _triangular_solve_gradients(
    xp: Namespace,
    grad: Array,
    A: Array,
    upper: bool,
    transpose: bool,
    unitriangular: bool,
    result: Array,
) -> tuple[Array, Array]:
    matrix = transposed(A) if transpose else A
    coefficients, side = _triangular_gradients(
        xp, grad[0], matrix, upper != transpose, True, unitriangular, result[0]
    )
    return side, grad[1] + (transposed(coefficients) if transpose else coefficients)


derivative(triangular_solve, _triangular_solve_gradients)


@composite(names=["linalg.tensorinv"], out=Write.OUT)
def tensorinv(input: Tensor, ind: int = 2) -> Tensor:
    """Return the inverse under `tensordot` over the first `ind` axes."""
    enforce(ind > 0, f"ind must be positive, got {ind}")
    rows, columns = input.sizes()[:ind], input.sizes()[ind:]
    return inv(input.reshape(prod(rows), prod(columns))).reshape(columns + rows)


@composite(names=["linalg.tensorsolve"], out=Write.OUT)
def tensorsolve(input: Tensor, other: Tensor, dims: Sequence[int] | None = None) -> Tensor:
    """Solve `tensordot(input, X, X.ndim) = other`, after moving the axes `dims` to the end."""
    if dims is not None:
        input = input.movedim(tuple(dims), tuple(range(-len(dims), 0)))
    unknowns = input.sizes()[other.ndim :]
    matrix = input.reshape(prod(input.sizes()[: other.ndim]), prod(unknowns))
    return solve(matrix, other.reshape(other.numel())).reshape(unknowns)
