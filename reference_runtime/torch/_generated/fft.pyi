# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
import builtins
from reference_runtime.core.device import DeviceLike
from reference_runtime.core.dtypes import DType
from reference_runtime.core.layout import Layout
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
def fft(input: Tensor, n: builtins.int | None = None, dim: builtins.int = -1, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the discrete Fourier transform, over one axis."""
def fft2(input: Tensor, s: Dims | None = None, dim: Dims = ..., norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the discrete Fourier transform, over two axes."""
def fftfreq(n: builtins.int, d: builtins.float = 1.0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the frequency of each element of the `fft` of `n` samples that are `d` apart."""
def fftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the discrete Fourier transform, over many axes."""
def fftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """Move the zero frequency to the middle of the axes `dim`, or of all."""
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
def ifftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """Undo `fftshift`."""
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
def rfftfreq(n: builtins.int, d: builtins.float = 1.0, *, dtype: DType | None = None, layout: Layout | None = None, device: DeviceLike | None = None, pin_memory: builtins.bool | None = False, requires_grad: builtins.bool = False, out: Tensor | None = None) -> Tensor:
    """Return the frequency of each element of the `rfft` of `n` samples that are `d` apart."""
def rfftn(input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: builtins.str | None = None, *, out: Tensor | None = None) -> Tensor:
    """Return the non-redundant half of the transform of real values, over many axes."""
