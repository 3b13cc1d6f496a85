"""Matrix norms and condition numbers."""

from __future__ import annotations

from math import inf

from reference_runtime.core.dtypes import DType, Kind, compute_dtype, real_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import as_ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.axes import Dims, axes_of
from reference_runtime.ops.framework.kinds import composite
from reference_runtime.ops.framework.promotion import promote_types
from reference_runtime.ops.framework.results import Write
from reference_runtime.ops.linalg.checks import require_matrices, require_square
from reference_runtime.ops.linalg.solving import linalg_inv_ex
from reference_runtime.ops.linalg.spectra import svdvals
from reference_runtime.ops.reductions.norms import vector_norm

_ORDERS = ("fro", "nuc", 1, -1, 2, -2, inf, -inf)


def _extreme(values: Tensor, order: float) -> Tensor:
    """Return the largest on the last axis, or the smallest if the order is negative."""
    if order < 0:
        return values.amin(-1)
    return values.amax(-1) if values.size(-1) else values.sum(-1)


def _norm_of_last_axes(matrices: Tensor, order: float | str) -> Tensor:
    if order == "fro":
        return vector_norm(matrices, 2, (-2, -1))
    if isinstance(order, str) or abs(order) == 2:
        is_precise = compute_dtype(matrices.dtype) is matrices.dtype
        enforce(is_precise, f"{matrices.dtype} is not precise enough for this norm")
        values = svdvals(matrices)
        return values.sum(-1) if isinstance(order, str) else _extreme(values, order)
    return _extreme(vector_norm(matrices, 1, -2 if abs(order) == 1 else -1), order)


@composite(names=["linalg.matrix_norm"], out=Write.OUT_SAME_DTYPE)
def matrix_norm(
    input: Tensor,
    ord: float | str = "fro",
    dim: Dims = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """Return the Frobenius, nuclear or induced norm of the matrices on the two axes `dim`."""
    require_matrices(input.sizes())
    enforce(input.dtype.kind >= Kind.FLOATING, "a norm needs a floating-point or complex tensor")
    enforce(ord in _ORDERS, f"{ord!r} is not the order of a matrix norm")
    enforce(len(as_ints([dim])) == 2, "a matrix norm needs two dimensions")
    axes = axes_of(dim, input.ndim)
    if dtype is not None:
        widens = dtype.kind is input.dtype.kind and promote_types(dtype, input.dtype) is dtype
        enforce(widens, f"a norm of {input.dtype} cannot be computed in {dtype}")
        input = input.to(dtype)
    norms = _norm_of_last_axes(input.movedim(axes, (-2, -1)), ord)
    kept = [1 if axis in axes else size for axis, size in enumerate(input.sizes())]
    return norms.reshape(kept) if keepdim else norms


@composite(names=["linalg.norm"], out=Write.OUT_SAME_DTYPE)
def norm(
    input: Tensor,
    ord: float | str | None = None,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """Return a vector norm over one axis or a matrix norm over two, by default the Euclidean."""
    axes = as_ints([range(input.ndim) if dim is None else dim])
    enforce(len(axes) in (1, 2) or (dim is None and ord is None), "a norm needs one or two axes")
    if isinstance(ord, str) or (ord is not None and len(axes) == 2):
        return matrix_norm(input, ord, axes, keepdim, dtype=dtype)
    return vector_norm(input, 2 if ord is None else ord, dim, keepdim, dtype=dtype)


@composite(out=Write.OUT_SAME_DTYPE)
def frobenius_norm(input: Tensor, dim: Dims, keepdim: bool = False) -> Tensor:
    """Return the Euclidean norm over at most two axes. `linalg.vector_norm` replaces this."""
    return input.norm("fro", dim, keepdim)


@composite(out=Write.OUT_SAME_DTYPE)
def nuclear_norm(input: Tensor, dim: Dims | None = None, keepdim: bool = False) -> Tensor:
    """Return the sum of the singular values. `linalg.matrix_norm` replaces this."""
    if isinstance(dim, bool):  # The overload without `dim` has `keepdim` in its place.
        return input.norm("nuc", None, dim)
    return input.norm("nuc", dim, keepdim)


@composite(names=["linalg.cond"], out=Write.OUT)
def cond(input: Tensor, p: float | str | None = None) -> Tensor:
    """Return the norm of each matrix times that of its inverse, by default the spectral one."""
    require_matrices(input.sizes())
    enforce(p is None or p in _ORDERS, f"{p!r} is not the order of a matrix norm")
    if input.numel() == 0 and not isinstance(p, str):
        return input.new_zeros(input.sizes()[:-2], dtype=real_dtype(input.dtype))
    if p is None or p in (2, -2):
        values = svdvals(input)
        largest, smallest = values[..., 0], values[..., -1]
        return smallest / largest if p == -2 else largest / smallest
    require_square(input.sizes())
    product = matrix_norm(input, p) * matrix_norm(linalg_inv_ex(input)[0], p)
    return product.nan_to_num(inf, inf, -inf)
