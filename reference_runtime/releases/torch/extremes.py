"""Which of several equal extremes gave its index, and got the gradient."""

from typing import Any

from reference_runtime import torch
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.forms import FUNCTIONS, Function
from reference_runtime.releases.history import predates
from reference_runtime.releases.torch.declaring import old_op, results


def _declare(name: str, wins: Function) -> None:
    current, first_index = FUNCTIONS[name].call, FUNCTIONS[f"arg{name}"].call

    @old_op("1.7", f"arg{name}")
    def last_index(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
        values, axis = (input.flatten(), 0) if dim is None or not input.ndim else (input, dim)
        return values.size(axis) - 1 - first_index(values.flip(axis), axis, keepdim)

    @old_op("1.9", name)
    def extreme(input: Tensor, dim: Any = None, keepdim: bool = False, other: Any = None) -> Any:
        other = dim if isinstance(dim, Tensor) else other
        if other is not None:
            return torch.where(wins(input, other), input, other)
        if not predates("torch", "1.7"):
            return current(input) if dim is None else current(input, dim, keepdim)
        if dim is None:
            return _for_each_tie(input, current(input.detach()))
        indices = last_index(input, dim, keepdim=True)
        found = {"values": input.gather(dim, indices), "indices": indices}
        return results(name, **{k: x if keepdim else x.squeeze(dim) for k, x in found.items()})


def _for_each_tie(input: Tensor, extreme: Tensor) -> Tensor:
    """Return `extreme`, so that each element that equals it gets the whole gradient."""
    if not input.requires_grad:
        return extreme
    return extreme + (input - input.detach())[input == extreme].sum()


_declare("max", torch.gt)
_declare("min", torch.lt)
