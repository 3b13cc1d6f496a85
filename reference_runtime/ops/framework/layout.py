"""Broadcasting, and the strides that PyTorch gives to results."""

from collections.abc import Sequence
from itertools import zip_longest

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry, Ints, default_strides, is_contiguous, is_dense

_CHANNELS_LAST = (1, 3, 2, 0)  # The axes of an NCHW tensor, fastest first.


def broadcast_sizes(*shapes: Ints) -> Ints:
    """Return the sizes to which all `shapes` broadcast."""
    sizes = []
    for axis in zip_longest(*map(reversed, shapes), fillvalue=1):
        distinct = set(axis) - {1}
        if len(distinct) > 1:
            raise RuntimeError(f"shapes {' and '.join(map(str, shapes))} do not broadcast")
        sizes.append(distinct.pop() if distinct else 1)
    return tuple(reversed(sizes))


def preserved_strides(sizes: Ints, strides: Ints) -> Ints:
    """Return the strides of a copy: the same if dense, else dense in the same axis order."""
    if is_dense(sizes, strides):
        return strides
    return _pack(sizes, _fastest_first(sizes, [strides]))


def elementwise_strides(sizes: Ints, operands: Sequence[Geometry]) -> Ints:
    """Return the strides of an elementwise result, which follow its operands' axis order."""
    if all(operand.sizes == sizes for operand in operands):
        if all(is_contiguous(sizes, operand.strides) for operand in operands):
            return default_strides(sizes)
        if len(sizes) == 4 and all(map(_is_channels_last, operands)):
            return _pack(sizes, _CHANNELS_LAST)
        first = operands[0].strides
        if is_dense(sizes, first) and all(operand.strides == first for operand in operands):
            return first
    order = _fastest_first(sizes, [_broadcast_strides(operand, sizes) for operand in operands])
    return default_strides(sizes) if order == sorted(order, reverse=True) else _pack(sizes, order)


def require_sizes(sizes: Ints) -> None:
    """Reject negative sizes."""
    enforce(min(sizes, default=0) >= 0, f"sizes must not be negative, got {list(sizes)}")


def _is_channels_last(operand: Geometry) -> bool:
    axes = zip(operand.sizes, operand.strides, _pack(operand.sizes, _CHANNELS_LAST), strict=True)
    return all(size == 1 or stride == expected for size, stride, expected in axes)


def _broadcast_strides(operand: Geometry, sizes: Ints) -> Ints:
    added = len(sizes) - operand.ndim
    axes = zip(operand.sizes, operand.strides, sizes[added:], strict=True)
    return (0,) * added + tuple(stride if own == size else 0 for own, stride, size in axes)


def _pack(sizes: Ints, order: Sequence[int]) -> Ints:
    """Return dense strides with the axes in `order`, fastest first."""
    strides, step = [0] * len(sizes), 1
    for axis in order:
        strides[axis] = step
        step *= sizes[axis]
    return tuple(strides)


def _fastest_first(sizes: Ints, all_strides: Sequence[Ints]) -> list[int]:
    """Sort the axes by stride. The first operand that tells two axes apart decides.

    Broadcast axes are unordered, so the result depends on this being an insertion sort.
    """

    def compare(left: int, right: int) -> int:
        for strides in all_strides:
            if strides[left] and strides[right]:
                if strides[left] != strides[right]:
                    return strides[left] - strides[right]
                if sizes[left] > sizes[right]:
                    return 1
        return 0

    order = list(reversed(range(len(sizes))))
    for start in range(1, len(order)):
        moving = start
        for earlier in reversed(range(start)):
            verdict = compare(order[earlier], order[moving])
            if verdict < 0:
                break
            if verdict > 0:
                order[earlier], order[moving] = order[moving], order[earlier]
                moving = earlier
    return order
