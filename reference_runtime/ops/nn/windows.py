"""A window that slides over the last axes of an array, as in convolution and pooling."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from types import EllipsisType
from typing import NamedTuple, TypeAlias

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.geometry import Ints

Index: TypeAlias = tuple[EllipsisType | slice, ...]


class Slide(NamedTuple):
    """How a window moves along one axis of `size` elements, which is padded at both ends."""

    size: int
    kernel: int
    stride: int
    dilation: int
    before: int
    after: int
    ceil_mode: bool = False
    """Whether a last window may overhang the padding, if it starts before the end of the axis."""

    @property
    def span(self) -> int:
        """The distance that one window covers."""
        return self.dilation * (self.kernel - 1) + 1

    @property
    def steps(self) -> int:
        """The number of places that the window takes."""
        room = self.before + self.size + self.after - self.span
        if not self.ceil_mode:
            return room // self.stride + 1
        last = -(-room // self.stride)
        return last + (last * self.stride < self.before + self.size)

    @property
    def extent(self) -> int:
        """The length of the axis with as much padding as the windows reach."""
        return max((self.steps - 1) * self.stride + self.span, self.before + self.size)

    def tap(self, offset: int) -> slice:
        """Return where one element of the window lies on the padded axis, at every step."""
        start = offset * self.dilation
        return slice(start, start + (self.steps - 1) * self.stride + 1, self.stride)


@dataclass(frozen=True, slots=True)
class Window:
    """A `Slide` for each of the last axes, and the shapes that follow from them."""

    slides: tuple[Slide, ...]
    sizes: Ints
    kernel: Ints
    steps: Ints
    extents: Ints
    interior: Index
    """Where the array lies within its padding."""
    taps: list[Index]
    """Where each element of the kernel, in row-major order, lies at every step."""

    def patches(self, xp: Namespace, array: Array) -> Array:
        """View what the window covers, with shape `(..., *kernel, *steps)`. Padding is zero."""
        rank, padded = len(self.slides), self._padded(xp, array)
        axes = list(zip(self.slides, padded.strides[-rank:], strict=True))
        within = (slide.dilation * stride for slide, stride in axes)
        between = (slide.stride * stride for slide, stride in axes)
        return xp.lib.stride_tricks.as_strided(
            padded,
            (*array.shape[:-rank], *self.kernel, *self.steps),
            (*padded.strides[:-rank], *within, *between),
        )

    def totals(self, xp: Namespace, array: Array) -> Array:
        """Return the sum of what the window covers at each step."""
        padded = self._padded(xp, array)
        total = xp.zeros(array.shape[: -len(self.slides)] + self.steps, array.dtype)
        for tap in self.taps:
            total += padded[tap]
        return total

    def overlay(self, xp: Namespace, patches: Array) -> Array:
        """Add `patches` up where they came from, which is the transpose of taking them."""
        rank = len(self.slides)
        canvas = xp.zeros(patches.shape[: -2 * rank] + self.extents, patches.dtype)
        for offsets, tap in zip(product(*map(range, self.kernel)), self.taps, strict=True):
            canvas[tap] += patches[(..., *offsets, *[slice(None)] * rank)]
        return canvas[self.interior]

    def _padded(self, xp: Namespace, array: Array) -> Array:
        if self.extents == self.sizes:
            return array
        padded = xp.zeros(array.shape[: -len(self.slides)] + self.extents, array.dtype)
        padded[self.interior] = array
        return padded


@lru_cache(maxsize=256)
def sliding_window(*fields: Ints, ceil_mode: bool = False) -> Window:
    """Build a window from the fields of `Slide`, each given for all axes."""
    slides = tuple(Slide._make((*values, ceil_mode)) for values in zip(*fields, strict=True))
    sizes, kernel, steps, extents = zip(
        *((s.size, s.kernel, s.steps, s.extent) for s in slides), strict=True
    )
    if min(steps) < 1:
        raise RuntimeError(f"a kernel of size {kernel} does not fit in {sizes}")
    interior: Index = (..., *(slice(s.before, s.before + s.size) for s in slides))
    taps = product(*(map(s.tap, range(s.kernel)) for s in slides))
    return Window(slides, sizes, kernel, steps, extents, interior, [(..., *tap) for tap in taps])
