# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
def chebyshev_polynomial_t(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Chebyshev polynomial of the first kind of degree `n` at `x`."""
def chebyshev_polynomial_u(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Chebyshev polynomial of the second kind of degree `n` at `x`."""
def chebyshev_polynomial_v(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Chebyshev polynomial of the third kind of degree `n` at `x`."""
def chebyshev_polynomial_w(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Chebyshev polynomial of the fourth kind of degree `n` at `x`."""
def digamma(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the derivative of `lgamma`."""
def entr(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the entropy term `-input * log(input)`: 0 at zero, and `-inf` below."""
def erf(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the error function."""
def erfc(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 - erf(input)`, accurately even where that is tiny."""
def erfcx(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input**2) * erfc(input)`, without underflow on the way."""
def erfinv(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `erf`."""
def exp2(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return 2 to the power of `input`."""
def expit(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 / (1 + exp(-input))`."""
def expm1(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input) - 1`, accurately near zero."""
def gammainc(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the probability that a gamma variable of shape `input` is below `other`."""
def gammaincc(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `1 - igamma(input, other)`, accurately even where that is tiny."""
def gammaln(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of the gamma function's magnitude."""
def hermite_polynomial_h(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the physicist's Hermite polynomial of degree `n` at `x`."""
def hermite_polynomial_he(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the probabilist's Hermite polynomial of degree `n` at `x`."""
def i0(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the first kind and order 0."""
def i0e(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(-abs(input)) * i0(input)`, without overflow on the way."""
def i1(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the first kind and order 1."""
def i1e(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(-abs(input)) * i1(input)`, without overflow on the way."""
def laguerre_polynomial_l(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Laguerre polynomial of degree `n` at `x`."""
def legendre_polynomial_p(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Legendre polynomial of degree `n` at `x`."""
def log1p(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `log(1 + input)`, accurately near zero."""
def log_ndtr(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of `ndtr`, accurately in both tails."""
def log_softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
def logit(input: Tensor | Number, eps: builtins.float | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return `log(p / (1 - p))`, where `p` is `input` kept at least `eps` from 0 and 1."""
def logsumexp(input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return log(sum(exp(input))) over `dim`, without overflow."""
def modified_bessel_i0(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the first kind and order 0."""
def modified_bessel_i1(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the first kind and order 1."""
def modified_bessel_k0(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the second kind and order 0."""
def modified_bessel_k1(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the modified Bessel function of the second kind and order 1."""
def multigammaln(input: Tensor | Number, p: builtins.int, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of the multivariate gamma function of dimension `p`."""
def ndtr(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the probability that a standard normal variable is below `input`."""
def ndtri(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `ndtr`."""
def polygamma(n: builtins.int, input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the `n`-th derivative of `digamma`."""
def psi(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the derivative of `lgamma`."""
def round(input: Tensor | Number, *, decimals: builtins.int | None = None, out: Tensor | None = None) -> Tensor:
    """Round to the nearest whole number, or to `decimals` places. Ties go to the even one."""
def scaled_modified_bessel_k0(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input) * modified_bessel_k0(input)`, without underflow on the way."""
def scaled_modified_bessel_k1(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input) * modified_bessel_k1(input)`, without underflow on the way."""
def shifted_chebyshev_polynomial_t(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the shifted Chebyshev polynomial of the first kind of degree `n` at `x`."""
def shifted_chebyshev_polynomial_u(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the shifted Chebyshev polynomial of the second kind of degree `n` at `x`."""
def shifted_chebyshev_polynomial_v(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the shifted Chebyshev polynomial of the third kind of degree `n` at `x`."""
def shifted_chebyshev_polynomial_w(x: Tensor | Number, n: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the shifted Chebyshev polynomial of the fourth kind of degree `n` at `x`."""
def sinc(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `sin(pi * input) / (pi * input)`, and 1 at zero."""
def softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
def spherical_bessel_j0(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `sin(input) / input`, and its limits at zero and the infinities."""
def xlog1py(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * log1p(other)`, and 0 where `input` is 0."""
def xlogy(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * log(other)`, and 0 where `input` is 0."""
def zeta(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the Hurwitz zeta function: the sum of `(other + k) ** -input` over all `k >= 0`."""
