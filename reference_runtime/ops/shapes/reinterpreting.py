"""Reading the same bytes as another dtype, the parts of complex numbers, and conjugates.

PyTorch conjugates lazily, with a flag on a view. Here the conjugate of a complex tensor is a copy.
"""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.core.dtypes import DType, bfloat16, complex_dtype, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Geometry
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework import results
from reference_runtime.ops.framework.derivatives import derivative
from reference_runtime.ops.framework.kinds import composite, elementwise
from reference_runtime.ops.framework.promotion import promote
from reference_runtime.ops.shapes.arguments import impl_of
from reference_runtime.ops.shapes.views import select_axis, transpose_matrices


def _regroup(input: Geometry, old: int, new: int) -> Geometry:
    """Recount a geometry in items of `new` bytes rather than `old`, along its last axis."""
    if old == new:
        return input
    enforce(input.ndim and input.strides[-1] == 1, "the last dimension must exist, with stride 1")
    counts = (input.sizes[-1], input.offset, *input.strides[:-1])
    enforce(
        all(count * old % new == 0 for count in counts),
        f"the last size, the offset and the other strides must be multiples of {new} bytes",
    )
    length, offset, *strides = (count * old // new for count in counts)
    return Geometry((*input.sizes[:-1], length), (*strides, 1), offset)


def reinterpret(input: Tensor, dtype: DType) -> Tensor:
    """View the bytes as another dtype. No gradient flows through it."""
    geometry = _regroup(impl_of(input).geometry(), input.dtype.itemsize, dtype.itemsize)
    return results.view(input.detach(), geometry, "view", dtype=dtype)


def _pairs(input: Tensor) -> Geometry:
    """Return where the parts of a complex tensor lie, with a last axis for the two."""
    sizes, strides, offset = impl_of(input).geometry()
    enforce(input.dtype.is_complex, "the tensor must be complex")
    return Geometry((*sizes, 2), (*(2 * stride for stride in strides), 1), 2 * offset)


def _part(input: Tensor, index: int) -> Tensor:
    geometry = select_axis(_pairs(input), input.ndim, index)
    return results.view(input, geometry, "select", dtype=real_dtype(input.dtype))


@composite()
def view_as_real(input: Tensor) -> Tensor:
    """View complex numbers as pairs of real ones, along a new last axis."""
    return results.view(input, _pairs(input), "view_as_real", dtype=real_dtype(input.dtype))


@composite()
def view_as_complex(input: Tensor) -> Tensor:
    """View the pairs of real numbers along the last axis as complex numbers."""
    geometry, dtype = impl_of(input).geometry(), input.dtype
    enforce(dtype.is_floating_point and dtype is not bfloat16, f"{dtype} has no complex dtype")
    enforce(geometry.sizes[-1:] == (2,), "the last dimension must have size 2")
    (*sizes, _), (*strides, last), offset = geometry
    steps = [offset, *(stride for size, stride in zip(sizes, strides, strict=True) if size != 1)]
    enforce(last == 1, "the last dimension must have stride 1")
    enforce(all(step % 2 == 0 for step in steps), "the offset and the other strides must be even")
    merged = Geometry(tuple(sizes), tuple(stride // 2 for stride in strides), offset // 2)
    return results.view(input, merged, "view_as_complex", dtype=complex_dtype(dtype))


@composite(attribute=True)
def real(input: Tensor) -> Tensor:
    """View the real parts. A tensor that is not complex is its own real part."""
    return _part(input, 0) if impl_of(input).dtype().is_complex else input


@composite(attribute=True)
def imag(input: Tensor) -> Tensor:
    """View the imaginary parts of a complex tensor."""
    return _part(input, 1)


@elementwise(dtype=promote)
def _conj(xp: Namespace, input: Array) -> Array:
    return xp.conj(input)


derivative(_conj, input=lambda xp, grad: xp.conj(grad))


@composite(method=True)
def conj(input: Tensor) -> Tensor:
    """Return the complex conjugate, as a copy. A tensor that is not complex is its own."""
    return _conj(input) if impl_of(input).dtype().is_complex else input


@composite(names=["resolve_conj", "resolve_neg"], method=True)
def resolve(input: Tensor) -> Tensor:
    """Return `input` itself, since no conjugation or negation is ever pending."""
    return input


@composite(names=["is_conj", "is_neg"], method=True)
def is_pending(input: Tensor) -> bool:
    """Return False, since no conjugation or negation is ever pending."""
    return False


@composite(method=True)
def adjoint(input: Tensor) -> Tensor:
    """Return the conjugate transpose of each matrix."""
    return conj(transpose_matrices(input))


@composite(names=["mH"], function=False, attribute=True)
def adjoint_matrices(input: Tensor) -> Tensor:
    """The conjugate transpose of each matrix."""
    return adjoint(input)


@composite(names=["H"], function=False, attribute=True)
def adjoint_matrix(input: Tensor) -> Tensor:
    """The conjugate transpose of a matrix."""
    enforce(input.ndim in (0, 2), "H needs a matrix: use mH for a batch of them")
    return adjoint(input)
