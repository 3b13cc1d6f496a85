"""Functions in the old style: an instance is called, and is its own context."""

from operator import attrgetter
from typing import Any

from reference_runtime.autograd.function import Function, FunctionCtx
from reference_runtime.core.tensor import Tensor
from reference_runtime.releases.history import before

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
