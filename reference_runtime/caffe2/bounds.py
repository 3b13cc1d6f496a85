"""Bound shape inference: the largest shape of each blob, from shapes alone."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from reference_runtime.caffe2.kernel import TensorShape
from reference_runtime.caffe2.net import Net, Operator, SingleAssignment
from reference_runtime.caffe2.operators.dense import FC
from reference_runtime.caffe2.operators.fills import Fill
from reference_runtime.caffe2.operators.shaping import Concat, Reshape, Shape
from reference_runtime.caffe2.operators.sparse import LengthsRangeFill, SparseLengthsSum
from reference_runtime.core.dtypes import DType, float32, int32, int64, uninitialized
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints

logger = logging.getLogger(__name__)


class DimType(Enum):
    """The tag that says how a blob's variable axis varies."""

    UNKNOWN = "not classified yet"
    CONSTANT = "fixed"
    BATCH = "up to max_batch_size"
    SEQ = "up to max_seq_size"

    @property
    def varies(self) -> bool:
        """Whether the size is a bound."""
        return self in (DimType.BATCH, DimType.SEQ)


@dataclass(frozen=True)
class BoundShapeSpec:
    """The most examples in a batch, and the most lookups that all of them make together."""

    max_batch_size: int
    max_seq_size: int

    def __post_init__(self) -> None:
        for name, bound in vars(self).items():
            enforce(hasattr(bound, "__index__"), f"{name} must be an integer, got {bound!r}")
            enforce(bound >= 0, f"{name} must not be negative, got {bound}")


@dataclass(frozen=True, init=False)
class ShapeInfo:
    """The bound of a blob. `dim_type` describes `axis`, which is nearly always the first."""

    dims: Ints
    dtype: DType
    dim_type: DimType
    axis: int = field(compare=False, repr=False)

    def __init__(
        self,
        dims: Sequence[int],
        dtype: DType = float32,
        dim_type: DimType = DimType.CONSTANT,
        axis: int = 0,
    ) -> None:
        enforce(min(dims, default=0) >= 0, f"the shape {tuple(dims)} has a negative size")
        vars(self).update(dims=tuple(dims), dtype=dtype, dim_type=dim_type, axis=axis)

    def with_rows(self, rows: int, dim_type: DimType) -> ShapeInfo:
        """Return this shape with another first dim and tag."""
        return ShapeInfo((rows, *self.dims[1:]), self.dtype, dim_type)


def infer_bound_shapes(
    net: Net, spec: BoundShapeSpec, known: Mapping[str, ShapeInfo | Sequence[int]]
) -> dict[str, ShapeInfo]:
    """Return `known` and the bound of each other blob that can be inferred, as the net leaves it.

    Bare dims stand for a constant float32 blob. Nothing runs, and no data is allocated.
    """
    seeds = {
        name: shape if isinstance(shape, ShapeInfo) else ShapeInfo(shape)
        for name, shape in known.items()
    }
    values = SingleAssignment(net)
    shapes = infer_values(values, spec, seeds, strict=True)
    final = {name: name for name in seeds} | values.final
    return {name: shapes[value] for name, value in final.items() if value in shapes}


def infer_values(
    values: SingleAssignment, spec: BoundShapeSpec, known: Mapping[str, ShapeInfo], *, strict: bool
) -> dict[str, ShapeInfo]:
    """Return the bound of each value. Unless `strict`, a rule that fails is only logged."""
    inference = _Inference(values, spec, known, strict)
    inference.run()
    if not inference.resized_after_use:
        return inference.shapes
    # What was inferred from the old size of an input would be no bound.
    revised = {name: inference.shapes[name] for name in inference.resized_after_use}
    return infer_values(values, spec, {**known, **revised}, strict=strict)


class _Inference:
    """One forward pass over a net, and one backward pass for Concat."""

    def __init__(
        self,
        values: SingleAssignment,
        spec: BoundShapeSpec,
        known: Mapping[str, ShapeInfo],
        strict: bool,
    ) -> None:
        self.shapes = dict(known)
        self.resized_after_use: set[str] = set()
        self._values, self._spec, self._strict = values, spec, strict
        self._resizable = set(values.inputs) & set(known)
        self._used: set[str] = set()
        self._unbounded: set[str] = set()
        """Values that come from a shape function that failed at the bounds of its inputs."""
        self._current = DimType.BATCH

    def run(self) -> None:
        for operator in self._values.operators:
            try:
                with operator.named_in_errors():
                    self._apply_rule(operator)
            except RuntimeError as error:
                if self._strict:
                    raise
                logger.warning("%s", error)
            self._used.update(operator.inputs)
        for operator in reversed(self._values.operators):
            if isinstance(operator.kernel, Concat) and not operator.kernel.add_axis:
                self._concat_backward(operator, operator.kernel)

    def _apply_rule(self, operator: Operator) -> None:
        match kernel := operator.kernel:
            case FC() if operator.inputs[0] in self._unbounded.difference(self.shapes):
                self._fall_back(operator)  # To take X for a batch would be a guess.
            case FC():
                self._fc(operator, kernel)
            case SparseLengthsSum():
                self._sparse_lengths_sum(operator, kernel)
            case LengthsRangeFill():
                self._record(operator.inputs[0], self._lengths())
                self._record(operator.outputs[0], self._lookups(int32))
                self._current = DimType.SEQ
            case Concat(add_axis=add_axis) if add_axis:
                self._stack_inputs(operator)
                self._fall_back(operator)
            case _:
                self._fall_back(operator)
        last = operator.outputs[-1] if operator.outputs else None
        if isinstance(kernel, Concat | Reshape | Fill | Shape) and last in self.shapes:
            self.shapes[last] = replace(self.shapes[last], dim_type=DimType.CONSTANT)

    def _record(self, name: str, new: ShapeInfo) -> None:
        """Store a shape, or check it against the one that is stored."""
        old = self.shapes.get(name)
        if old is None:
            before = self.shapes.get(self._values.previous.get(name, name))
            if before and before.dims == new.dims and before.dim_type is not DimType.UNKNOWN:
                new = replace(before, dtype=new.dtype)  # An in-place operator keeps the tag.
            self.shapes[name] = new
            return
        stored = old
        if old.dim_type is DimType.UNKNOWN and new.dim_type.varies and old.dims and new.dims:
            stored = old.with_rows(new.dims[0], new.dim_type)
        enforce(stored.dims == new.dims, f"{name} must have the shape {new.dims}, not {old.dims}")
        self._revise(
            name, replace(stored, dtype=new.dtype) if old.dtype is uninitialized else stored
        )

    def _revise(self, name: str, new: ShapeInfo) -> None:
        if name in self._resizable & self._used and self.shapes[name].dims != new.dims:
            self.resized_after_use.add(name)
        self.shapes[name] = new

    def _known(self, name: str, role: str) -> ShapeInfo:
        enforce(name in self.shapes, f"the shape of the {role} {name} must be known")
        return self.shapes[name]

    def _lengths(self) -> ShapeInfo:
        return ShapeInfo([self._spec.max_batch_size], int32, DimType.BATCH)

    def _lookups(self, dtype: DType) -> ShapeInfo:
        return ShapeInfo([self._spec.max_seq_size], dtype, DimType.SEQ)

    def _fall_back(self, operator: Operator) -> None:
        """Apply the ordinary shape function, and give its results the current tag."""
        try:
            inputs = [self._known(name, "input") for name in operator.inputs]
            outputs = operator.kernel.shapes([TensorShape(s.dims, s.dtype) for s in inputs])
            for name, shape in zip(operator.outputs, outputs, strict=False):
                if shape is not None:
                    self._record(name, ShapeInfo(*shape, self._current))
        except RuntimeError as error:
            unknown = {name for name in operator.inputs if name not in self.shapes}
            if not unknown or unknown & self._unbounded:
                self._unbounded.update(operator.outputs)
            logger.log(logging.WARNING if self._strict else logging.INFO, "%s: %s", operator, error)

    def _fc(self, operator: Operator, kernel: FC) -> None:
        name, batch = operator.inputs[0], self._spec.max_batch_size
        w = self._known(operator.inputs[1], "weights")
        self._known(operator.inputs[2], "bias")
        x = self.shapes.get(name)
        if x is None:
            enforce(kernel.axis >= 1, f"with axis={kernel.axis}, the shape of {name} must be known")
            dims = [1] * (kernel.axis - 1) + [batch, kernel.features(w.dims)[1]]
            self.shapes[name] = ShapeInfo(dims, w.dtype, DimType.BATCH, kernel.axis - 1)
            self._current = DimType.BATCH
        elif x.dims and x.dim_type is not DimType.BATCH:
            would_cut = x.dims[0] > batch and name not in self._resizable
            self._revise(name, x if would_cut else x.with_rows(batch, DimType.BATCH))
        x = self.shapes[name]
        output = ShapeInfo(kernel.output_dims(x.dims, w.dims), x.dtype, DimType.BATCH, x.axis)
        self._record(operator.outputs[0], output)

    def _sparse_lengths_sum(self, operator: Operator, kernel: SparseLengthsSum) -> None:
        table, *weights, indices, lengths = operator.inputs
        dims = self._known(table, "table").dims
        enforce(len(dims) == 2, f"the table {table} must be a matrix, got {dims}")
        for name in weights:
            self._record(name, self._lookups(float32))
        self._record(indices, self._lookups(int64))
        self._record(lengths, self._lengths())
        pooled = (self._spec.max_batch_size, *kernel.row_dims(dims))
        self._record(operator.outputs[0], ShapeInfo(pooled, float32, DimType.BATCH))
        self._current = DimType.BATCH

    def _stack_inputs(self, operator: Operator) -> None:
        """Give the unknown inputs of a Concat with `add_axis` the shape of the known ones."""
        known = [self.shapes[name] for name in operator.inputs if name in self.shapes]
        if known:
            dims = [shape.dims for shape in known]
            enforce(len(set(dims)) == 1, f"with add_axis the inputs must have one shape: {dims}")
            self.shapes.update({n: known[0] for n in operator.inputs if n not in self.shapes})
            self._current = known[0].dim_type

    def _concat_backward(self, operator: Operator, kernel: Concat) -> None:
        """Give the one unknown input of a Concat what the others leave of the output."""
        output = self.shapes.get(operator.outputs[0])
        unknown = [name for name in operator.inputs if name not in self.shapes]
        others = [self.shapes[name] for name in operator.inputs if name in self.shapes]
        if output is None or len(unknown) != 1:
            return
        if any(len(other.dims) != len(output.dims) for other in others):
            return
        with operator.named_in_errors():
            axis = kernel.output_axis(len(output.dims))
        # An input that varies along the axis may be empty, and then leaves all of it.
        fixed = [other for other in others if not (other.dim_type.varies and other.axis == axis)]
        dims = list(output.dims)
        dims[axis] -= sum(other.dims[axis] for other in fixed)
        if dims[axis] >= 0:
            self.shapes[unknown[0]] = replace(output, dims=tuple(dims))
