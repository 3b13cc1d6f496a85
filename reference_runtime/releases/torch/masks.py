"""Masks of uint8, which comparisons returned before there was a bool dtype."""

from typing import Any

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import FUNCTIONS, METHODS, Function
from reference_runtime.releases.history import before

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_MASKED = ("masked_fill", "masked_scatter", "masked_select")


def _truth(mask: Tensor) -> Tensor:
    return mask != 0 if mask.dtype is torch.uint8 else mask


def _returning_bytes(current: Function) -> Function:
    def function(*args: object, **kwargs: object) -> Any:
        result = current(*args, **kwargs)
        return result.to(torch.uint8) if isinstance(result, Tensor) else result

    return function


def _taking_bytes(current: Function) -> Function:
    def function(input: Tensor, mask: Tensor, *args: object, **kwargs: object) -> Any:
        return current(input, _truth(mask), *args, **kwargs)

    return function


for _name in (*_COMPARISONS, "isnan", "isinf", "isfinite"):
    before("1.2", f"torch.{_name}")(_returning_bytes(FUNCTIONS[_name].call))
for _name in (*_COMPARISONS, *(f"__{each}__" for each in _COMPARISONS)):
    before("1.2", f"torch.Tensor.{_name}")(_returning_bytes(METHODS[_name].call))
for _name in _MASKED:
    before("2.1", f"torch.{_name}")(_taking_bytes(FUNCTIONS[_name].call))
for _name in (*_MASKED, "masked_fill_", "masked_scatter_"):
    before("2.1", f"torch.Tensor.{_name}")(_taking_bytes(METHODS[_name].call))


@before("1.2", "torch.Tensor.__invert__")
def _invert(self: Tensor) -> Tensor:
    """Negate a mask, not its bits."""
    enforce(self.dtype is torch.uint8, "~ is only for masks of uint8")
    return 1 - self
