# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.dtypes import DType
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.promotion import Number
def entr(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the entropy term `-input * log(input)`: 0 at zero, and `-inf` below."""
def erfcx(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input**2) * erfc(input)`, without underflow on the way."""
def log_ndtr(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of `ndtr`, accurately in both tails."""
def log_softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the logarithm of `softmax`, without its underflow."""
def logsumexp(input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Tensor | None = None) -> Tensor:
    """Return log(sum(exp(input))) over `dim`, without overflow."""
def ndtr(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the probability that a standard normal variable is below `input`."""
def ndtri(input: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse of `ndtr`."""
def softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return `exp(input)`, scaled to sum to 1 along `dim`."""
def xlog1py(input: Tensor | Number, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor:
    """Return `input * log1p(other)`, and 0 where `input` is 0."""
