"""Walks two behaviours side by side, and compares all but the values of their numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Behaviour, Fields, Foreign, Named, Raised
from migrate.verify.lines.replay.describing import describe, kind_of
from migrate.verify.lines.replay.forms import LIBRARIES
from migrate.verify.lines.replay.names import are_same
from migrate.verify.lines.site import Site
from migrate.verify.lines.verdict import Mismatch

RESULT = "the result"


class Differs(Exception):
    """Ends a comparison at its first mismatch."""

    def __init__(self, aspect: str, old: str, new: str) -> None:
        self.mismatch = Mismatch(aspect, old, new)


@dataclass(frozen=True)
class Pair:
    """The arrays in one place of the two behaviours. They have the same dtype and shape."""

    place: str
    old: Array
    new: Array


@dataclass
class Pairing:
    """Raises `Differs`, or collects the pairs whose values are left to compare."""

    is_replay: bool
    """The old side comes from the runtime, which has no CuPy arrays and no user's classes."""
    ignores_classes: bool = False
    has_byte_masks: bool = False
    """The old side comes from a PyTorch in which uint8 stood for bool."""
    pairs: list[Pair] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """What could not be compared, and keeps the call from counting."""
    notes: list[str] = field(default_factory=list)

    def behaviours(self, site: Site, old: Behaviour, new: Behaviour) -> None:
        """Pair the results that the code uses, and the operands as they were left."""
        if isinstance(old.result, Raised) or isinstance(new.result, Raised):
            _exceptions(old.result, new.result)
        elif not site.is_discarded:
            self._values(RESULT, old.result, new.result, site.unused)
        sources = {each.name: each.source for each in site.operands}
        for name, value in old.operands.items():
            if name in new.operands:
                self._values(f"`{sources.get(name, name)}` afterwards", value, new.operands[name])

    def aliasing(self) -> None:
        """Compare which of the paired arrays are one object, and which share memory."""
        for first, second in combinations(self.pairs, 2):
            if (first.new.library == "cupy") != (second.new.library == "cupy"):
                continue
            # Inside a container, an old NumPy of the runtime hands back a view for an argument.
            by_identity = first.place == RESULT or first.old.library == "torch"
            old = _relation(first.old, second.old, by_identity)
            new = _relation(first.new, second.new, by_identity)
            if old != new:
                other = second.place.removesuffix(" afterwards")
                raise Differs(f"aliasing of {first.place}", f"{old} {other}", f"{new} {other}")

    def _values(
        self, place: str, old: object, new: object, unused: frozenset[int] = frozenset()
    ) -> None:
        if self.is_replay and isinstance(new, Array) and new.library == "cupy":
            old = Array("numpy", np.asarray(old)) if isinstance(old, np.generic) else old
        if self.ignores_classes and isinstance(old, Array) and isinstance(new, np.generic):
            new = Array("numpy", np.asarray(new))
        match old, new:
            case Array() as left, Array() as right:
                self._arrays(place, left, right)
            case (Fields() | tuple() | list(), Fields() | tuple() | list()):
                self._sequences(place, old, new, unused)
            case Mapping() as left, Mapping() as right:
                self._mappings(place, left, right)
            case Named(left), Named(right):
                self._names(place, left, right)
            case (Foreign() | Named(), _) | (_, Foreign() | Named()):
                self._objects(place, old, new)
            case _ if kind_of(old) != kind_of(new):
                raise Differs(f"type of {place}", describe(old), describe(new))
            case (float() | complex() | np.inexact(), _):
                self.pairs.append(Pair(place, *(Array("", np.asarray(x)) for x in (old, new))))
            case _ if old != new and repr(old) != repr(new):
                raise Differs(f"value of {place}", describe(old), describe(new))

    def _arrays(self, place: str, old: Array, new: Array) -> None:
        mirrored = self.is_replay and (old.library, new.library) == ("numpy", "cupy")
        is_mask = self.has_byte_masks and old.data.dtype == np.uint8 and new.data.dtype == bool
        for aspect, left, right in (
            ("type", old.library, "numpy" if mirrored else new.library),
            ("class", self._class(old), self._class(new)),
            ("dtype", new.data.dtype if is_mask else old.data.dtype, new.data.dtype),
            ("shape", old.data.shape, new.data.shape),
        ):
            if left != right:
                raise Differs(f"{aspect} of {place}", describe(old), describe(new))
        if old.requires_grad != new.requires_grad:
            raise Differs(f"requires_grad of {place}", *(str(x.requires_grad) for x in (old, new)))
        if not self.is_replay and old.device != new.device:
            raise Differs(f"device of {place}", old.device, new.device)
        if "_mask" in old.attributes:
            masks = (Array("", np.array(mask_of(each))) for each in (old, new))
            self.pairs.append(Pair(f"the mask of {place}", *masks))
        elif not self.is_replay:
            self._mappings(f"the attributes of {place}", old.attributes, new.attributes)
        if old.data.dtype == object:
            self._values(place, old.data.ravel().tolist(), new.data.ravel().tolist())
        self.pairs.append(Pair(place, old, new))

    def _class(self, array: Array) -> str | None:
        if self.ignores_classes or (self.is_replay and array.library == "torch"):
            return None
        return array.subclass and array.subclass.rpartition(".")[2]

    def _sequences(self, place: str, old: Any, new: Any, unused: frozenset[int]) -> None:
        if isinstance(old, Fields) and isinstance(new, Fields):
            shared = set(old.names) & set(new.names)
            if any(old.names.index(name) != new.names.index(name) for name in shared):
                raise Differs(f"fields of {place}", ", ".join(old.names), ", ".join(new.names))
        if isinstance(old, list) != isinstance(new, list):
            self.notes.append("a list and a tuple were taken as alike")
        left, right = items_of(old), items_of(new)
        used = [index for index in range(len(left)) if index not in unused]
        if len(left) != len(right) and not (unused and max(used, default=0) < len(right)):
            raise Differs(f"length of {place}", describe(old), describe(new))
        for index in used:
            self._values(f"item {index} of {place}", left[index], right[index])

    def _mappings(self, place: str, old: Mapping[Any, object], new: Mapping[Any, object]) -> None:
        if old.keys() != new.keys():
            only = ([key for key in a if key not in b] for a, b in ((old, new), (new, old)))
            raise Differs(f"keys of {place}", *(f"alone has {describe(keys)}" for keys in only))
        for key, value in old.items():
            self._values(f"{describe(key)} of {place}", value, new[key])

    def _names(self, place: str, old: str, new: str) -> None:
        same = are_same(old, new)
        if same is None:
            self.doubts.append(f"`{old}` and `{new}` are not called here, so cannot be compared")
        elif not same:
            raise Differs(f"value of {place}", old, new)

    def _objects(self, place: str, old: object, new: object) -> None:
        are_objects = all(isinstance(each, Foreign | Named) for each in (old, new))
        if not (are_objects or _is_opaque(old, new) or is_librarys(old)):
            raise Differs(f"type of {place}", describe(old), describe(new))
        left, right = (getattr(each, "fields", None) or {} for each in (old, new))
        if describe(old) != describe(new):
            self.doubts.append(f"{describe(old)} cannot be compared with {describe(new)}")
            left, right = ({key: x[key] for key in left if key in right} for x in (left, right))
        elif _is_opaque(old, new):
            self.doubts.append(f"the state of {describe(old)} cannot be read")
            return
        try:
            self._mappings(place, left, right)
        except Differs as found:
            # Such an object may store the same thing elsewhere, or work out a None when used.
            aspect, value = found.mismatch.aspect, found.mismatch.old
            if not (is_librarys(old) and (aspect.startswith("keys of") or value == "None")):
                raise
            self.doubts.append(f"the {aspect} changed, which only a use of it could judge")


def is_librarys(value: object) -> bool:
    """Whether this is an object of an array library, such as a layer, but no array."""
    return isinstance(value, Foreign) and value.kind.partition(".")[0] in LIBRARIES


def _is_opaque(*values: object) -> bool:
    """Whether one may be of the other's kind after all, as an array too large to record is."""
    return any(isinstance(each, Foreign) and each.fields is None for each in values)


def items_of(value: object) -> Sequence[object]:
    """The items of a tuple, a named tuple or a list. Anything else is its own only item."""
    if isinstance(value, Fields):
        return value.values
    return value if isinstance(value, tuple | list) else [value]


def mask_of(array: Array) -> NDArray[np.bool_]:
    """Which elements are masked out."""
    mask = array.attributes.get("_mask")
    mask = mask.data if isinstance(mask, Array) else mask
    is_plain = isinstance(mask, np.ndarray | np.bool_) and mask.dtype == bool
    return np.broadcast_to(np.asarray(mask if is_plain else False), array.data.shape)


def class_names(raised: Raised) -> list[str]:
    """The classes of an exception, spelled alike for the runtime and the real library."""
    return [name.rpartition(".")[2].lstrip("_") for name in raised.classes]


def _exceptions(old: object, new: object) -> None:
    """Two are alike if a handler for the old one catches the new one."""
    if isinstance(old, Raised) and isinstance(new, Raised):
        handled = class_names(old)
        # PyTorch raised plain RuntimeErrors before it had a class for linear algebra.
        is_refined = handled[:2] == ["LinAlgError", "RuntimeError"]
        if handled[is_refined] in class_names(new):
            return
    raise Differs("exception", describe(old), describe(new))


def _relation(first: Array, second: Array, by_identity: bool) -> str:
    if by_identity and first is second:
        return "the same object as"
    shares = np.shares_memory(first.data, second.data)
    return "shares memory with" if shares else "separate from"
