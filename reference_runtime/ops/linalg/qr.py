"""The QR factorization, and the Householder reflections that make up its `Q`."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.framework.tuples import Results, named_results
from reference_runtime.ops.linalg.arrays import (
    column_major,
    diagonals,
    identities,
    transposed,
    with_diagonals,
)
from reference_runtime.ops.linalg.checks import inexact_lapack, lapack, require_matrices
from reference_runtime.ops.linalg.elimination import substitute
from reference_runtime.ops.products.matrix import adjoint, conjugate


@kernel(
    dtype=inexact_lapack,
    returns=("Q", "R"),
    keep_strides=True,
    names=["linalg.qr"],
    out=Write.OUT_SAME_DTYPE,
)
def linalg_qr(xp: Namespace, A: Array, mode: str = "reduced") -> tuple[Array, Array]:
    """Return `Q` and `R` of `A = Q @ R`. `Q` is square in mode "complete", empty in mode "r"."""
    require_matrices(A.shape)
    enforce(mode in ("reduced", "complete", "r"), f"{mode!r} is not a mode of qr")
    if mode == "r":
        return xp.zeros(0, A.dtype), column_major(xp.linalg.qr(A, "r"))
    q, r = xp.linalg.qr(A, mode)
    return column_major(q), column_major(r)


def _qr_gradient(xp: Namespace, grad: Array, mode: str, result: Array) -> Array:
    (of_q, of_r), (q, r) = grad, result
    k = min(r.shape[-2:])
    enforce(
        mode != "r" and r.shape[-2] == k, f"qr of this shape has no derivative in mode {mode!r}"
    )
    # The columns of a wide matrix beyond its leading square are `q @ r[..., k:]`.
    beside, square = q @ of_r[..., k:], r[..., :k]
    of_q = of_q + q @ r[..., k:] @ adjoint(of_r[..., k:])
    inner = xp.triu(of_r[..., :k] @ adjoint(square) - adjoint(q) @ of_q)
    inner = with_diagonals(xp, inner + adjoint(inner), diagonals(inner).real)
    leading = substitute(xp, adjoint(square), q @ inner + of_q, upper=False, left=False)
    return xp.concatenate([leading, beside], -1)


derivative(linalg_qr, A=_qr_gradient)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def qr(input: Tensor, some: bool = True) -> Results:
    """Return the reduced factorization, or else the complete one. `linalg.qr` replaces this."""
    return named_results("qr", ("Q", "R"))(linalg_qr(input, "reduced" if some else "complete"))


@kernel(dtype=lapack, returns=("a", "tau"), keep_strides=True, method=True, out=Write.OUT)
def geqrf(xp: Namespace, input: Array) -> tuple[Array, Array]:
    """Return `R` with the reflections' vectors below its diagonal, and their scales."""
    require_matrices(input.shape)
    packed, tau = xp.linalg.qr(input, "raw")
    return column_major(transposed(packed)), tau


def _reflections(xp: Namespace, packed: Array, tau: Array) -> list[tuple[Array, Array]]:
    """Return the column `v` and the scale `t` of each reflection `I - t * v @ v.mH`."""
    vectors = xp.tril(packed, -1) + identities(xp, packed)
    return [(vectors[..., k, None], tau[..., k, None, None]) for k in range(tau.shape[-1])]


def _reflect(vector: Array, scale: Array, matrices: Array) -> Array:
    return matrices - scale * vector * (adjoint(vector) @ matrices)


@kernel(dtype=lapack, keep_strides=True, names=["linalg.householder_product"], out=Write.OUT)
def householder_product(xp: Namespace, input: Array, tau: Array) -> Array:
    """Return the leading columns of the product of the reflections that `geqrf` describes."""
    require_matrices(input.shape)
    enforce(tau.ndim and tau.shape[:-1] == input.shape[:-2], "tau needs a vector for each matrix")
    enforce(input.shape[-2] >= input.shape[-1] >= tau.shape[-1], "too many columns or reflections")
    product = identities(xp, input)
    for vector, scale in reversed(_reflections(xp, input, tau)):
        product = _reflect(vector, scale, product)
    return column_major(product)


def _householder_gradients(
    xp: Namespace, grad: Array, input: Array, tau: Array
) -> tuple[Array, Array]:
    if tau.size == 0:
        return None, None
    reflections = _reflections(xp, input, tau)
    operands = [identities(xp, input)]
    for vector, scale in reversed(reflections[1:]):
        operands.append(_reflect(vector, scale, operands[-1]))
    of_vectors, of_tau = xp.zeros_like(input), xp.zeros_like(tau)
    for k, (vector, scale) in enumerate(reflections):
        operand = operands.pop()
        forth, back = grad @ (adjoint(operand) @ vector), operand @ (adjoint(grad) @ vector)
        of_vectors[..., k] = -(conjugate(scale) * forth + scale * back)[..., 0]
        of_tau[..., k] = -(adjoint(vector) @ forth)[..., 0, 0]
        grad = _reflect(vector, conjugate(scale), grad)
    return xp.tril(of_vectors, -1), of_tau


derivative(householder_product, _householder_gradients)


@composite(method=True, out=Write.OUT)
def orgqr(input: Tensor, input2: Tensor) -> Tensor:
    """Return `linalg.householder_product(input, input2)`."""
    return householder_product(input, input2)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def ormqr(
    input: Tensor, input2: Tensor, input3: Tensor, left: bool = True, transpose: bool = False
) -> Tensor:
    """Multiply `input3` by the `Q` that `geqrf` describes, or by `Q.mH`, from the left or right."""
    require_matrices(input.sizes())
    require_matrices(input3.sizes())
    *batch, rows, columns = input.sizes()
    enforce(list(input3.sizes()[:-2]) == batch, "the operands must have the same batch shape")
    enforce(rows == input3.size(-2 if left else -1), "input3 does not fit the reflections")
    enforce(input2.sizes() == (*batch, min(rows, columns)), "each reflection needs one scale")
    square = input.new_zeros([*batch, rows, rows])
    square[..., :columns] = input[..., :rows]
    q = householder_product(square, input2)
    q = q.mH if transpose else q
    return (input3.mT @ q.mT if left else q.mT @ input3.mT).mT
