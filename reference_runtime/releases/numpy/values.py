"""Arrays and scalars whose operators and methods follow the selected release.

They are subclasses of NumPy's own. Once no old release is selected, they behave like those.
"""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, wraps
from typing import Any

import numpy as np

from reference_runtime.releases.history import State, look_up, predates
from reference_runtime.releases.numpy.conversion import current_spelling, wrapping
from reference_runtime.releases.numpy.promotion import is_numeric, operands_for

_NARROW = "int8 int16 int32 uint8 uint16 uint32 uint64 float16 float32 complex64"
"""The scalar types that a Python number used to widen."""
_ARITHMETIC = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "truediv": np.true_divide,
    "floordiv": np.floor_divide,
    "mod": np.remainder,
    "divmod": np.divmod,
    "pow": np.power,
    "lshift": np.left_shift,
    "rshift": np.right_shift,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
}
_COMPARISONS = {
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}
_METHODS = (
    *("__getitem__", "__setitem__", "__eq__", "__ne__", "__bool__"),
    *("__int__", "__float__", "__complex__"),
    *("all", "any", "astype", "clip", "dot", "mean", "nonzero", "std", "trace", "var", "view"),
)
"""The methods that changed, or whose results NumPy would not give the subclass."""


def aged(value: Any) -> Any:
    """Return a result with its arrays and narrow scalars turned into the old kind."""
    if type(value) is np.ndarray:
        old = value.view(OldArray)
        old.base = value.base
        return old
    if type(value) in SCALAR_TYPES:
        return type(value).__new__(SCALAR_TYPES[type(value)], value)
    if type(value) in (tuple, list):
        return type(value)(map(aged, value))
    return value._make(map(aged, value)) if hasattr(value, "_make") else value


def plain(value: Any) -> Any:
    """Return an argument as NumPy's own kind of object."""
    if type(value) is OldArray:
        return np.ndarray.view(value, np.ndarray)
    if isinstance(type(value), _StandIn) and isinstance(value, np.generic):
        return np.asarray(value)[()]
    if isinstance(value, _StandIn | OldUfunc):
        return value.real_one
    return tuple(map(plain, value)) if type(value) is tuple else value


def call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a function with NumPy's own objects, and age the result unless it is an argument."""
    positional = [plain(each) for each in args]
    named = {name: plain(each) for name, each in kwargs.items()}
    if "dtype" in named:
        named["dtype"] = current_spelling(named["dtype"])
    elif (position := _dtype_position(function)) is not None and position < len(positional):
        positional[position] = current_spelling(positional[position])
    result = function(*positional, **named)
    pairs = zip((*positional, *named.values()), (*args, *kwargs.values()), strict=True)
    same = (given for passed, given in pairs if passed is result and type(given) is OldArray)
    return next(same, aged(result))


@cache
def _dtype_position(function: Callable[..., Any]) -> int | None:
    with suppress(ValueError, TypeError):
        parameters = inspect.signature(function).parameters
        if "dtype" in parameters and parameters["dtype"].kind < inspect.Parameter.VAR_POSITIONAL:
            return list(parameters).index("dtype")
    return None


@cache
def aging(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that takes and gives values of the old kind."""
    if isinstance(function, np.ufunc):
        return OldUfunc(function)
    return wraps(function)(lambda *args, **kwargs: call(function, *args, **kwargs))


class OldUfunc:
    """A ufunc that picks its loop as the selected release did."""

    def __init__(self, real_one: np.ufunc) -> None:
        self.real_one = real_one

    def __call__(self, *args: Any, **options: Any) -> Any:
        """Apply the ufunc. Outputs may follow the inputs."""
        inputs, outputs = args[: self.real_one.nin], args[self.real_one.nin :] or options.get("out")
        if outputs is not None:
            options["out"] = outputs[0] if type(outputs) is tuple and not outputs[1:] else outputs
        if options.get("dtype") is None and "signature" not in options:
            inputs = tuple(operands_for(self.real_one, plain(inputs)))
        changed = look_up(f"numpy.{self.real_one.__name__}.__call__")
        return call(self.real_one if changed is State.CURRENT else changed, *inputs, **options)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.real_one, name)
        return aging(found) if callable(found) else found


class _StandIn(type):
    """The type of a class that passes for NumPy's own in comparisons and type tests."""

    real_one: Any

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        """A program's own subclass derives from NumPy's class, with its protocols intact."""
        if "real_one" in members:
            return super().__new__(cls, name, bases, members)
        return type(name, plain(bases), members)

    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, cls.real_one)

    def __subclasscheck__(cls, other: type) -> bool:
        return issubclass(other, cls.real_one)

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is cls.real_one

    def __hash__(cls) -> int:
        return hash(cls.real_one)


def _method(owner: type, name: str) -> Callable[..., Any]:
    """Return a method that is the old one if the selected release has one."""

    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        old = look_up(f"numpy.ndarray.{name}")
        return call(getattr(owner, name) if old is State.CURRENT else old, self, *args, **kwargs)

    return method


class _Removed:
    """Finds the methods that NumPy has dropped, most of which it replaced with an error."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        old = look_up(f"numpy.ndarray.{self._name}")
        if old is State.CURRENT:
            raise AttributeError(f"{owner.__name__!r} object has no attribute {self._name!r}")
        return aging(old).__get__(instance, owner)


def _array_ufunc(self: Any, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
    bare = [np.asarray(x) if isinstance(type(x), _StandIn) else x for x in inputs]
    if outputs := options.get("out"):
        options["out"] = tuple(np.asarray(x) if isinstance(x, np.ndarray) else x for x in outputs)
    function = aging(ufunc) if method == "__call__" else aging(getattr(ufunc, method))
    result = function(*bare, **options)
    return outputs[0] if outputs and not outputs[1:] else result


REMOVED_METHODS = {name: _Removed(name) for name in ("itemset", "newbyteorder", "ptp", "tostring")}

OldArray: Any = _StandIn(
    "ndarray",
    (np.ndarray,),
    {
        "real_one": np.ndarray,
        "base": cached_property(lambda self: np.asarray(self).base),
        "__array_ufunc__": _array_ufunc,
        "__repr__": lambda self: repr(np.asarray(self)),
        **{name: _method(np.ndarray, name) for name in _METHODS},
        **REMOVED_METHODS,
    },
)


def _operator(real: type, name: str, ufunc: np.ufunc, step: int = 1) -> Callable[..., Any]:
    """Return an operator of a scalar type. A step of -1 reflects the operands."""

    def operate(self: Any, other: Any) -> Any:
        if not is_numeric(other):
            return getattr(real, name)(plain(self), other)
        return aging(ufunc)(*(self, other)[::step])

    return operate


def _scalar_type(real: Any) -> Any:
    def construct(cls: type, value: Any = 0) -> Any:
        return aged(wrapping(real, plain(value), real))

    forward = {f"__{name}__": ufunc for name, ufunc in (_ARITHMETIC | _COMPARISONS).items()}
    members = {
        "real_one": real,
        "__new__": construct,
        "__hash__": real.__hash__,
        "__repr__": lambda self: str(self) if predates("numpy", "2.0") else repr(plain(self)),
        "__neg__": lambda self: aged(-plain(self)),
        "__abs__": lambda self: aged(abs(plain(self))),
        **{name: _operator(real, name, ufunc) for name, ufunc in forward.items()},
        **{f"__r{x}__": _operator(real, f"__r{x}__", f, -1) for x, f in _ARITHMETIC.items()},
        **REMOVED_METHODS,
    }
    return _StandIn(real.__name__, (real,), members)


SCALAR_TYPES = {real: _scalar_type(real) for real in (np.dtype(x).type for x in _NARROW.split())}
"""For each narrow scalar type, its old kind."""


def _make_dtype(cls: type, dtype: Any, *args: Any, **kwargs: Any) -> Any:
    return np.dtype(current_spelling(plain(dtype)), *args, **kwargs)


CLASSES: dict[type, type] = {
    np.ndarray: OldArray,
    np.dtype: _StandIn("dtype", (), {"real_one": np.dtype, "__new__": _make_dtype}),
    **SCALAR_TYPES,
}
"""For each class of NumPy's that behaved otherwise, the one to use."""
