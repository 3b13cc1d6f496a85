"""Questions about a tensor's size and place."""

from __future__ import annotations

from reference_runtime.core.device import CPU, CUDA
from reference_runtime.core.layout import Layout
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.shapes.arguments import impl_of


@composite()
def numel(input: Tensor) -> int:
    """Return the number of elements."""
    return impl_of(input).numel()


@composite(function=False, method=True)
def nelement(input: Tensor) -> int:
    """Return the number of elements."""
    return input.numel()


@composite(function=False, method=True)
def ndimension(input: Tensor) -> int:
    """Return the number of axes."""
    return input.ndim


@composite(function=False, attribute=True)
def itemsize(input: Tensor) -> int:
    """The bytes per element."""
    return input.element_size()


@composite(function=False, attribute=True)
def nbytes(input: Tensor) -> int:
    """The bytes that the elements would fill if they were contiguous."""
    return input.numel() * input.element_size()


@composite(function=False, attribute=True)
def layout(input: Tensor) -> Layout:
    """How the elements are stored, which is always with strides."""
    return Layout.STRIDED


@composite(function=False, attribute=True)
def is_cpu(input: Tensor) -> bool:
    """Whether the elements are on the CPU."""
    return input.device is CPU


@composite(function=False, attribute=True)
def is_cuda(input: Tensor) -> bool:
    """Whether the elements are on the GPU."""
    return input.device is CUDA


@composite(method=True)
def get_device(input: Tensor) -> int:
    """Return the index of the tensor's GPU, or -1 on the CPU."""
    index = impl_of(input).device().index
    return -1 if index is None else index


@composite(method=True)
def is_same_size(input: Tensor, other: Tensor) -> bool:
    """Return whether two tensors have one shape."""
    return impl_of(input).sizes() == impl_of(other).sizes()


@composite(method=True)
def is_nonzero(input: Tensor) -> bool:
    """Return whether the only element differs from zero."""
    return bool(input)
