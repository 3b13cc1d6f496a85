"""Evaluating the polynomials of which the special functions are made."""

from collections.abc import Sequence

from reference_runtime.backends import Array


def polynomial(x: Array, coefficients: Sequence[float]) -> Array:
    """Return the sum of `coefficients[k] * x**k`, by Horner's rule in one temporary."""
    total = x * coefficients[-1]
    for coefficient in coefficients[-2:0:-1]:
        total += coefficient
        total *= x
    total += coefficients[0]
    return total
