"""The operator that stands for a subnet: it pads, runs at static shapes, and trims."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.caffe2.bounds import ShapeInfo
from reference_runtime.caffe2.execution import check_dtypes, execute
from reference_runtime.caffe2.kernel import (
    MANY,
    DescribesShape,
    Int8Tensor,
    Kernel,
    TensorShape,
    shape_of,
)
from reference_runtime.caffe2.net import Net, Operator
from reference_runtime.caffe2.operators import register_operator
from reference_runtime.caffe2.operators.sparse import LengthsKernel, total_length
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints


@register_operator
@dataclass(frozen=True)
class Offload(Kernel):
    """Runs `net` with every blob at its shape in `bounds`."""

    net: Net
    """The subnet. Its external outputs are this operator's outputs."""
    inputs: Sequence[str]
    """The subnet's names for this operator's inputs."""
    bounds: Mapping[str, ShapeInfo]
    padded_axes: Mapping[str, Collection[int]]
    """The axes along which each input may be smaller than its bound."""
    lengths: Collection[str]
    """The inputs that are padded with zeros. The others repeat their last row."""
    num_inputs = (0, MANY)
    num_outputs = (0, MANY)

    def run(self, xp: Namespace, inputs: Sequence[Array]) -> list[Any]:
        given = dict(zip(self.inputs, inputs, strict=True))
        real = self._real_shapes(given)
        blobs = {name: self._pad(xp, name, blob) for name, blob in given.items()}
        for operator in self.net.operators:
            execute(xp, operator, blobs)
            for name in operator.outputs:
                dims, bound = shape_of(blobs[name]).dims, self.bounds[name].dims
                enforce(dims == bound, f"{operator} gave {name} the shape {dims}, not {bound}")
        for operator in self.net.operators:
            if isinstance(operator.kernel, DescribesShape):  # It has seen the padded sizes.
                shapes = [real[name] for name in operator.inputs]
                blobs[operator.outputs[-1]] = operator.kernel.sizes_array(xp, shapes)
        return [_trim(blobs[name], real[name].dims) for name in self.net.external_outputs]

    def _real_shapes(self, given: Mapping[str, Array]) -> dict[str, TensorShape]:
        """Return the shapes without padding, and raise for the misfits that padding would hide."""
        shapes = {name: shape_of(blob) for name, blob in given.items()}
        for name, shape in shapes.items():
            self._check_bound(name, shape.dims)
        for operator in self.net.operators:
            with operator.named_in_errors():
                outputs = _real_outputs(operator, [shapes[name] for name in operator.inputs], given)
            for name, output in zip(operator.outputs, outputs, strict=True):
                assert output is not None
                shapes[name] = output
        return shapes

    def _check_bound(self, name: str, dims: Ints) -> None:
        bound, axes = self.bounds[name].dims, self.padded_axes[name]
        # Reshaping an empty batch can give 0 to an axis that otherwise is fixed.
        is_empty_batch = len(dims) == len(bound) and any(dims[axis] == 0 for axis in axes)
        fits = len(dims) == len(bound) and all(
            size <= limit if axis in axes or is_empty_batch else size == limit
            for axis, (size, limit) in enumerate(zip(dims, bound, strict=True))
        )
        promise = f"beyond its bound {bound}" if axes else f"but was taken for a constant {bound}"
        enforce(fits, f"{name} has the shape {dims}, {promise}: change the spec or give a hint")

    def _pad(self, xp: Namespace, name: str, blob: Array) -> Array:
        bound = self.bounds[name].dims
        if blob.shape == bound:
            return blob
        if name in self.lengths or blob.size == 0:
            padded = xp.zeros(bound, dtype=blob.dtype)
            padded[_corner(blob.shape)] = blob
            return padded
        for axis in self.padded_axes[name]:
            rows = xp.minimum(xp.arange(bound[axis]), blob.shape[axis] - 1)
            blob = xp.take(blob, rows, axis=axis)
        return blob


def _real_outputs(
    operator: Operator, inputs: Sequence[TensorShape], given: Mapping[str, Array]
) -> Sequence[TensorShape | None]:
    check_dtypes(operator, inputs)
    if isinstance(operator.kernel, LengthsKernel):
        return [operator.kernel.shape_for(inputs, total_length(given[operator.inputs[-1]]))]
    return operator.kernel.shapes(inputs)


def _corner(dims: Ints) -> tuple[slice, ...]:
    return tuple(slice(size) for size in dims)


def _trim(blob: Array | Int8Tensor, dims: Ints) -> Array | Int8Tensor:
    if isinstance(blob, Int8Tensor) or blob.shape == dims:
        return blob
    return blob[_corner(dims)].copy()
