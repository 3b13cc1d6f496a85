"""What the source shows about a value that may be a tensor or an array."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

Family = Literal["torch", "numpy", "cupy", "number", "sequence", "other"]
Kind = Literal["bool", "int", "float", "complex", "text", "object"]
Shape = tuple[int | None, ...]

LIBRARIES: dict[str, Family] = {"torch": "torch", "numpy": "numpy", "cupy": "cupy"}
_T = TypeVar("_T")


@dataclass(frozen=True)
class Facts:
    """Each field is None where the source does not tell, or where releases disagree."""

    family: Family | None = None
    """A tensor or array of that library, a Python number, a list or tuple, or none of these."""
    proven: bool = False
    """Whether the family follows from how the value is made or annotated, not just used."""
    kind: Kind | None = None
    """Like `dtype`, it is certain if the family is right: `x.long()` holds integers."""
    dtype: str | None = None
    """Such as "float32"."""
    ndim: int | None = None
    """Like `shape` and `is_scalar`, it is given only if the family is proven."""
    shape: Shape | None = None
    is_scalar: bool = False
    """Certainly a NumPy scalar. Unless `ndim` is positive, any other NumPy value may be one."""
    items: tuple[Facts, ...] | None = None
    """The items of a tuple of known length."""
    element: Facts | None = None
    """What a loop gets, from anything but a tensor or an array."""

    @property
    def is_array(self) -> bool:
        """Whether the family is that of a library."""
        return self.family in LIBRARIES

    @property
    def is_integral(self) -> bool:
        """Whether it holds integers or truth values."""
        return self.kind in ("bool", "int")

    def shaped(self, shape: Shape | None) -> Facts:
        """The same, with another shape."""
        if shape is None or not self.proven:
            return replace(self, ndim=None, shape=None, is_scalar=False)
        return replace(self, ndim=len(shape), shape=shape, is_scalar=False)

    def computed(self, shape: Shape | None) -> Facts:
        """Like `shaped`, for an operation from which NumPy gives no arrays of rank 0."""
        result = self.shaped(shape)
        return replace(result, is_scalar=self.family == "numpy" and result.shape == ())

    def doubted(self) -> Facts:
        """Only the family, and that only as likely."""
        return Facts(self.family, element=self.element.doubted() if self.element else None)

    def item(self, index: int | None = None) -> Facts:
        """What a loop or an integer subscript gets."""
        if self.items and index is not None and -len(self.items) <= index < len(self.items):
            return self.items[index]
        if not self.is_array:
            return self.element or Facts()
        if self.family == "numpy" and self.kind in (None, "object") and (self.ndim or 0) < 2:
            return self.doubted()
        return self.computed(self.shape[1:] if self.shape else None)


OTHER = Facts("other", proven=True)
NONE = Facts("other", proven=True, kind="object")
TEXT = Facts("other", proven=True, kind="text")


def number(kind: Kind | None) -> Facts:
    """A Python number."""
    return Facts("number", proven=True, kind=kind, ndim=0, shape=())


def sequence(element: Facts | None = None) -> Facts:
    """A list, or a tuple of unknown length."""
    return Facts("sequence", proven=True, element=element)


def tuple_of(items: Sequence[Facts]) -> Facts:
    """A tuple with these items."""
    return Facts("sequence", proven=True, items=tuple(items), element=either(items))


def agreed(values: Iterable[_T | None]) -> _T | None:
    """The value that all have, if they do."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def either(alternatives: Iterable[Facts]) -> Facts:
    """What holds whichever alternative is taken. An optional array counts as an array."""
    every = list(dict.fromkeys(alternatives))
    found = [each for each in every if each != NONE] or every
    if found != every and all(each.family == "number" for each in found):
        # Where a number is optional, None has a meaning of its own.
        return Facts("number")
    if len(found) < 2:
        return found[0] if found else Facts()
    family = agreed(each.family for each in found)
    if family is None:
        # `total = 0`, to which tensors are added, is a tensor by the time it is used as one.
        return Facts(agreed(each.family for each in found if each.family not in (None, "number")))
    elements = [each.element for each in found if each.element]
    same_rank = agreed(each.ndim for each in found) is not None
    sizes = zip(*(each.shape or () for each in found), strict=False)
    same_length = agreed(each.items and len(each.items) for each in found)
    columns = zip(*(each.items or () for each in found), strict=False)
    joined = Facts(
        family,
        all(each.proven for each in found),
        agreed(each.kind for each in found),
        agreed(each.dtype for each in found),
        items=tuple(map(either, columns)) if same_length else None,
        element=either(elements) if len(elements) == len(found) else None,
    ).shaped(tuple(map(agreed, sizes)) if same_rank else None)
    return replace(joined, is_scalar=all(each.is_scalar for each in found))
