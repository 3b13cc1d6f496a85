"""Turns values into JSON and bytes, without running any of the user's code."""

from __future__ import annotations

import collections
import enum
import io
import json
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from ..raw import fields_of
from .ambient import Skip, library, lookup, without_overrides
from .memory import VIEWS, View, array_class, capture, describe_dtype, is_sparse

VERSION = 1
_MAX_NODES = 200_000
_MAX_DEPTH = 40
_MAX_TEXT = 1 << 22
_MAX_OBJECT_DEPTH = 4
_MAX_OBJECTS = 200
_HEAP_TYPE = 1 << 9
_DICTS = (dict, collections.OrderedDict, collections.defaultdict)
_TORCH_CONSTANTS = {"torch.dtype", "torch.layout", "torch.memory_format"}
_KNOWN_BY_REPR = {
    "decimal.Decimal",
    "datetime.date",
    "datetime.datetime",
    "datetime.timedelta",
    "re.Pattern",
    "torch.finfo",
    "torch.iinfo",
}
_BOOKKEEPING = {"__module__", "__doc__", "__dict__", "__weakref__", "__qualname__"}
_module_of, _name_of = (vars(type)[name].__get__ for name in ("__module__", "__qualname__"))


def dotted(kind: type) -> str:
    """The full name of a class."""
    return f"{_module_of(kind)!s}.{_name_of(kind)!s}"


def field_names(kind: type) -> tuple[str, ...] | None:
    """The fields of a named tuple's class."""
    if not issubclass(kind, tuple):
        return None
    for base in kind.__mro__:
        if type(vars(base).get("_fields")) is tuple:
            return tuple(vars(base)["_fields"])
        if "n_sequence_fields" in vars(base):
            members = [n for n, m in vars(base).items() if type(m).__name__ == "member_descriptor"]
            return tuple(members[: vars(base)["n_sequence_fields"]])
    return None


def contents(value: Any) -> list[Any] | None:
    """The items of a container that `observed.arrays` looks into."""
    kind = type(value)
    if kind is list:
        return list(value)
    if kind is tuple or kind is lookup("torch.Size") or field_names(kind) is not None:
        return list(tuple.__iter__(value))
    return list(value.values()) if any(kind is each for each in _DICTS) else None


def arrays(value: object) -> list[Any]:
    """What `observed.arrays` will find in the record of a value, in the same order."""
    if array_class(value):
        return [value]
    return list({id(a): a for item in contents(value) or () for a in arrays(item)}.values())


def raised(error: BaseException) -> dict[str, Any]:
    """An exception as JSON."""
    texts = [each for each in vars(BaseException)["args"].__get__(error) if type(each) is str]
    classes = [kind.__name__ for kind in type(error).__mro__[:-1]]
    return {"raised": classes, "message": " ".join(texts)[:2000]}


class Scene:
    """Values at one moment. Arrays in it share memory as the real ones do."""

    def __init__(self) -> None:
        self.is_plain = True
        """Whether computing with these values can run nothing but the libraries' code."""
        self.is_external = False
        """Whether they reach something that a fork would share, such as an open file."""
        self._views: list[View] = []
        self._indices: dict[int, int] = {}
        self._alive: list[object] = []
        self._open: list[int] = []
        self._nodes = self._objects = self._object_depth = 0

    def add(self, value: object) -> Any:
        """The JSON for a value. Its arrays are read by `section`."""
        with without_overrides():
            return self._encode(value)

    def section(self, name: str, content: dict[str, Any]) -> bytes:
        """A part of a record: a line of JSON, then the bytes that it refers to."""
        chunks: list[bytes] = []

        def store(chunk: bytes) -> int:
            chunks.append(chunk)
            return len(chunks) - 1

        with without_overrides():
            blocks = capture(self._views, store)
        header = {
            "version": VERSION,
            "section": name,
            "chunks": [len(chunk) for chunk in chunks],
            "blocks": blocks,
            "arrays": [view.header for view in self._views],
            **content,
        }
        return b"".join([json.dumps(header).encode(), b"\n", *chunks])

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        self._nodes += 1 + (len(value) >> 6 if kind is str or kind is bytes else 0)
        if self._nodes > _MAX_NODES or len(self._open) > _MAX_DEPTH:
            raise Skip("its values are too many or too deeply nested")
        if value is None or kind is bool or kind is str or kind is float:
            return value
        if kind is int:
            return value if abs(value) < 1 << 64 else {"int": hex(value)}
        if id(value) in self._indices:
            return {"array": self._indices[id(value)]}
        if id(value) in self._open:
            return self._opaque(value)
        self._open.append(id(value))
        try:
            return (
                self._array(value)
                or self._builtin(value)
                or self._library_value(value)
                or self._named(value)
                or self._foreign(value)
            )
        finally:
            self._open.pop()

    def _each(self, values: Any) -> list[Any]:
        return [self._encode(value) for value in values]

    def _builtin(self, value: Any) -> Any:
        kind, items = type(value), contents(value)
        if items is not None:
            if field_names(kind) is not None:
                return {"fields": self._each(items), "names": field_names(kind)}
            if issubclass(kind, dict):
                return {"dict": self._each(items), "keys": self._each(list(value))}
            return {"list" if kind is list else "tuple": self._each(items)}
        if kind is set or kind is frozenset:
            return {kind.__name__: self._each(list(value))}
        if kind is slice or kind is range:
            return {kind.__name__: self._each((value.start, value.stop, value.step))}
        if kind is complex:
            return {"complex": [value.real, value.imag]}
        if (kind is bytes or kind is bytearray) and len(value) < _MAX_TEXT:
            return {kind.__name__: value.hex()}
        return {"ellipsis": None} if value is ... else None

    def _library_value(self, value: Any) -> Any:
        kind, numpy = type(value), library("numpy")
        if numpy and issubclass(kind, numpy.dtype):
            return {"dtype": describe_dtype(value)}
        if numpy and issubclass(kind, numpy.generic) and kind is value.dtype.type:
            array = numpy.asarray(value)
            return {"scalar": array.tobytes().hex(), "of": describe_dtype(array.dtype)}
        if dotted(kind) in _TORCH_CONSTANTS:
            return {"named": str(value)}
        if dotted(kind) == "torch.device":
            return str(value)
        if dotted(kind) in _KNOWN_BY_REPR:
            return {"foreign": dotted(kind), "state": {"repr": repr(value)}}
        return None

    def _named(self, value: Any) -> Any:
        name = _public_name(value)
        if name and name.partition(".")[0] not in ("builtins", "torch", "numpy", "cupy", "math"):
            self.is_plain = False
        return name and {"named": name}

    def _array(self, value: Any) -> Any:
        found = array_class(value)
        if not found:
            return None
        name, base = found
        view = VIEWS[name](value)
        view.header["library"] = name
        self.is_external |= view.is_shared or view.header["device"] != "cpu"
        if view.header["dtype"].get("code") in ("|O", "T"):
            if view.size // view.itemsize > _MAX_NODES:
                raise Skip("it got too large an array of objects")
            view.header["items"] = self._each(view.gather())
        if type(value) is not base and type(value) is not lookup("torch.nn.Parameter"):
            self.is_plain = False
            classes = [kind for kind in type(value).__mro__ if kind not in base.__mro__]
            view.header.update(
                subclass=dotted(type(value)),
                overrides=sorted({name for kind in classes for name in vars(kind)} - _BOOKKEEPING),
                attributes=self._fields(fields_of(value)),
            )
        self._indices[id(value)] = len(self._views)
        self._views.append(view)
        self._alive.append(value)
        return {"array": self._indices[id(value)]}

    def _foreign(self, value: Any) -> Any:
        kind = type(value)
        if issubclass(kind, lookup("torch.fx.proxy.Proxy") or ()):
            raise Skip("it ran under torch.fx")
        is_stream = any(dotted(base) == "_io._IOBase" for base in kind.__mro__)
        if is_stream and not issubclass(kind, (io.BytesIO, io.StringIO)):
            self.is_external = True
        self._objects += 1
        is_in_reach = self._object_depth < _MAX_OBJECT_DEPTH and self._objects <= _MAX_OBJECTS
        state = _state(value) if is_in_reach else None
        opaque = self._opaque(value)
        return opaque if state is None else {**opaque, "state": self._fields(state)}

    def _opaque(self, value: object) -> dict[str, Any]:
        self.is_plain = False
        return {"foreign": dotted(type(value)), "state": None}

    def _fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        self._object_depth += 1
        try:
            return {name: self._encode(each) for name, each in fields.items() if type(name) is str}
        finally:
            self._object_depth -= 1


def _public_name(value: Any) -> str | None:
    """The name by which a module, class, function or member of an enumeration is found."""
    kind = type(value)
    if issubclass(kind, type):
        return dotted(value)
    if issubclass(kind, ModuleType):
        return str(fields_of(value).get("__name__"))
    if issubclass(kind, enum.Enum):
        return f"{dotted(kind)}.{fields_of(value).get('_name_')}"
    is_numpys = dotted(kind) in ("numpy.ufunc", "numpy._ArrayFunctionDispatcher")
    if not (is_numpys or kind is FunctionType or kind is BuiltinFunctionType):
        return None
    modules = (getattr(value, "__module__", None), "numpy", "numpy._core.umath")
    names = (value.__name__, getattr(value, "__qualname__", ""))
    candidates = (f"{module}.{name}" for module in modules for name in names)
    return next((name for name in candidates if lookup(name) is value), None)


def _state(value: Any) -> dict[str, Any] | None:
    """All that an object stores, or None if a class written in C keeps some of it hidden."""
    kind = type(value)
    if is_sparse(value):
        plain = value.detach()
        parts = {"indices": plain._indices(), "values": plain._values()}
        return {**parts, "shape": plain.shape, "requires_grad": value.requires_grad}
    if kind is MethodType:
        return {"__self__": value.__self__, "__func__": value.__func__}
    if kind is io.BytesIO or kind is io.StringIO:
        return None if value.closed else {"content": value.getvalue(), "position": value.tell()}
    if dotted(kind) == "numpy.random._generator.Generator":
        return {"state": value.bit_generator.state}
    native = next(
        base
        for base in kind.__mro__
        if not base.__flags__ & _HEAP_TYPE or type(vars(base).get("__new__")) is BuiltinFunctionType
    )
    if native is object:
        return fields_of(value)
    if native in _DICTS:
        return {**fields_of(value), "<items>": list(dict.items(value))}
    if native in (list, tuple, set, frozenset):
        return {**fields_of(value), "<items>": list(vars(native)["__iter__"](value))}
    if native in (int, float, complex, str, bytes):
        return {**fields_of(value), "<value>": vars(native)["__getnewargs__"](value)}
    return None
