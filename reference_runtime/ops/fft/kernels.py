"""The three kernels behind all transforms: complex to complex, real to half, and half to real.

A *half* spectrum omits the frequencies of the last transformed axis that symmetry determines.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import complex_dtype, compute_dtype, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import kernel
from reference_runtime.ops.framework.promotion import Casts, Operand, answering, int_to_float

OPPOSITE_NORMS = {"backward": "forward", "ortho": "ortho", "forward": "backward"}
"""For each norm, the one that gives the same scale to a transform in the other direction."""


class Signal(NamedTuple):
    """Which axes a transform runs over, their full lengths, and how it is scaled."""

    axes: Ints
    sizes: Ints
    norm: str

    def opposite(self) -> Signal:
        """Return the same, with the scale moved to the other direction."""
        return self._replace(norm=OPPOSITE_NORMS[self.norm])


def _transformable(operands: Sequence[Operand]) -> Casts:
    casts = int_to_float(operands)
    enforce(compute_dtype(casts.common) is casts.common, f"cannot transform {casts.common}")
    return casts


def _run(xp: Namespace, name: str, array: Array, signal: Signal) -> Array:
    """Call a transform of `xp.fft`, and make the transformed axes the fastest in memory."""
    if not signal.axes:
        return array
    result = getattr(xp.fft, name)(array, signal.sizes, signal.axes, signal.norm)
    order = sorted(range(array.ndim), key=lambda axis: axis in signal.axes)
    packed = xp.ascontiguousarray(result.transpose(order))
    return packed.transpose([order.index(axis) for axis in range(array.ndim)])


def _fitted(xp: Namespace, array: Array, shape: Ints) -> Array:
    """Cut each axis or pad it with zeros, which undoes what a transform did to its input."""
    if array.shape == shape:
        return array
    common = tuple(slice(min(sizes)) for sizes in zip(array.shape, shape, strict=True))
    fitted = xp.zeros(shape, array.dtype)
    fitted[common] = array[common]
    return fitted


@kernel(dtype=answering(complex_dtype, _transformable), keep_strides=True, function=False)
def complex_transform(xp: Namespace, input: Array, signal: Signal, inverse: bool) -> Array:
    """Return the whole spectrum of a signal, or the signal of a whole spectrum."""
    return _run(xp, "ifftn" if inverse else "fftn", input, signal)


def _complex_gradient(
    xp: Namespace, grad: Array, input_shape: Ints, signal: Signal, inverse: bool
) -> Array:
    return _fitted(
        xp, _run(xp, "fftn" if inverse else "ifftn", grad, signal.opposite()), input_shape
    )


derivative(complex_transform, input=_complex_gradient)


@kernel(dtype=answering(complex_dtype, _transformable), keep_strides=True, function=False)
def real_to_half(xp: Namespace, input: Array, signal: Signal, inverse: bool) -> Array:
    """Return half of the transform of real values, in either direction."""
    enforce(input.dtype.kind != "c", "the transform needs a real input")
    if inverse:
        return _run(xp, "rfftn", input, signal.opposite()).conj()
    return _run(xp, "rfftn", input, signal)


derivative(real_to_half, input=_complex_gradient)


@kernel(dtype=answering(real_dtype, _transformable), keep_strides=True, function=False)
def half_to_real(xp: Namespace, input: Array, signal: Signal, inverse: bool) -> Array:
    """Return the real transform, in either direction, of values of which half are given."""
    if inverse:
        return _run(xp, "irfftn", input, signal)
    return _run(xp, "irfftn", input.conj(), signal.opposite())


def _half_gradient(
    xp: Namespace, grad: Array, input_shape: Ints, signal: Signal, inverse: bool
) -> Array:
    half = _run(xp, "rfftn", grad, signal.opposite() if inverse else signal)
    # These elements also stand for their omitted mirror images.
    half.swapaxes(signal.axes[-1], -1)[..., 1 : (signal.sizes[-1] + 1) // 2] *= 2
    return _fitted(xp, half if inverse else half.conj(), input_shape)


derivative(half_to_real, input=_half_gradient)
