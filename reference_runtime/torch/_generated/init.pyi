# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.random.generators import Generator
def calculate_gain(nonlinearity: builtins.str, param: builtins.float | None = None) -> builtins.float:
    """Return the factor on a weight's scale that makes up for a nonlinearity."""
def constant_(tensor: Tensor, val: builtins.float) -> Tensor:
    """Fill with one number."""
def dirac_(tensor: Tensor, groups: builtins.int = 1) -> Tensor:
    """Fill with the convolution weights that pass on as many channels as they can."""
def eye_(tensor: Tensor) -> Tensor:
    """Fill a matrix with the identity."""
def kaiming_normal_(tensor: Tensor, a: builtins.float = 0, mode: builtins.str = 'fan_in', nonlinearity: builtins.str = 'leaky_relu', generator: Generator | None = None) -> Tensor:
    """Like `kaiming_uniform_`, from a normal distribution."""
def kaiming_uniform_(tensor: Tensor, a: builtins.float = 0, mode: builtins.str = 'fan_in', nonlinearity: builtins.str = 'leaky_relu', generator: Generator | None = None) -> Tensor:
    """Fill evenly, with a variance of the nonlinearity's squared gain over one fan."""
def normal_(tensor: Tensor, mean: builtins.float = 0.0, std: builtins.float = 1.0, generator: Generator | None = None) -> Tensor:
    """Fill from a normal distribution."""
def ones_(tensor: Tensor) -> Tensor:
    """Fill with ones."""
def orthogonal_(tensor: Tensor, gain: builtins.float = 1, generator: Generator | None = None) -> Tensor:
    """Fill with `gain` times a random matrix whose rows, or else columns, are orthonormal."""
def sparse_(tensor: Tensor, sparsity: builtins.float, std: builtins.float = 0.01, generator: Generator | None = None) -> Tensor:
    """Fill from a normal distribution, but for a random share of zeros in each column."""
def trunc_normal_(tensor: Tensor, mean: builtins.float = 0.0, std: builtins.float = 1.0, a: builtins.float = -2.0, b: builtins.float = 2.0, generator: Generator | None = None) -> Tensor:
    """Fill from the part of a normal distribution that lies in [a, b]."""
def uniform_(tensor: Tensor, a: builtins.float = 0.0, b: builtins.float = 1.0, generator: Generator | None = None) -> Tensor:
    """Fill evenly from [a, b)."""
def xavier_normal_(tensor: Tensor, gain: builtins.float = 1.0, generator: Generator | None = None) -> Tensor:
    """Like `xavier_uniform_`, from a normal distribution."""
def xavier_uniform_(tensor: Tensor, gain: builtins.float = 1.0, generator: Generator | None = None) -> Tensor:
    """Fill evenly, with a variance of `gain**2` over the mean of the two fans."""
def zeros_(tensor: Tensor) -> Tensor:
    """Fill with zeros."""
