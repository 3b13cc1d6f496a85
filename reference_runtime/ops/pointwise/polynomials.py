"""Orthogonal polynomials, each from its three-term recurrence."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from reference_runtime.backends import Array, Namespace
from reference_runtime.ops.framework.derivatives import not_differentiable
from reference_runtime.ops.pointwise.declaring import (
    real_valued_pair,
    special,
)


class _Family(NamedTuple):
    """Polynomials that start with 1 and `linear(x)`, and go on with `following`."""

    title: str
    linear: Callable[[Array], Array]
    following: Callable[[Array, int, Array, Array], Array]
    """Gives degree `k + 1` from `x`, `k`, and degrees `k` and `k - 1`."""


def _chebyshev(kind: str, linear: Callable[[Array], Array]) -> _Family:
    title = f"Chebyshev polynomial of the {kind} kind"
    return _Family(title, linear, lambda x, k, last, before: 2 * x * last - before)


def _shifted(family: _Family) -> _Family:
    """Return the family that does on [0, 1] what `family` does on [-1, 1]."""
    return _Family(
        f"shifted {family.title}",
        lambda x: family.linear(2 * x - 1),
        lambda x, k, last, before: family.following(2 * x - 1, k, last, before),
    )


_CHEBYSHEV = {
    "chebyshev_polynomial_t": _chebyshev("first", lambda x: x),
    "chebyshev_polynomial_u": _chebyshev("second", lambda x: 2 * x),
    "chebyshev_polynomial_v": _chebyshev("third", lambda x: 2 * x - 1),
    "chebyshev_polynomial_w": _chebyshev("fourth", lambda x: 2 * x + 1),
}
_FAMILIES = {
    **_CHEBYSHEV,
    **{f"shifted_{name}": _shifted(family) for name, family in _CHEBYSHEV.items()},
    "hermite_polynomial_h": _Family(
        "physicist's Hermite polynomial",
        lambda x: 2 * x,
        lambda x, k, last, before: 2 * x * last - 2 * k * before,
    ),
    "hermite_polynomial_he": _Family(
        "probabilist's Hermite polynomial",
        lambda x: x,
        lambda x, k, last, before: x * last - k * before,
    ),
    "laguerre_polynomial_l": _Family(
        "Laguerre polynomial",
        lambda x: 1 - x,
        lambda x, k, last, before: ((2 * k + (1 - x)) * last - k * before) / (k + 1),
    ),
    "legendre_polynomial_p": _Family(
        "Legendre polynomial",
        lambda x: x,
        lambda x, k, last, before: ((2 * k + 1) * x * last - k * before) / (k + 1),
    ),
}


def _declare(name: str, family: _Family) -> None:
    def evaluate(xp: Namespace, x: Array, n: Array) -> Array:
        degree = xp.where(xp.isfinite(n), xp.trunc(n), -1)
        before, last = xp.ones_like(x), family.linear(x)
        values = xp.where(degree == 0, before, 0)
        for k in range(1, int(degree.max()) + 1 if degree.size else 0):
            values = xp.where(degree == k, last, values)
            before, last = last, family.following(x, k, last, before)
        return values

    evaluate.__name__ = evaluate.__qualname__ = name
    evaluate.__doc__ = f"Return the {family.title} of degree `n` at `x`."
    not_differentiable(special(evaluate, real_valued_pair))


for _name, _family in _FAMILIES.items():
    _declare(_name, _family)
