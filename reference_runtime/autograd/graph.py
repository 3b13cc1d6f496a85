"""The recorded graph, and what autograd knows about each tensor."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from enum import Enum
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from reference_runtime.backends import Array
from reference_runtime.core.device import Device
from reference_runtime.core.dtypes import DType
from reference_runtime.core.geometry import Ints

if TYPE_CHECKING:
    from reference_runtime.core.strided import StridedImpl
    from reference_runtime.core.tensor import Tensor

Backward: TypeAlias = Callable[..., Sequence[Array | None]]
"""From the gradient of each output to that of each input. It must not write to its arguments."""

Counter: TypeAlias = list[int]
"""Its one item counts the writes to a tensor, its views and what was detached from them."""

Saved: TypeAlias = tuple[Counter, int]
"""A tensor's counter, and its value when an operation kept the tensor for its derivative."""

Output: TypeAlias = tuple[Ints, DType, Device]
Edge: TypeAlias = tuple["Node", int]
"""A node and one of its outputs."""

_sequence = count()


class Node:
    """One recorded operation. A leaf is a node without a `backward`."""

    __slots__ = ("backward", "edges", "hooks", "order", "outputs", "retained", "saved", "title")

    def __init__(
        self,
        title: str,
        edges: Sequence[Edge | None],
        outputs: Sequence[Output],
        backward: Backward | None,
        saved: list[Saved] | None = None,
    ) -> None:
        self.title = title
        self.edges = edges
        self.outputs = outputs
        self.backward = backward
        self.saved = saved
        """The tensors that `backward` reads. If there are any, it runs only once."""
        self.order = next(_sequence)
        self.retained: dict[int, weakref.ref[Variable]] | None = None
        """By output, the variable whose `.grad` accumulates it."""
        self.hooks: dict[object, tuple[int, Callable[[Array], Array]]] | None = None

    def name(self) -> str:
        """Return a name in PyTorch's style, such as `AddBackward0`."""
        return f"{self.title.title().replace('_', '')}Backward0"

    def __repr__(self) -> str:
        return f"<{self.name()}>"

    def retain(self, index: int, variable: Variable) -> None:
        """Accumulate the gradient of an output in `variable.grad`."""
        self.retained = {**(self.retained or {}), index: weakref.ref(variable)}


class Variable:
    """The autograd state of a tensor. It requires gradients exactly when it has a node."""

    __slots__ = ("__weakref__", "grad", "index", "leaf", "node", "retains", "strides")

    def __init__(self, node: Node | None = None, index: int = 0) -> None:
        self.node = node
        self.index = index
        self.grad: Tensor | None = None
        self.leaf: Node | None = None
        self.retains = False
        self.strides: Ints | None = None
        """The strides of a leaf, which its gradient copies."""

    def attach(self, node: Node | None, index: int = 0) -> None:
        """Become an output of another node, after a write."""
        if self.retains and self.node and self.node.retained:
            self.node.retained.pop(self.index, None)
        self.node, self.index = node, index
        if self.retains and node:
            node.retain(index, self)


class Origin(Enum):
    """How a view came about. Unless plainly, its history cannot follow a write."""

    PLAIN = ""
    NO_GRAD = "was created with gradients off"
    MULTIPLE = "is one of several outputs of a function"
    CUSTOM = "was returned by a custom Function"


View: TypeAlias = tuple["StridedImpl", int, Origin]
"""A view's base, which is no view itself; the version that its node reflects; and its origin."""


def variable_of(impl: StridedImpl) -> Variable:
    """Return the tensor's autograd state, creating it on first use."""
    if impl._autograd is None:
        impl._autograd = Variable()
    return impl._autograd


def counter_of(impl: StridedImpl) -> Counter:
    """Return the tensor's version counter, creating it on first use."""
    if impl._counter is None:
        impl._counter = [0]
    return impl._counter


def save(impl: StridedImpl) -> Saved:
    """Note the tensor's present version."""
    counter = counter_of(impl)
    return counter, counter[0]


def output_of(impl: StridedImpl) -> Output:
    """Describe the gradient that a tensor expects."""
    return impl._sizes, impl._dtype, impl._storage._device


def requires_grad(impl: StridedImpl) -> bool:
    """Return whether gradients flow to the tensor. A view follows its base."""
    variable = impl._autograd
    if variable is not None and variable.node is not None:
        return True
    view = impl._view
    return view is not None and view[0]._autograd is not None and view[0]._autograd.node is not None


def make_leaf(impl: StridedImpl) -> None:
    """Start to accumulate gradients for a tensor."""
    variable = variable_of(impl)
    if variable.leaf is None:
        variable.leaf = Node("accumulate_grad", (), (output_of(impl),), None)
        variable.leaf.retain(0, variable)
    variable.node, variable.index = variable.leaf, 0
