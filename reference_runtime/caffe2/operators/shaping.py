"""Operators that join tensors, reshape them or report their shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.caffe2.kernel import (
    MANY,
    DescribesShape,
    Kernel,
    TensorShape,
    canonical_axis,
    shape_of,
)
from reference_runtime.core.dtypes import int32, int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints

_CHANNEL_AXIS = {"NCHW": 1, "NHWC": 3}


@dataclass(frozen=True)
class Concat(DescribesShape):
    """Join along `axis`, or the channel axis of `order`. The second output has each one's share."""

    axis: int | None = None
    order: str | None = None
    add_axis: int = 0
    num_inputs = (1, MANY)
    num_outputs = (2, 2)

    def __post_init__(self) -> None:
        enforce(self.axis is None or self.order is None, "give axis or order, not both")
        enforce(self.order in (None, *_CHANNEL_AXIS), f"unknown order {self.order!r}")

    def output_axis(self, rank: int) -> int:
        """Return the axis of the output along which inputs of `rank` dimensions are joined."""
        axis = _CHANNEL_AXIS[self.order or "NCHW"] if self.axis is None else self.axis
        return canonical_axis(axis, rank + bool(self.add_axis))

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        first, dtype = inputs[0]
        axis = self.output_axis(len(first))
        after = axis if self.add_axis else axis + 1
        for dims, _ in inputs:
            enforce(
                (len(dims), dims[:axis], dims[after:]) == (len(first), first[:axis], first[after:]),
                f"cannot join {first} and {dims} along axis {axis}",
            )
        joined = (*first[:axis], sum(self.sizes(inputs)), *first[after:])
        return [TensorShape(joined, dtype), TensorShape((len(inputs),), int32)]

    def sizes(self, inputs: Sequence[TensorShape]) -> list[int]:
        return [1 if self.add_axis else dims[self.output_axis(len(dims))] for dims, _ in inputs]

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        dtypes = sorted({str(blob.dtype) for blob in inputs})
        enforce(len(dtypes) == 1, f"the inputs must have one dtype, got {' and '.join(dtypes)}")
        join = xp.stack if self.add_axis else xp.concatenate
        joined = join(list(inputs), axis=self.output_axis(inputs[0].ndim))
        return [joined, self.sizes_array(xp, [shape_of(blob) for blob in inputs])]


@dataclass(frozen=True)
class Reshape(DescribesShape):
    """Take `shape`, or the shape in a second input. The second output is the old shape.

    A 0 keeps the size at its position, unless the input is empty, and one -1 takes what is left.
    """

    shape: Sequence[int] | None = None
    num_inputs = (1, 2)
    num_outputs = (2, 2)

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape | None]:
        enforce(
            (self.shape is None) == (len(inputs) == 2),
            "give the shape either as an argument or as the second input",
        )
        dims, dtype = inputs[0]
        reshaped = None if self.shape is None else TensorShape(_resolve(dims, self.shape), dtype)
        return [reshaped, TensorShape((len(dims),), inputs[1].dtype if inputs[1:] else int64)]

    def sizes(self, inputs: Sequence[TensorShape]) -> Ints:
        return inputs[0].dims

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        wanted = listed_dims(inputs[1]) if self.shape is None else self.shape
        reshaped = inputs[0].reshape(_resolve(inputs[0].shape, wanted))
        return [reshaped, self.sizes_array(xp, [shape_of(blob) for blob in inputs])]


def listed_dims(blob: Array) -> Ints:
    """Return the dims that a blob holds as its values."""
    enforce(blob.ndim == 1 and blob.dtype.kind == "i", "a shape must be a vector of integers")
    return tuple(blob.tolist())


def _resolve(dims: Ints, wanted: Sequence[int]) -> Ints:
    """Replace the zeros and the -1 in `wanted`."""
    problem = f"cannot reshape {dims} to {list(wanted)}"
    enforce(list(wanted).count(-1) <= 1 and min(wanted, default=0) >= -1, problem)
    kept = dict(enumerate(dims)) if prod(dims) else {}
    sizes = [size or kept.get(axis, 0) for axis, size in enumerate(wanted)]
    rest = prod(size for size in sizes if size != -1)
    resolved = tuple(prod(dims) // max(rest, 1) if size == -1 else size for size in sizes)
    enforce(prod(resolved) == prod(dims), problem)
    return resolved


@dataclass(frozen=True)
class Shape(DescribesShape):
    """The size of every axis, or of those in `axes`."""

    axes: Sequence[int] = ()

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        return [TensorShape((len(self.sizes(inputs)),), int64)]

    def sizes(self, inputs: Sequence[TensorShape]) -> Sequence[int]:
        dims = inputs[0].dims
        enforce(
            all(0 <= axis < len(dims) for axis in self.axes),
            f"axes {list(self.axes)} are not all between 0 and {len(dims) - 1}",
        )
        return [dims[axis] for axis in self.axes] or dims

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        return [self.sizes_array(xp, [shape_of(inputs[0])])]


KERNELS: tuple[type[Kernel], ...] = (Concat, Reshape, Shape)
