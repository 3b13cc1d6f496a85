"""Operators on lookups that a vector of lengths groups into examples."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.caffe2.kernel import Kernel, TensorShape, shape_of
from reference_runtime.core.dtypes import DType, float16, float32, int32, int64, uint8
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints

_INDICES = (int32, int64)
_TRAILER = 8
"""The bytes that end a fused row: a float32 scale and a float32 bias."""


def total_length(lengths: Array) -> int:
    """Return the number of lookups that `lengths` describes."""
    enforce(not bool((lengths < 0).any()), "the lengths must not be negative")
    return int(lengths.sum())


@dataclass(frozen=True)
class LengthsKernel(Kernel):
    """An operator whose last input holds the lengths.

    `padded_to` is for static shapes: there are that many lookups, and those beyond the sum of the
    lengths belong to no example.
    """

    padded_to: int | None = None

    @abstractmethod
    def shape_for(self, inputs: Sequence[TensorShape], lookups: int) -> TensorShape:
        """Return the shape of the output, given the number of lookups."""

    def _count(self, lengths: Array) -> tuple[int, int]:
        """Return the number of lookups, without and with padding."""
        total = total_length(lengths)
        padded = total if self.padded_to is None else self.padded_to
        enforce(total <= padded, f"the lengths sum to {total}, beyond the bound of {padded}")
        return total, padded


def _examples(xp: Namespace, lengths: Array, total: int) -> Array:
    """Return the example that each lookup belongs to."""
    return xp.searchsorted(xp.cumsum(lengths), xp.arange(total), side="right")


class SparseLengthsSum(LengthsKernel):
    """For each example, the sum of the rows of a table that its indices select."""

    num_inputs = (3, 3)
    dtypes: ClassVar[tuple[tuple[DType, ...], ...]] = ((float32, float16), _INDICES, (int32,))

    def row_dims(self, table: Ints) -> Ints:
        """Return the dims of one row of the output."""
        enforce(table, "the table needs at least one dimension")
        return table[1:]

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape]:
        table, *vectors = (shape.dims for shape in inputs)
        enforce(
            all(len(dims) == 1 for dims in vectors),
            f"the inputs after the table must be vectors, got {vectors}",
        )
        enforce(vectors[0] == vectors[-2], f"{vectors[0][0]} weights for {vectors[-2][0]} indices")
        return [TensorShape((*vectors[-1], *self.row_dims(table)), float32)]

    def shape_for(self, inputs: Sequence[TensorShape], lookups: int) -> TensorShape:
        (shape,) = self.shapes(inputs)
        (indices,) = inputs[-2].dims
        enforce(
            lookups == indices, f"the lengths sum to {lookups}, but there are {indices} indices"
        )
        return shape

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        table, *weights, indices, lengths = inputs
        total, padded = self._count(lengths)
        shape = self.shape_for([shape_of(blob) for blob in inputs], padded)
        indices = indices[:total]
        outside = (indices < 0) | (indices >= len(table))
        enforce(not bool(outside.any()), f"an index is outside the table's {len(table)} rows")
        rows = self._decode(xp, table[indices])
        if weights:
            rows = rows * weights[0][:total].reshape((total,) + (1,) * (rows.ndim - 1))
        sums = xp.zeros(shape.dims, dtype=xp.float32)
        scatter_add(xp, sums, _examples(xp, lengths, total), rows)
        return [sums]

    def _decode(self, xp: Namespace, rows: Array) -> Array:
        return rows.astype(xp.float32)


class SparseLengthsWeightedSum(SparseLengthsSum):
    """The sum with a weight for each lookup, which is the second input."""

    num_inputs = (4, 4)
    dtypes = ((float32, float16), (float32,), _INDICES, (int32,))


class SparseLengthsSumFused8BitRowwise(SparseLengthsSum):
    """The sum over a table of bytes, whose rows stand for `scale * byte + bias`."""

    dtypes: ClassVar[tuple[tuple[DType, ...], ...]] = ((uint8,), _INDICES, (int32,))

    def row_dims(self, table: Ints) -> Ints:
        enforce(
            len(table) == 2 and table[1] > _TRAILER,
            f"a fused table is a matrix with more than {_TRAILER} columns, got {table}",
        )
        return (table[1] - _TRAILER,)

    def _decode(self, xp: Namespace, rows: Array) -> Array:
        trailer = xp.ascontiguousarray(rows[:, -_TRAILER:]).view(xp.float32)
        return rows[:, :-_TRAILER].astype(xp.float32) * trailer[:, :1] + trailer[:, 1:]


class SparseLengthsWeightedSumFused8BitRowwise(SparseLengthsSumFused8BitRowwise):
    """The weighted sum over a fused table."""

    num_inputs = (4, 4)
    dtypes = ((uint8,), (float32,), _INDICES, (int32,))


class LengthsRangeFill(LengthsKernel):
    """The position of each lookup within its example. Padding is 0."""

    dtypes = ((int32,),)

    def shapes(self, inputs: Sequence[TensorShape]) -> list[TensorShape | None]:
        enforce(len(inputs[0].dims) == 1, f"the lengths must be a vector, got {inputs[0].dims}")
        return [None if self.padded_to is None else TensorShape((self.padded_to,), int32)]

    def shape_for(self, inputs: Sequence[TensorShape], lookups: int) -> TensorShape:
        self.shapes(inputs)
        return TensorShape((lookups,), int32)

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Array]:
        (lengths,) = inputs
        total, padded = self._count(lengths)
        starts = xp.cumsum(lengths) - lengths
        positions = xp.zeros(padded, dtype=xp.int32)
        positions[:total] = xp.arange(total) - starts[_examples(xp, lengths, total)]
        return [positions]


KERNELS: tuple[type[Kernel], ...] = (
    SparseLengthsSum,
    SparseLengthsWeightedSum,
    SparseLengthsSumFused8BitRowwise,
    SparseLengthsWeightedSumFused8BitRowwise,
    LengthsRangeFill,
)
