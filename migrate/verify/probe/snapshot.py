"""Turns a live object into bounded plain data, keeping no reference to it.

A node is a dict with a `type` and, by the kind of object, one of these: `scalar`; `data`, for a
run of numbers; `items`, for a container; `fields`, for an object of the user's; `aspects`, for a
tensor that an adapter read; `unread`, for something that may hide a tensor.
"""

from __future__ import annotations

import array
import collections
import enum
import re
import sys
from types import SimpleNamespace
from typing import Any, Callable

from . import adapters, pytorch
from .elements import pack
from .raw import SHAPE_FIELDS, bare, digest, fields_of
from .tree import RUNTIME, Tree, within

MAX_NODES = 5000
MAX_DEPTH = 16
MAX_TEXT = 200
_ELEMENTS_PER_OBJECT = 500
"""How many elements take as long to read as one object."""
_NUMBERS = {bool, int, float, complex, type(None)}
_SEQUENCES = (list, tuple, collections.deque)
_BUFFERS = (bytes, bytearray, array.array, memoryview)
_UNITTEST = re.compile("_(subtest|outcome|cleanups|type_equality_funcs|testMethod)")
_TENSOR_NAME = re.compile("tensor|storage|array", re.IGNORECASE)


class Snapshot:
    """One value at one moment."""

    def __init__(self) -> None:
        self.node: dict[str, Any] = {}
        self.memory: dict[str, int] = {}
        """The identity of each part that could be shared, by its path from the value."""
        self.has_tensor = False
        self.size = 0
        self.elements = 0


class Reader:
    """Takes snapshots, and counts the work that they took."""

    def __init__(
        self, tree: Tree, configured: dict[str, dict[str, str]], complain: Callable[[str], None]
    ) -> None:
        self.work = 0
        self._tree = tree
        self._configured = configured
        self._complain = complain
        self._classes: dict[tuple[int, str], tuple[adapters.Adapter | None, bool]] = {}

    def snapshot(self, value: object) -> Snapshot:
        """Read `value` and everything in it."""
        snapshot = Snapshot()
        snapshot.node = self._read(value, "", (), snapshot)
        self.work += snapshot.size + snapshot.elements // _ELEMENTS_PER_OBJECT
        return snapshot

    def _read(self, value: Any, path: str, above: tuple[int, ...], out: Snapshot) -> dict[str, Any]:
        kind = type(value)
        node: dict[str, Any] = {"type": kind.__name__}
        out.size += 1
        if kind in _NUMBERS or kind is str:
            node["scalar"] = _scalar(value)
        elif issubclass(kind, enum.Enum):
            node["scalar"] = str(value._name_)
        elif issubclass(kind, type):
            node["scalar"] = value.__name__.rstrip("_")  # NumPy 2 renamed `bool_`.
        elif out.size > MAX_NODES or len(above) > MAX_DEPTH:
            node["unread"] = "parts of very large or deep values"
        elif id(value) not in above:
            self._read_parts(value, node, path, (*above, id(value)), out)
        return node

    def _read_parts(
        self, value: Any, node: dict[str, Any], path: str, above: tuple[int, ...], out: Snapshot
    ) -> None:
        kind = type(value)
        adapter, has_fields = self._classify(kind)
        if adapter is not None:
            self._read_tensor(adapter, value, node, path, above, out)
        elif issubclass(kind, _BUFFERS):
            node["data"] = pack(value)
            if kind is not bytes:
                out.memory[path] = id(value.obj if kind is memoryview else value)
        elif issubclass(kind, _SEQUENCES):
            base: Any = next(base for base in _SEQUENCES if issubclass(kind, base))
            items = list(base.__iter__(value))
            if _NUMBERS.issuperset(map(type, items)):
                node["data"] = pack(items)
                if base is list and bare(path.rpartition(".")[2]) not in SHAPE_FIELDS:
                    out.memory[path] = id(value)
            else:
                self._read_items(list(enumerate(items)), node, path, above, out)
        elif issubclass(kind, dict):
            self._read_items(list(dict.items(value)), node, path, above, out)
        elif kind in (set, frozenset):
            self._read_items(list(enumerate(self._sorted(value))), node, path, above, out)
        elif issubclass(kind, getattr(sys.modules.get("torch.nn"), "Module", ())):
            out.memory[path] = id(value)
            self._read_fields(pytorch.module_fields(value, has_fields), node, path, above, out)
        elif has_fields:
            out.memory[path] = id(value)
            self._read_fields(_own_fields(value), node, path, above, out)
        elif hasattr(kind, "__dlpack__") and not self._tree.library:
            node["unread"] = f"{kind.__module__}.{kind.__name__} objects, which have no adapter"
            out.has_tensor = True

    def _read_tensor(
        self,
        adapter: adapters.Adapter,
        value: object,
        node: dict[str, Any],
        path: str,
        above: tuple[int, ...],
        out: Snapshot,
    ) -> None:
        try:
            aspects = adapter(value)
        except adapters.AdapterError as error:
            self._complain(str(error))
            return
        storage, extra = aspects.pop("storage", None), aspects.pop("extra", None)
        if "unread" in aspects:
            node["unread"] = aspects.pop("unread")
        if aspects.get("values"):
            out.elements += aspects["values"].length
        if storage is not None:
            out.memory[path] = storage
        if extra:
            self._read_fields(dict(extra), node, path, above, out)
        node["aspects"] = aspects
        out.has_tensor = True
        out.size += 10

    def _read_items(
        self,
        items: list[tuple[Any, Any]],
        node: dict[str, Any],
        path: str,
        above: tuple[int, ...],
        out: Snapshot,
    ) -> None:
        node["length"] = len(items)
        node["items"] = parts = {}
        for index, (key, item) in enumerate(items):
            plain = type(key) in _NUMBERS or type(key) is str
            label = f"[{_scalar(key)!r}]" if plain else f"[#{index}]"
            parts[label] = self._read(item, path + label, above, out)
            if out.size > MAX_NODES:
                node["unread"] = "parts of very large or deep values"
                break

    def _read_fields(
        self,
        stored: dict[str, Any],
        node: dict[str, Any],
        path: str,
        above: tuple[int, ...],
        out: Snapshot,
    ) -> None:
        node["fields"] = fields = {
            f".{name}": self._read(field, f"{path}.{name}", above, out)
            for name, field in stored.items()
        }
        if _TENSOR_NAME.search(node["type"]) or any(map(_holds_numbers, fields.values())):
            out.has_tensor = True

    def _sorted(self, members: set[object]) -> list[object]:
        """The members of a set in an order that does not depend on their addresses."""
        if len(members) > MAX_NODES or any(type(member) is frozenset for member in members):
            return [len(members)]

        def outline(member: object) -> str:
            return repr(self._read(member, "", (id(members),) * (MAX_DEPTH - 4), Snapshot()))

        return sorted(members, key=outline)

    def _classify(self, kind: type) -> tuple[adapters.Adapter | None, bool]:
        """The adapter of a class, and whether its objects are read field by field."""
        key = (id(kind), kind.__name__)
        if key not in self._classes:
            in_runtime = within(str(kind.__module__), RUNTIME) and not self._tree.library
            self._classes[key] = (
                adapters.find(kind, self._configured, self._tree.library),
                kind is SimpleNamespace or in_runtime or self._tree.defines(kind),
            )
        return self._classes[key]


def _own_fields(value: object) -> dict[str, Any]:
    """The fields of an object. Those that unittest keeps on a test case vary by release."""
    fields = fields_of(value)
    if issubclass(type(value), getattr(sys.modules.get("unittest"), "TestCase", ())):
        return {name: field for name, field in fields.items() if not _UNITTEST.match(name)}
    return fields


def _holds_numbers(node: dict[str, Any]) -> bool:
    """Whether a node is a run of numbers, or rows of them."""
    rows = node.get("items")
    return "data" in node or (bool(rows) and all(map(_holds_numbers, node["items"].values())))


def _scalar(value: Any) -> object:
    if type(value) is complex:
        return repr(value)
    if type(value) is int and value.bit_length() > 4 * MAX_TEXT:
        value = hex(value)
    if type(value) is str and len(value) > MAX_TEXT:
        return f"{value[:MAX_TEXT]}... ({digest(value.encode(errors='replace'))})"
    return value
