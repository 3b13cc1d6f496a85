"""Matrix products."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.ops.framework.kinds import kernel
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import excluding, same_dtype
from reference_runtime.ops.framework.results import Write


@kernel(
    dtype=excluding(Kind.BOOL, same_dtype), method=True, out=Write.OUT_SAME_DTYPE, operator="matmul"
)
def matmul(xp: Namespace, input: Array, other: Array) -> Array:
    """Return the matrix product over the last two axes, broadcasting the others."""
    enforce(input.ndim and other.ndim, "matmul needs operands with at least one dimension")
    if input.shape[-1] != other.shape[-min(other.ndim, 2)]:
        raise RuntimeError(f"shapes {input.shape} and {other.shape} cannot be multiplied")
    broadcast_sizes(input.shape[:-2], other.shape[:-2])
    return xp.matmul(input, other)
