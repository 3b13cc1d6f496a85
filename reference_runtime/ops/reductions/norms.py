"""Vector norms."""

from __future__ import annotations

from math import inf

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axis_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.forms import FUNCTIONS
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.promotion import Number, answering, as_number, promote_types
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.reductions.common import (
    INTEGRAL,
    count_of,
    reduced_axes,
    reject,
    rejecting,
    share,
    squared_magnitude,
    with_kept_axes,
)

_OUT = Write.OUT_SAME_DTYPE


@kernel(dtype=answering(real_dtype, rejecting(*INTEGRAL)))
def _linalg_vector_norm(
    xp: Namespace, input: Array, ord: float, dim: Dims | None, keepdim: bool
) -> Array:
    axes = reduced_axes(dim, input.ndim)
    count = count_of(input.shape, axes)
    if count == 0 and (ord < 0 or ord == inf):
        raise RuntimeError(f"the norm of order {ord} is not defined for no elements")
    if ord == 0:
        return (input != 0).sum(axes, keepdims=keepdim)
    if ord == 1 or count == 1:
        return xp.abs(input).sum(axes, keepdims=keepdim)
    if ord == 2 and axes is None and not keepdim:
        return xp.sqrt(xp.vdot(input, input).real)
    if ord == 2:
        return xp.sqrt(squared_magnitude(input).sum(axes, keepdims=keepdim))
    if abs(ord) == inf:
        return (xp.max if ord > 0 else xp.min)(xp.abs(input), axes, keepdims=keepdim)
    return (xp.abs(input) ** ord).sum(axes, keepdims=keepdim) ** (1 / ord)


def _norm_gradient(
    xp: Namespace, grad: Array, input: Array, result: Array, ord: float, dim: Dims | None
) -> Array | None:
    """At zero, where the norm has a kink, the gradient is zero. A count (order 0) has none."""
    axes = reduced_axes(dim, input.ndim)
    grad, result = (with_kept_axes(each, input.shape, axes) for each in (grad, result))
    if ord == 0:
        return None
    if ord == 2:
        return grad * xp.where(result == 0, 0, input / result)
    size = xp.abs(input)
    direction = xp.where(size > 0, input / size if input.dtype.kind == "c" else xp.sign(input), 0)
    if ord == 1:
        return direction * grad
    if abs(ord) == inf:
        return direction * share(grad, (size == result) | xp.isnan(size), axes)
    return direction * grad * xp.where(size == 0, 0, (size / result) ** (ord - 1))


derivative(_linalg_vector_norm, input=_norm_gradient)


@composite(names=["linalg.vector_norm"], out=_OUT)
def vector_norm(
    x: Tensor,
    ord: Number = 2,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """Return sum(|x| ** ord) ** (1 / ord) over `dim`, computed in `dtype`."""
    order = as_number(ord)
    if isinstance(order, complex):
        raise RuntimeError("the order of a norm must be real")
    if dtype is not None:
        reject(x.dtype, INTEGRAL)
        widens = dtype.kind is x.dtype.kind and promote_types(dtype, x.dtype) is dtype
        enforce(widens, f"a norm of {x.dtype} cannot be computed in {dtype}")
        x = x.to(dtype)
    return _linalg_vector_norm(x, order, dim, keepdim)


@composite(method=True, out=_OUT)
def norm(
    input: Tensor,
    p: Number | str | None = "fro",
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """Return the vector norm of order `p`, or the Frobenius ("fro") or nuclear ("nuc") norm."""
    if not isinstance(p, str):
        return vector_norm(input, 2 if p is None else p, dim, keepdim, dtype=dtype)
    if p == "fro":
        enforce(dim is None or len(as_ints([dim])) <= 2, "a Frobenius norm has at most two dims")
        return vector_norm(input, 2, dim, keepdim, dtype=dtype)
    # The linalg family builds on this module, so its op is looked up at the call.
    matrix_norm = FUNCTIONS["linalg.matrix_norm"].call
    dims = range(input.ndim) if dim is None else dim
    result: Tensor = matrix_norm(input, p, as_ints([dims]), keepdim, dtype=dtype)
    return result


@composite(method=True)
def dist(input: Tensor, other: Tensor, p: Number = 2) -> Tensor:
    """Return the norm of order `p` of the difference."""
    return vector_norm(input - other, p)


@composite(method=True, inplace=True, out=_OUT)
def renorm(input: Tensor, p: float, dim: int, maxnorm: float) -> Tensor:
    """Scale down each slice along `dim` whose norm of order `p` exceeds `maxnorm`."""
    enforce(not isinstance(p, complex) and p > 0, f"renorm() needs a positive order, got {p}")
    enforce(not isinstance(maxnorm, complex) and maxnorm >= 0, "maxnorm must not be negative")
    enforce(input.ndim > 1, "renorm() needs at least two dimensions")
    axis = axis_of(dim, input.ndim)
    norms = vector_norm(input, p, [each for each in range(input.ndim) if each != axis], True)
    return input * (maxnorm / (norms + 1e-7)).where(norms > maxnorm, 1.0)
