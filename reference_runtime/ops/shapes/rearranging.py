"""New tensors with the same elements in another order."""

from __future__ import annotations

from collections.abc import Sequence

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.memory_format import contiguous_format
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axes_of
from reference_runtime.ops.framework.derivatives import record
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.layout import preserved_strides
from reference_runtime.ops.framework.results import fresh, spec
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.copying import clone, standalone
from reference_runtime.ops.shapes.joining import cat
from reference_runtime.ops.shapes.reshaping import ravel, view_as
from reference_runtime.ops.shapes.views import narrow, transpose


@composite(method=True)
def flip(input: Tensor, *axes: Dims, dims: Sequence[int] | None = None) -> Tensor:
    """Return a copy in which the given axes run backwards."""
    if not axes and dims is None:
        raise TypeError("flip() needs the dimensions to reverse")
    impl = impl_of(input)
    sizes, array = impl.sizes(), impl.array()
    flipped = axes_of(as_ints(axes) if dims is None else dims, len(sizes))
    key = (*(slice(None, None, -1 if axis in flipped else 1) for axis in range(len(sizes))), ...)
    like = spec(impl.dtype(), impl.device(), sizes, preserved_strides(sizes, impl.strides()))
    result = fresh(array[key].copy("K"), like)
    record("flip", [result], [input], lambda grad: [grad[key]])
    return result


@composite(method=True)
def fliplr(input: Tensor) -> Tensor:
    """Return a copy in which the second axis runs backwards."""
    enforce(impl_of(input).dim() >= 2, "fliplr() needs at least two dimensions")
    return flip(input, 1)


@composite(method=True)
def flipud(input: Tensor) -> Tensor:
    """Return a copy in which the first axis runs backwards."""
    enforce(impl_of(input).dim() >= 1, "flipud() needs at least one dimension")
    return flip(input, 0)


@composite(method=True)
def rot90(input: Tensor, k: int = 1, dims: Sequence[int] = (0, 1)) -> Tensor:
    """Turn by `k` right angles, from the first of `dims` towards the second."""
    ndim = impl_of(input).dim()
    is_plane = len(dims) == 2 and all(-ndim <= dim < ndim for dim in dims)
    enforce(is_plane, f"{dims} are not two of {ndim} dimensions")
    first, second = axes_of(dims, ndim)
    if k % 4 == 0:
        return clone(input, memory_format=contiguous_format)
    if k % 4 == 2:
        return flip(input, first, second)
    return standalone(transpose(flip(input, second if k % 4 == 1 else first), first, second))


@composite(method=True)
def roll(input: Tensor, shifts: Dims, dims: Dims = ()) -> Tensor:
    """Shift along axes, or through all elements in order. What falls off comes round again."""
    steps, axes = as_ints([shifts]), as_ints([dims])
    if len(steps) == 1 and not axes:
        return standalone(view_as(roll(ravel(input), steps, 0), input))
    enforce(steps and len(steps) == len(axes), f"shifts {shifts} and dims {dims} do not pair up")
    if impl_of(input).numel() == 0:
        return clone(input)
    for step, dim in zip(steps, axes, strict=True):
        length = input.size(dim)
        cut = -step % length
        input = cat([narrow(input, dim, cut, length - cut), narrow(input, dim, 0, cut)], dim)
    return input
