"""Exact quotients and remainders.

CuPy floors a rounded quotient, so that `1.0 // 0.1` is 10 and not 9, and it takes `fmod` of
integers in double precision. Its `fmod` of floats and `remainder` of integers are exact.
"""

from collections.abc import Callable
from typing import Any

from reference_runtime.backends.interface import Array, Namespace


def fmod(cupy: Namespace, a: Any, b: Any) -> Array:
    """Return the remainder that has the sign of `a`."""
    if _are_floats(cupy, a, b):
        return cupy.fmod(a, b)
    rest = cupy.remainder(a, b)
    signed = cupy.where((rest != 0) & ((a < 0) != (b < 0)), rest - b, rest)
    return signed * (b != 0)


def remainder(cupy: Namespace, a: Any, b: Any) -> Array:
    """Return the remainder that has the sign of `b`."""
    if not _are_floats(cupy, a, b):
        return cupy.remainder(a, b) * (b != 0)
    rest = cupy.fmod(a, b)
    return cupy.copysign(cupy.where(_opposes(rest, b), rest + b, rest), b)


def floor_divide(cupy: Namespace, a: Any, b: Any) -> Array:
    """Return the floor of the exact quotient."""
    if not _are_floats(cupy, a, b):
        return cupy.floor_divide(a, b)
    rest, quotient = cupy.fmod(a, b), cupy.divide(a, b)
    whole = cupy.rint((a - rest) / b) - _opposes(rest, b)
    return cupy.where(cupy.equal(b, 0), quotient, cupy.copysign(whole, quotient))


def _are_floats(cupy: Namespace, a: Any, b: Any) -> bool:
    return bool(cupy.result_type(a, b).kind == "f")


def _opposes(rest: Array, divisor: Any) -> Array:
    return (rest != 0) & ((rest < 0) != (divisor < 0))


REPLACEMENTS: dict[str, Callable[..., Array]] = {
    "floor_divide": floor_divide,
    "fmod": fmod,
    "mod": remainder,
    "remainder": remainder,
}
