"""Reading `dim` arguments. As in PyTorch, a tensor without dimensions accepts 0 and -1."""

import operator
from collections.abc import Sequence
from typing import TypeAlias

from reference_runtime.core.errors import enforce
from reference_runtime.core.geometry import Ints, as_ints, wrap_dim

Dims: TypeAlias = int | Sequence[int]


def axis_of(dim: int, ndim: int) -> int:
    """Return the axis that `dim` names."""
    return wrap_dim(operator.index(dim), max(ndim, 1))


def axes_of(dims: Dims, ndim: int) -> Ints:
    """Return the distinct axes that `dims` names; none for a tensor without dimensions."""
    axes = tuple(axis_of(dim, ndim) for dim in as_ints([dims]))
    enforce(len(set(axes)) == len(axes), f"a dimension is repeated in {dims}")
    return axes if ndim else ()
