"""PyTorch names."""

from reference_runtime.core.dtypes import float32, float64, int32, int64

__all__ = ["float32", "float64", "int32", "int64"]
