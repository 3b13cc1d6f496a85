"""Fourier transforms, in the cases that `op_db` has no samples for."""

import pytest

from tests.reference_runtime.oracle import agree, sample


@pytest.mark.parametrize("name", ["fftfreq", "rfftfreq"])
@pytest.mark.parametrize("n", [0, 1, 4, 5])
def test_frequencies(name, n):
    agree(lambda t: getattr(t.fft, name)(n, d=0.25))
    agree(lambda t: getattr(t.fft, name)(n, dtype=t.int64))


@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
@pytest.mark.parametrize("n", [None, 0, 3, 8])
def test_the_transformed_axis_is_cut_or_padded_and_contiguous(name, n):
    agree(lambda t: getattr(t.fft, name)(sample(t, (5, 2), "float64"), n, 0, "ortho"))


@pytest.mark.parametrize("center", [False, True])
@pytest.mark.parametrize("onesided", [False, True])
def test_short_time_transform_and_its_inverse(center, onesided):
    def program(t):
        window = t.hamming_window(8, dtype=t.float64)
        options = {"window": window, "center": center, "onesided": onesided, "normalized": True}
        spectra = t.stft(sample(t, (2, 30), "float64"), 8, 3, return_complex=True, **options)
        return spectra, t.istft(spectra, 8, 3, length=40, **options)

    agree(program)


def test_a_short_window_is_centred_in_its_frame_or_aligned():
    def program(t, aligned):
        signal = sample(t, (30,), "float64")
        return t.stft(signal, 8, 2, 3, center=False, return_complex=True, align_to_window=aligned)

    agree(lambda t: program(t, False))
    agree(lambda t: program(t, True))


def test_windows_that_leave_gaps_cannot_be_inverted():
    agree(lambda t: t.istft(sample(t, (5, 4), "complex64"), 8, 8, window=t.hann_window(8)))
