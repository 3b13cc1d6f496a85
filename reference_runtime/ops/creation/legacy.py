"""The constructors from before `torch.tensor`: `torch.FloatTensor(...)` and `torch.Tensor(...)`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reference_runtime.core.device import CPU, Device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.geometry import Size
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.data import as_tensor
from reference_runtime.ops.creation.filled import empty
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import get_default_dtype


def _construct(args: tuple[Any, ...], dtype: DType, device: Device) -> Tensor:
    """Read integers or a `Size` as sizes, and any other sequence as data."""
    first = args[0] if len(args) == 1 else None
    if isinstance(first, Tensor):
        if (first.dtype, first.device) != (dtype, device):
            raise TypeError(f"expected a tensor of {dtype} on {device}")
        return first[...]
    if isinstance(first, Sequence | np.ndarray) and not isinstance(first, Size):
        return as_tensor(first, dtype, device)
    return empty(*args or [0], dtype=dtype, device=device)


@dataclass(frozen=True)
class TensorType:
    """Such as `torch.FloatTensor`: it builds tensors, and `isinstance` tells them by it."""

    dtype: DType
    device: Device = CPU

    def __call__(self, *args: Any) -> Tensor:
        """Return a tensor of the given data, or an empty one of the given sizes."""
        return _construct(args, self.dtype, self.device)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, Tensor) and TensorType(value.dtype, value.device) == self


@composite(function=False, method=True)
def new(input: Tensor, *args: Any) -> Tensor:
    """Like `torch.FloatTensor(...)`, with the dtype and device of `input`."""
    return _construct(args, input.dtype, input.device)


@composite(function=False, operator="init")
def _init(input: Tensor, impl: Any = None, *sizes: int) -> None:
    """Copy a pointer or a handle; or, given data or sizes, build a tensor of the default dtype."""
    if sizes or isinstance(impl, int | list | tuple | range | np.ndarray):
        impl = _construct((impl, *sizes), get_default_dtype(), CPU)
    TensorHandle.__init__(input, impl)
