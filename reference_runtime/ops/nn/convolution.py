"""Convolution and its transpose, in one to three dimensions.

Three bilinear maps relate the signal under the window, the weight and the response at each step.
Given two, each yields the third, so they are both ops and all their derivatives.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, kernel
from reference_runtime.ops.nn.conventions import (
    PerAxis,
    everywhere,
    formatted_like,
    per_axis,
    summable,
)
from reference_runtime.ops.nn.windows import Window, sliding_window


def _columns(xp: Namespace, signal: Array, window: Window, groups: int) -> Array:
    """Return the patches of each sample and group as the columns of a matrix."""
    batch, channels = signal.shape[:2]
    height = channels // groups * prod(window.kernel)
    return window.patches(xp, signal).reshape(batch, groups, height, prod(window.steps))


def _filters(weight: Array, groups: int) -> Array:
    return weight.reshape(groups, len(weight) // groups, prod(weight.shape[1:]))


def _grouped(response: Array, groups: int) -> Array:
    batch, channels, *steps = response.shape
    return response.reshape(batch, groups, channels // groups, prod(steps))


def _response(xp: Namespace, signal: Array, weight: Array, window: Window, groups: int) -> Array:
    product = xp.matmul(_filters(weight, groups), _columns(xp, signal, window, groups))
    return product.reshape(len(signal), len(weight), *window.steps)


def _signal(xp: Namespace, response: Array, weight: Array, window: Window, groups: int) -> Array:
    columns = xp.matmul(_filters(weight, groups).swapaxes(1, 2), _grouped(response, groups))
    leading = len(response), weight.shape[1] * groups
    return window.overlay(xp, columns.reshape(*leading, *window.kernel, *window.steps))


def _weight(xp: Namespace, signal: Array, response: Array, window: Window, groups: int) -> Array:
    columns = _columns(xp, signal, window, groups)
    filters = xp.matmul(_grouped(response, groups), columns.swapaxes(2, 3)).sum(0)
    return filters.reshape(response.shape[1], signal.shape[1] // groups, *window.kernel)


def _add_bias(fresh: Array, bias: Array | None) -> Array:
    if bias is not None:
        fresh += bias.reshape(bias.shape + (1,) * (fresh.ndim - 2))
    return fresh


def _bias_gradient(grad: Array) -> Array:
    return grad.sum((0, *range(2, grad.ndim)))


@kernel(dtype=summable)
def _convolution(
    xp: Namespace, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> Array:
    return _add_bias(_response(xp, input, weight, window, groups), bias)


derivative(
    _convolution,
    input=lambda xp, grad, weight, window, groups: _signal(xp, grad, weight.conj(), window, groups),
    weight=lambda xp, grad, input, window, groups: _weight(xp, input.conj(), grad, window, groups),
    bias=_bias_gradient,
)


@kernel(dtype=summable)
def _transposed_convolution(
    xp: Namespace, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> Array:
    return _add_bias(_signal(xp, input, weight, window, groups), bias)


derivative(
    _transposed_convolution,
    input=lambda xp, grad, weight, window, groups: _response(
        xp, grad, weight.conj(), window, groups
    ),
    weight=lambda xp, grad, input, window, groups: _weight(xp, grad, input.conj(), window, groups),
    bias=_bias_gradient,
)


def _check(
    rank: int, input: Tensor, weight: Tensor, bias: Tensor | None, groups: int, *, transposed: bool
) -> None:
    sizes, filters = input.sizes(), weight.sizes()
    if len(sizes) not in (rank + 1, rank + 2) or len(filters) != rank + 2:
        raise RuntimeError(f"a {rank}-d convolution cannot take shapes {sizes} and {filters}")
    if groups < 1 or filters[0] < groups or filters[0] % groups or 0 in filters[2:]:
        raise RuntimeError(f"a weight of shape {filters} does not make {groups} groups of filters")
    taken, given = filters[1] * groups, filters[0]
    if transposed:
        taken, given = given, taken
    if sizes[-rank - 1] != taken:
        raise RuntimeError(f"a weight of shape {filters} needs {taken} channels, got shape {sizes}")
    if bias is not None and bias.sizes() != (given,):
        raise RuntimeError(f"{given} channels cannot take a bias of shape {bias.sizes()}")
    if not taken:
        raise NotImplementedError("convolution of an input without channels")
    enforce(0 in sizes[:-rank] or 0 not in sizes, "only the batch may be empty")


def _batched(op: Callable[..., Tensor], input: Tensor, weight: Tensor, *rest: object) -> Tensor:
    """Call a kernel, treating an input without a batch axis as a batch of one."""
    if input.ndim < weight.ndim:
        return _batched(op, input.unsqueeze(0), weight, *rest).squeeze(0)
    return formatted_like(op(input, weight, *rest), input, weight)


def _margins(
    padding: PerAxis | str, kernel: Ints, stride: Ints, dilation: Ints
) -> tuple[Ints, Ints]:
    """Return the padding before and after each axis."""
    if padding == "same":
        enforce(set(stride) == {1}, "padding='same' needs a stride of 1")
        totals = [step * (size - 1) for size, step in zip(kernel, dilation, strict=True)]
        return tuple(each // 2 for each in totals), tuple(each - each // 2 for each in totals)
    if isinstance(padding, str):
        enforce(padding == "valid", "padding must be 'same', 'valid' or numbers")
        padding = 0
    margin = per_axis("padding", padding, len(kernel), 0)
    return margin, margin


def _declare_convolution(rank: int) -> None:
    @composite(names=everywhere(f"conv{rank}d"))
    def conv(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: PerAxis = 1,
        padding: PerAxis | str = 0,
        dilation: PerAxis = 1,
        groups: int = 1,
    ) -> Tensor:
        """Return the cross-correlation of `input` with each filter in `weight`, plus `bias`."""
        _check(rank, input, weight, bias, groups, transposed=False)
        shape = (
            weight.sizes()[2:],
            per_axis("stride", stride, rank, 1),
            per_axis("dilation", dilation, rank, 1),
        )
        window = sliding_window(input.sizes()[-rank:], *shape, *_margins(padding, *shape))
        return _batched(_convolution, input, weight, bias, window, groups)


def _transposed_size(
    steps: int, kernel: int, stride: int, dilation: int, padding: int, extra: int
) -> int:
    enforce(extra < max(stride, dilation), "output_padding must be below stride or dilation")
    size = (steps - 1) * stride + dilation * (kernel - 1) + 1 - 2 * padding + extra
    enforce(size > 0, "the padding leaves nothing of the output")
    return size


def _declare_transposed_convolution(rank: int) -> None:
    @composite(names=everywhere(f"conv_transpose{rank}d"))
    def conv_transpose(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: PerAxis = 1,
        padding: PerAxis = 0,
        output_padding: PerAxis = 0,
        groups: int = 1,
        dilation: PerAxis = 1,
    ) -> Tensor:
        """Add up a copy of the filters in `weight` for each element of `input`, plus `bias`."""
        _check(rank, input, weight, bias, groups, transposed=True)
        shape = (
            weight.sizes()[2:],
            per_axis("stride", stride, rank, 1),
            per_axis("dilation", dilation, rank, 1),
        )
        margin = per_axis("padding", padding, rank, 0)
        extra = per_axis("output_padding", output_padding, rank, 0)
        steps = input.sizes()[-rank:]
        sizes = tuple(map(_transposed_size, steps, *shape, margin, extra))
        # Output padding lengthens the signal without giving the window more steps.
        after = tuple(own - added for own, added in zip(margin, extra, strict=True))
        window = sliding_window(sizes, *shape, margin, after)
        return _batched(_transposed_convolution, input, weight, bias, window, groups)


for _rank in (1, 2, 3):
    _declare_convolution(_rank)
    _declare_transposed_convolution(_rank)
