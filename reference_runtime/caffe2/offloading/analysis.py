"""The extent of every value of a net, from the weights, the hints and bound inference."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

from reference_runtime.caffe2.bounds import BoundShapeSpec, DimType, ShapeInfo, infer_values
from reference_runtime.caffe2.kernel import DescribesShape, TensorShape
from reference_runtime.caffe2.net import Operator, SingleAssignment
from reference_runtime.caffe2.offloading.extents import Effect, Extent, Size, effect_of
from reference_runtime.caffe2.operators.dense import FC, Activation
from reference_runtime.caffe2.operators.sparse import (
    LengthsKernel,
    LengthsRangeFill,
)
from reference_runtime.caffe2.workspace import Workspace
from reference_runtime.core.dtypes import float32, uninitialized
from reference_runtime.core.errors import enforce

Hints: TypeAlias = Mapping[str, ShapeInfo | Sequence[int]]


class Analysis:
    """Finds the extents of a net's values. An operator without an effect has no sure bounds."""

    def __init__(
        self, values: SingleAssignment, spec: BoundShapeSpec, workspace: Workspace, hints: Hints
    ) -> None:
        self.extents: dict[str, Extent] = {}
        self.effects: dict[int, Effect] = {}
        """By the position of the operator."""
        self._spec = spec
        self._unbounded: set[str] = set()
        """Values that the net makes from bounded ones, in a way that gives no bound."""
        sources = _sources(values)
        seeds = _seeds(values, spec, workspace, hints, sources)
        inferred = infer_values(values, spec, seeds, strict=False)
        self._assumed = {sources.get(name, name): shape for name, shape in inferred.items()}
        self._assumed |= inferred
        for name in values.inputs:
            if name in seeds and name not in hints and inferred[name].dims < seeds[name].dims:
                self._assumed[name] = seeds[name]  # Too large for a batch, so it is a weight.
            self._assume(name)
        for position, operator in enumerate(values.operators):
            self._follow(position, operator)

    def _assume(self, name: str) -> None:
        """Take the bound of a value that nothing determines. Each run checks it."""
        if info := self._assumed.get(name):
            varies = info.dim_type.varies and info.dims
            self.extents[name] = Extent(
                TensorShape(info.dims, float32 if info.dtype is uninitialized else info.dtype),
                {info.axis: Size(name, info.dim_type)} if varies else {},
            )

    def _follow(self, position: int, operator: Operator) -> None:
        """Work out the extents of an operator's outputs from those of its inputs."""
        missing = {name for name in operator.inputs if name not in self.extents}
        if missing and not missing & self._unbounded:
            for name in operator.outputs:
                self._assume(name)
            return
        self._unbounded.update(operator.outputs)
        if missing:
            return
        inputs = [self.extents[name] for name in operator.inputs]
        shapes = self._bound_shapes(operator, [extent.shape for extent in inputs])
        if len(shapes) != len(operator.outputs) or not shapes:
            return
        effect = effect_of(operator.kernel, inputs, operator.outputs[0])
        if effect is None:
            return
        self.effects[position] = effect
        for name, shape in zip(operator.outputs, shapes, strict=True):
            lists_sizes = (
                isinstance(operator.kernel, DescribesShape) and name == operator.outputs[-1]
            )
            self.extents[name] = Extent(shape, {} if lists_sizes else effect.varying)

    def _bound_shapes(self, operator: Operator, inputs: list[TensorShape]) -> list[TensorShape]:
        """Return those shapes of the outputs that follow from the bounds of the inputs."""
        kernel = operator.kernel
        if isinstance(kernel, LengthsRangeFill):
            kernel = replace(kernel, padded_to=self._spec.max_seq_size)
        try:
            return [shape for shape in kernel.shapes(inputs) if shape is not None]
        except RuntimeError:
            return []  # Smaller inputs may still fit, as a batch of 1 does in any sum.


def _sources(values: SingleAssignment) -> dict[str, str]:
    """Map each output of a chain of activations to its input, which has the same shape."""
    sources: dict[str, str] = {}
    for operator in values.operators:
        if isinstance(operator.kernel, Activation):
            sources[operator.outputs[0]] = sources.get(operator.inputs[0], operator.inputs[0])
    return sources


def _seeds(
    values: SingleAssignment,
    spec: BoundShapeSpec,
    workspace: Workspace,
    hints: Hints,
    sources: Mapping[str, str],
) -> dict[str, ShapeInfo]:
    """Return what is known before inference. UNKNOWN leaves the tag to the rules."""
    for name in hints:
        enforce(name in values.inputs, f"there is a hint for {name}, which is no input of the net")
    layers = [op for op in values.operators if isinstance(op.kernel, FC)]
    pools = [op for op in values.operators if isinstance(op.kernel, LengthsKernel)]
    ruled = {name for op in pools for name in op.inputs} | {
        n for op in layers for n in op.inputs[1:]
    }
    batches = {sources.get(op.inputs[0], op.inputs[0]) for op in layers} - ruled
    seeds: dict[str, ShapeInfo] = {}
    for name in values.inputs:
        hint = hints.get(name)
        blob = workspace.shape(name) if workspace.has_blob(name) else None
        if isinstance(hint, ShapeInfo):
            seeds[name] = hint
        elif hint is not None:
            seed = ShapeInfo(hint, blob.dtype if blob else uninitialized, DimType.UNKNOWN)
            seeds[name] = seed if name in ruled else _as_batch(seed, spec)
        elif blob is not None:
            seed = ShapeInfo(*blob, DimType.UNKNOWN)
            is_batch = name in batches and blob.dims[:1] <= (spec.max_batch_size,)
            seeds[name] = _as_batch(seed, spec) if is_batch else seed
    return seeds


def _as_batch(shape: ShapeInfo, spec: BoundShapeSpec) -> ShapeInfo:
    if not shape.dims:
        return shape
    return shape.with_rows(max(shape.dims[0], spec.max_batch_size), DimType.BATCH)
