"""Which axes of each value vary, and which operators give the same results on padded inputs.

A padded value holds the real one in its leading corner. An operator is *faithful* if that stays
true of its output, whatever the padding holds. The tags of bound inference cannot say this: they
ignore an operator's inputs, and know only one axis.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from reference_runtime.caffe2.bounds import DimType, ShapeInfo
from reference_runtime.caffe2.kernel import Kernel, TensorShape, canonical_axis
from reference_runtime.caffe2.operators.dense import FC, Activation, Arithmetic, Softmax
from reference_runtime.caffe2.operators.fills import ConstantFill
from reference_runtime.caffe2.operators.shaping import Concat, Reshape, Shape
from reference_runtime.caffe2.operators.sparse import LengthsRangeFill, SparseLengthsSum
from reference_runtime.core.geometry import Ints


class Size(NamedTuple):
    """A size that only a run decides. Equal ones are equal in every run."""

    origin: str
    dim_type: DimType


Varying: TypeAlias = Mapping[int, Size]


@dataclass(frozen=True)
class Extent:
    """The bound of a value, and the axes along which it may be smaller."""

    shape: TensorShape
    varying: Varying = field(default_factory=dict)

    @property
    def dims(self) -> Ints:
        """The largest dims."""
        return self.shape.dims

    def info(self) -> ShapeInfo:
        """Return the bound, tagged for its first varying axis."""
        if not self.varying:
            return ShapeInfo(*self.shape)
        axis = min(self.varying)
        return ShapeInfo(*self.shape, self.varying[axis].dim_type, axis)


class Effect(NamedTuple):
    """What an operator makes of varying inputs."""

    varying: Varying
    """The axes of the output that vary."""
    faithful: bool = True
    needs_edges: tuple[int, ...] = ()
    """The inputs whose padding must repeat their last row, because one row may be broadcast."""
    keeps_edges: bool = True
    """Whether the output's padding repeats its last row, if that of the inputs does."""


def effect_of(kernel: Kernel, inputs: Sequence[Extent], output: str) -> Effect | None:
    """Return the effect of an operator whose shapes fit, or None if nothing is known of it."""
    if isinstance(kernel, LengthsRangeFill):
        return Effect({0: Size(output, DimType.SEQ)}, keeps_edges=False)
    if not any(extent.varying for extent in inputs):
        return Effect({})
    first = inputs[0]
    match kernel:
        case Softmax():
            return Effect(first.varying, max(first.varying) < kernel.axis % len(first.dims))
        case Activation() | ConstantFill():
            return Effect(first.varying)
        case Shape():
            return Effect({}, faithful=False)
        case FC():
            return _fully_connected(kernel, inputs, output)
        case Arithmetic():
            return _arithmetic(kernel, inputs, output)
        case SparseLengthsSum():
            rows = {axis: size for axis, size in first.varying.items() if axis > 0}
            return Effect({**inputs[-1].varying, **rows}, not first.varying, keeps_edges=False)
        case Concat():
            return _concat(kernel, inputs, output)
        case Reshape(shape=shape) if shape is not None:
            return _reshape(kernel, list(shape), first, output)
    only_rows = set(first.varying) == {0} and not any(other.varying for other in inputs[1:])
    return Effect(first.varying) if kernel.rowwise and only_rows else None


def _derived(inputs: Sequence[Extent], output: str) -> Size:
    """Return a new size, tagged like the first one of the inputs."""
    return next(Size(output, size.dim_type) for e in inputs for size in e.varying.values())


def _fully_connected(kernel: FC, inputs: Sequence[Extent], output: str) -> Effect:
    x, w, bias = inputs
    split = canonical_axis(kernel.axis, len(x.dims))
    varying = {axis: size for axis, size in x.varying.items() if axis < split}
    if w.varying:
        varying[split] = _derived([w], output)
    return Effect(varying, faithful=varying == x.varying and not w.varying and not bias.varying)


def _arithmetic(kernel: Arithmetic, inputs: Sequence[Extent], output: str) -> Effect:
    """An axis may be broadcast in some runs, unless both sides vary alike or one is always 1."""
    sides: dict[int, dict[int, Size | None]] = {}
    for position, start in enumerate(kernel.offsets(inputs[0].dims, inputs[1].dims)):
        extent = inputs[position]
        for axis, bound in enumerate(extent.dims):
            if axis in extent.varying or bound != 1:
                sides.setdefault(start + axis, {})[position] = extent.varying.get(axis)
    varying: dict[int, Size] = {}
    needs_edges: set[int] = set()
    for axis, sizes in sides.items():
        variable = {position: size for position, size in sizes.items() if size}
        if len(set(sizes.values())) > 1:
            needs_edges.update(variable)
        if len(variable) == len(sizes):  # Beside a fixed size, the result has that size.
            first = next(iter(variable.values()))
            alike = len(set(variable.values())) == 1
            varying[axis] = first if alike else Size(f"{output}[{axis}]", first.dim_type)
    if kernel.broadcast:  # The result has the shape of A, which is never repeated.
        return Effect(inputs[0].varying, needs_edges=tuple(needs_edges - {0}))
    return Effect(varying, needs_edges=tuple(needs_edges))


def _concat(kernel: Concat, inputs: Sequence[Extent], output: str) -> Effect:
    joined = kernel.output_axis(len(inputs[0].dims))
    varying = {axis: size for e in reversed(inputs) for axis, size in e.varying.items()}
    if kernel.add_axis:
        return Effect({axis + (axis >= joined): size for axis, size in varying.items()})
    if joined in varying:
        return Effect({**varying, joined: _derived(inputs, output)}, faithful=False)
    return Effect(varying)


def _reshape(kernel: Reshape, wanted: list[int], x: Extent, output: str) -> Effect:
    """The real elements stay in front if only the first axis varies, before and after."""
    varying = {axis: size for axis, size in x.varying.items() if wanted[axis : axis + 1] == [0]}
    if len(varying) < len(x.varying) and -1 in wanted:
        varying[wanted.index(-1)] = _derived([x], output)
    if set(x.varying) != {0} or set(varying) != {0}:
        return Effect(varying, faithful=False)
    reshaped = kernel.shapes([x.shape])[0]
    if reshaped is not None and reshaped.dims[0] == x.dims[0]:
        return Effect(x.varying)
    return Effect(varying, keeps_edges=False)
