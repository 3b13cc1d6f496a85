"""Small operations on arrays that hold batches of matrices."""

from reference_runtime.backends import Array, Namespace


def transposed(matrices: Array) -> Array:
    """Return the transpose of each matrix."""
    return matrices.swapaxes(-1, -2)


def column_major(matrices: Array) -> Array:
    """Return a copy in which the columns are contiguous, as LAPACK leaves its results."""
    return transposed(transposed(matrices).copy())


def diagonals(matrices: Array) -> Array:
    """Return the diagonal of each matrix."""
    return matrices.diagonal(0, -2, -1)


def with_diagonals(xp: Namespace, matrices: Array, values: Array) -> Array:
    """Return square matrices whose diagonals are replaced by `values`."""
    return xp.where(xp.eye(matrices.shape[-1], dtype=bool), values[..., None, :], matrices)


def identities(xp: Namespace, like: Array) -> Array:
    """Return matrices of the shape of `like` with ones on the diagonal. Do not write to them."""
    return xp.broadcast_to(xp.eye(*like.shape[-2:], dtype=like.dtype), like.shape)


def triangle(xp: Namespace, matrices: Array, upper: bool, strict: bool = False) -> Array:
    """Return one triangle of each matrix, without the diagonal if `strict`."""
    return xp.triu(matrices, int(strict)) if upper else xp.tril(matrices, -int(strict))


def first_failure(xp: Namespace, failed: Array) -> Array:
    """Return LAPACK's status: the place of the first True on the last axis from 1, or else 0."""
    none = xp.zeros((*failed.shape[:-1], 1), bool)
    return xp.asarray(xp.concatenate([none, failed], -1).argmax(-1)).astype(xp.int32)


def no_failure(xp: Namespace, matrices: Array) -> Array:
    """Return a status of zero for each matrix."""
    return xp.zeros(matrices.shape[:-2], xp.int32)
