"""Products of matrices and vectors."""

from __future__ import annotations

from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import kernel
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import excluding, promote, same_dtype
from reference_runtime.ops.framework.results import Write

one_numeric_dtype = excluding(Kind.BOOL, same_dtype)
"""The dtype policy of the products: they neither promote nor take booleans."""


def conjugate(array: Array) -> Array:
    """Return the complex conjugate, without copying a real array."""
    return array.conj() if array.dtype.kind == "c" else array


def adjoint(matrices: Array) -> Array:
    """Return the conjugate transpose of each matrix."""
    return conjugate(matrices).swapaxes(-1, -2)


def checked_product(xp: Namespace, left: Array, right: Array, ranks: tuple[int, int]) -> Array:
    """Return the product of operands that must have these ranks, and do not broadcast."""
    if (left.ndim, right.ndim) != ranks:
        found = f"{left.ndim} and {right.ndim}"
        raise RuntimeError(f"the factors need {ranks[0]} and {ranks[1]} dimensions, got {found}")
    _require_inner_size(left, right)
    if left.ndim == 3 and len(left) != len(right):
        raise RuntimeError(f"batches of {len(left)} and {len(right)} matrices cannot be multiplied")
    return xp.matmul(left, right)


def _require_inner_size(left: Array, right: Array) -> None:
    if left.shape[-1] != right.shape[-2 if right.ndim > 1 else 0]:
        raise RuntimeError(f"shapes {left.shape} and {right.shape} cannot be multiplied")


def _rows(array: Array) -> Array:
    """Stack the rows of all matrices of a batch."""
    return array.reshape(prod(array.shape[:-1]), array.shape[-1])


def left_gradient(xp: Namespace, grad: Array, left_shape: Ints, right: Array) -> Array:
    """Return the gradient of `left @ right` with respect to `left`."""
    if right.ndim == 1:
        return grad[..., None] * conjugate(right)
    if len(left_shape) == 1:
        return xp.matmul(conjugate(right), grad[..., None])[..., 0]
    return xp.matmul(grad, adjoint(right))


def right_gradient(xp: Namespace, grad: Array, left: Array, right_shape: Ints) -> Array:
    """Return the gradient of `left @ right` with respect to `right`."""
    if len(right_shape) == 1:
        return xp.matmul(grad.reshape(-1), conjugate(_rows(left)))
    if len(right_shape) == 2:
        return xp.matmul(adjoint(_rows(left)), _rows(grad))
    if left.ndim == 1:
        return conjugate(left)[:, None] * grad[..., None, :]
    return xp.matmul(adjoint(left), grad)


@kernel(
    dtype=one_numeric_dtype,
    names=["matmul", "linalg.matmul"],
    method=True,
    out=Write.OUT_SAME_DTYPE,
    operator="matmul",
)
def matmul(xp: Namespace, input: Array, other: Array) -> Array:
    """Return the matrix product over the last two axes, broadcasting the others."""
    enforce(input.ndim and other.ndim, "matmul needs operands with at least one dimension")
    _require_inner_size(input, other)
    if input.ndim > 2 and other.ndim > 2:
        broadcast_sizes(input.shape[:-2], other.shape[:-2])
    return xp.matmul(input, other)


derivative(
    matmul,
    input=lambda xp, grad, input_shape, other: left_gradient(xp, grad, input_shape, other),
    other=lambda xp, grad, input, other_shape: right_gradient(xp, grad, input, other_shape),
)


@kernel(dtype=one_numeric_dtype, method=True, out=Write.OUT_SAME_DTYPE)
def mm(xp: Namespace, input: Array, mat2: Array) -> Array:
    """Return the product of two matrices."""
    return checked_product(xp, input, mat2, (2, 2))


@kernel(dtype=one_numeric_dtype, method=True, out=Write.OUT_SAME_DTYPE)
def bmm(xp: Namespace, input: Array, mat2: Array) -> Array:
    """Return the products of two equally long batches of matrices."""
    return checked_product(xp, input, mat2, (3, 3))


for _op in (mm, bmm):
    derivative(
        _op,
        input=lambda xp, grad, mat2: xp.matmul(grad, adjoint(mat2)),
        mat2=lambda xp, grad, input: xp.matmul(adjoint(input), grad),
    )


@kernel(dtype=one_numeric_dtype, method=True, out=Write.OUT_SAME_DTYPE)
def mv(xp: Namespace, input: Array, vec: Array) -> Array:
    """Return the product of a matrix and a vector."""
    return checked_product(xp, input, vec, (2, 1))


derivative(
    mv,
    input=lambda grad, vec: grad[:, None] * conjugate(vec),
    vec=lambda xp, grad, input: xp.matmul(adjoint(input), grad),
)


@kernel(dtype=one_numeric_dtype, method=True, out=Write.OUT_SAME_DTYPE)
def dot(xp: Namespace, input: Array, tensor: Array) -> Array:
    """Return the sum of the products of two vectors' elements."""
    return checked_product(xp, input, tensor, (1, 1))


derivative(
    dot,
    input=lambda grad, tensor: grad * conjugate(tensor),
    tensor=lambda grad, input: grad * conjugate(input),
)


@kernel(dtype=one_numeric_dtype, method=True, out=Write.OUT_SAME_DTYPE)
def vdot(xp: Namespace, input: Array, other: Array) -> Array:
    """Like `dot`, with the first vector conjugated."""
    return checked_product(xp, conjugate(input), other, (1, 1))


derivative(
    vdot, input=lambda grad, other: conjugate(grad) * other, other=lambda grad, input: grad * input
)


def outer_product(left: Array, right: Array) -> Array:
    """Return the matrix of all products of the elements of two vectors."""
    if left.ndim != 1 or right.ndim != 1:
        raise RuntimeError(f"expected two vectors, got shapes {left.shape} and {right.shape}")
    return left[:, None] * right


@kernel(dtype=promote, names=["outer", "ger"], method=True, out=Write.OUT)
def outer(xp: Namespace, input: Array, vec2: Array) -> Array:
    """Return the matrix of all products of the elements of two vectors."""
    return outer_product(input, vec2)


derivative(
    outer,
    input=lambda xp, grad, vec2: xp.matmul(grad, conjugate(vec2)),
    vec2=lambda xp, grad, input: xp.matmul(conjugate(input), grad),
)
