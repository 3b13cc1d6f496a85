"""The six transforms of `torch.fft`, each over one axis, two axes or any number."""

from __future__ import annotations

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints, wrap_dim
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.fft.kernels import (
    OPPOSITE_NORMS,
    Signal,
    complex_transform,
    half_to_real,
    real_to_half,
)
from reference_runtime.ops.framework.axes import Dims
from reference_runtime.ops.framework.kinds import TensorFunction, composite
from reference_runtime.ops.framework.results import Write

_TRANSFORMS = {
    "fft": (complex_transform, False, "the discrete Fourier transform"),
    "ifft": (complex_transform, True, "the inverse Fourier transform"),
    "rfft": (real_to_half, False, "the non-redundant half of the transform of real values"),
    "irfft": (half_to_real, True, "the real values whose transform has this first half"),
    "hfft": (half_to_real, False, "the real transform of the Hermitian signal with this half"),
    "ihfft": (real_to_half, True, "the first half of the Hermitian signal with this transform"),
}
"""By name: the kernel, whether the direction is the inverse, and what it returns."""


def _axes(rank: int, s: Ints | None, dim: Dims | None) -> Ints:
    """Return the axes that `dim` names. By default they are the last `len(s)`, or all."""
    if dim is None:
        count = rank if s is None else len(s)
        enforce(count <= rank, f"{count} lengths were given for {rank} dimensions")
        return tuple(range(rank - count, rank))
    axes = tuple(wrap_dim(each, rank) for each in as_ints([dim]))
    enforce(len(set(axes)) == len(axes), "a dimension is repeated")
    enforce(s is None or len(s) == len(axes), "s and dim must have the same length")
    return axes


def _signal(shape: Ints, s: Dims | None, dim: Dims | None, norm: str | None, half: bool) -> Signal:
    """Read the arguments. A length of -1 is the default: that of the input, or twice its `half`."""
    lengths = None if s is None else as_ints([s])
    axes = _axes(len(shape), lengths, dim)
    defaults = [shape[axis] for axis in axes]
    if half and axes:
        defaults[-1] = 2 * (defaults[-1] - 1)
    sizes = [own if n == -1 else n for n, own in zip(lengths or defaults, defaults, strict=True)]
    enforce(min(sizes, default=1) >= 1, "a transform needs at least one point along each axis")
    enforce(norm is None or norm in OPPOSITE_NORMS, f"{norm!r} is not a normalization mode")
    return Signal(axes, tuple(sizes), norm or "backward")


def _declare(name: str, transform: TensorFunction, inverse: bool, meaning: str) -> None:
    def over_many(
        input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: str | None = None
    ) -> Tensor:
        signal = _signal(input.sizes(), s, dim, norm, transform is half_to_real)
        enforce(signal.axes or transform is complex_transform, "there is no axis to transform")
        return transform(input, signal, inverse)

    def over_two(
        input: Tensor, s: Dims | None = None, dim: Dims = (-2, -1), norm: str | None = None
    ) -> Tensor:
        return over_many(input, s, dim, norm)

    def over_one(
        input: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None
    ) -> Tensor:
        enforce(n is None or n >= 1, "a transform needs at least one point")
        return over_many(input, n, dim, norm)

    forms = {"": (over_one, "one axis"), "2": (over_two, "two axes"), "n": (over_many, "many axes")}
    for suffix, (body, extent) in forms.items():
        body.__name__, body.__doc__ = name + suffix, f"Return {meaning}, over {extent}."
        composite(names=[f"fft.{name}{suffix}"], out=Write.OUT)(body)


for _name, _row in _TRANSFORMS.items():
    _declare(_name, *_row)
