"""Overwriting a tensor with random numbers."""

from __future__ import annotations

import math

from reference_runtime.backends import Array
from reference_runtime.core.dtypes import Kind, float_limits
from reference_runtime.core.errors import enforce
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import limits_of
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.results import Spec, Write, fresh, spec, write
from reference_runtime.ops.indexing.selection import namespace_of
from reference_runtime.ops.random import draws
from reference_runtime.ops.random.generators import Generator


def _like(input: Tensor) -> Spec:
    return spec(input.dtype, input.device, input.sizes())


def _fill(input: Tensor, values: Array) -> Tensor:
    return write(input, fresh(values, _like(input)), Write.COPY)


def _waiting_times(input: Tensor, generator: Generator | None) -> Array:
    """Draw from the exponential distribution of rate 1."""
    return -namespace_of(input).log1p(-draws.unit(_like(input), generator))


@composite(function=False, method=True)
def uniform_(
    input: Tensor, a: float = 0, to: float = 1, *, generator: Generator | None = None, **low: float
) -> Tensor:
    """Fill evenly from [a, to). The first bound's keyword is `from`."""
    start = low.pop("from", a)
    if low:
        raise TypeError(f"uniform_() got unexpected keywords: {sorted(low)}")
    return _fill(input, draws.uniform(_like(input), generator, float(start), float(to)))


@composite(function=False, method=True)
def normal_(
    input: Tensor, mean: float = 0, std: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fill from a normal distribution."""
    return _fill(input, draws.gaussian(_like(input), generator, float(mean), float(std)))


@composite(function=False, method=True)
def log_normal_(
    input: Tensor, mean: float = 1, std: float = 2, *, generator: Generator | None = None
) -> Tensor:
    """Fill with numbers whose logarithms have a normal distribution."""
    enforce(std > 0, "the standard deviation must be positive")
    result = _like(input)
    draws.require_floating(result)
    logarithms = draws.gaussian(result, generator, float(mean), float(std))
    return _fill(input, result.backend.run(result.backend.xp.exp, logarithms))


@composite(function=False, method=True)
def exponential_(input: Tensor, lambd: float = 1, *, generator: Generator | None = None) -> Tensor:
    """Fill from the exponential distribution of rate `lambd`."""
    enforce(lambd > 0, "the rate must be positive")
    enforce(input.dtype.is_floating_point, "exponential_() needs a floating-point tensor")
    return _fill(input, _waiting_times(input, generator) / lambd)


@composite(function=False, method=True)
def geometric_(input: Tensor, p: float, *, generator: Generator | None = None) -> Tensor:
    """Fill with the number of trials up to the first success, which has probability `p`."""
    enforce(0 < p < 1, "the probability must lie strictly between 0 and 1")
    return _fill(input, _waiting_times(input, generator) // -math.log1p(-p) + 1)


@composite(function=False, method=True)
def cauchy_(
    input: Tensor, median: float = 0, sigma: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fill from a Cauchy distribution."""
    enforce(sigma > 0, "sigma must be positive")
    enforce(input.dtype.is_floating_point, "cauchy_() needs a floating-point tensor")
    angles = math.pi * (draws.unit(_like(input), generator) - 0.5)
    return _fill(input, median + sigma * namespace_of(input).tan(angles))


@composite(function=False, method=True)
def bernoulli_(
    input: Tensor, p: Tensor | float = 0.5, *, generator: Generator | None = None
) -> Tensor:
    """Fill with ones, each with probability `p`, and zeros."""
    chance: Array = p
    if isinstance(p, Tensor):
        if not p.dtype.is_floating_point:
            raise NotImplementedError(f"probabilities cannot be of {p.dtype}")
        p = p.detach().to(input.device).double().expand(input.sizes())
        chance = p._impl.get().array()
    valid = (chance >= 0) & (chance <= 1)
    enforce(valid.all() if isinstance(p, Tensor) else valid, "a probability must lie in [0, 1]")
    return _fill(input, draws.unit(_like(input), generator) < chance)


@composite(function=False, method=True)
def random_(
    input: Tensor, *bounds: int | None, to: int | None = None, generator: Generator | None = None
) -> Tensor:
    """Fill with integers from [0, to) or [from, to): by default all that the dtype holds."""
    given = bounds if to is None else (*bounds, to)
    low, high = given if len(given) > 1 else (0, *(given or [None]))
    if high is None and input.dtype.kind < Kind.FLOATING:
        high = int(limits_of(input.dtype)[1]) + 1
    elif high is None:
        high = 2 ** (float_limits(input.dtype.numpy).nmant + 1) + 1
    return _fill(input, draws.integers(_like(input), generator, low or 0, high))
