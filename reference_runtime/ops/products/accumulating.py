"""Products that are added to a tensor: `beta * input + alpha * product`."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.forms import Forms
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import Number, as_number, promote
from reference_runtime.ops.framework.results import Write, write
from reference_runtime.ops.products.matrix import (
    adjoint,
    checked_product,
    conjugate,
    one_numeric_dtype,
    outer_product,
)

_FORMS = Forms(method=True, inplace=True, out=Write.OUT_SAME_DTYPE, old_scalars=("beta", "alpha"))


def _times(xp: Namespace, array: Array, factor: Number) -> Array:
    """Multiply by a number that is first converted to the array's dtype."""
    if factor == 1:
        return array
    factor = factor.item() if hasattr(factor, "item") else as_number(factor)
    if isinstance(factor, complex) and array.dtype.kind != "c":
        enforce(factor.imag == 0, "a complex factor needs complex tensors")
        factor = factor.real
    return array * xp.asarray(factor).astype(array.dtype)


def _accumulate(xp: Namespace, input: Array, product: Array, beta: Number, alpha: Number) -> Array:
    """Add to the fresh `product`. With `beta` zero, even NaN in `input` is ignored."""
    if input.shape != product.shape[-input.ndim :]:
        fits = broadcast_sizes(input.shape, product.shape) == product.shape
        enforce(fits, f"shape {input.shape} does not expand to the product's {product.shape}")
    total = _times(xp, product, alpha)
    if beta != 0:
        total += _times(xp, input, beta)
    return total


def _scaled_back(xp: Namespace, grad: Array, factor: Number) -> Array:
    return _times(xp, grad, factor.conjugate() if isinstance(factor, complex) else factor)


def _input_gradient(xp: Namespace, grad: Array, beta: Number) -> Array:
    return _scaled_back(xp, grad, beta)


@kernel(dtype=one_numeric_dtype, **_FORMS)
def addmm(
    xp: Namespace, input: Array, mat1: Array, mat2: Array, *, beta: Number = 1, alpha: Number = 1
) -> Array:
    """Return `beta * input + alpha * mm(mat1, mat2)`."""
    return _accumulate(xp, input, checked_product(xp, mat1, mat2, (2, 2)), beta, alpha)


derivative(
    addmm,
    input=_input_gradient,
    mat1=lambda xp, grad, mat2, alpha: _scaled_back(xp, grad @ adjoint(mat2), alpha),
    mat2=lambda xp, grad, mat1, alpha: _scaled_back(xp, adjoint(mat1) @ grad, alpha),
)


@kernel(dtype=one_numeric_dtype, **_FORMS | {"inplace_function": True})
def addmv(
    xp: Namespace, input: Array, mat: Array, vec: Array, *, beta: Number = 1, alpha: Number = 1
) -> Array:
    """Return `beta * input + alpha * mv(mat, vec)`."""
    return _accumulate(xp, input, checked_product(xp, mat, vec, (2, 1)), beta, alpha)


derivative(
    addmv,
    input=_input_gradient,
    mat=lambda xp, grad, vec, alpha: _scaled_back(xp, grad[:, None] * conjugate(vec), alpha),
    vec=lambda xp, grad, mat, alpha: _scaled_back(xp, adjoint(mat) @ grad, alpha),
)


@kernel(dtype=one_numeric_dtype, **_FORMS)
def baddbmm(
    xp: Namespace,
    input: Array,
    batch1: Array,
    batch2: Array,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Array:
    """Return `beta * input + alpha * bmm(batch1, batch2)`."""
    return _accumulate(xp, input, checked_product(xp, batch1, batch2, (3, 3)), beta, alpha)


@kernel(dtype=one_numeric_dtype, **_FORMS | {"inplace": False})
def addbmm(
    xp: Namespace,
    input: Array,
    batch1: Array,
    batch2: Array,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Array:
    """Return `beta * input + alpha * bmm(batch1, batch2).sum(0)`."""
    products = checked_product(xp, batch1, batch2, (3, 3))
    return _accumulate(xp, input, products.sum(0, products.dtype), beta, alpha)


@composite(function=False, method=True, old_scalars=_FORMS["old_scalars"])
def addbmm_(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """Do `addbmm` in place. Unlike other such forms, this resizes an `input` that broadcasts."""
    total = addbmm(input, batch1, batch2, beta=beta, alpha=alpha)
    return write(input, total, Write.OUT_SAME_DTYPE, (batch1, batch2))


for _op in (baddbmm, addbmm):
    derivative(
        _op,
        input=_input_gradient,
        batch1=lambda xp, grad, batch2, alpha: _scaled_back(xp, grad @ adjoint(batch2), alpha),
        batch2=lambda xp, grad, batch1, alpha: _scaled_back(xp, adjoint(batch1) @ grad, alpha),
    )


@kernel(dtype=promote, **_FORMS | {"out": Write.OUT})
def addr(
    xp: Namespace, input: Array, vec1: Array, vec2: Array, *, beta: Number = 1, alpha: Number = 1
) -> Array:
    """Return `beta * input + alpha * outer(vec1, vec2)`."""
    kind = input.dtype.kind
    for factor in (beta, alpha):
        enforce(kind == "b" or not isinstance(factor, bool), "a bool factor needs bool tensors")
        is_whole = not isinstance(factor, float | complex)
        enforce(kind in "fc" or is_whole, "integer tensors need integer factors")
    return _accumulate(xp, input, outer_product(vec1, vec2), beta, alpha)


derivative(
    addr,
    input=_input_gradient,
    vec1=lambda xp, grad, vec2, alpha: _scaled_back(xp, grad @ conjugate(vec2), alpha),
    vec2=lambda xp, grad, vec1, alpha: _scaled_back(xp, conjugate(vec1) @ grad, alpha),
)
