"""Determinants and their logarithms."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.framework.tuples import Results, named_results
from reference_runtime.ops.linalg.checks import full_precision, inexact_lapack, require_square
from reference_runtime.ops.linalg.elimination import invert_with_status
from reference_runtime.ops.products.matrix import adjoint, conjugate

_SIGN_AND_LOG = ("sign", "logabsdet")


def _log_gradient(xp: Namespace, grad: Array, input: Array) -> Array:
    """Return the gradient of the logarithm of the determinant."""
    return grad[..., None, None] * adjoint(invert_with_status(xp, input)[0])


@kernel(dtype=inexact_lapack, names=["linalg.det"], out=Write.OUT_SAME_DTYPE)
def linalg_det(xp: Namespace, A: Array) -> Array:
    """Return the determinant of each matrix."""
    require_square(A.shape)
    return xp.linalg.det(A)


def _det_gradient(xp: Namespace, grad: Array, A: Array, result: Array) -> Array:
    """As in PyTorch, this is zero at a singular matrix of more than one element."""
    if A.shape[-1] == 1:
        return grad[..., None, None]
    regular = _log_gradient(xp, grad * conjugate(result), A)
    return xp.where(result[..., None, None] == 0, 0, regular)


derivative(linalg_det, A=_det_gradient)


@composite(method=True)
def det(input: Tensor) -> Tensor:
    """Return the determinant of each matrix."""
    return linalg_det(input)


@kernel(
    dtype=full_precision, returns=_SIGN_AND_LOG, names=["linalg.slogdet"], out=Write.OUT_SAME_DTYPE
)
def linalg_slogdet(xp: Namespace, A: Array) -> tuple[Array, Array]:
    """Return the sign or phase of each determinant, and the logarithm of its magnitude."""
    require_square(A.shape)
    sign, magnitude = xp.linalg.slogdet(A)
    return sign, magnitude


def _slogdet_gradient(xp: Namespace, grad: Array, A: Array, result: Array) -> Array:
    of_sign, of_log = grad
    if A.dtype.kind == "c":
        of_log = of_log + 1j * (of_sign * result[0].conj()).imag
    return _log_gradient(xp, of_log, A)


derivative(linalg_slogdet, A=_slogdet_gradient)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def slogdet(input: Tensor) -> Results:
    """Return the sign or phase of each determinant, and the logarithm of its magnitude."""
    return named_results("slogdet", _SIGN_AND_LOG)(linalg_slogdet(input))


@kernel(dtype=full_precision, method=True)
def logdet(xp: Namespace, input: Array) -> Array:
    """Return the logarithm of each determinant, which is NaN for a negative real one."""
    require_square(input.shape)
    sign, magnitude = xp.linalg.slogdet(input)
    return xp.log(sign) + magnitude


derivative(logdet, input=_log_gradient)
