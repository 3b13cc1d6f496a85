"""Decides whether two arrays of numbers are equal but for rounding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.replay.describing import elements
from migrate.verify.lines.verdict import Mismatch
from reference_runtime.core.dtypes import float_limits

Data = NDArray[Any]

_TOLERANCE = {"float16": 2e-3, "bfloat16": 1.6e-2, "float32": 4e-6, "complex64": 4e-6}
_DOUBLE_TOLERANCE = 1e-12
_NOISE = 16
"""In rounding errors of the largest element, what a sum of its size leaves in a small one."""


def is_inexact(dtype: np.dtype[Any]) -> bool:
    """Whether this is a floating-point or complex dtype."""
    return dtype.kind in "fc" or dtype.type.__name__ == "bfloat16"


def epsilon(dtype: np.dtype[Any]) -> float:
    """The relative size of one rounding error."""
    return float(float_limits(dtype.newbyteorder("=")).eps)


def widened(data: Data) -> Data:
    """A copy in double precision, or more."""
    return data.astype(np.result_type(np.float64, data.dtype if data.dtype.kind in "fc" else "d"))


def largest(data: Data) -> Data:
    """The largest finite magnitude in each matrix of a batch, or in a vector."""
    sizes = np.where(np.isfinite(data), np.abs(data), 0)
    return np.asarray(sizes.max(tuple(range(data.ndim))[-2:], keepdims=True, initial=0))


def distance(old: Data, new: Data) -> Data:
    """For each element: 0 if equal or both NaN, and infinite if only one is finite."""
    old, new = widened(old), widened(new)
    same = (old == new) | (np.isnan(old) & np.isnan(new))
    return np.where(same, 0, np.nan_to_num(np.abs(old - new), nan=np.inf, posinf=np.inf))


@dataclass(frozen=True)
class Numbers:
    """Two arrays of one shape that should be equal."""

    aspect: str
    old: Data
    new: Data
    is_gradient: bool = False

    def wrong(self, *, normwise: bool, slack: Data | float = 0) -> NDArray[np.bool_]:
        """Which elements differ by more than the dtype's tolerance and `slack`."""
        if not is_inexact(self.new.dtype):
            return _unequal(self.old, self.new)
        sizes = np.nan_to_num(np.abs(widened(self.old)), posinf=0)
        allowed = slack + sizes * _TOLERANCE.get(self.new.dtype.name, _DOUBLE_TOLERANCE)
        allowed += float(float_limits(self.new.dtype.newbyteorder("=")).smallest_subnormal)
        if normwise or self.is_gradient:
            allowed = allowed + _NOISE * epsilon(self.new.dtype) * largest(sizes)
        return np.asarray(distance(self.old, self.new) > allowed)

    def mismatch(self, wrong: NDArray[np.bool_]) -> Mismatch:
        """Show both sides from the first wrong element."""
        first = int(np.argmax(wrong))
        old = self.old.astype(self.new.dtype) if is_inexact(self.new.dtype) else self.old
        return Mismatch(self.aspect, elements(old, first), elements(self.new, first))


def _unequal(old: Data, new: Data) -> NDArray[np.bool_]:
    if old.dtype.names:
        fields: Sequence[Data] = [
            Numbers("", old[name], new[name]).wrong(normwise=False) for name in old.dtype.names
        ]
        return np.asarray(np.any([x.any(tuple(range(old.ndim, x.ndim))) for x in fields], axis=0))
    # NaT is unequal to itself.
    return np.asarray((old != new) & ((old == old) | (new == new)))
