"""Padding the last axes. A negative width cuts elements off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import Kind
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.framework.promotion import Number, same_dtype
from reference_runtime.ops.nn.conventions import formatted_like, functional, require_spatial
from reference_runtime.ops.nn.resampling import pick


def _margins(pad: Sequence[int], ndim: int) -> list[tuple[int, int]]:
    """Return the widths before and after each padded axis. `pad` starts with the last axis."""
    widths = as_ints([pad])
    if len(widths) % 2 or len(widths) > 2 * ndim:
        raise RuntimeError(f"{widths} is not a pair of widths for some of {ndim} dimensions")
    return list(zip(widths[::2], widths[1::2], strict=True))[::-1]


def _framed(xp: Namespace, input: Array, pad: Sequence[int], value: Array) -> Array:
    margins = _margins(pad, input.ndim)
    sizes, kept, placed = [], [], []
    whole = [(0, 0)] * (input.ndim - len(margins))
    for size, (before, after) in zip(input.shape, whole + margins, strict=True):
        length = size + min(before, 0) + min(after, 0)
        enforce(length >= 0, "the padding cuts off more than there is")
        sizes.append(before + size + after)
        kept.append(slice(max(-before, 0), max(-before, 0) + length))
        placed.append(slice(max(before, 0), max(before, 0) + length))
    frame = xp.empty(sizes, input.dtype)
    frame[...] = value
    frame[tuple(placed)] = input[tuple(kept)]
    return frame


@kernel(dtype=same_dtype)
def _constant_pad_nd(xp: Namespace, input: Array, pad: Ints, value: Raw) -> Array:
    return _framed(xp, input, pad, value)


derivative(_constant_pad_nd, input=lambda xp, grad, pad: _framed(xp, grad, [-x for x in pad], 0))


@composite()
def constant_pad_nd(input: Tensor, pad: Sequence[int], value: Number = 0) -> Tensor:
    """Pad with `value`. `pad` has the widths before and after each axis, from the last one back."""
    return formatted_like(_constant_pad_nd(input, pad, input.new_full((), value)), input)


def _reflected(size: int, before: int, after: int, xp: Namespace) -> Array:
    enforce(max(before, after) < size, "reflected padding must be narrower than the input")
    return size - 1 - abs(size - 1 - abs(xp.arange(-before, size + after)))


def _replicated(size: int, before: int, after: int, xp: Namespace) -> Array:
    return xp.clip(xp.arange(-before, size + after), 0, size - 1)


def _wrapped(size: int, before: int, after: int, xp: Namespace) -> Array:
    start, kept = max(-before, 0), size + min(before, 0) + min(after, 0)
    enforce(max(before, after) <= kept, "circular padding must not be wider than what it repeats")
    return start + xp.arange(-max(before, 0), kept + max(after, 0)) % max(kept, 1)


_SOURCES: dict[str, Callable[[int, int, int, Namespace], Array]] = {
    "reflect": _reflected,
    "replicate": _replicated,
    "circular": _wrapped,
}


@composite(names=functional("pad"))
def pad(
    input: Tensor, pad: Sequence[int], mode: str = "constant", value: float | None = None
) -> Tensor:
    """Pad with a "constant", or with the input's elements: "reflect", "replicate" or "circular"."""
    if mode == "constant":
        return constant_pad_nd(input, pad, value or 0)
    if mode not in _SOURCES:
        raise NotImplementedError(f"there is no padding mode {mode!r}")
    margins = _margins(pad, input.ndim)
    rank = len(margins)
    enforce(not value, "only constant padding takes a value")
    if not 1 <= rank <= 3 or input.ndim - rank not in (1, 2):
        raise NotImplementedError(f"{mode} padding of {rank} out of {input.ndim} dimensions")
    axes = [(size, *own) for size, own in zip(input.sizes()[-rank:], margins, strict=True)]
    if mode != "circular":
        require_spatial(f"{mode} padding", input.sizes(), rank)
        enforce(max(map(sum, axes)) > 0, "the padding leaves nothing")
        if input.dtype.kind is Kind.BOOL:
            raise NotImplementedError(f"{mode} padding is not defined for booleans")
    enforce(min(map(sum, axes)) >= 0, "the padding cuts off more than there is")
    padded = pick(input, [partial(_SOURCES[mode], *axis) for axis in axes])
    return padded if mode == "circular" else formatted_like(padded, input)
