# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
def diagonal(A: Tensor, *, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1) -> Tensor:
    """View a diagonal of each matrix."""
def matmul(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the matrix product over the last two axes, broadcasting the others."""
def vector_norm(x: Tensor, ord: Number = 2, dim: Dims | None = None, keepdim: builtins.bool = False, *, dtype: DType | None = None, out: Tensor | None = None) -> Tensor:
    """Return sum(|x| ** ord) ** (1 / ord) over `dim`, computed in `dtype`."""
