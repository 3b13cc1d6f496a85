"""Notices the values at which two forms tend to part, such as NaN or a negative number."""

from __future__ import annotations

import contextlib
import math
from typing import Any

from .ambient import Skip, without_overrides
from .memory import array_class, plain_tensor

_MAX_ELEMENTS = 1 << 14
_LARGE = 80
"""A little above this, `exp` overflows in single precision."""


def traits(operands: dict[str, Any]) -> set[tuple[str, str]]:
    """Each operand's name with each trait that it has."""
    found: set[tuple[str, str]] = set()
    for name, value in operands.items():
        # Complex, sparse and empty arrays have no least element.
        with contextlib.suppress(Skip, RuntimeError, TypeError, ValueError), without_overrides():
            low, high = _extremes(value)
            size = max(-low, high)
            has = {
                "nan": size != size,
                "infinite": size == math.inf,
                "negative": low < 0,
                "zero": low == 0,
                "large": size > _LARGE,
            }
            found.update({(name, trait) for trait in has if has[trait]})
    return found


def _extremes(value: Any) -> tuple[float, float]:
    if type(value) is int or type(value) is float:
        return value, value
    base: Any
    library, base = array_class(value) or ("", None)
    if library == "torch":
        plain = plain_tensor(value)
        is_cheap = plain.device.type == "cpu" and plain.numel() <= _MAX_ELEMENTS
    elif library == "numpy":
        plain = base.view(value, base)
        is_cheap = plain.dtype.kind in "iuf" and plain.size <= _MAX_ELEMENTS
    else:
        is_cheap = False
    if not is_cheap:
        raise Skip("it is neither a number nor a small array in main memory")
    return float(plain.min()), float(plain.max())
