"""Discrete Fourier transforms, as in `torch.fft`."""

from reference_runtime.torch._generated.fft import *  # noqa: F403
