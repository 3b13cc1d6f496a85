"""Views that give tensors more axes, or one shape."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Size, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.shapes.arguments import as_tensors, impl_of
from reference_runtime.ops.shapes.reshaping import view
from reference_runtime.ops.shapes.views import expand, unsqueeze


@composite(function=False, method=True)
def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """Expand to the shape of `other`."""
    return expand(input, impl_of(other).sizes())


@composite(method=True)
def broadcast_to(input: Tensor, *sizes: Dims, size: Sequence[int] | None = None) -> Tensor:
    """Expand to a shape."""
    return expand(input, *sizes, size=size)


@composite()
def broadcast_shapes(*shapes: Dims) -> Size:
    """Return the shape to which all `shapes` broadcast."""
    all_sizes = [as_ints([shape]) for shape in shapes]
    if any(size < 0 for sizes in all_sizes for size in sizes):
        raise ValueError(f"sizes must not be negative, got {all_sizes}")
    return Size(broadcast_sizes(*all_sizes))


@composite()
def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """Expand the tensors to one shape. Those that have it are returned themselves."""
    sizes = broadcast_sizes(*(impl_of(each).sizes() for each in tensors))
    return tuple(each if each.sizes() == sizes else expand(each, sizes) for each in tensors)


@composite()
def meshgrid(
    *tensors: Tensor | Sequence[Tensor], indexing: str | None = None
) -> tuple[Tensor, ...]:
    """Expand each vector along its own axis of a grid. 'xy' swaps the first two axes."""
    vectors = as_tensors(tensors)
    enforce(vectors, "meshgrid() needs at least one tensor")
    enforce(indexing in (None, "ij", "xy"), f"indexing must be 'ij' or 'xy', got {indexing!r}")
    enforce(all(each.ndim <= 1 for each in vectors), "meshgrid() takes vectors and single values")
    kinds = {(each.dtype, each.device) for each in vectors}
    enforce(len(kinds) == 1, "meshgrid() needs tensors of one dtype on one device")
    order = list(range(len(vectors)))
    if indexing == "xy":
        order[:2] = order[1::-1]
    sizes = [vectors[index].numel() for index in order]
    return tuple(
        expand(view(vector, [-1 if index == own else 1 for index in order]), sizes)
        for own, vector in enumerate(vectors)
    )


def at_least(input: Tensor, ndim: int) -> Tensor:
    """Add axes of size 1 up to `ndim`, which is at most 3: a vector becomes a row, then a layer."""
    if impl_of(input).dim() == 0:
        return view(input, (1,) * ndim)
    while input.ndim < ndim:
        input = unsqueeze(input, 0 if input.ndim == 1 else -1)
    return input


def _declare_atleast(ndim: int) -> None:
    def atleast(*tensors: Tensor | Sequence[Tensor]) -> Tensor | tuple[Tensor, ...]:
        if len(tensors) == 1 and isinstance(tensors[0], Tensor):
            return at_least(tensors[0], ndim)
        return tuple(at_least(each, ndim) for each in as_tensors(tensors))

    atleast.__name__ = atleast.__qualname__ = f"atleast_{ndim}d"
    atleast.__doc__ = f"View a tensor, or each of several, with at least {ndim} dimensions."
    composite()(atleast)


for _ndim in (1, 2, 3):
    _declare_atleast(_ndim)
