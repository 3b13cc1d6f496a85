"""What the linear algebra ops ask of their operands, and how they report a failure."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from reference_runtime.backends import Array
from reference_runtime.core.dtypes import Kind, compute_dtype
from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints
from reference_runtime.ops.framework.layout import broadcast_sizes
from reference_runtime.ops.framework.promotion import Casts, Operand, same_dtype


class LinAlgError(RuntimeError):
    """A matrix is not what an algorithm needs it to be, such as invertible."""


# Dtype policies. All but `inexact` take the same four dtypes, and differ in how they refuse others.


def inexact(operands: Sequence[Operand]) -> Casts:
    """Require one floating-point or complex dtype."""
    casts = same_dtype(operands)
    enforce(casts.common.kind >= Kind.FLOATING, f"expected floats or complex, got {casts.common}")
    return casts


def lapack(operands: Sequence[Operand]) -> Casts:
    """Require one dtype of single or double precision. The others are not implemented."""
    casts = same_dtype(operands)
    if casts.common.kind < Kind.FLOATING or compute_dtype(casts.common) is not casts.common:
        raise NotImplementedError(f"the op is not defined for {casts.common}")
    return casts


def inexact_lapack(operands: Sequence[Operand]) -> Casts:
    """Like `lapack`, but booleans and integers are an error."""
    inexact(operands)
    return lapack(operands)


def full_precision(operands: Sequence[Operand]) -> Casts:
    """Like `lapack`, but every other dtype is an error."""
    casts = inexact(operands)
    enforce(compute_dtype(casts.common) is casts.common, f"{casts.common} is not precise enough")
    return casts


def require_matrices(shape: Sequence[int]) -> None:
    """Require a matrix or a batch of them."""
    if len(shape) < 2:
        raise RuntimeError(f"expected a matrix or a batch of them, got shape {tuple(shape)}")


def require_square(shape: Sequence[int]) -> None:
    """Require a square matrix or a batch of them."""
    require_matrices(shape)
    if shape[-1] != shape[-2]:
        raise RuntimeError(f"expected square matrices, got shape {tuple(shape)}")


def require_system(a: Ints, b: Ints, left: bool = True) -> Ints:
    """Require the shapes of `A @ X = B`, or else of `X @ A = B`, and return that of the batch."""
    require_square(a)
    require_matrices(b)
    if a[-1] != b[-2 if left else -1]:
        raise RuntimeError(f"shapes {a} and {b} do not fit {'AX' if left else 'XA'} = B")
    return broadcast_sizes(a[:-2], b[:-2])


def is_vector_side(a: Ints, b: Ints) -> bool:
    """Return whether a right-hand side is a vector, or one for each matrix of the batch."""
    return len(b) == 1 or b == a[:-1]


def require_success(info: Array, problem: str) -> None:
    """Raise for the first matrix whose status is not zero. The status fills in `problem`."""
    if info.any():
        position = int((info.ravel() != 0).argmax())
        where = f"batch element {position}: " if info.ndim else ""
        raise LinAlgError(where + problem.format(int(info.ravel()[position])))


@contextmanager
def converging() -> Iterator[None]:
    """Turn the failure of an iteration in `xp.linalg` into a `LinAlgError`."""
    try:
        yield
    except np.linalg.LinAlgError as error:
        raise LinAlgError(f"the algorithm failed: {error}") from None
