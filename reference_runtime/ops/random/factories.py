"""New tensors of random numbers."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from reference_runtime.backends import Array, Namespace
from reference_runtime.core import dtypes
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import empty, require_fit, sizes_of
from reference_runtime.ops.creation.options import Request, factory, like_factory
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.results import Spec, Write, fresh, spec
from reference_runtime.ops.indexing.selection import array_of, require_tensors
from reference_runtime.ops.random import draws
from reference_runtime.ops.random.generators import Generator, next_source

_MOST_CATEGORIES = 2**24


@factory()
def rand(
    request: Request,
    *sizes: Dims,
    size: Sequence[int] | None = None,
    generator: Generator | None = None,
) -> Tensor:
    """Draw evenly from [0, 1)."""
    result = request.spec(sizes_of(sizes, size))
    return fresh(draws.uniform(result, generator), result)


@factory()
def randn(
    request: Request,
    *sizes: Dims,
    size: Sequence[int] | None = None,
    generator: Generator | None = None,
) -> Tensor:
    """Draw from the standard normal distribution."""
    result = request.spec(sizes_of(sizes, size))
    return fresh(draws.gaussian(result, generator), result)


def _bounds(*given: Any) -> tuple[int, int]:
    """Read `high` or `low, high` from the arguments that are not None."""
    bounds = [operator.index(each) for each in given if each is not None]
    if not bounds:
        raise TypeError("random integers need an upper bound")
    return (0, bounds[0]) if len(bounds) == 1 else (bounds[0], bounds[1])


@factory()
def randint(
    request: Request,
    low: int | None = None,
    high: Dims | None = None,
    size: Sequence[int] | None = None,
    *,
    generator: Generator | None = None,
) -> Tensor:
    """Draw evenly from the integers in [low, high). `randint(high, size)` starts at 0."""
    bounds, sizes = ((low,), high) if size is None else ((low, high), size)
    if not isinstance(sizes, Sequence):
        raise TypeError("randint() needs a sequence of sizes")
    result = request.spec(as_ints(sizes), dtypes.int64)
    return fresh(draws.integers(result, generator, *_bounds(*bounds)), result)


@like_factory
def rand_like(result: Spec, *, generator: Generator | None = None) -> Tensor:
    """Return `rand` in a tensor like `input`."""
    return fresh(draws.uniform(result, generator), result)


@like_factory
def randn_like(result: Spec, *, generator: Generator | None = None) -> Tensor:
    """Return `randn` in a tensor like `input`."""
    return fresh(draws.gaussian(result, generator), result)


@like_factory
def randint_like(
    result: Spec,
    low: int | None = None,
    high: int | None = None,
    *,
    generator: Generator | None = None,
) -> Tensor:
    """Return `randint` in a tensor like `input`."""
    return fresh(draws.integers(result, generator, *_bounds(low, high)), result)


@factory()
def randperm(request: Request, n: int, *, generator: Generator | None = None) -> Tensor:
    """Return the integers from 0 to `n - 1` in a random order."""
    result = request.spec((operator.index(n),), dtypes.int64)
    require_fit(max(n - 1, 0), result.dtype)
    return fresh(result.backend.xp.argsort(draws.unit(result, generator)), result)


def _with_zero_gradient(title: str, result: Tensor, *parameters: Tensor | float) -> Tensor:
    """Record a sample, which as in PyTorch does not respond to its distribution's parameters."""
    xp = result.storage().backend().xp
    record(title, [result], parameters, lambda grad: [xp.zeros_like(grad) for _ in parameters])
    return result


@composite(out=Write.OUT)
def normal(
    mean: Tensor | float = 0.0,
    std: Tensor | float = 1.0,
    size: Sequence[int] | None = None,
    *,
    generator: Generator | None = None,
    **options: Any,
) -> Tensor:
    """Draw from normal distributions. Two numbers need `size`, and take the options of `randn`."""
    tensors = [each for each in (mean, std) if isinstance(each, Tensor)]
    if (size is not None) == bool(tensors) or (tensors and options):
        raise TypeError("normal() needs a tensor, or else two numbers and a size")
    if not isinstance(mean, Tensor) and not isinstance(std, Tensor):
        sample = empty(size, **options)
        sample.data.normal_(mean, std, generator=generator)
        return sample
    require_tensors(*tensors)
    if isinstance(std, Tensor):
        enforce(not std.dtype.is_complex, "the standard deviation must be real")
    enforce((std >= 0).all() if isinstance(std, Tensor) else std >= 0, "std must not be negative")
    sizes = broadcast_sizes(*(each.sizes() for each in tensors))
    result = spec(tensors[0].dtype, tensors[0].device, sizes)
    shift, scale = (x._impl.get().array() if isinstance(x, Tensor) else x for x in (mean, std))
    sample = fresh(draws.gaussian(result, generator) * scale + shift, result)
    return _with_zero_gradient("normal", sample, mean, std)


@composite(method=True, out=Write.OUT)
def bernoulli(
    input: Tensor, p: float | None = None, *, generator: Generator | None = None
) -> Tensor:
    """Draw ones, with the probabilities in `input` or else `p`, and zeros."""
    require_tensors(input)
    sample = input.new_empty(input.sizes())
    sample.bernoulli_(input.detach() if p is None else p, generator=generator)
    return _with_zero_gradient("bernoulli", sample, input)


@composite()
def poisson(input: Tensor, generator: Generator | None = None) -> Tensor:
    """Draw from Poisson distributions with the rates in `input`."""
    result = spec(input.dtype, input.device, input.sizes())
    draws.require_floating(result)
    rates = array_of(input).astype(dtypes.float64.numpy)
    enforce((rates >= 0).all(), "a rate must not be negative")
    counts = next_source(generator, input.device).poisson(rates).reshape(result.sizes)
    return _with_zero_gradient("poisson", fresh(counts, result), input)


@composite(method=True, out=Write.OUT_SAME_DTYPE)
def multinomial(
    input: Tensor,
    num_samples: int,
    replacement: bool = False,
    *,
    generator: Generator | None = None,
) -> Tensor:
    """Draw positions from each row, in proportion to the weights that it holds."""
    require_tensors(input)
    enforce(input.ndim in (1, 2), "the weights must be a vector or a matrix")
    enforce(input.dtype.is_floating_point, "the weights must be floating-point numbers")
    enforce(num_samples > 0, "the number of samples must be positive")
    enforce(replacement or num_samples <= input.size(-1), "too many samples without replacement")
    enforce(0 < input.size(-1) <= _MOST_CATEGORIES, "there must be 1 to 2**24 categories")
    result = spec(dtypes.int64, input.device, (*input.sizes()[:-1], num_samples))
    xp = result.backend.xp
    weights = array_of(input).astype(dtypes.float64.numpy).reshape(-1, input.size(-1))
    enforce((xp.isfinite(weights) & (weights >= 0)).all(), "a weight is negative or not finite")
    enforce((weights.sum(-1) > 0).all(), "the weights of a row must not all be zero")
    choose = _with_replacement if replacement else _without_replacement
    source = next_source(generator, input.device)
    chosen = result.backend.run(choose, xp, source, weights, num_samples)
    return fresh(chosen.reshape(result.sizes), result)


def _with_replacement(xp: Namespace, source: Any, weights: Array, count: int) -> Array:
    """Invert the distribution functions in one search, with row `i` shifted to [i, i + 1)."""
    rows, categories = weights.shape
    shifts, totals = xp.arange(rows)[:, None], weights.cumsum(-1)
    bounds = totals / totals[:, -1:] + shifts
    points = xp.minimum(source.random((rows, count)) + shifts, xp.nextafter(shifts + 1.0, 0.0))
    return xp.searchsorted(bounds.ravel(), points, side="right") - shifts * categories


def _without_replacement(xp: Namespace, source: Any, weights: Array, count: int) -> Array:
    """Race exponential clocks whose rates are the weights, and keep the first to ring."""
    return xp.argsort(-xp.log1p(-source.random(weights.shape)) / weights, axis=-1)[:, :count]
