# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
def fft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the discrete Fourier transform, over one axis."""
def fft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the discrete Fourier transform, over two axes."""
def fftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the discrete Fourier transform, over many axes."""
def hfft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the real transform of the Hermitian signal with this half, over one axis."""
def hfft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the real transform of the Hermitian signal with this half, over two axes."""
def hfftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the real transform of the Hermitian signal with this half, over many axes."""
def ifft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse Fourier transform, over one axis."""
def ifft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse Fourier transform, over two axes."""
def ifftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the inverse Fourier transform, over many axes."""
def ihfft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the first half of the Hermitian signal with this transform, over one axis."""
def ihfft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the first half of the Hermitian signal with this transform, over two axes."""
def ihfftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the first half of the Hermitian signal with this transform, over many axes."""
def irfft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the real values whose transform has this first half, over one axis."""
def irfft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the real values whose transform has this first half, over two axes."""
def irfftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the real values whose transform has this first half, over many axes."""
def rfft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the non-redundant half of the transform of real values, over one axis."""
def rfft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the non-redundant half of the transform of real values, over two axes."""
def rfftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the non-redundant half of the transform of real values, over many axes."""
