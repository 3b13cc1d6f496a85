"""Window functions. A periodic window is a symmetric one without its last point."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.options import Request, factory
from reference_runtime.ops.framework.results import fresh


def _window(
    request: Request, length: int, periodic: bool, shape: Callable[[Namespace, Array], Array]
) -> Tensor:
    """Sample `shape`, a function on the interval from -1 to 1."""
    result = request.spec((operator.index(length),))
    enforce(result.dtype.is_floating_point, "a window needs a floating-point dtype")
    xp = result.backend.xp
    if length <= 1:
        return fresh(xp.ones(length), result)
    whole = request.spec((length + 1 if periodic else length,))
    points = 2 * xp.arange(whole.numel) / (whole.numel - 1) - 1
    return fresh(result.backend.run(shape, xp, points), whole)[:length].data


def _cosines(*weights: float) -> Callable[[Namespace, Array], Array]:
    return lambda xp, x: sum(w * xp.cos(k * math.pi * x) for k, w in enumerate(weights))


@factory(out=False)
def hann_window(request: Request, window_length: int, periodic: bool = True) -> Tensor:
    """Return one period of a cosine that rises from 0 to 1."""
    return _window(request, window_length, periodic, _cosines(0.5, 0.5))


@factory(out=False)
def hamming_window(
    request: Request,
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
) -> Tensor:
    """Return one period of a cosine with mean `alpha` and amplitude `beta`."""
    return _window(request, window_length, periodic, _cosines(alpha, beta))


@factory(out=False)
def blackman_window(request: Request, window_length: int, periodic: bool = True) -> Tensor:
    """Return Blackman's sum of three cosines."""
    return _window(request, window_length, periodic, _cosines(0.42, 0.5, 0.08))


@factory(out=False)
def bartlett_window(request: Request, window_length: int, periodic: bool = True) -> Tensor:
    """Return a triangle that rises from 0 to 1."""
    return _window(request, window_length, periodic, lambda xp, x: 1 - xp.abs(x))


@factory(out=False)
def kaiser_window(
    request: Request, window_length: int, periodic: bool = True, beta: float = 12.0
) -> Tensor:
    """Return Kaiser's window, which narrows as `beta` grows."""

    def shape(xp: Namespace, x: Array) -> Array:
        return xp.i0(beta * xp.sqrt(1 - x * x)) / xp.i0(xp.asarray(float(beta)))

    return _window(request, window_length, periodic, shape)
