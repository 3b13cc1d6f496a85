"""`pickle`, `copy.copy` and `copy.deepcopy` of tensors.

A tensor is saved as its geometry and its whole storage. Both `pickle` and `deepcopy` visit an
object once, so tensors that shared a storage and are saved together share one again.
"""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from reference_runtime.core.dtypes import DType
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.storage import Storage
from reference_runtime.core.tensor import Tensor, make_tensor
from reference_runtime.core.tensor_impl import TensorImpl
from reference_runtime.ops.framework.kinds import composite


def rebuild_v1(
    cls: type[Tensor], storage: Storage, dtype: DType, geometry: Geometry, requires_grad: bool
) -> Tensor:
    """Return a leaf on `storage`. Pickles name this function, so another format needs another."""
    tensor = object.__new__(cls)
    tensor._impl = make_tensor(TensorImpl, storage, *geometry)._impl
    tensor._impl.get()._dtype = dtype
    tensor.requires_grad = requires_grad
    return tensor


def _parts(input: Tensor) -> tuple[type[Tensor], Storage, DType, Geometry, bool]:
    geometry = input._impl.get().geometry()
    return type(input), input.storage(), input.dtype, geometry, input.requires_grad


def _attributes(input: Tensor) -> dict[str, Any]:
    """Return the attributes of an instance of a subclass."""
    return getattr(input, "__dict__", {})


@composite(function=False, operator="reduce")
def _reduce(input: Tensor) -> tuple[Any, ...]:
    """Pickle the tensor as a leaf. As in PyTorch, its `.grad` is left out."""
    return rebuild_v1, _parts(input), _attributes(input) or None


@composite(function=False, operator="copy")
def _copy(input: Tensor) -> Tensor:
    """Return a new leaf on the same storage, without `.grad`."""
    if not input.defined():
        return Tensor()
    copy = rebuild_v1(*_parts(input))
    _attributes(copy).update(_attributes(input))
    return copy


@composite(function=False, operator="deepcopy")
def _deepcopy(input: Tensor, memo: dict[int, Any]) -> Tensor:
    """Return a leaf on a copy of the storage, with a copy of `.grad`."""
    if not input.defined():
        return Tensor()
    enforce(input.is_leaf, "only a leaf can be deep-copied: detach() it first")
    copy = memo[id(input)] = rebuild_v1(*deepcopy(_parts(input), memo))
    if input.grad is not None:
        copy.grad = deepcopy(input.grad, memo)
    _attributes(copy).update(deepcopy(_attributes(input), memo))
    return copy
