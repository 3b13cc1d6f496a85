"""Reading the tensor arguments of composites, with PyTorch's error for anything else."""

from collections.abc import Sequence

from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor
from reference_runtime.core.tensor_impl import TensorImpl


def impl_of(tensor: object) -> TensorImpl:
    """Return the implementation of an argument that must be a tensor."""
    if not isinstance(tensor, TensorHandle):
        raise TypeError(f"expected a tensor, got {type(tensor).__name__}")
    impl: TensorImpl = tensor._impl._target
    return impl


def impls_of(tensors: object) -> list[TensorImpl]:
    """Return the implementations of an argument that must be a list or tuple of tensors."""
    if not isinstance(tensors, list | tuple):
        raise TypeError(f"expected a list or tuple of tensors, got {type(tensors).__name__}")
    return [impl_of(each) for each in tensors]


def as_tensors(arguments: Sequence[Tensor | Sequence[Tensor]]) -> list[Tensor]:
    """Read `*arguments` given either as tensors or as one sequence of them."""
    if len(arguments) == 1 and isinstance(arguments[0], list | tuple):
        arguments = arguments[0]
    tensors = [each for each in arguments if isinstance(each, Tensor)]
    if len(tensors) != len(arguments):
        raise TypeError("expected only tensors")
    return tensors
