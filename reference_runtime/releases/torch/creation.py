"""The old defaults of new tensors: their dtype, their length and their strides."""

from collections.abc import Sequence
from typing import Any

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import FUNCTIONS, METHODS, Function
from reference_runtime.releases.history import before, predates

_LIKE = ("empty", "zeros", "ones", "full", "rand", "randn", "randint")
_CASTS = ("byte", "char", "short", "int", "long", "half", "float", "double", "bool")


@before("1.7", "torch.full")
def full(size: Sequence[int], fill_value: float, **options: Any) -> Tensor:
    """Fill a tensor of the default dtype, whatever the value. 1.6 refused to choose."""
    if options.get("dtype") is None and options.get("out") is None:
        is_settled = predates("torch", "1.6") or not isinstance(fill_value, int)
        enforce(is_settled, "full needs a dtype for an integer or a truth value")
        options["dtype"] = torch.get_default_dtype()
    return torch.full(size, fill_value, **options)


def _with_100_steps(current: Function) -> Function:
    def function(start: float, end: float, steps: int = 100, *args: Any, **options: Any) -> Any:
        return current(start, end, steps, *args, **options)

    return function


def _contiguous(current: Function) -> Function:
    """Lay a new tensor out in rows, unless a memory format is asked for."""

    def function(input: Tensor, *args: object, **options: object) -> Any:
        result = current(input, *args, **options)
        if result is input or options.get("memory_format") or not isinstance(result, Tensor):
            return result
        if result.is_leaf and result.requires_grad:
            return result.detach().contiguous().requires_grad_()
        return result.contiguous()

    return function


for _name in ("linspace", "logspace"):
    before("1.11", f"torch.{_name}")(_with_100_steps(FUNCTIONS[_name].call))
for _name in ("clone", *(f"{each}_like" for each in _LIKE)):
    before("1.5", f"torch.{_name}")(_contiguous(FUNCTIONS[_name].call))
for _name in ("clone", "to", "type", "type_as", *_CASTS):
    before("1.5", f"torch.Tensor.{_name}")(_contiguous(METHODS[_name].call))
