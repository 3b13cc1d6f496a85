"""The stand-in's array type, and the border between it and NumPy."""

import operator
from dataclasses import dataclass
from types import SimpleNamespace

import cupy as real
import ml_dtypes
import numpy as np

from reference_runtime.ops.interchange.capsules import header_of
from tests.reference_runtime.backends.stand_in.surface import check_call

BFLOAT16 = np.dtype(ml_dtypes.bfloat16)
SCALARS = (bool, int, float, complex, np.generic)
_REDUCTIONS = {"sum", "prod", "max", "min", "amax", "amin", "argmax", "argmin", "all", "any"}


class Device:
    """The only GPU."""

    def __init__(self, device=0):
        self.id = device

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass

    def synchronize(self):
        """Return at once: the host has nothing in flight."""


@dataclass(frozen=True)
class MemoryPointer:
    """An address, and the array that keeps its memory alive."""

    ptr: int
    owner: np.ndarray

    def __add__(self, offset):
        return MemoryPointer(self.ptr + offset, self.owner)


class Array:
    """Like `cupy.ndarray`: no NumPy array, and never turned into one implicitly."""

    __slots__ = ("__weakref__", "_host", "base")
    __array_priority__ = 100
    __hash__ = None
    device = Device()

    def __init__(self, shape, dtype=float, memptr=None, strides=None):
        self.base = None
        if memptr is None:
            self._host = garbage(np.empty(shape, dtype))
            return
        layout = {"shape": tuple(shape), "strides": strides, "data": (memptr.ptr, False)}
        interface = {"version": 3, "typestr": f"|V{np.dtype(dtype).itemsize}", **layout}
        memory = SimpleNamespace(__array_interface__=interface, owner=memptr.owner)
        self._host = np.asarray(memory).view(dtype)

    def __array__(self, dtype=None, copy=None):
        raise TypeError("implicit conversion to a NumPy array is not allowed: use `.get()`")

    @property
    def data(self):
        return MemoryPointer(self._host.ctypes.data, self._host)

    @property
    def __cuda_array_interface__(self):
        return self._host.__array_interface__

    @property
    def flags(self):
        names = ("c_contiguous", "f_contiguous", "owndata")
        return SimpleNamespace(**{name: getattr(self._host.flags, name) for name in names})

    def get(self):
        return self._host.copy()

    def item(self):
        return self._host.item()

    def tolist(self):
        return self._host.tolist()

    def astype(self, dtype, order="K", copy=True):
        with np.errstate(all="ignore"):
            converted = cast(self._host, np.dtype(dtype), order, copy)
        return self if converted is self._host else wrap(converted)

    def take(self, indices, axis=None):
        return wrap(self._host.take(unwrap(indices), axis, mode="wrap"))

    def __len__(self):
        return len(self._host)

    def __iter__(self):
        return (self[row] for row in range(len(self)))

    def __getitem__(self, index):
        return wrap(self._host[host_index(self._host, index)])

    def __setitem__(self, index, value):
        target, index = self._host, host_index(self._host, index)
        require_operand(value)
        with np.errstate(all="ignore"):
            value = cast(value._host, target.dtype) if isinstance(value, Array) else value
            if any(isinstance(each, np.ndarray) and each.dtype != bool for each in index):
                _scatter(target, index, value)
            else:
                target[index] = value

    def __dlpack__(self, *, stream=None, max_version=None):
        """Export the memory as a GPU's, so that NumPy refuses it."""
        capsule = self._host.__dlpack__(max_version=max_version)
        header_of(capsule).device_type = 2
        return capsule

    def __dlpack_device__(self):
        return 2, 0

    def __copy__(self):
        return wrap(self._host.copy())

    def __deepcopy__(self, memo):
        return self.__copy__()

    def __reduce__(self):
        return wrap, (self.get(),)

    def __repr__(self):
        return f"stand-in {self._host!r}"


def wrap(result):
    """Move a NumPy result to the device. A scalar becomes an array without dimensions."""
    if isinstance(result, np.ndarray | np.generic):
        host = np.asarray(result)
        if host.dtype.kind not in "biufcV":
            raise ValueError(f"Unsupported dtype {host.dtype}")
        array = object.__new__(Array)
        array._host = host
        array.base = None if host.base is None else array.data
        return array
    if isinstance(result, tuple | list):
        return (list if isinstance(result, list) else tuple)(map(wrap, result))
    return result


def unwrap(argument):
    """Return what NumPy takes for `argument`, which may hold no host array."""
    if isinstance(argument, Array):
        return argument._host
    if isinstance(argument, np.ndarray):
        raise TypeError("Unsupported type <class 'numpy.ndarray'>")
    if isinstance(argument, tuple | list):
        return (list if isinstance(argument, list) else tuple)(map(unwrap, argument))
    return argument


def require_operand(operand):
    """Reject all but device arrays and scalars."""
    if not isinstance(operand, (Array, *SCALARS)):
        raise TypeError(f"Unsupported type {type(operand)}")


def on_host(function, *args, **kwargs):
    """Call a NumPy function on device arrays. Like a GPU, it warns of nothing."""
    with np.errstate(all="ignore"):
        result = function(*unwrap(args), **{key: unwrap(each) for key, each in kwargs.items()})
    for argument in (*args, *kwargs.values()):
        if isinstance(argument, Array) and argument._host is result:
            return argument
    return wrap(result)


def check_axis(name, array, axis):
    """Refuse to reduce axis 0 or -1 of an array without dimensions, which NumPy allows."""
    if name in _REDUCTIONS and isinstance(axis, int) and array.ndim == 0:
        raise np.exceptions.AxisError(axis, 0)


def garbage(host):
    """Fill new memory with something other than zeros."""
    host.fill(111)
    return host


def cast(host, dtype, order="K", copy=False):
    """Convert like CUDA, where a float saturates at the limits of a 32-bit or 64-bit integer."""
    if dtype.kind not in "iu" or not (host.dtype.kind == "f" or host.dtype == BFLOAT16):
        return host.astype(dtype, order, copy=copy)
    limits = np.iinfo(f"{dtype.kind}{max(dtype.itemsize, 4)}")
    values = host.astype(np.float64, order)
    result = values.astype(limits.dtype)
    result[values <= limits.min], result[values >= limits.max] = limits.min, limits.max
    return result.astype(dtype)


def host_index(host, index):
    """Return `index` for NumPy, with integer arrays wrapped around and never a scalar result."""
    items = index if isinstance(index, tuple) else (index,)
    items = [np.array(each) if isinstance(each, list) else each for each in unwrap(items)]
    widths = [_axes_taken(each) for each in items]
    axis = 0
    for position, (item, width) in enumerate(zip(items, widths, strict=True)):
        if isinstance(item, np.ndarray) and item.dtype.kind in "iu" and axis < host.ndim:
            items[position] = np.asarray(item.astype(np.int64) % max(host.shape[axis], 1))
        axis += host.ndim - sum(widths) if item is ... else width
    return tuple(items) if any(each is ... for each in items) else (*items, ...)


def _axes_taken(item):
    if isinstance(item, np.ndarray) and item.dtype == bool:
        return item.ndim
    return 0 if item is None or item is ... or isinstance(item, bool) else 1


def _scatter(target, index, value):
    """Let the first write to an element win. CuPy promises no winner, and NumPy's is the last."""
    positions = np.arange(target.size).reshape(target.shape)[index]
    values = np.empty(positions.shape, target.dtype)
    values[...] = value
    target.flat[positions.ravel()[::-1]] = values.ravel()[::-1]


def _method(name):
    def method(self, *args, **kwargs):
        check_call(getattr(real.ndarray, name), len(args) + 1, tuple(kwargs))
        check_axis(name, self, args[0] if args else kwargs.get("axis"))
        if kwargs.get("kind") not in (None, "stable"):
            raise ValueError("kind can only be None or 'stable'")
        return on_host(getattr(np.ndarray, name), self, *args, **kwargs)

    return method


def _part(name):
    """Return a property for a view, such as `real`."""
    return property(
        lambda self: on_host(operator.attrgetter(name), self),
        lambda self, value: getattr(self, name).__setitem__(..., value),
    )


def _scalar_conversion(convert):
    return lambda self: convert(self._host.item() if convert is bool else self._host)


for _name in ("dtype", "itemsize", "nbytes", "ndim", "shape", "size", "strides"):
    setattr(Array, _name, property(operator.attrgetter(f"_host.{_name}")))
for _name in ("T", "mT", "real", "imag"):
    setattr(Array, _name, _part(_name))
for _convert in (bool, int, float, complex):
    setattr(Array, f"__{_convert.__name__}__", _scalar_conversion(_convert))
for _name in set(dir(real.ndarray)) & set(dir(np.ndarray)) - set(dir(Array)):
    if not _name.startswith("_") and callable(getattr(np.ndarray, _name)):
        setattr(Array, _name, _method(_name))
