"""The three basic draws, each of which fills the tensor that a `Spec` describes."""

import math

from reference_runtime.backends import Array
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import Kind, cast, compute_dtype, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.ops.creation.filled import limits_of
from reference_runtime.ops.framework.results import Spec
from reference_runtime.ops.random.generators import Generator, next_source


def unit(result: Spec, generator: Generator | None) -> Array:
    """Draw doubles from [0, 1), whatever the result's dtype."""
    return next_source(generator, result.device).random(result.numel).reshape(result.sizes)


def require_floating(result: Spec, *, or_complex: bool = False) -> None:
    """Reject a dtype that cannot hold a continuous distribution."""
    if not (result.dtype.is_floating_point or (or_complex and result.dtype.is_complex)):
        raise NotImplementedError(f"the distribution is not defined for {result.dtype}")


def _parts(result: Spec, generator: Generator | None, method: str) -> Array:
    """Draw a flat array with a number for each real element, or two for each complex one."""
    require_floating(result, or_complex=True)
    draw = getattr(next_source(generator, result.device), method)
    count = result.numel * (2 if result.dtype.is_complex else 1)
    return draw(count, dtype=compute_dtype(real_dtype(result.dtype)).numpy)


def _joined(parts: Array, result: Spec) -> Array:
    whole = parts.view(result.dtype.numpy) if result.dtype.is_complex else parts
    return whole.reshape(result.sizes)


def uniform(result: Spec, generator: Generator | None, low: float = 0, high: float = 1) -> Array:
    """Draw evenly from [low, high). So do both parts of a complex number."""
    parts, dtype = _parts(result, generator, "random"), real_dtype(result.dtype)
    enforce(low <= high, "the lower bound must not exceed the upper one")
    enforce(max(-low, high, high - low) <= limits_of(dtype)[1], "the range overflows the dtype")
    if (low, high) != (0, 1) or dtype is not compute_dtype(dtype):
        parts = cast(cast(parts * (high - low) + low, dtype), compute_dtype(dtype))
        parts = result.backend.xp.where(parts >= high, low, parts)  # Rounding may reach `high`.
    return _joined(parts, result)


def gaussian(result: Spec, generator: Generator | None, mean: float = 0, std: float = 1) -> Array:
    """Draw from a normal distribution. The parts of a complex number share the variance."""
    enforce(std >= 0, "the standard deviation must not be negative")
    parts = _parts(result, generator, "standard_normal")
    scale = std / math.sqrt(2) if result.dtype.is_complex else std
    return _joined(parts if (mean, scale) == (0, 1) else parts * scale + mean, result)


def integers(result: Spec, generator: Generator | None, low: int, high: int) -> Array:
    """Draw evenly from the integers in [low, high)."""
    if result.dtype.kind is Kind.COMPLEX:
        raise NotImplementedError(f"random integers are not defined for {result.dtype}")
    enforce(low < high, "the lower bound must be less than the upper one")
    lowest, highest = limits_of(result.dtype)
    enforce(lowest <= low and high - 1 <= highest, "the range overflows the dtype")
    source = next_source(generator, result.device)
    drawn = source.integers(low, high - 1, result.numel, dtypes.int64.numpy, endpoint=True)
    return drawn.reshape(result.sizes)
