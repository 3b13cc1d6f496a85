"""The ATen handle. Its ops are declared in `reference_runtime.ops`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ParamSpec, overload

import numpy as np
from numpy.typing import NDArray

from reference_runtime.autograd import graph, history, mode
from reference_runtime.core.device import Device
from reference_runtime.core.dtypes import DType, Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, Size
from reference_runtime.core.handle import TensorHandle, WeakTensorImplPtr
from reference_runtime.core.methods import TensorMethods
from reference_runtime.core.pointers import make_intrusive
from reference_runtime.core.tensor_impl import TensorImpl

P = ParamSpec("P")


class Tensor(TensorMethods):
    """A strided tensor with PyTorch's behaviour."""

    __slots__ = ()
    __array_priority__ = 1000  # NumPy scalars defer to the reflected operators.

    @property
    def shape(self) -> Size:
        """The size of each axis."""
        return Size(self.sizes())

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.sizes())

    @property
    def dtype(self) -> DType:
        """The element type."""
        return self._impl.get().dtype()

    @property
    def device(self) -> Device:
        """Where the elements are."""
        return self._impl.get().device()

    @property
    def requires_grad(self) -> bool:
        """Whether gradients flow to the tensor. It can be set on a leaf."""
        return graph.requires_grad(self._impl.get())

    @requires_grad.setter
    def requires_grad(self, value: bool) -> None:
        impl = self._impl.get()
        variable = impl._autograd
        if value and variable and variable.node:
            return
        if not self.is_leaf:
            enforce(value, "only a leaf can stop requiring grad: use detach()")
        elif value:
            enforce(self.dtype.kind >= Kind.FLOATING, f"{self.dtype} cannot require gradients")
            graph.make_leaf(impl)
        elif impl._autograd:
            impl._autograd.node = None

    @property
    def grad_fn(self) -> graph.Node | None:
        """The recorded operation that produced the tensor."""
        return history.grad_fn(self._impl.get())

    @property
    def is_leaf(self) -> bool:
        """Whether no recorded operation produced the tensor."""
        return self.grad_fn is None

    @property
    def retains_grad(self) -> bool:
        """Whether `retain_grad` was called."""
        variable = self._impl.get()._autograd
        return variable is not None and variable.retains

    @property
    def grad(self) -> Tensor | None:
        """The gradient that `backward` has accumulated."""
        variable = self._impl.get()._autograd
        return variable.grad if variable else None

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        if value is not None:
            if not isinstance(value, Tensor):
                raise TypeError(f"a gradient must be a tensor, got {type(value).__name__}")
            wanted = graph.output_of(self._impl.get())
            enforce(value is not self, "a tensor cannot be its own gradient")
            enforce(graph.output_of(value._impl.get()) == wanted, f"the gradient must be {wanted}")
        graph.variable_of(self._impl.get()).grad = value

    @property
    def data(self) -> Tensor:
        """The same elements, hidden from autograd: even writes to them go unnoticed."""
        impl = self._impl.get()
        alias = make_tensor(TensorImpl, impl.storage(), *impl.geometry())
        alias._impl.get()._dtype = impl.dtype()
        return alias

    @data.setter
    def data(self, value: Tensor) -> None:
        impl, source = self._impl.get(), value._impl.get()
        differentiable = source.dtype().kind >= Kind.FLOATING
        enforce(differentiable or not self.requires_grad, f"{value.dtype} cannot require gradients")
        impl.set_storage(source.storage(), source.storage_offset())
        impl.set_sizes_and_strides(source.sizes(), source.strides())
        impl._dtype = source.dtype()

    @property
    def _version(self) -> int:
        return graph.counter_of(self._impl.get())[0]

    def numpy(self, *, force: bool = False) -> NDArray[np.generic]:
        """Return the elements as a NumPy array on the same memory. `force` copies if it must."""
        if force:
            return self.storage().backend().to_host(self._impl.get().array())
        is_recorded = self.requires_grad and mode.state.enabled
        enforce(not is_recorded, "a tensor that requires grad has no numpy(): detach() it first")
        return super().numpy()

    def dim(self) -> int:
        """Return the number of axes."""
        return self.ndim

    @overload
    def size(self, dim: None = None) -> Size: ...
    @overload
    def size(self, dim: int) -> int: ...
    def size(self, dim: int | None = None) -> Size | int:
        """Return the size of each axis, or of one."""
        return self.shape if dim is None else self._impl.get().size(dim)

    @overload
    def stride(self, dim: None = None) -> Ints: ...
    @overload
    def stride(self, dim: int) -> int: ...
    def stride(self, dim: int | None = None) -> Ints | int:
        """Return the stride of each axis, or of one."""
        return self.strides() if dim is None else self._impl.get().stride(dim)

    def element_size(self) -> int:
        """Return the bytes per element."""
        return self.dtype.itemsize

    def data_ptr(self) -> int:
        """Return the address of the first element, or 0 if there is none."""
        if self.numel() == 0:
            return 0
        return self.storage().data_ptr() + self.storage_offset() * self.element_size()

    def tolist(self) -> Any:
        """Return the values as nested lists of Python numbers."""
        return self.storage().backend().to_host(self._impl.get().array()).tolist()

    def item(self) -> Any:
        """Return the only value as a Python number."""
        array = self._impl.get().array()
        if array.size != 1:
            raise RuntimeError(f"a tensor with {array.size} elements is not a single number")
        return array.item()

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __index__(self) -> int:
        if self.numel() != 1 or self.dtype.kind > Kind.INTEGER:
            raise TypeError("only an integer tensor with one element can be an index")
        return int(self.item())

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("a tensor with no dimensions has no length")
        return self.size(0)

    def __iter__(self) -> Iterator[Tensor]:
        return (self[row] for row in range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.numpy(), dtype, copy=copy)

    def __hash__(self) -> int:
        return id(self)


class WeakTensor:
    """A weak handle, which keeps no data alive."""

    __slots__ = ("_impl",)

    def __init__(self, tensor: TensorHandle | WeakTensor) -> None:
        self._impl: WeakTensorImplPtr = WeakTensorImplPtr(tensor._impl)

    def lock(self) -> Tensor:
        """Return a new strong handle, which is undefined once expired."""
        return Tensor(self._impl.lock())

    def expired(self) -> bool:
        """Return whether the last strong handle has gone."""
        return self._impl.expired()

    def use_count(self) -> int:
        """Return the number of strong pointers."""
        return self._impl.use_count()

    def weak_use_count(self) -> int:
        """Return the number of weak pointers, plus 1 until expired."""
        return self._impl.weak_use_count()

    def reset(self) -> None:
        """Drop the weak count."""
        self._impl.reset()


def make_tensor(impl: Callable[P, TensorImpl], /, *args: P.args, **kwargs: P.kwargs) -> Tensor:
    """Build `impl(*args, **kwargs)` and return its only handle."""
    return Tensor(make_intrusive(impl, *args, **kwargs))
