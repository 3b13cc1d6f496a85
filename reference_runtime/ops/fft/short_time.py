"""The short-time Fourier transform: the spectra of a signal's overlapping frames."""

from __future__ import annotations

from reference_runtime.core.dtypes import Kind, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.ranges import arange
from reference_runtime.ops.fft.kernels import Signal, complex_transform, half_to_real, real_to_half
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn.padding import pad
from reference_runtime.ops.shapes.reinterpreting import view_as_real

_SMALLEST_ENVELOPE = 1e-11


def _hop(n_fft: int, hop_length: int | None) -> int:
    hop = n_fft // 4 if hop_length is None else hop_length
    enforce(n_fft > 0 and hop > 0, "n_fft and hop_length must be positive")
    return hop


def _centred_window(input: Tensor, window: Tensor | None, length: int, n_fft: int) -> Tensor:
    """Return the window, by default of ones, in the middle of a frame of zeros."""
    enforce(0 < length <= n_fft, "win_length must be from 1 to n_fft")
    if window is None:
        window = input.new_ones(length, dtype=real_dtype(input.dtype))
    enforce(window.sizes() == (length,), f"the window must be a vector of length {length}")
    before = (n_fft - length) // 2
    return pad(window, (before, n_fft - length - before))


def _frame_signal(frames: Tensor, n_fft: int, normalized: bool) -> Signal:
    return Signal((frames.ndim - 1,), (n_fft,), "ortho" if normalized else "backward")


@composite(method=True)
def stft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> Tensor:
    """Return the spectrum of each windowed frame, with frequencies down and frames across."""
    enforce(input.ndim in (1, 2), "stft needs a signal or a batch of them")
    enforce(input.dtype.kind >= Kind.FLOATING, "stft needs a floating-point or complex signal")
    enforce(not center or align_to_window is None, "align_to_window needs center=False")
    length = n_fft if win_length is None else win_length
    weights = _centred_window(input, window, length, n_fft)
    if center:
        input = pad(input.unsqueeze(0), (n_fft // 2,) * 2, pad_mode).squeeze(0)
    enforce(n_fft <= input.size(-1), "the signal is shorter than a frame")
    if align_to_window:
        input = pad(input, ((n_fft - length) // 2,) * 2)
    frames = input.unfold(-1, n_fft, _hop(n_fft, hop_length)) * weights
    is_complex = frames.dtype.is_complex
    enforce(is_complex or return_complex is not None, "a real signal needs return_complex")
    is_halved = not is_complex if onesided is None else onesided
    transform = real_to_half if is_halved else complex_transform
    spectra = transform(frames, _frame_signal(frames, n_fft, normalized), False).mT
    return view_as_real(spectra) if return_complex is False else spectra


def _overlap_add(frames: Tensor, hop: int) -> Tensor:
    """Add up frames that start `hop` samples apart."""
    *batch, count, size = frames.sizes()
    total = size + hop * (count - 1)
    positions = arange(total, device=frames.device).unfold(0, size, hop).flatten()
    return frames.new_zeros([*batch, total]).index_add(-1, positions, frames.flatten(-2))


@composite(method=True)
def istft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Tensor:
    """Return the signal whose `stft` is closest to `input`, cut or padded to `length`."""
    enforce(input.dtype.is_complex, "istft needs complex spectra")
    enforce(input.ndim in (2, 3) and input.numel(), "istft needs spectra, or a batch of them")
    is_halved = input.size(-2) != n_fft if onesided is None else onesided
    enforce(input.size(-2) == (n_fft // 2 + 1 if is_halved else n_fft), "n_fft does not fit input")
    hop, window_length = _hop(n_fft, hop_length), n_fft if win_length is None else win_length
    enforce(hop <= window_length, "hop_length must not exceed win_length")
    weights = _centred_window(input, window, window_length, n_fft)
    enforce(not (return_complex and is_halved), "a complex signal needs two-sided spectra")
    enforce(return_complex or not weights.dtype.is_complex, "a complex window needs return_complex")
    transform = complex_transform if return_complex else half_to_real
    frames = transform(input.mT, _frame_signal(input, n_fft, normalized), True) * weights
    signal = _overlap_add(frames, hop)
    envelope = _overlap_add((weights * weights).expand(input.size(-1), n_fft), hop)
    start = n_fft // 2 if center else 0
    length = signal.size(-1) - 2 * start if length is None else length
    signal, envelope = signal[..., start : start + length], envelope[start : start + length]
    enforce(envelope.abs().min() >= _SMALLEST_ENVELOPE, "the windows leave gaps in the signal")
    return pad(signal / envelope, (0, length - signal.size(-1)))
