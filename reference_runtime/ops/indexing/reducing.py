"""Combining values into the elements that a key picks: by sum, product, mean or an extreme."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.dtypes import DType, Kind, cast, compute_dtype
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.creation.filled import limits_of
from reference_runtime.ops.framework.derivatives import is_recording
from reference_runtime.ops.framework.results import write_some
from reference_runtime.ops.indexing.selection import Key, array_of, namespace_of, store, zeroed

_UFUNCS = {"sum": "add", "mean": "add", "prod": "multiply", "amax": "maximum", "amin": "minimum"}


class _Scatter(NamedTuple):
    """One reduction of `source` into `old[key]`."""

    xp: Namespace
    key: Key
    old: Array
    source: Array
    include_self: bool

    def start(self, identity: float) -> Array:
        """Return a copy of the old values, less those that take no part."""
        start = self.old.copy()
        if not self.include_self:
            start[self.key] = identity
        return start

    def count(self, which: Array | None = None) -> Array:
        """Count the values that go to each element, or those for which `which` holds."""
        counts = self.xp.zeros(self.old.shape, self.xp.int64)
        ones = self.xp.ones((), counts.dtype) if which is None else which.astype(counts.dtype)
        scatter_add(self.xp, counts, self.key, ones)
        return counts

    def terms(self) -> Array:
        """Return the number of terms in each element's mean."""
        return self.xp.maximum(self.count() + int(self.include_self), 1)


def reduce_into(
    title: str,
    target: Tensor,
    key: Key | None,
    values: Tensor,
    saved: Sequence[object],
    reduce: str,
    include_self: bool = True,
) -> Tensor:
    """Combine `values` into `target[key]`, with the old elements or without."""
    if reduce not in _UFUNCS:
        raise RuntimeError(f"reduce must be one of {', '.join(_UFUNCS)}, got {reduce!r}")
    if key is None or (reduce == "sum" and include_self):
        return store(title, target, key, values, saved, accumulate=True)
    dtype, sizes = target.dtype, target.sizes()
    if dtype.is_complex and reduce in ("amax", "amin"):
        raise NotImplementedError(f"{title} with {reduce} is not defined for {dtype}")
    old, source = (cast(array_of(each), compute_dtype(dtype)) for each in (target, values))
    old = old.copy() if is_recording((target, values)) else old
    scatter = _Scatter(namespace_of(target), key, old, source, include_self)
    result = target.storage().backend().run(_reduced, scatter, reduce, dtype)

    def change(array: Array) -> None:
        array[...] = cast(result, dtype).reshape(sizes)

    def backward(grad: Array) -> tuple[Array, Array]:
        for_old, for_source = _GRADIENTS[reduce](scatter, grad.reshape(old.shape), result)
        return (for_old if include_self else zeroed(for_old, key)).reshape(sizes), for_source

    return write_some(
        title, target, change, [values], backward, [*saved, values], saves_result=True
    )


def _reduced(scatter: _Scatter, reduce: str, dtype: DType) -> Array:
    low, high = limits_of(dtype) if dtype.kind < Kind.FLOATING else (-float("inf"), float("inf"))
    result = scatter.start({"prod": 1, "amax": low, "amin": high}.get(reduce, 0))
    getattr(scatter.xp, _UFUNCS[reduce]).at(result, scatter.key, scatter.source)
    if reduce != "mean":
        return result
    if dtype.kind is Kind.BOOL:
        raise NotImplementedError(f"a mean is not defined for {dtype}")
    return result // scatter.terms() if dtype.kind is Kind.INTEGER else result / scatter.terms()


def _of_sum(scatter: _Scatter, grad: Array, result: Array) -> tuple[Array, Array]:
    return grad, grad[scatter.key]


def _of_mean(scatter: _Scatter, grad: Array, result: Array) -> tuple[Array, Array]:
    return _of_sum(scatter, grad / scatter.terms(), result)


def _of_extreme(scatter: _Scatter, grad: Array, result: Array) -> tuple[Array, Array]:
    """Share the gradient evenly among ties. As in PyTorch, an excluded old value counts too."""
    old_wins, source_wins = scatter.old == result, scatter.source == result[scatter.key]
    share = grad / (scatter.count(source_wins) + old_wins)
    return share * old_wins, share[scatter.key] * source_wins


def _of_product(scatter: _Scatter, grad: Array, result: Array) -> tuple[Array, Array]:
    """Give each factor the product of the others, which zeros keep from being a quotient."""
    xp, key = scatter.xp, scatter.key
    is_zero = scatter.source == 0
    factors, zeros = xp.where(is_zero, 1, scatter.source), scatter.count(is_zero)
    product = xp.ones_like(scatter.old)
    xp.multiply.at(product, key, factors)
    others = xp.where(zeros[key] > is_zero, 0, (product * scatter.start(1))[key] / factors)
    return grad * xp.conj(xp.where(zeros > 0, 0, product)), grad[key] * xp.conj(others)


_GRADIENTS: dict[str, Callable[[_Scatter, Array, Array], tuple[Array, Array]]] = {
    "sum": _of_sum,
    "mean": _of_mean,
    "prod": _of_product,
    "amax": _of_extreme,
    "amin": _of_extreme,
}
