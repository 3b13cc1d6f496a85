"""The LU factorization with row exchanges, and solving with its factors."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import int32
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, not_differentiable
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.framework.promotion import same_dtype
from reference_runtime.ops.framework.results import Write, write
from reference_runtime.ops.framework.tuples import Results, named_results
from reference_runtime.ops.linalg.arrays import column_major, identities
from reference_runtime.ops.linalg.checks import lapack, require_matrices, require_system
from reference_runtime.ops.linalg.elimination import eliminate, permutation, substitute
from reference_runtime.ops.linalg.solving import solve_triangular
from reference_runtime.ops.products.matrix import adjoint

_FACTORS = ("P", "L", "U")


@kernel(
    dtype=lapack,
    returns=("LU", "pivots", "info"),
    keep_strides=True,
    names=["linalg.lu_factor_ex"],
    out=Write.OUT_SAME_DTYPE,
)
def linalg_lu_factor_ex(
    xp: Namespace, A: Array, *, pivot: bool = True, check_errors: bool = False
) -> tuple[Array, Array, Array]:
    """Like `linalg.lu_factor`, with a status for each matrix in place of the error."""
    require_matrices(A.shape)
    enforce(pivot, "LU without pivoting is not supported")
    packed, pivots, info = eliminate(xp, A)
    enforce(not (check_errors and info.any()), "a diagonal element of U is zero")
    return column_major(packed), pivots, info


def _lu_gradient(xp: Namespace, grad: Array, result: Array) -> Array:
    """Differentiate the leading square, after the block that lies beside or below it."""
    packed, pivots, _ = result
    k = min(packed.shape[-2:])
    square, incoming = packed[..., :k, :k], grad[0][..., :k, :k]
    flipped = adjoint(square)
    beside = substitute(xp, flipped, grad[0][..., :k, k:], upper=True, unit=True)
    below = substitute(xp, flipped, grad[0][..., k:, :k], upper=False, left=False)
    of_lower = incoming - beside @ adjoint(packed[..., :k, k:])
    of_upper = incoming - adjoint(packed[..., k:, :k]) @ below
    lower, upper = _unpacked(xp, square)
    inner = xp.tril(adjoint(lower) @ of_lower, -1) + xp.triu(of_upper @ adjoint(upper))
    inner = substitute(xp, flipped, inner, upper=True, unit=True)
    whole = xp.empty_like(packed)
    whole[..., :k, :k] = substitute(xp, flipped, inner, upper=False, left=False)
    whole[..., :k, k:], whole[..., k:, :k] = beside, below
    return permutation(xp, packed, pivots) @ whole


derivative(linalg_lu_factor_ex, A=_lu_gradient)


@composite(names=["linalg.lu_factor"], out=Write.OUT_SAME_DTYPE)
def lu_factor(A: Tensor, *, pivot: bool = True) -> Results:
    """Return `L` and `U` packed in one matrix, and the row exchanges counted from 1."""
    factored = linalg_lu_factor_ex(A, pivot=pivot, check_errors=True)
    return named_results("linalg_lu_factor", ("LU", "pivots"))(factored[:2])


@composite()
def lu(
    A: Tensor, pivot: bool = True, get_infos: bool = False, out: Sequence[Tensor] | None = None
) -> tuple[Tensor, ...]:
    """Return the packed factors and the row exchanges. `linalg.lu_factor_ex` replaces this."""
    factored = linalg_lu_factor_ex(A, pivot=pivot)
    wanted = factored if get_infos else factored[:2]
    if out is None:
        return wanted
    if len(out) != len(wanted):
        raise TypeError("out must be a tensor for each result")
    return tuple(write(*pair, Write.OUT) for pair in zip(out, wanted, strict=True))


@composite(names=["lu"], function=False, method=True)
def _lu_method(input: Tensor, pivot: bool = True, get_infos: bool = False) -> tuple[Tensor, ...]:
    """Return `torch.lu` of the tensor, as a plain tuple."""
    return tuple(lu(input, pivot, get_infos))


def _unpacked(xp: Namespace, packed: Array) -> tuple[Array, Array]:
    k = min(packed.shape[-2:])
    left = packed[..., :k]
    return xp.tril(left, -1) + identities(xp, left), xp.triu(packed[..., :k, :])


@kernel(dtype=same_dtype, returns=())
def _triangles(xp: Namespace, packed: Array) -> tuple[Array, Array]:
    return _unpacked(xp, packed)


def _triangles_gradient(xp: Namespace, grad: Array, packed_shape: Ints) -> Array:
    k = min(packed_shape[-2:])
    whole = xp.zeros(packed_shape, grad[0].dtype)
    whole[..., :k] = xp.tril(grad[0], -1)
    whole[..., :k, :] += xp.triu(grad[1])
    return whole


derivative(_triangles, packed=_triangles_gradient)


@kernel(dtype=same_dtype)
def _permutation(xp: Namespace, packed: Array, pivots: Raw) -> Array:
    *batch, rows, columns = packed.shape
    enforce(pivots.dtype == int32.numpy, "the pivots must be int32")
    enforce(pivots.shape == (*batch, min(rows, columns)), "the pivots do not fit the factors")
    enforce(((pivots >= 1) & (pivots <= rows)).all(), f"each pivot must be from 1 to {rows}")
    return permutation(xp, packed, pivots)


not_differentiable(_permutation)


@composite(out=Write.OUT_SAME_DTYPE)
def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> Results:
    """Return `P`, `L` and `U` of a packed factorization. Those not asked for are empty."""
    require_matrices(LU_data.sizes())
    p = _permutation(LU_data, LU_pivots) if unpack_pivots else LU_data.new_empty(0)
    triangles = _triangles(LU_data) if unpack_data else [LU_data.new_empty(0) for _ in "LU"]
    return named_results("lu_unpack", _FACTORS)([p, *triangles])


@composite(names=["linalg.lu"], out=Write.OUT_SAME_DTYPE)
def linalg_lu(A: Tensor, *, pivot: bool = True) -> Results:
    """Return the permutation and the two triangles of `A = P @ L @ U`."""
    packed, pivots, _ = linalg_lu_factor_ex(A, pivot=pivot)
    return named_results("linalg_lu", _FACTORS)(lu_unpack(packed, pivots))


@composite(names=["linalg.lu_solve"], out=Write.OUT_SAME_DTYPE)
def linalg_lu_solve(
    LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False
) -> Tensor:
    """Solve `A @ X = B`, or else `X @ A = B`, from the factors of `A`, or with `A.mH` for `A`."""
    require_system(LU.sizes(), B.sizes(), left)
    if not left:
        return linalg_lu_solve(LU, pivots, B.mH, adjoint=not adjoint).mH
    p = _permutation(LU, pivots)
    if adjoint:
        halfway = solve_triangular(LU.mH, B, upper=False)
        return (solve_triangular(LU.mH, halfway, upper=True, unitriangular=True).mT @ p.mT).mT
    halfway = solve_triangular(LU, p.mT @ B, upper=False, unitriangular=True)
    return solve_triangular(LU, halfway, upper=True)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
    """Solve `A @ X = input` from the factors of `A`. `linalg.lu_solve` replaces this."""
    return linalg_lu_solve(LU_data, LU_pivots, input)
