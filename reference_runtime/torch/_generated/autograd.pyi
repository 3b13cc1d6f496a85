# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.gradients import Gradients
from reference_runtime.ops.gradients import Tensors
def backward(tensors: Tensors, grad_tensors: Gradients = None, retain_graph: builtins.bool | None = None, create_graph: builtins.bool = False, *, inputs: Tensors | None = None) -> None:
    """Add the gradient of `tensors` to `.grad` of each leaf, or of each of `inputs`."""
def grad(outputs: Tensors, inputs: Tensors, grad_outputs: Gradients = None, retain_graph: builtins.bool | None = None, create_graph: builtins.bool = False, only_inputs: builtins.bool = True, allow_unused: builtins.bool | None = None, *, materialize_grads: builtins.bool = False) -> builtins.tuple[Tensor | None, ...]:
    """Return the gradient of `outputs` with respect to each of `inputs`."""
