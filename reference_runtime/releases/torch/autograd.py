"""Autograd from the time of `Variable`, when a `Function` was an instance to call."""

from operator import attrgetter
from typing import Any

from reference_runtime import torch
from reference_runtime.autograd.function import Function, FunctionCtx
from reference_runtime.core.tensor import Tensor
from reference_runtime.releases.history import before
from reference_runtime.releases.torch.deprecated import UNTIL

_CONTEXT = (
    *("save_for_backward", "saved_tensors", "needs_input_grad"),
    *("mark_dirty", "mark_non_differentiable"),
)

for _name in _CONTEXT:
    before("1.5", f"torch.autograd.Function.{_name}")(property(attrgetter(f"_context.{_name}")))


@before("1.5", "torch.autograd.Function.__call__")
def _call(self: Any, *inputs: Tensor) -> Any:
    """Record the instance's `forward` as one operation, whose derivative is its `backward`."""
    if not all(isinstance(each, Tensor) for each in inputs):
        raise TypeError("a Function in the old style takes only tensors")

    class Bound(Function):
        @staticmethod
        def forward(ctx: FunctionCtx, *tensors: Tensor) -> Any:
            self._context = ctx
            return self.forward(*tensors)

        @staticmethod
        def backward(ctx: FunctionCtx, *gradients: Tensor) -> Any:
            return self.backward(*gradients)

    return Bound.apply(*inputs)


@before(UNTIL, "torch.autograd.Variable")
def _variable(data: Tensor, requires_grad: bool = False, volatile: bool = False) -> Tensor:
    """Return a leaf. `volatile` has had no effect since 0.4."""
    return torch.autograd.Variable(data, requires_grad)


@before(UNTIL, "torch.autograd.backward")
def _backward(*args: Any, **kwargs: Any) -> None:
    """Accept `grad_variables` for `grad_tensors`."""
    if "grad_variables" in kwargs:
        kwargs["grad_tensors"] = kwargs.pop("grad_variables")
    torch.autograd.backward(*args, **kwargs)


before("2.0", "torch.autograd.variable")(torch.tensor)
before(UNTIL, "torch.Tensor.volatile")(property(lambda self: False, lambda self, value: None))
