# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
from reference_runtime.ops.framework.forms import FUNCTIONS as _FUNCTIONS
fft = _FUNCTIONS["fft.fft"].call
fft2 = _FUNCTIONS["fft.fft2"].call
fftfreq = _FUNCTIONS["fft.fftfreq"].call
fftn = _FUNCTIONS["fft.fftn"].call
fftshift = _FUNCTIONS["fft.fftshift"].call
hfft = _FUNCTIONS["fft.hfft"].call
hfft2 = _FUNCTIONS["fft.hfft2"].call
hfftn = _FUNCTIONS["fft.hfftn"].call
ifft = _FUNCTIONS["fft.ifft"].call
ifft2 = _FUNCTIONS["fft.ifft2"].call
ifftn = _FUNCTIONS["fft.ifftn"].call
ifftshift = _FUNCTIONS["fft.ifftshift"].call
ihfft = _FUNCTIONS["fft.ihfft"].call
ihfft2 = _FUNCTIONS["fft.ihfft2"].call
ihfftn = _FUNCTIONS["fft.ihfftn"].call
irfft = _FUNCTIONS["fft.irfft"].call
irfft2 = _FUNCTIONS["fft.irfft2"].call
irfftn = _FUNCTIONS["fft.irfftn"].call
rfft = _FUNCTIONS["fft.rfft"].call
rfft2 = _FUNCTIONS["fft.rfft2"].call
rfftfreq = _FUNCTIONS["fft.rfftfreq"].call
rfftn = _FUNCTIONS["fft.rfftn"].call
