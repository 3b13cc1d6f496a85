"""Running one operator on named blobs."""

from collections.abc import MutableMapping, Sequence
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.caffe2.kernel import Int8Tensor, TensorShape, shape_of
from reference_runtime.caffe2.net import Operator
from reference_runtime.core.errors import enforce


def execute(xp: Namespace, operator: Operator, blobs: MutableMapping[str, Any]) -> None:
    """Check the inputs, compute, and store the outputs. A failure changes no blob."""
    kernel = operator.kernel
    with operator.named_in_errors():
        for name in operator.inputs:
            enforce(name in blobs, f"there is no blob named {name}")
            enforce(not isinstance(blobs[name], Int8Tensor), f"{name} is a quantised tensor")
        inputs = [blobs[name] for name in operator.inputs]
        shapes = [shape_of(blob) for blob in inputs]
        check_dtypes(operator, shapes)
        kernel.shapes(shapes)
        outputs = [_as_blob(xp, output) for output in kernel.run(xp, inputs)]
        enforce(len(outputs) == len(operator.outputs), f"it computed {len(outputs)} outputs")
    blobs.update(zip(operator.outputs, outputs, strict=True))


def check_dtypes(operator: Operator, inputs: Sequence[TensorShape]) -> None:
    """Raise unless each input has a dtype that the operator takes."""
    for name, shape, allowed in zip(operator.inputs, inputs, operator.kernel.dtypes, strict=False):
        wanted = " or ".join(dtype.name for dtype in allowed)
        enforce(shape.dtype in allowed, f"{name} must be {wanted}, not {shape.dtype.name}")


def _as_blob(xp: Namespace, output: Any) -> Array | Int8Tensor:
    return output if isinstance(output, Int8Tensor) else xp.asarray(output)
