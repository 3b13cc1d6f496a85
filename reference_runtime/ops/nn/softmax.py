"""Softmax and its relatives."""

from __future__ import annotations

import warnings

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import axis_of
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.nn.conventions import floating, functional


def _axes(input: Tensor, dim: int) -> Ints:
    """Return the axis to normalise over, or none if there is nothing to compare along it."""
    axis = axis_of(dim, input.ndim)
    return (axis,) if input.ndim and input.numel() else ()


@kernel(dtype=floating)
def _softmax(xp: Namespace, input: Array, axes: Ints) -> Array:
    powers = xp.exp(input - input.max(axes, keepdims=True))
    powers /= powers.sum(axes, keepdims=True)
    return powers


derivative(
    _softmax,
    input=lambda grad, result, axes: result * (grad - (grad * result).sum(axes, keepdims=True)),
)


@kernel(dtype=floating)
def _log_softmax(xp: Namespace, input: Array, axes: Ints) -> Array:
    shifted = input - input.max(axes, keepdims=True)
    shifted -= xp.log(xp.exp(shifted).sum(axes, keepdims=True))
    return shifted


derivative(
    _log_softmax,
    input=lambda xp, grad, result, axes: grad - xp.exp(result) * grad.sum(axes, keepdims=True),
)


@composite(names=["softmax", "special.softmax"], method=True, out=Write.OUT_SAME_DTYPE)
def softmax(input: Tensor, dim: int, dtype: DType | None = None) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
    return _softmax(input if dtype is None else input.to(dtype), _axes(input, dim))


@composite(names=["log_softmax", "special.log_softmax"], method=True, out=Write.OUT_SAME_DTYPE)
def log_softmax(input: Tensor, dim: int, dtype: DType | None = None) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
    return _log_softmax(input if dtype is None else input.to(dtype), _axes(input, dim))


def _chosen_dim(input: Tensor, dim: int | None, stacklevel: int) -> int:
    """Return `dim`, or else the axis that held the classes in early versions of PyTorch."""
    if dim is not None:
        return dim
    warnings.warn("an implicit dimension for softmax is deprecated", stacklevel=stacklevel + 1)
    return 0 if input.ndim in (0, 1, 3) else 1


@composite(names=functional("softmax"))
def functional_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
    return softmax(input, _chosen_dim(input, dim, _stacklevel), dtype)


@composite(names=functional("log_softmax"))
def functional_log_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
    return log_softmax(input, _chosen_dim(input, dim, _stacklevel), dtype)


@composite(names=functional("softmin"))
def softmin(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """Return `softmax(-input)`."""
    return softmax(-input, _chosen_dim(input, dim, _stacklevel), dtype)
