"""Compares two recorded values, and which of their parts share memory."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from migrate.verify.output import ADDRESS
from migrate.verify.records import Node, State, Value

_LABELS = {
    "defined": "definedness",
    "dtype": "dtype",
    "sizes": "shape",
    "strides": "strides",
    "offset": "storage offset",
    "values": "values",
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
_TOLERANCE = {"float16": 2e-3, "bfloat16": 2e-2, "float32": 1e-6, "float": 1e-6}
_DOUBLE_TOLERANCE = 1e-13
_DTYPE_ALIASES = {
    "float": {"float32", "float64"},
    "double": {"float64"},
    "half": {"float16"},
    "int": {"int32", "int64"},
    "long": {"int64"},
}
_FORMS = ("aspects", "fields", "items", "data", "scalar")
_SHOWN = 8


class Mismatch(NamedTuple):
    """A part of a value that differs."""

    path: str
    aspect: str
    before: str
    after: str
    plain: bool = False
    """Whether it is a bare number or text, such as a time, rather than a tensor's contents."""


@dataclass
class Comparer:
    """Compares values, and remembers what it could and could not compare."""

    across_libraries: bool
    compared: int = 0
    notes: set[str] = field(default_factory=set)
    _known: dict[tuple[str, str], list[Mismatch]] = field(default_factory=dict)
    _seen: set[tuple[str, str]] = field(default_factory=set)
    """Each class, with each of its aspects that was read at least once."""
    _missed: set[tuple[str, str]] = field(default_factory=set)

    def values(self, old: Value, new: Value, *, counts: bool) -> list[Mismatch]:
        """The parts that differ, with or without reference counts."""
        if (old.key, new.key) not in self._known:
            self._known[old.key, new.key] = list(self._nodes(old.node, new.node, "", ""))
        self.compared += old.has_tensor and new.has_tensor
        return [
            mismatch._replace(plain=mismatch.plain or not (old.has_tensor or new.has_tensor))
            for mismatch in self._known[old.key, new.key]
            if counts or "count" not in mismatch.aspect
        ]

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
        elif form == "fields":
            yield from self._fields(old, new, path)
        elif form == "items":
            yield from self._items(old, new, path)
        elif form == "data":
            exact = not self.across_libraries
            tolerance = _DOUBLE_TOLERANCE if exact else _TOLERANCE["float32"]
            if sides := self._data(old["data"], new["data"], tolerance, typed=exact):
                yield Mismatch(path, _field_label(name) or "values", *sides)
        elif form == "scalar" and not self._same_scalar(old["scalar"], new["scalar"]):
            aspect = _field_label(name) or "value"
            yield Mismatch(path, aspect, repr(old["scalar"]), repr(new["scalar"]), plain=True)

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
                if sides := self._aspect(key, old, new):
                    yield Mismatch(path, label, *sides)
            elif key in new and key != "defined" and self.across_libraries:
                self._missed.add((kind, key))

    def _aspect(self, key: str, old: Node, new: Node) -> tuple[str, str] | None:
        left, right = old[key], new[key]
        if key == "values":
            if left and right:
                return self._data(left, right, _TOLERANCE.get(new.get("dtype", ""), 0), typed=False)
            if not any(side and side["length"] for side in (left, right)):
                return None
            return _elements(left, 0), _elements(right, 0)
        if key == "strides" and old.get("sizes") == new.get("sizes"):
            sizes = new.get("sizes") or []
            if _effective(left, sizes) == _effective(right, sizes):
                return None
        if key == "dtype" and self.across_libraries and right in _DTYPE_ALIASES.get(left, ()):
            return None
        return None if left == right else (str(left), str(right))

    def _data(self, old: Node, new: Node, tolerance: float, typed: bool) -> tuple[str, str] | None:
        for index, (left, right) in enumerate(zip(old["head"], new["head"], strict=False)):
            unset = self.across_libraries and left is None
            retyped = typed and type(left) is not type(right)
            if retyped or not (unset or _close(left, right, tolerance)):
                return _elements(old, index), _elements(new, index)
        if old["length"] != new["length"]:
            return _elements(old, 0), _elements(new, 0)
        if old["rest"] != new["rest"]:
            start = f"elements from {len(old['head'])} on, with digest"
            return f"{start} {old['rest']}", f"{start} {new['rest']}"
        return None

    def _same_scalar(self, old: object, new: object) -> bool:
        if self.across_libraries:
            return _close(old, new, _TOLERANCE["float32"])
        return type(old) is type(new) and _close(old, new, 0)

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
        renamed = dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}
        for name in left:
            if (new_name := renamed.get(name, name)) in right:
                yield from self._nodes(left[name], right[new_name], path + new_name, new_name[1:])
        if len(gone) != len(come):
            # A field that is set on one side only is a lost or a stray assignment.
            yield Mismatch(path, "fields", ", ".join(left), ", ".join(right))


def sharing(old: State, new: State) -> Iterator[tuple[str, Mismatch]]:
    """The parts that share memory on one side only, each with the name that it belongs to."""
    first_old: dict[int, str] = {}
    first_new: dict[int, str] = {}
    for name, value in old.items():
        for path, label in value.memory.items():
            if name in new and path in new[name].memory:
                place = name + path
                was = first_old.setdefault(label, place)
                now = first_new.setdefault(new[name].memory[path], place)
                if was != now:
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


def _effective(strides: list[int] | None, sizes: list[int]) -> object:
    """Strides, unless there are no elements for them to place."""
    return None if 0 in sizes else strides


def _close(old: Any, new: Any, tolerance: float) -> bool:
    if isinstance(old, str) and isinstance(new, str):
        return ADDRESS.sub("", old) == ADDRESS.sub("", new)
    if isinstance(old, float) and isinstance(new, float):
        relative = tolerance or _DOUBLE_TOLERANCE
        return math.isclose(old, new, rel_tol=relative) or (math.isnan(old) and math.isnan(new))
    return bool(old == new)


def _brief(node: Node) -> str:
    return repr(node["scalar"]) if "scalar" in node else str(node["type"])


def _elements(data: Node | None, index: int) -> str:
    """The few elements around `index`."""
    if data is None:
        return "not allocated"
    start = index - index % _SHOWN
    shown = str(data["head"][start : start + _SHOWN])
    return shown if data["length"] <= _SHOWN else f"{shown} from index {start} of {data['length']}"
