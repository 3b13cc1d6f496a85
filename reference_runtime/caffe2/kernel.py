"""What an operator type of a net is: its arguments, its shape function and its computation."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType, from_numpy_dtype, string
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints

MANY = 2**31
"""The upper limit of an operator that takes any number of inputs or outputs."""


class TensorShape(NamedTuple):
    """What a shape function knows of a tensor."""

    dims: Ints
    dtype: DType


class Int8Tensor(NamedTuple):
    """A quantised blob, which stands for `scale * (data - zero_point)`."""

    data: Array
    scale: float
    zero_point: int


def shape_of(blob: Array | Int8Tensor) -> TensorShape:
    """Return the dims and dtype of a blob."""
    array = blob.data if isinstance(blob, Int8Tensor) else blob
    dtype = string if array.dtype.hasobject else from_numpy_dtype(array.dtype)
    return TensorShape(tuple(array.shape), dtype)


def canonical_axis(axis: int, rank: int) -> int:
    """Return `axis` counted from the front. Unlike in PyTorch, a scalar has no axis at all."""
    enforce(-rank <= axis < rank, f"axis {axis} is out of range for {rank} dimensions")
    return axis % rank


@dataclass(frozen=True)
class Kernel(ABC):
    """Base of the operator types. A subclass is a frozen dataclass of the operator's arguments."""

    num_inputs: ClassVar[tuple[int, int]] = (1, 1)
    """The fewest and the most inputs."""
    num_outputs: ClassVar[tuple[int, int]] = (1, 1)
    """The fewest and the most outputs."""
    dtypes: ClassVar[tuple[tuple[DType, ...], ...]] = ()
    """The dtypes that each input may have. Inputs beyond the end may have any."""
    rowwise: ClassVar[bool] = False
    """Whether row `i` of each output depends only on row `i` of the first input."""

    def shapes(self, inputs: Sequence[TensorShape]) -> Sequence[TensorShape | None]:
        """Return the shape of each output where it is known. Raise if the dims do not fit."""
        return ()

    @abstractmethod
    def run(self, xp: Namespace, inputs: Sequence[Array]) -> Sequence[Any]:
        """Return the outputs, leaving the inputs as they are. `xp` is NumPy or CuPy."""


class DescribesShape(Kernel):
    """An operator whose last output lists sizes, and so follows from the input shapes alone."""

    @abstractmethod
    def sizes(self, inputs: Sequence[TensorShape]) -> Sequence[int]:
        """Return the values of the last output."""

    def sizes_array(self, xp: Namespace, inputs: Sequence[TensorShape]) -> Array:
        """Return the last output."""
        shape = self.shapes(inputs)[-1]
        assert shape is not None
        return xp.asarray(list(self.sizes(inputs)), dtype=shape.dtype.numpy)
