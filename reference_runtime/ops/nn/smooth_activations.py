"""Activations that are built on the exponential or the error function."""

from __future__ import annotations

import math

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, elementwise
from reference_runtime.ops.framework.promotion import excluding
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.nn.conventions import floating, functional, summable
from reference_runtime.ops.nn.rectifiers import activate, add_functional_in_place
from reference_runtime.ops.pointwise.error_function import ndtr

_SELU_ALPHA, _SELU_SCALE = 1.6732632423543772, 1.0507009873554805
_GELU_SLOPE, _GELU_CUBE = math.sqrt(2 / math.pi), 0.044715


def _sigmoid(xp: Namespace, x: Array) -> Array:
    return 1 / (1 + xp.exp(-x))


@elementwise(dtype=floating, names=functional("elu"), function=False, inplace_function=True)
def _elu(
    xp: Namespace, input: Array, alpha: float = 1.0, scale: float = 1.0, input_scale: float = 1.0
) -> Array:
    """Keep the positive elements, and let the others decay exponentially to `-alpha`."""
    return xp.where(input < 0, xp.expm1(input * input_scale) * alpha, input) * scale


def _elu_input(
    xp: Namespace, grad: Array, input: Array, alpha: float, scale: float, input_scale: float
) -> Array:
    return grad * scale * xp.where(input <= 0, xp.exp(input * input_scale) * alpha * input_scale, 1)


derivative(_elu, input=_elu_input)


@composite(names=functional("elu"))
def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """Keep the positive elements, and let the others decay exponentially to `-alpha`."""
    return activate(_elu, input, inplace, alpha)


@composite(inplace_function=True)
def selu(input: Tensor) -> Tensor:
    """Return `elu`, scaled so that it preserves a mean of 0 and a variance of 1."""
    return _elu(input, _SELU_ALPHA, _SELU_SCALE)


@composite(names=functional("selu"))
def functional_selu(input: Tensor, inplace: bool = False) -> Tensor:
    """Return `elu`, scaled so that it preserves a mean of 0 and a variance of 1."""
    return activate(selu, input, inplace)


@composite(inplace_function=True)
def celu(input: Tensor, alpha: float = 1.0) -> Tensor:
    """Return `elu`, stretched so that its slope is continuous."""
    enforce(alpha != 0, "ZeroDivisionError: alpha must not be 0")
    return _elu(input, alpha, 1.0, 1 / alpha)


@composite(names=functional("celu"))
def functional_celu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """Return `elu`, stretched so that its slope is continuous."""
    return activate(celu, input, inplace, alpha)


add_functional_in_place(selu, "selu")
add_functional_in_place(celu, "celu")


def _gelu_tanh(xp: Namespace, x: Array) -> Array:
    return xp.tanh(_GELU_SLOPE * (x + _GELU_CUBE * x * x * x))


@elementwise(dtype=floating, names=functional("gelu"), out=Write.OUT_SAME_DTYPE)
def gelu(xp: Namespace, input: Array, *, approximate: str = "none") -> Array:
    """Scale each element by the probability that a standard normal variable is below it."""
    enforce(approximate in ("none", "tanh"), "approximate must be 'none' or 'tanh'")
    return input * (ndtr(xp, input) if approximate == "none" else (1 + _gelu_tanh(xp, input)) / 2)


def _gelu_input(xp: Namespace, grad: Array, input: Array, approximate: str) -> Array:
    square = input * input
    if approximate == "none":
        return grad * (ndtr(xp, input) + input * xp.exp(-square / 2) * (_GELU_SLOPE / 2))
    tanh = _gelu_tanh(xp, input)
    inner = _GELU_SLOPE * (1 + 3 * _GELU_CUBE * square)
    return grad * (1 + tanh + input * (1 - tanh * tanh) * inner) / 2


derivative(gelu, input=_gelu_input)


@elementwise(dtype=excluding(Kind.INTEGER, summable))
def _silu(xp: Namespace, input: Array) -> Array:
    return input / (1 + xp.exp(-input))


def _silu_input(xp: Namespace, grad: Array, input: Array) -> Array:
    gate = _sigmoid(xp, input)
    return grad * (gate * (1 + input * (1 - gate))).conj()


derivative(_silu, input=_silu_input)


@composite(names=functional("silu"))
def silu(input: Tensor, inplace: bool = False) -> Tensor:
    """Return `input * sigmoid(input)`."""
    return activate(_silu, input, inplace)


def _mish_gate(xp: Namespace, x: Array) -> Array:
    return xp.tanh(xp.log1p(xp.exp(x)))


@elementwise(dtype=floating)
def _mish(xp: Namespace, input: Array) -> Array:
    return input * _mish_gate(xp, input)


def _mish_input(xp: Namespace, grad: Array, input: Array) -> Array:
    gate = _mish_gate(xp, input)
    return grad * (gate + input * _sigmoid(xp, input) * (1 - gate * gate))


derivative(_mish, input=_mish_input)


@composite(names=functional("mish"))
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    """Return `input * tanh(softplus(input))`."""
    return activate(_mish, input, inplace)


@elementwise(dtype=floating, names=functional("softplus"), out=Write.OUT_SAME_DTYPE)
def softplus(xp: Namespace, input: Array, beta: float = 1.0, threshold: float = 20.0) -> Array:
    """Return `log(1 + exp(beta * input)) / beta`, taken to be `input` above `threshold`."""
    scaled = input * beta
    return xp.where(scaled > threshold, input, xp.log1p(xp.exp(scaled)) / beta)


derivative(
    softplus,
    input=lambda xp, grad, input, beta, threshold: xp.where(
        input * beta > threshold, grad, grad * _sigmoid(xp, input * beta)
    ),
)


@elementwise(dtype=floating, names=functional("logsigmoid"), out=Write.OUT_SAME_DTYPE)
def logsigmoid(xp: Namespace, input: Array) -> Array:
    """Return the logarithm of `sigmoid`, without its underflow."""
    return xp.minimum(input, 0) - xp.log1p(xp.exp(-abs(input)))


derivative(logsigmoid, input=lambda xp, grad, input: grad * _sigmoid(xp, -input))


@composite(names=functional("softsign"))
def softsign(input: Tensor) -> Tensor:
    """Return `input / (1 + abs(input))`."""
    return input / (1 + input.abs())


@composite(names=functional("tanhshrink"))
def tanhshrink(input: Tensor) -> Tensor:
    """Return `input - tanh(input)`."""
    return input - input.tanh()


@composite(names=functional("sigmoid"))
def sigmoid(input: Tensor) -> Tensor:
    """Return `1 / (1 + exp(-input))`."""
    return input.sigmoid()


@composite(names=functional("tanh"))
def tanh(input: Tensor) -> Tensor:
    """Return the hyperbolic tangent."""
    return input.tanh()


@elementwise(dtype=floating)
def _glu(xp: Namespace, value: Array, gate: Array) -> Array:
    return value * _sigmoid(xp, gate)


derivative(
    _glu,
    value=lambda xp, grad, gate: grad * _sigmoid(xp, gate),
    gate=lambda xp, grad, value, gate: grad * value * _sigmoid(xp, gate) * _sigmoid(xp, -gate),
)


@composite(names=functional("glu"))
def glu(input: Tensor, dim: int = -1) -> Tensor:
    """Return the first half along `dim`, times the sigmoid of the second half."""
    enforce(input.ndim, "glu needs at least one dimension")
    half, odd = divmod(input.size(axis_of(dim, input.ndim)), 2)
    enforce(not odd, "glu needs a dimension of even size")
    return _glu(input.narrow(dim, 0, half), input.narrow(dim, half, half))
