"""Moving elements between channels, and between channels and pixels."""

from __future__ import annotations

from math import prod

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.nn.conventions import everywhere, formatted_like


def _rearranged(input: Tensor, parts: Ints, order: Ints, sizes: Ints) -> Tensor:
    """Split the axes into `parts`, copy these in another `order` and merge them into `sizes`."""
    source = input.reshape(parts).permute(order)
    result = input.new_empty(sizes)
    result.view(source.sizes()).copy_(source)
    return formatted_like(result, input)


def _images(input: Tensor, factor: int) -> Ints:
    """Return the number of images, and the channels, height and width of each."""
    enforce(input.ndim >= 3, "pixels can only be shuffled in at least 3 dimensions")
    enforce(factor > 0, "the factor must be positive")
    return prod(input.sizes()[:-3]), *input.sizes()[-3:]


@composite(names=everywhere("pixel_shuffle"))
def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    """Turn each `upscale_factor ** 2` channels into one with that many times the pixels."""
    side = upscale_factor
    count, channels, height, width = _images(input, side)
    enforce(channels % side**2 == 0, "the square of the factor must divide the channels")
    channels //= side**2
    sizes = (*input.sizes()[:-3], channels, height * side, width * side)
    return _rearranged(input, (count * channels, side, side, height, width), (0, 3, 1, 4, 2), sizes)


@composite(names=everywhere("pixel_unshuffle"))
def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    """Undo `pixel_shuffle`."""
    side = downscale_factor
    count, channels, height, width = _images(input, side)
    enforce(height % side == width % side == 0, "the factor must divide the height and the width")
    height, width = height // side, width // side
    sizes = (*input.sizes()[:-3], channels * side**2, height, width)
    return _rearranged(input, (count * channels, height, side, width, side), (0, 2, 4, 1, 3), sizes)


@composite(names=everywhere("channel_shuffle"))
def channel_shuffle(input: Tensor, groups: int) -> Tensor:
    """Interleave the channels of `groups` equal groups."""
    enforce(input.ndim > 2, "channel_shuffle needs more than 2 dimensions")
    batch, channels, *rest = sizes = input.sizes()
    enforce(groups > 0 and channels % groups == 0, "groups must divide the channels")
    if not input.numel():
        return input.view(sizes)
    return _rearranged(input, (batch, groups, channels // groups, prod(rest)), (0, 2, 1, 3), sizes)
