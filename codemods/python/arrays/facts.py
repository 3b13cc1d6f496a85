"""What the source shows about a value that may be a tensor or an array."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Family = Literal["torch", "numpy", "cupy", "number", "sequence", "other"]
Kind = Literal["bool", "int", "float", "complex", "text", "object"]


@dataclass(frozen=True)
class Facts:
    """Each field is None where the source does not tell."""

    family: Family | None = None
    """A tensor or array of that library, a Python number, a list or tuple, or none of these."""
    proven: bool = False
    """Whether the family follows from how the value is made or annotated, not just used."""
    kind: Kind | None = None
    dtype: str | None = None
    """Such as "float32". Like all that follows, it is given only if it is proven."""
    ndim: int | None = None
    shape: tuple[int | None, ...] | None = None
    is_scalar: bool = False
    """A NumPy scalar rather than an array."""
