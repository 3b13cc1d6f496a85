"""Linear and bilinear layers."""

from __future__ import annotations

from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import kernel
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.nn.conventions import everywhere, functional, summable


def _rows(array: Array) -> Array:
    """Return a matrix with all leading axes merged, so that one product serves the batch."""
    return array.reshape(prod(array.shape[:-1]), array.shape[-1])


def _add_bias(fresh: Array, bias: Array | None) -> Array:
    if bias is not None:
        if (
            bias.shape != fresh.shape[-1:]
            and broadcast_sizes(fresh.shape, bias.shape) != fresh.shape
        ):
            raise RuntimeError(f"a bias of shape {bias.shape} does not fit shape {fresh.shape}")
        fresh += bias
    return fresh


@kernel(dtype=summable, names=functional("linear"), out=Write.OUT_SAME_DTYPE)
def linear(xp: Namespace, input: Array, weight: Array, bias: Array | None = None) -> Array:
    """Return `input @ weight.T + bias`."""
    if not input.ndim or weight.ndim not in (1, 2) or input.shape[-1] != weight.shape[-1]:
        raise RuntimeError(f"a weight of shape {weight.shape} does not fit shape {input.shape}")
    product = xp.matmul(_rows(input), weight.T)
    return _add_bias(product.reshape(input.shape[:-1] + weight.shape[:-1]), bias)


def _linear_input(xp: Namespace, grad: Array, weight: Array, input_shape: Ints) -> Array:
    matrix = _rows(weight)
    rows = grad.reshape(prod(input_shape[:-1]), len(matrix))
    return xp.matmul(rows, matrix.conj()).reshape(input_shape)


def _linear_weight(xp: Namespace, grad: Array, input: Array, weight_shape: Ints) -> Array:
    samples = _rows(input)
    rows = grad.reshape(len(samples), prod(weight_shape[:-1]))
    return xp.matmul(rows.T, samples.conj()).reshape(weight_shape)


derivative(linear, input=_linear_input, weight=_linear_weight, bias=lambda grad: grad)


def _contract(xp: Namespace, first: Array, second: Array, weight: Array) -> Array:
    """Return the sum over `i` and `j` of `first[..., i] * second[..., j] * weight[o, i, j]`."""
    partial = xp.matmul(_rows(first), weight)
    return (partial * _rows(second)).sum(-1, weight.dtype).T.reshape(*first.shape[:-1], len(weight))


@kernel(dtype=summable, names=everywhere("bilinear"))
def bilinear(
    xp: Namespace, input1: Array, input2: Array, weight: Array, bias: Array | None = None
) -> Array:
    """Return `input1 @ weight[o] @ input2 + bias[o]` for each output feature `o`."""
    features = input1.shape[-1:] + input2.shape[-1:]
    if input1.shape[:-1] != input2.shape[:-1] or weight.ndim != 3 or weight.shape[1:] != features:
        raise RuntimeError(
            f"a weight of shape {weight.shape} does not fit {input1.shape} and {input2.shape}"
        )
    return _add_bias(_contract(xp, input1, input2, weight), bias)


derivative(
    bilinear,
    input1=lambda xp, grad, input2, weight: _contract(
        xp, grad, input2.conj(), weight.conj().transpose(1, 0, 2)
    ),
    input2=lambda xp, grad, input1, weight: _contract(
        xp, grad, input1.conj(), weight.conj().transpose(2, 0, 1)
    ),
    weight=lambda xp, grad, input1, input2: xp.matmul(
        _rows(grad).T[:, None] * _rows(input1).T.conj(), _rows(input2).conj()
    ),
    bias=lambda grad: grad,
)
