"""The two classic ways to make a leaf from a tensor."""

from __future__ import annotations

from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation import tensor


class Parameter(Tensor):
    """A leaf on the memory of `data` that requires gradients by default."""

    __slots__ = ()

    def __init__(self, data: Tensor | None = None, requires_grad: bool = True) -> None:
        TensorHandle.__init__(self, tensor([]) if data is None else data.detach())
        self.requires_grad = requires_grad


def Variable(data: Tensor, requires_grad: bool = False) -> Tensor:
    """Return a leaf on the memory of `data`."""
    return data.detach().requires_grad_(requires_grad)
