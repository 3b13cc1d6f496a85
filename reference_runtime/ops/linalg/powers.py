"""Powers of matrices and of vectors, and the matrix exponential."""

from __future__ import annotations

import operator

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, zero
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import int_to_long, same_dtype
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.linalg.arrays import identities
from reference_runtime.ops.linalg.checks import inexact, require_square
from reference_runtime.ops.linalg.solving import inv
from reference_runtime.ops.products.matrix import adjoint, conjugate

_TAYLOR_DEGREE = 18
"""For a norm of at most one, the remaining terms are below the precision of float64."""


@kernel(dtype=same_dtype)
def _zeroth_power(xp: Namespace, input: Array) -> Array:
    return identities(xp, input).copy()


derivative(_zeroth_power, input=zero)


@composite(names=["matrix_power", "linalg.matrix_power"], method=True, out=Write.OUT_SAME_DTYPE)
def matrix_power(input: Tensor, n: int) -> Tensor:
    """Return the product of `n` copies of each matrix, or of its inverse if `n` is negative."""
    require_square(input.sizes())
    if operator.index(n) == 0:
        return _zeroth_power(input)
    if n == 1:
        return input.contiguous().clone()
    power = base = inv(input) if n < 0 else input
    for digit in f"{abs(n):b}"[1:]:
        power = power @ power
        if digit == "1":
            power = power @ base
    return power


def _exponential(xp: Namespace, matrices: Array) -> Array:
    """Halve each matrix until its Taylor series converges fast, then square the sum as often."""
    if matrices.size == 0 or matrices.shape[-1] == 1:
        return xp.exp(matrices)
    a = matrices.astype(xp.promote_types(matrices.dtype, xp.float64))
    norms = xp.abs(a).sum(-2, keepdims=True).max(-1, keepdims=True)
    halvings = xp.where(xp.isfinite(norms), xp.ceil(xp.log2(xp.maximum(norms, 1))), 0)
    a = a / 2**halvings
    total = identity = identities(xp, a)
    for degree in range(_TAYLOR_DEGREE, 0, -1):
        total = identity + a @ total / degree
    for step in range(int(halvings.max())):
        total = xp.where(step < halvings, total @ total, total)
    return total.astype(matrices.dtype)


@kernel(dtype=inexact, names=["matrix_exp", "linalg.matrix_exp"], method=True)
def matrix_exp(xp: Namespace, input: Array) -> Array:
    """Return the sum of `matrix_power(input, k) / k!` over all `k`."""
    require_square(input.shape)
    return _exponential(xp, input)


def _exponential_gradient(xp: Namespace, grad: Array, input: Array) -> Array:
    """The derivative in a direction is a corner of the exponential of a block matrix."""
    size = input.shape[-1]
    blocks = xp.zeros((*input.shape[:-2], 2 * size, 2 * size), input.dtype)
    blocks[..., :size, :size] = blocks[..., size:, size:] = adjoint(input)
    blocks[..., :size, size:] = grad
    return _exponential(xp, blocks)[..., :size, size:]


derivative(matrix_exp, input=_exponential_gradient)


@kernel(dtype=int_to_long, names=["linalg.vander"])
def vander(xp: Namespace, x: Array, *, N: int | None = None) -> Array:
    """Return the powers 0 to `N - 1` of each element, along a new last axis."""
    x = xp.atleast_1d(x)
    count = x.shape[-1] if N is None else N
    enforce(count > 1, "N must be greater than 1")
    factors = xp.repeat(x[..., None], count, -1)
    factors[..., 0] = 1
    return xp.cumprod(factors, -1)


def _vander_gradient(xp: Namespace, grad: Array, result: Array) -> Array:
    exponents = xp.arange(1, result.shape[-1]).astype(result.dtype)
    return (grad[..., 1:] * exponents * conjugate(result[..., :-1])).sum(-1)


derivative(vander, x=_vander_gradient)
