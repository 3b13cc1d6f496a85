"""Pure arithmetic on sizes, strides and offsets."""

import operator
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, overload

Ints: TypeAlias = tuple[int, ...]


class Geometry(NamedTuple):
    """Where a tensor's elements lie in its storage, in elements."""

    sizes: Ints
    strides: Ints
    offset: int = 0

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.sizes)

    @property
    def extent(self) -> int:
        """How many elements the storage must have."""
        if 0 in self.sizes:
            return 0
        axes = zip(self.sizes, self.strides, strict=True)
        return self.offset + 1 + sum((size - 1) * stride for size, stride in axes)


class Size(tuple[int, ...]):
    """The sizes of a tensor, as `torch.Size`."""

    __slots__ = ()

    def numel(self) -> int:
        """Return the number of elements of a tensor of this size."""
        return prod(self)

    @overload
    def __getitem__(self, index: SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "Size": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "int | Size":
        if isinstance(index, slice):
            return Size(tuple.__getitem__(self, index))
        return tuple.__getitem__(self, index)

    def __add__(self, other: tuple[Any, ...]) -> "Size":
        return Size(tuple.__add__(self, other))

    def __radd__(self, other: Ints) -> "Size":
        return Size((*other, *self)) if isinstance(other, tuple) else NotImplemented

    def __mul__(self, count: SupportsIndex) -> "Size":
        return Size(tuple.__mul__(self, count))

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return f"torch.Size({list(self)})"


def as_ints(arguments: Sequence[Any]) -> Ints:
    """Read `*arguments` given either as integers or as one sequence of them."""
    if len(arguments) == 1 and isinstance(arguments[0], Sequence):
        arguments = arguments[0]
    return tuple(map(operator.index, arguments))


def wrap_dim(dim: int, ndim: int) -> int:
    """Return the axis that `dim` names, counting negative values from the end."""
    if not -ndim <= dim < ndim:
        raise IndexError(f"dimension {dim} is out of range for a tensor with {ndim} dimensions")
    return dim + ndim if dim < 0 else dim


@lru_cache(maxsize=4096)
def default_strides(sizes: Ints) -> Ints:
    """Return row-major strides. An empty axis counts as size 1."""
    strides = [1] * len(sizes)
    for axis in reversed(range(1, len(sizes))):
        strides[axis - 1] = strides[axis] * max(sizes[axis], 1)
    return tuple(strides)


@lru_cache(maxsize=4096)
def is_contiguous(sizes: Ints, strides: Ints) -> bool:
    """Return whether the elements lie in row-major order with no gaps."""
    axes = zip(sizes, strides, default_strides(sizes), strict=True)
    return 0 in sizes or all(size == 1 or stride == expected for size, stride, expected in axes)


def is_dense(sizes: Ints, strides: Ints) -> bool:
    """Return whether some order of the axes is contiguous: no gaps and no overlap."""
    order = sorted(range(len(sizes)), key=lambda axis: -strides[axis])
    return is_contiguous(tuple(sizes[i] for i in order), tuple(strides[i] for i in order))
