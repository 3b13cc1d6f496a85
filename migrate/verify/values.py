"""Compares two recorded values, and which of their parts share memory."""

import math
import re
import struct
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from migrate.verify import elements
from migrate.verify.elements import DOUBLE, SINGLE, Elements, Gap, Precision
from migrate.verify.records import Node, State, Value

_LABELS = {
    "defined": "definedness",
    "dtype": "dtype",
    "device": "device",
    "layout": "layout",
    "sizes": "shape",
    "strides": "strides",
    "offset": "storage offset",
    "values": "values",
    "requires_grad": "requires_grad",
    "capacity": "capacity",
    "use_count": "reference count",
    "weak_count": "weak reference count",
    "storage_use_count": "storage's reference count",
}
_FIELD_LABELS = {
    re.compile(r"ref_?count|refcnt|refs|strong|weak|use_count|owners|^_*(rc|count|uses)_*$"): (
        _LABELS["use_count"]
    ),
    re.compile("stride"): "strides",
    re.compile("sizes|shape|dims"): "shape",
    re.compile("dtype"): "dtype",
    re.compile("capacity"): "capacity",
}
_OPTIONAL = ("defined", "requires_grad")
"""The aspects that a library need not have."""
_LAST_INDEX = re.compile(r"\[\d+\]$")
_COLUMN_ORDER = "column order"
_DTYPE_ALIASES = {
    "float": {"float32", "float64"},
    "double": {"float64"},
    "half": {"float16"},
    "int": {"int32", "int64"},
    "long": {"int64"},
}
_FORMS = ("aspects", "fields", "items", "data", "scalar")


class Mismatch(NamedTuple):
    """A part of a value that differs."""

    path: str
    aspect: str
    before: str
    after: str
    plain: bool = False
    """Whether it is a bare number or text, such as a time, rather than a tensor's contents."""
    follows: Precision | str | None = None
    """The harmless kind of difference, rounding or column order, that could have led to it."""
    harmless: bool = False
    """Whether it is itself of that kind."""


@dataclass
class Comparer:
    """Compares values, and remembers what it could and could not compare."""

    across_libraries: bool
    across_environments: bool = False
    dropped_names: Collection[str] = ()
    """A field of such a name may go if it held a plain value, as that of a removed flag does."""
    compared: int = 0
    notes: set[str] = field(default_factory=set)
    _known: dict[tuple[str, str], list[Mismatch]] = field(default_factory=dict)
    _seen: set[tuple[str, str]] = field(default_factory=set)
    """Each class, with each of its aspects that was read at least once."""
    _missed: set[tuple[str, str]] = field(default_factory=set)
    _harmless: dict[Precision | str | None, int] = field(default_factory=dict)
    """When each harmless kind of difference first showed."""

    def values(self, old: Value, new: Value, time: int, *, counts: bool) -> list[Mismatch]:
        """The parts that differ at `time`, with or without reference counts."""
        if (old.key, new.key) not in self._known:
            self._known[old.key, new.key] = list(self._nodes(old.node, new.node, "", ""))
        self.compared += old.has_tensor and new.has_tensor
        mismatches = self._known[old.key, new.key]
        for kind in {mismatch.follows for mismatch in mismatches if mismatch.harmless}:
            self._harmless[kind] = min(time, self._harmless.get(kind, time))
        return [
            mismatch._replace(plain=mismatch.plain or not (old.has_tensor or new.has_tensor))
            for mismatch in mismatches
            if not mismatch.harmless and (counts or "count" not in mismatch.aspect)
        ]

    def excuses(self, mismatch: Mismatch, time: int) -> bool:
        """Whether an earlier, harmless difference accounts for this one. Ask at the end."""
        if self._harmless.get(mismatch.follows, math.inf) > time:
            return False
        if mismatch.follows != _COLUMN_ORDER:
            self.notes.add("small differences that follow one in rounding were put down to it")
        return True

    def saw_rounding(self) -> bool:
        """Whether any floats differed by rounding."""
        return any(isinstance(kind, Precision) for kind in self._harmless)

    def unreadable(self) -> list[str]:
        """The aspects that could never be read from some class of tensor."""
        keys = {key for _, key in self._missed - self._seen}
        return [label for key, label in _LABELS.items() if key in keys]

    def read_values(self) -> bool:
        """Whether the elements of each class of tensor could be read."""
        return "values" not in self.unreadable()

    def _nodes(self, old: Node, new: Node, path: str, name: str) -> Iterator[Mismatch]:
        if unread := old.get("unread") or new.get("unread"):
            self.notes.add(f"not compared: {unread}")
        form = _form(old)
        if form != _form(new):
            yield from self._unlike(old, new, path)
        elif form == "aspects":
            yield from self._aspects(old["type"], old["aspects"], new["aspects"], path)
            if not self.across_libraries:
                yield from self._fields(old, new, path)
            elif all(".grad" in node.get("fields", ()) for node in (old, new)):
                grads = old["fields"][".grad"], new["fields"][".grad"]
                yield from self._nodes(*grads, f"{path}.grad", "")
        elif form == "fields":
            yield from self._fields(old, new, path)
        elif form == "items":
            yield from self._items(old, new, path)
        elif form == "data":
            yield from self._data(old["data"], new["data"], path, _field_label(name) or "values")
        elif form == "scalar":
            yield from self._scalars(old["scalar"], new["scalar"], path, name)

    def _unlike(self, old: Node, new: Node, path: str) -> Iterator[Mismatch]:
        if "unread" in old or "unread" in new:
            return
        if self.across_libraries and "NoneType" not in (old["type"], new["type"]):
            self.notes.add(f"not compared: {old['type']} with the runtime's {new['type']}")
            if "defined" in new.get("aspects", ()):
                self._missed.add((old["type"], "values"))
        else:
            yield Mismatch(path, "type", _brief(old), _brief(new))

    def _aspects(self, kind: str, old: Node, new: Node, path: str) -> Iterator[Mismatch]:
        for key, label in _LABELS.items():
            if key in old and key in new:
                failed = key in old.get("failed", ())
                (self._missed if failed else self._seen).add((kind, key))
                if key == "values":
                    yield from self._contents(old, new, path)
                elif key == "strides":
                    yield from self._strides(old, new, path)
                elif old[key] != new[key] and not self._is_alias(key, old[key], new[key]):
                    yield Mismatch(path, label, str(old[key]), str(new[key]))
            elif key in new and key not in _OPTIONAL and self.across_libraries:
                self._missed.add((kind, key))

    def _is_alias(self, key: str, old: str, new: str) -> bool:
        return key == "dtype" and self.across_libraries and new in _DTYPE_ALIASES.get(old, ())

    def _contents(self, old: Node, new: Node, path: str) -> Iterator[Mismatch]:
        sides: tuple[Elements | None, Elements | None] = old["values"], new["values"]
        if sides[0] and sides[1]:
            dtypes = old.get("dtype") or "", new.get("dtype") or ""
            if gap := elements.gap_between(sides[0], sides[1], unset=self.across_libraries):
                mismatch = _weighed(gap, elements.precision_of(*dtypes), path, "values")
                if dtypes[0] == dtypes[1] or not mismatch.harmless:
                    yield mismatch
        elif any(side and side.length for side in sides):
            before, after = (side.around(0) if side else "not allocated" for side in sides)
            yield Mismatch(path, "values", before, after)

    def _strides(self, old: Node, new: Node, path: str) -> Iterator[Mismatch]:
        left, right, sizes = old["strides"], new["strides"], new.get("sizes") or []
        if left == right or (old.get("sizes") == sizes and 0 in sizes):
            return
        mismatch = Mismatch(path, "strides", str(left), str(right))
        is_open = self.across_environments or "torch" in (old.get("library"), new.get("library"))
        if not (is_open and left and right and old.get("sizes") == sizes):
            yield mismatch
        elif any(size > 1 and a != b for size, a, b in zip(sizes, left, right, strict=False)):
            harmless = self.across_environments or _swaps_rows_and_columns(left, right)
            if harmless:
                self.notes.add("some tensors have the same elements in another order in memory")
            yield mismatch._replace(follows=_COLUMN_ORDER, harmless=harmless)

    def _data(self, old: Elements, new: Elements, path: str, aspect: str) -> Iterator[Mismatch]:
        loose = self.across_libraries
        if gap := elements.gap_between(old, new, typed=not loose, unset=loose):
            yield self._plain(gap, [*old.head, *new.head], path, aspect)

    def _scalars(self, old: object, new: object, path: str, name: str) -> Iterator[Mismatch]:
        alike = self.across_libraries or type(old) is type(new)
        if size := elements.distance(old, new) if alike else math.inf:
            grown = elements.grown_distance(old, new) if alike else math.inf
            gap, aspect = Gap(size, repr(old), repr(new), grown), _field_label(name) or "value"
            yield self._plain(gap, [old, new], path, aspect)._replace(plain=True)

    def _plain(self, gap: Gap, numbers: list[object], path: str, aspect: str) -> Mismatch:
        """Weigh a gap in Python's floats, which may well have come out of float32 tensors."""
        is_single = self.across_libraries or all(map(_fits_single, numbers))
        mismatch = _weighed(gap, SINGLE if is_single else DOUBLE, path, aspect)
        if mismatch.follows is None and gap.grown_size <= SINGLE.grown:
            return mismatch._replace(follows=SINGLE)
        return mismatch

    def _items(self, old: Node, new: Node, path: str) -> Iterator[Mismatch]:
        left, right = old["items"], new["items"]
        if old["length"] != new["length"]:
            yield Mismatch(path, "length", str(old["length"]), str(new["length"]))
        elif left.keys() != right.keys() and "unread" not in old | new:
            keys = ("".join(sorted(a.keys() - b.keys())) for a, b in ((left, right), (right, left)))
            yield Mismatch(path, "keys", next(keys), next(keys), plain=True)
        for label in left:
            if label in right:
                yield from self._nodes(left[label], right[label], path + label, "")

    def _fields(self, old: Node, new: Node, path: str) -> Iterator[Mismatch]:
        left, right = old.get("fields", {}), new.get("fields", {})
        gone, come = [k for k in left if k not in right], [k for k in right if k not in left]
        if old["type"] != new["type"] and (gone or come):
            yield Mismatch(path, "type", old["type"], new["type"])
            return
        if self.across_environments:  # A base class may keep other attributes in each release.
            gone = [name for name in gone if "aspects" in left[name]]
            come = [name for name in come if "aspects" in right[name]]
        if not come and all("scalar" in left[k] and k[1:] in self.dropped_names for k in gone):
            self.notes.update(f"{old['type']} no longer has the field {name[1:]}" for name in gone)
            gone = []
        renamed = dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}
        for name in left:
            if (new_name := renamed.get(name, name)) in right:
                yield from self._nodes(left[name], right[new_name], path + new_name, new_name[1:])
        if len(gone) != len(come):
            # A field that is set on one side only is a lost or a stray assignment.
            yield Mismatch(path, "fields", ", ".join(left), ", ".join(right))


def sharing(old: State, new: State, loosely: bool) -> Iterator[tuple[str, Mismatch]]:
    """The parts that share memory on one side only, each with the name that it belongs to.

    `loosely`, the items of one sequence may share or not, as the rows that a library returns do.
    """
    first_old: dict[int, str] = {}
    first_new: dict[int, str] = {}
    for name, value in old.items():
        for path, label in value.memory.items():
            if name in new and path in new[name].memory:
                place = name + path
                was = first_old.setdefault(label, place)
                now = first_new.setdefault(new[name].memory[path], place)
                siblings = loosely and _LAST_INDEX.sub("", was) == _LAST_INDEX.sub("", now)
                if was != now and not siblings:
                    sides = ("its own" if p == place else f"shared with {p}" for p in (was, now))
                    yield name, Mismatch(path, "storage", next(sides), next(sides))


def narrow(value: Value, kind: str) -> Value | None:
    """The nearest object of the class `kind` among the fields of `value`, such as its impl."""
    level = [("", value.node)]
    while level:
        for path, node in level:
            if node["type"] == kind:
                memory = {
                    slot.removeprefix(path): label
                    for slot, label in value.memory.items()
                    if slot.startswith(path)
                }
                return Value(value.key + path, node, value.has_tensor, memory)
        level = [(p + name, part) for p, n in level for name, part in n.get("fields", {}).items()]
    return None


def _form(node: Node) -> str | None:
    return next((form for form in _FORMS if form in node), None)


def _field_label(name: str) -> str | None:
    return next((label for names, label in _FIELD_LABELS.items() if names.search(name)), None)


def _weighed(gap: Gap, precision: Precision, path: str, aspect: str) -> Mismatch:
    follows = precision if gap.grown_size <= precision.grown else None
    harmless = gap.size <= precision.rounding
    return Mismatch(path, aspect, gap.before, gap.after, follows=follows, harmless=harmless)


def _fits_single(number: object) -> bool:
    """Whether it is a float32 too, and not so large that any whole number would be."""
    if not isinstance(number, float) or not abs(number) < 2**16:
        return False
    return bool(struct.unpack("f", struct.pack("f", number))[0] == number)


def _swaps_rows_and_columns(old: list[int], new: list[int]) -> bool:
    """Whether one holds matrices row by row and the other, as LAPACK does, column by column."""
    return len(old) > 1 and old[:-2] == new[:-2] and 1 in (old[-1] * new[-2], old[-2] * new[-1])


def _brief(node: Node) -> str:
    return repr(node["scalar"]) if "scalar" in node else str(node["type"])
