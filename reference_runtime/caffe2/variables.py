"""Conversions between Variables (`reference_runtime.Tensor`) and plain `caffe2.Tensor`s."""

from collections.abc import Callable
from typing import Any

from reference_runtime.caffe2.tensor import Tensor
from reference_runtime.core.handle import TensorHandle
from reference_runtime.core.pointers import intrusive_ptr, make_intrusive
from reference_runtime.core.tensor import Tensor as Variable
from reference_runtime.core.tensor_impl import TensorImpl


def map_tensors(value: Any, convert: Callable[[TensorHandle], object]) -> Any:
    """Convert each defined tensor in `value`, through lists, tuples and the values of dicts."""
    if isinstance(value, TensorHandle):
        return convert(value) if value.defined() else value
    if isinstance(value, list):
        return [map_tensors(item, convert) for item in value]
    if isinstance(value, dict):
        return {key: map_tensors(item, convert) for key, item in value.items()}
    if isinstance(value, tuple):
        items = [map_tensors(item, convert) for item in value]
        unchanged = all(new is old for new, old in zip(items, value, strict=True))
        return value if unchanged else getattr(value, "_make", tuple)(items)
    return value


def unwrap(value: Any) -> Any:
    """Replace each Variable by a plain tensor on the same storage, with no autograd metadata."""
    return map_tensors(value, lambda t: Tensor(_shallow_copy(t)) if isinstance(t, Variable) else t)


def wrap(value: Any) -> Any:
    """Replace each plain tensor by a Variable on the same storage that requires no gradients."""
    return map_tensors(
        value, lambda t: t if isinstance(t, Variable) else Variable(_shallow_copy(t))
    )


def _shallow_copy(tensor: TensorHandle) -> intrusive_ptr[TensorImpl]:
    impl = tensor.unsafe_get_tensor_impl()
    copy = make_intrusive(TensorImpl, impl.storage(), *impl.geometry())
    copy.get()._dtype = impl.dtype()
    return copy
