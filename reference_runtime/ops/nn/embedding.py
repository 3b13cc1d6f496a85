"""Looking up vectors by index."""

from __future__ import annotations

from reference_runtime.backends import Array, Namespace
from reference_runtime.backends.scatter import scatter_add
from reference_runtime.core.dtypes import int32, int64
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.core.tensor import Tensor
from reference_runtime.ops.framework.derivatives import derivative, is_recording
from reference_runtime.ops.framework.kinds import Raw, composite, kernel
from reference_runtime.ops.framework.promotion import same_dtype
from reference_runtime.ops.nn.conventions import functional


@kernel(dtype=same_dtype)
def _embedding(
    xp: Namespace, weight: Array, indices: Raw, padding_idx: int, scale_grad_by_freq: bool
) -> Array:
    if indices.size and not 0 <= int(indices.min()) <= int(indices.max()) < len(weight):
        raise IndexError(f"an index is out of range for {len(weight)} embeddings")
    return xp.take(weight, indices, 0)


def _embedding_weight(
    xp: Namespace,
    grad: Array,
    indices: Array,
    weight_shape: Ints,
    padding_idx: int,
    scale_grad_by_freq: bool,
) -> Array:
    total = xp.zeros(weight_shape, grad.dtype)
    rows = indices.reshape(-1)
    scatter_add(xp, total, rows, grad.reshape(len(rows), weight_shape[1]))
    if scale_grad_by_freq and len(rows):
        total /= xp.maximum(xp.bincount(rows, minlength=len(total)), 1)[:, None]
    if 0 <= padding_idx < len(total):
        total[padding_idx] = 0
    return total


derivative(_embedding, weight=_embedding_weight)


@composite()
def embedding(
    weight: Tensor,
    indices: Tensor,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """Return the rows of `weight` at `indices`. Row `padding_idx` gets no gradient."""
    enforce(weight.ndim == 2, "the weight of an embedding must be a matrix")
    enforce(indices.dtype in (int32, int64), "the indices of an embedding must be int32 or int64")
    if sparse and is_recording([weight]):
        raise NotImplementedError("embedding with sparse gradients")
    return _embedding(weight, indices, padding_idx, scale_grad_by_freq)


def _shorten_rows(weight: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> None:
    """Scale the rows at `indices` down to `max_norm`, in place."""
    rows = embedding(weight, indices)
    norms = rows.norm(norm_type, -1, keepdim=True)
    weight[indices] = rows.where(norms <= max_norm, rows * (max_norm / (norms + 1e-7)))


@composite(names=functional("embedding"))
def functional_embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """Return the rows of `weight` at `input`, after shortening them to `max_norm` in place."""
    if padding_idx and not -len(weight) <= padding_idx < len(weight):
        raise AssertionError(f"padding_idx {padding_idx} is out of range for {len(weight)} rows")
    if max_norm is not None:
        _shorten_rows(weight.detach(), input, max_norm, norm_type)
    unused = -1 if padding_idx is None else padding_idx + len(weight) * (padding_idx < 0)
    return embedding(weight, input, unused, scale_grad_by_freq, sparse)


@composite(names=functional("one_hot"))
def one_hot(input: Tensor, num_classes: int = -1) -> Tensor:
    """Add a last axis that is 1 at each class index. By default the largest index is the last."""
    enforce(input.dtype is int64, "one_hot needs int64 indices")
    if not input.numel():
        enforce(num_classes > 0, "an empty tensor does not tell the number of classes")
    elif num_classes == -1:
        num_classes = int(input.max()) + 1
    return input.new_zeros((*input.sizes(), num_classes)).scatter_(-1, input.unsqueeze(-1), 1)
