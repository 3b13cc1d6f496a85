"""Fourier transforms from before complex dtypes: a last axis of 2 holds real and imaginary part."""

from collections.abc import Sequence
from typing import Any

from reference_runtime import torch
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.releases.torch.declaring import old_op


def _complex(pairs: Tensor) -> Tensor:
    enforce(pairs.size(-1) == 2, "a complex input needs a last axis of size 2")
    return torch.complex(pairs[..., 0], pairs[..., 1])


def _pairs(values: Tensor) -> Tensor:
    return torch.stack([values.real, values.imag], -1)


def _options(signal: Tensor, signal_ndim: int, normalized: bool) -> dict[str, Any]:
    enforce(1 <= signal_ndim <= min(3, signal.ndim), f"no signal of {signal_ndim} dimensions")
    return {"dim": tuple(range(-signal_ndim, 0)), "norm": "ortho" if normalized else None}


@old_op("1.8")
def fft(input: Tensor, signal_ndim: int, normalized: bool = False) -> Tensor:
    """Transform the last `signal_ndim` axes of a complex signal."""
    signal = _complex(input)
    return _pairs(torch.fft.fftn(signal, **_options(signal, signal_ndim, normalized)))


@old_op("1.8")
def ifft(input: Tensor, signal_ndim: int, normalized: bool = False) -> Tensor:
    """Undo `fft`."""
    signal = _complex(input)
    return _pairs(torch.fft.ifftn(signal, **_options(signal, signal_ndim, normalized)))


@old_op("1.8")
def rfft(
    input: Tensor, signal_ndim: int, normalized: bool = False, onesided: bool = True
) -> Tensor:
    """Transform a real signal, and by default drop the redundant half of its last axis."""
    spectrum = torch.fft.fftn(input, **_options(input, signal_ndim, normalized))
    return _pairs(spectrum[..., : input.size(-1) // 2 + 1] if onesided else spectrum)


@old_op("1.8")
def irfft(
    input: Tensor,
    signal_ndim: int,
    normalized: bool = False,
    onesided: bool = True,
    signal_sizes: Sequence[int] | None = None,
) -> Tensor:
    """Undo `rfft`, from the first half of the bins. The length defaults to the odd one."""
    spectrum = _complex(input)
    options = _options(spectrum, signal_ndim, normalized)
    *leading, bins = spectrum.shape[-signal_ndim:]
    sizes = list(signal_sizes or [*leading, 2 * bins - 1 if onesided else bins])
    expected = [*sizes[:-1], sizes[-1] // 2 + 1 if onesided else sizes[-1]]
    enforce(expected == [*leading, bins], "signal_sizes does not fit the input")
    return torch.fft.irfftn(spectrum[..., : sizes[-1] // 2 + 1], sizes, **options)


@old_op("2.0")
def stft(input: Tensor, *args: Any, return_complex: bool | None = None, **kwargs: Any) -> Tensor:
    """Return pairs, unless the signal is complex or `return_complex` is set."""
    wanted = input.dtype.is_complex if return_complex is None else return_complex
    return torch.stft(input, *args, **{"return_complex": wanted, **kwargs})


@old_op("2.0")
def istft(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    """Undo `stft`, from pairs too."""
    return torch.istft(input if input.dtype.is_complex else _complex(input), *args, **kwargs)
