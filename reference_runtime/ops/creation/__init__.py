"""Making tensors from sizes, ranges, formulas and Python or NumPy data."""

from reference_runtime.ops.creation.data import from_numpy, tensor
from reference_runtime.ops.creation.filled import empty, full, ones, zeros
from reference_runtime.ops.creation.ranges import arange, eye

__all__ = ["arange", "empty", "eye", "from_numpy", "full", "ones", "tensor", "zeros"]
