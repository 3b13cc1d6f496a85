"""Exponentials, logarithms, and the functions made of them."""

from __future__ import annotations

import math

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import (
    elementwise,
)
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.pointwise.declaring import (
    ALL_FORMS,
    INEXACT,
    METHOD,
    analytic,
    binary,
    kernels_for,
    real_valued,
    real_valued_pair,
    tensors,
    unary,
)

_LN2, _LN10 = math.log(2), math.log(10)

exp = unary("exp", "Return e to the power of `input`.", analytic, **ALL_FORMS)
derivative(exp, input=lambda grad, result: grad * result.conj())

exp2 = unary(
    "exp2",
    "Return 2 to the power of `input`.",
    analytic,
    names=["exp2", "special.exp2"],
    **ALL_FORMS,
)
derivative(exp2, input=lambda grad, result: grad * result.conj() * _LN2)

expm1 = unary(
    "expm1",
    "Return `exp(input) - 1`, accurately near zero.",
    analytic,
    names=["expm1", "special.expm1"],
    **ALL_FORMS,
)
derivative(expm1, input=lambda grad, result: grad * (result.conj() + 1))

log = unary("log", "Return the natural logarithm.", analytic, **ALL_FORMS)
derivative(log, input=lambda grad, input: grad / input.conj())

log2 = unary("log2", "Return the logarithm to base 2.", analytic, **ALL_FORMS)
derivative(log2, input=lambda grad, input: grad / (input.conj() * _LN2))

log10 = unary("log10", "Return the logarithm to base 10.", analytic, **ALL_FORMS)
derivative(log10, input=lambda grad, input: grad / (input.conj() * _LN10))

log1p = unary(
    "log1p",
    "Return `log(1 + input)`, accurately near zero.",
    analytic,
    names=["log1p", "special.log1p"],
    **ALL_FORMS,
)
derivative(log1p, input=lambda grad, input: grad / (input.conj() + 1))


@elementwise(dtype=tensors(kernels_for(*INEXACT)), **METHOD)
def logaddexp(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `log(exp(input) + exp(other))`, without overflow on the way."""
    if input.dtype.kind != "c":
        return xp.logaddexp(input, other)
    ordered = input.real < other.real
    low, high = xp.where(ordered, input, other), xp.where(ordered, other, input)
    return high + xp.log1p(xp.exp(low - high))


derivative(
    logaddexp,
    input=lambda xp, grad, input, other: grad / (1 + xp.exp(other - input)).conj(),
    other=lambda xp, grad, input, other: grad / (1 + xp.exp(input - other)).conj(),
)

logaddexp2 = binary(
    "logaddexp2",
    "Return `log2(2**input + 2**other)`, without overflow on the way.",
    tensors(kernels_for(Kind.FLOATING)),
    **METHOD,
)
derivative(
    logaddexp2,
    input=lambda xp, grad, input, other: grad / (1 + xp.exp2(other - input)),
    other=lambda xp, grad, input, other: grad / (1 + xp.exp2(input - other)),
)


@elementwise(dtype=analytic, names=["sigmoid", "special.expit"], **ALL_FORMS)
def sigmoid(xp: Namespace, input: Array) -> Array:
    """Return `1 / (1 + exp(-input))`."""
    values = xp.asarray(xp.negative(input))
    xp.exp(values, out=values)
    values += 1
    return xp.true_divide(1, values, out=values)


derivative(sigmoid, input=lambda grad, result: grad * ((1 - result) * result).conj())


@elementwise(dtype=real_valued, names=["logit", "special.logit"], **ALL_FORMS)
def logit(xp: Namespace, input: Array, eps: float | None = None) -> Array:
    """Return `log(p / (1 - p))`, where `p` is `input` kept at least `eps` from 0 and 1."""
    if eps is not None and eps >= 0:
        low = input.dtype.type(eps)
        input = xp.where(input < low, low, xp.minimum(input, 1 - low))
    return xp.log(input / (1 - input))


def _logit_gradient(xp: Namespace, grad: Array, input: Array, eps: float | None) -> Array:
    margin, outside = (0.0, math.nan) if eps is None or eps < 0 else (eps, 0.0)
    return xp.where((input < margin) | (input > 1 - margin), outside, grad / (input * (1 - input)))


derivative(logit, input=_logit_gradient)


def _weighted(xp: Namespace, weight: Array, logarithm: Array, argument: Array) -> Array:
    """Return `weight * logarithm`, where a zero weight wins unless the argument was NaN."""
    return xp.where((weight == 0) & ~xp.isnan(argument), 0, weight * logarithm)


@elementwise(dtype=real_valued_pair, names=["xlogy", "special.xlogy"], **ALL_FORMS)
def xlogy(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input * log(other)`, and 0 where `input` is 0."""
    return _weighted(xp, input, xp.log(other), other)


derivative(
    xlogy,
    input=lambda xp, grad, input, other: xp.where(
        (input == 0) & (other <= 0), 0, _weighted(xp, grad, xp.log(other), other)
    ),
    other=lambda grad, input, other: grad * input / other,
)


@elementwise(dtype=real_valued_pair, names=["special.xlog1py"], out=Write.OUT)
def xlog1py(xp: Namespace, input: Array, other: Array) -> Array:
    """Return `input * log1p(other)`, and 0 where `input` is 0."""
    return _weighted(xp, input, xp.log1p(other), other)


derivative(
    xlog1py,
    input=lambda xp, grad, input, other: xp.where(
        (input == 0) & (other <= -1), 0, _weighted(xp, grad, xp.log1p(other), other)
    ),
    other=lambda grad, input, other: grad * input / (other + 1),
)


@elementwise(dtype=real_valued, names=["special.entr"], out=Write.OUT)
def entr(xp: Namespace, input: Array) -> Array:
    """Return the entropy term `-input * log(input)`: 0 at zero, and `-inf` below."""
    return xp.where(input < 0, -math.inf, _weighted(xp, -input, xp.log(input), input))


derivative(entr, input=lambda xp, grad, input: -grad * (1 + xp.log(input)))
