"""Memory formats: the named orders in which the axes of a dense tensor lie in memory."""

from enum import Enum

from reference_runtime.core.geometry import Ints, default_strides, is_contiguous


class MemoryFormat(Enum):
    """An axis order, or with `preserve_format` that of another tensor."""

    contiguous_format = 0
    preserve_format = 1
    channels_last = 2
    channels_last_3d = 3

    def __repr__(self) -> str:
        return f"torch.{self.name}"

    __str__ = __repr__


contiguous_format = MemoryFormat.contiguous_format
preserve_format = MemoryFormat.preserve_format
channels_last = MemoryFormat.channels_last
channels_last_3d = MemoryFormat.channels_last_3d

_FASTEST_FIRST = {channels_last: (1, 3, 2, 0), channels_last_3d: (1, 4, 3, 2, 0)}


def format_strides(sizes: Ints, memory_format: MemoryFormat) -> Ints:
    """Return the strides of a new tensor in a memory format."""
    if memory_format is contiguous_format:
        return default_strides(sizes)
    _require_format(memory_format)
    order = _FASTEST_FIRST.get(memory_format)
    if order is None or len(order) != len(sizes):
        raise RuntimeError(f"{memory_format} does not lay out a tensor of shape {list(sizes)}")
    strides, step = [0] * len(sizes), 1
    for axis in order:
        strides[axis] = step
        step *= sizes[axis]
    return tuple(strides)


def has_format(sizes: Ints, strides: Ints, memory_format: MemoryFormat) -> bool:
    """Return whether the elements lie in a format with no gaps. Several formats may hold."""
    _require_format(memory_format)
    if memory_format not in _FASTEST_FIRST:
        return is_contiguous(sizes, strides)
    if len(sizes) != len(_FASTEST_FIRST[memory_format]):
        return False
    axes = zip(sizes, strides, format_strides(sizes, memory_format), strict=True)
    return all(size == 1 or stride == expected for size, stride, expected in axes)


def suggest_format(sizes: Ints, strides: Ints) -> MemoryFormat:
    """Return the format that the strides resemble, gaps aside; in doubt the contiguous one."""
    if len(sizes) not in (4, 5) or 0 in sizes or strides[1] == 0:
        return contiguous_format
    candidate = channels_last if len(sizes) == 4 else channels_last_3d
    spanned = 0
    for axis in _FASTEST_FIRST[candidate]:
        if strides[axis] < spanned or (axis == 0 and spanned == strides[1]):
            return contiguous_format
        spanned = strides[axis] * sizes[axis]
    return candidate


def _require_format(value: object) -> None:
    if not isinstance(value, MemoryFormat):
        raise TypeError(f"expected a torch.memory_format, got {type(value).__name__}")
