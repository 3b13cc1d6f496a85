"""Forms that PyTorch 2.13 only warns about. The runtime has them once a release is named."""

import math
from typing import Any

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.legacy import TensorType
from reference_runtime.ops.framework.forms import FUNCTIONS, METHODS, Function
from reference_runtime.ops.framework.results import Write, write
from reference_runtime.releases.history import before

UNTIL = "2.14"
_SCALED = {"add": "alpha", "sub": "alpha", "addcmul": "value", "addcdiv": "value"}
"""The keyword that has taken the place of a number before the last tensors."""
_INITIALISERS = (
    *("uniform", "normal", "constant", "eye", "dirac", "orthogonal", "sparse"),
    *("xavier_uniform", "xavier_normal", "kaiming_uniform", "kaiming_normal"),
)


def _with_leading_scalar(current: Function, keyword: str) -> Function:
    def function(input: object, *args: object, **kwargs: object) -> Any:
        if len(args) > 1 and (keyword == "alpha" or len(args) == 3):
            return current(input, *args[1:], **{keyword: args[0]}, **kwargs)
        return current(input, *args, **kwargs)

    return function


for _name, _keyword in _SCALED.items():
    before(UNTIL, f"torch.{_name}")(_with_leading_scalar(FUNCTIONS[_name].call, _keyword))
    for _each in (_name, f"{_name}_"):
        before(UNTIL, f"torch.Tensor.{_each}")(_with_leading_scalar(METHODS[_each].call, _keyword))
for _name in _INITIALISERS:
    before(UNTIL, f"torch.nn.init.{_name}")(FUNCTIONS[f"nn.init.{_name}_"].call)


@before(UNTIL, "torch.range")
def inclusive_range(
    start: float,
    end: float,
    step: float = 1,
    *,
    out: Tensor | None = None,
    dtype: torch.dtype | None = None,
    requires_grad: bool = False,
    **options: Any,
) -> Tensor:
    """Count up to `end` inclusive, in the default dtype even for integers."""
    dtype = dtype or (torch.get_default_dtype() if out is None else out.dtype)
    start, end, step = map(float if dtype.is_floating_point else int, (start, end, step))
    enforce(step != 0 and (end - start) * step >= 0, "the step must lead from start to end")
    counts = torch.arange(math.floor((end - start) / step) + 1, dtype=torch.float64, **options)
    values = (start + counts * step).to(dtype).requires_grad_(requires_grad)
    return values if out is None else write(out, values, Write.OUT)


@before(UNTIL, "torch.Tensor.resize")
def _resize(self: Tensor, *sizes: int) -> Tensor:
    """Give the same number of elements another shape: a view if contiguous, else a copy."""
    return self.contiguous().view(*sizes)


@before(UNTIL, "torch.Tensor.resize_as")
def _resize_as(self: Tensor, tensor: Tensor) -> Tensor:
    return _resize(self, *tensor.shape)


@before(UNTIL, "torch.set_default_tensor_type")
def set_default_tensor_type(t: Any) -> None:
    """Set the default dtype from a class such as `torch.DoubleTensor`, or from its name."""
    tensor_type = vars(torch).get(t.removeprefix("torch.")) if isinstance(t, str) else t
    if not isinstance(tensor_type, TensorType):
        raise NotImplementedError(f"set_default_tensor_type({t!r})")
    torch.set_default_dtype(tensor_type.dtype)
