"""The frequencies of a transform's elements, and putting them in ascending order."""

from __future__ import annotations

from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.options import Request, factory
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import fresh


def _frequencies(request: Request, n: int, d: float, count: int, non_negative: int) -> Tensor:
    """Return `count` frequencies, which wrap around to negative ones after `non_negative`."""
    result = request.spec((count,))
    enforce(result.dtype.kind >= Kind.FLOATING, "frequencies need a floating-point dtype")
    xp = result.backend.xp
    cycles = xp.arange(count)
    cycles[non_negative:] -= n
    return fresh(result.backend.run(xp.divide, cycles, n * d), result)


@factory(names=["fft.fftfreq"])
def fftfreq(request: Request, n: int, d: float = 1.0) -> Tensor:
    """Return the frequency of each element of the `fft` of `n` samples that are `d` apart."""
    return _frequencies(request, n, d, n, (n + 1) // 2)


@factory(names=["fft.rfftfreq"])
def rfftfreq(request: Request, n: int, d: float = 1.0) -> Tensor:
    """Return the frequency of each element of the `rfft` of `n` samples that are `d` apart."""
    return _frequencies(request, n, d, n // 2 + 1, n // 2 + 1)


def _rolled_by_half(input: Tensor, dim: Dims | None, direction: int) -> Tensor:
    axes = as_ints([range(input.ndim) if dim is None else dim])
    return input.roll([direction * (input.size(axis) // 2) for axis in axes], axes)


@composite(names=["fft.fftshift"])
def fftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """Move the zero frequency to the middle of the axes `dim`, or of all."""
    return _rolled_by_half(input, dim, 1)


@composite(names=["fft.ifftshift"])
def ifftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """Undo `fftshift`."""
    return _rolled_by_half(input, dim, -1)
