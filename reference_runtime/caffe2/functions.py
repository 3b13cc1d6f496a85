"""Everyday uses of the handle: allocate, flatten, append rows and trim them."""

from collections.abc import Sequence

from reference_runtime.caffe2.tensor import Tensor
from reference_runtime.core.context import Context
from reference_runtime.core.device import DeviceLike
from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce


def empty(dims: Sequence[int], dtype: DType, device: DeviceLike = "cpu") -> Tensor:
    """Return a tensor whose elements are allocated but not set."""
    tensor = Tensor(dims, device)
    tensor.raw_mutable_data(dtype)
    return tensor


def flatten(tensor: Tensor, axis: int = 1) -> Tensor:
    """Return a copy as a matrix, whose rows run over the axes before `axis`."""
    matrix = tensor.clone()
    matrix.reshape([tensor.size_to_dim(axis), tensor.size_from_dim(axis)])
    return matrix


def append(dataset: Tensor, rows: Tensor, growth_pct: float = 40) -> None:
    """Copy `rows` to the end of `dataset`, which grows by `growth_pct` when it is full."""
    enforce(dataset.sizes()[1:] == rows.sizes()[1:], "append needs rows of the same shape")
    enforce(rows.is_contiguous(), "append needs contiguous rows")
    values, start = rows.data(dataset.meta()).copy(), dataset.size()
    context = Context(dataset.get_device_type())
    dataset.extend_to(dataset.dim(0) + rows.dim(0), growth_pct, context)
    dataset.raw_mutable_data()[start:] = values


def trim(dataset: Tensor, multiple_of: int) -> None:
    """Drop the last rows, so that a multiple of `multiple_of` remains. The buffer stays."""
    enforce(multiple_of >= 1, f"cannot trim to a multiple of {multiple_of}")
    dataset.shrink_to(dataset.dim(0) // multiple_of * multiple_of)
