"""Shorthands for declaring old PyTorch. The modules here see current PyTorch in `torch`."""

from collections.abc import Callable
from functools import update_wrapper
from typing import TypeVar

from reference_runtime import torch
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import Function, with_out_keyword
from reference_runtime.ops.framework.results import Write, write_in_place
from reference_runtime.ops.framework.tuples import Results, named_results
from reference_runtime.releases.history import before

F = TypeVar("F", bound=Function)


def old_op(until: str, *names: str, method: bool = True, inplace: bool = False) -> Callable[[F], F]:
    """Declare a function with `out=`, and its methods, for the releases before `until`."""

    def declare(compute: F) -> F:
        def in_place(self: Tensor, *args: object, **kwargs: object) -> Tensor:
            return write_in_place(self, compute, args, kwargs)

        function = update_wrapper(with_out_keyword(compute, Write.OUT), compute)
        for name in names or [compute.__name__]:
            before(until, f"torch.{name}")(function)
            if method:
                before(until, f"torch.Tensor.{name}")(compute)
            if inplace:
                before(until, f"torch.Tensor.{name}_")(in_place)
        return compute

    return declare


def results(op: str, **tensors: Tensor) -> Results:
    """Return the named tuple of an op's results."""
    return named_results(op, tuple(tensors))(tensors.values())


def is_integral(*operands: object) -> bool:
    """Return whether each operand is a tensor of integers or truth values, or such a number."""
    return all(
        not (each.dtype.is_floating_point or each.dtype.is_complex)
        if isinstance(each, Tensor)
        else not isinstance(each, float | complex)
        for each in operands
    )


def in_dtype_of(tensor: Tensor, operand: Tensor | float) -> Tensor:
    """Convert a number to the tensor's dtype, dropping a fraction. A tensor stays as it is."""
    if isinstance(operand, Tensor):
        return operand
    number = int(operand) if is_integral(tensor) else operand
    return torch.tensor(number, dtype=tensor.dtype, device=tensor.device)
