"""The text form of a tensor."""

import numpy as np

from reference_runtime.core import dtypes
from reference_runtime.core.handle import TensorState

_IMPLIED_DTYPES = (dtypes.bool_, dtypes.int64, dtypes.float32, dtypes.complex64)


def format_tensor(state: TensorState | None) -> str:
    """Return `tensor([...])`, naming what the values do not imply, as PyTorch does."""
    if state is None:
        return "tensor(<undefined>)"
    parts = [_format_values(state)]
    if state.device != "cpu":
        parts.append(f"device={state.device!r}")
    if state.data is None or (state.numel == 0 and state.sizes != (0,)):
        parts.append(f"size={state.sizes}")
    if state.dtype not in (_IMPLIED_DTYPES if state.numel else (dtypes.float32,)):
        parts.append(f"dtype={state.dtype}")
    return f"tensor({', '.join(parts)})"


def _format_values(state: TensorState) -> str:
    values = state.data
    if values is None:
        return "<unallocated>"
    whole = True
    with np.errstate(all="ignore"):
        if state.dtype.is_floating_point:
            values = floats = values.astype(np.float64)
            whole = np.array_equal(floats, np.round(floats), equal_nan=True)
        fixed = state.dtype.is_complex or not whole
        return np.array2string(
            values,
            separator=", ",
            prefix="tensor(",
            precision=4,
            floatmode="fixed" if fixed else "maxprec",
        )
