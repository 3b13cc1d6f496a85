"""The stand-ins for `cupy` and `cupyx`, derived name by name from the installed CuPy."""

import threading
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace

import cupy as real
import numpy as np

from reference_runtime.ops.interchange.capsules import header_of
from tests.reference_runtime.backends.stand_in import ufuncs
from tests.reference_runtime.backends.stand_in.array import (
    Array,
    Device,
    check_axis,
    garbage,
    on_host,
    unwrap,
    wrap,
)
from tests.reference_runtime.backends.stand_in.surface import check_call, signature

_ARRAY_PARAMETERS = {"a", "arr", "array", "ary", "condition", "m", "x", "A", "M"}
"""The names by which CuPy calls a first parameter that must be a device array."""
_TAKE_ANYTHING = {"ndim", "shape", "iscomplexobj", "isrealobj", "isclose", "allclose", "round"}
_ARRAY_ARGUMENTS = {
    **dict.fromkeys(("may_share_memory", "searchsorted", "take_along_axis", "dot", "outer"), 2),
    **dict.fromkeys(("solve", "lstsq", "tensordot", "isin", "kron", "vdot", "inner"), 2),
}
"""The functions with more than one such parameter, and how many they have."""


class Module:
    """Has the public names that a module of CuPy shares with NumPy's, and computes on the host."""

    def __init__(self, real_module, host_module):
        self._real, self._host = real_module, host_module

    def __getattr__(self, name):
        original = getattr(self._real, name)
        host = _DIFFERENCES.get(f"{self._real.__name__}.{name}") or getattr(self._host, name)
        if isinstance(original, ModuleType):
            found = Module(original, host)
        elif isinstance(original, real.ufunc):
            found = ufuncs.ufunc(name)
        elif original is host or not callable(original):
            found = original
        else:
            found = _checked(name, original, host)
        setattr(self, name, found)
        return found


def _checked(name, original, host):
    """Return `host` behind the checks that `original` makes of its arguments."""
    first = next(iter(signature(original).parameters), None)
    arrays = _ARRAY_ARGUMENTS.get(name, first in _ARRAY_PARAMETERS and name not in _TAKE_ANYTHING)

    def function(*args, **kwargs):
        check_call(original, len(args), tuple(kwargs))
        if name == "from_dlpack":
            return wrap(host(*args))
        if name in ("array", "asarray", "asanyarray", "ascontiguousarray"):
            return _upload(host, *args, **kwargs)
        for argument in args[:arrays]:
            if not isinstance(argument, Array):
                raise TypeError(f"{name}() takes a cupy.ndarray, got {type(argument)}")
        if args:
            check_axis(name, args[0], args[1] if args[1:] else kwargs.get("axis"))
        return on_host(host, *args, **kwargs)

    return function


def _upload(convert, source, dtype=None, *args, blocking=False, **kwargs):
    """Be the one way onto the device. It copies host memory."""
    if isinstance(source, Array):
        source = source if dtype is None else source.astype(dtype, copy=False)
        return on_host(convert, source, dtype, *args, **kwargs)
    host = source if isinstance(source, np.ndarray) else unwrap(source)
    return wrap(convert(host, dtype, *args, **kwargs).copy("K"))


def _stable(sort):
    def function(a, axis=-1, kind=None):
        if kind not in (None, "stable"):
            raise ValueError("kind can only be None or 'stable'")
        if a.ndim == 0 and sort is np.sort:
            raise np.exceptions.AxisError("Sorting arrays with the rank of zero is not supported")
        return sort(a, axis, "stable")

    return function


def _along_axis(array, indices, axis):
    index = [wrap(each) for each in np.ix_(*map(np.arange, array.shape))]
    index[axis] = wrap(indices)
    return tuple(index)


def _put_along_axis(arr, indices, values, axis):
    wrap(arr)[_along_axis(arr, indices, axis)] = wrap(values)


def _sliding_window_view(x, window_shape, axis=None):
    view = np.lib.stride_tricks.sliding_window_view(x, window_shape, axis)
    return _as_strided(x, view.shape, view.strides)


def _as_strided(x, shape=None, strides=None):
    """CuPy builds this view from a raw pointer, so it does not say whose memory it is."""
    return Array(x.shape if shape is None else shape, x.dtype, wrap(x).data, strides or x.strides)


class Generator:
    """Like `cupy.random.Generator`, though with NumPy's stream."""

    def __init__(self, seed=None):
        self._host = np.random.default_rng(seed)

    def __getattr__(self, name):
        def draw(*args, **kwargs):
            check_call(getattr(real.random.Generator, name), len(args) + 1, tuple(kwargs))
            return wrap(np.asarray(getattr(self._host, name)(*unwrap(args), **kwargs)))

        return draw


_errors = threading.local()


@contextmanager
def _errstate(*, linalg):
    before = vars(_errors).get("linalg", "ignore")
    _errors.linalg = linalg
    try:
        yield
    finally:
        _errors.linalg = before


def _silent(solver):
    """Return NaN for a failure, unless `cupyx.errstate` asks for an error."""

    def function(*operands):
        try:
            return solver(*operands)
        except np.linalg.LinAlgError:
            if vars(_errors).get("linalg") == "raise":
                raise
            return np.full_like(operands[-1], np.nan)

    return function


def _solve(a, b):
    if b.ndim > 1 and a.shape[:-1] != b.shape[:-1]:
        raise ValueError("a must have (..., M, M) shape and b must have (..., M, K)")
    return np.linalg.solve(a, b)


def _from_dlpack(producer):
    capsule = producer.__dlpack__(stream=1, max_version=(1, 0))
    if header_of(capsule).device_type != 2:
        raise BufferError("CuPy imports only memory on a GPU")
    header_of(capsule).device_type = 1
    return np.from_dlpack(SimpleNamespace(__dlpack__=lambda **options: capsule))


_DIFFERENCES = {
    "cupy.from_dlpack": _from_dlpack,
    "cupy.empty": lambda *args, **kwargs: garbage(np.empty(*args, **kwargs)),
    "cupy.empty_like": lambda *args, **kwargs: garbage(np.empty_like(*args, **kwargs)),
    "cupy.allclose": lambda *args, **kwargs: np.bool_(np.allclose(*args, **kwargs)),
    "cupy.array_equal": lambda *args, **kwargs: np.bool_(np.array_equal(*args, **kwargs)),
    "cupy.count_nonzero": lambda a, axis=None: np.asarray(np.count_nonzero(a, axis)),
    "cupy.sort": _stable(np.sort),
    "cupy.argsort": _stable(np.argsort),
    "cupy.take": lambda a, indices, axis=None: a.take(indices, axis, mode="wrap"),
    "cupy.take_along_axis": lambda a, indices, axis: wrap(a)[_along_axis(a, indices, axis)],
    "cupy.put_along_axis": _put_along_axis,
    "cupy.lib.stride_tricks.as_strided": _as_strided,
    "cupy.lib.stride_tricks.sliding_window_view": _sliding_window_view,
    "cupy.random.default_rng": Generator,
    "cupy.linalg.cholesky": _silent(np.linalg.cholesky),
    "cupy.linalg.inv": _silent(np.linalg.inv),
    "cupy.linalg.solve": _silent(_solve),
}
"""What computes each function whose results are not NumPy's."""

cupy = Module(real, np)
cupy.ndarray, cupy.matmul, cupy.asnumpy = Array, ufuncs.matmul, Array.get
cupy.cuda = SimpleNamespace(Device=Device, runtime=SimpleNamespace(getDeviceCount=lambda: 1))
cupyx = SimpleNamespace(errstate=_errstate)


def _dispatch_ufunc(self, ufunc, method, *args, **kwargs):
    """Hand a NumPy ufunc on device arrays to CuPy's, as CuPy does. Host arrays stay refused."""
    # NumPy turns the scalar of `numpy_scalar < array` into an array before it gets here.
    args = [each[()] if isinstance(each, np.ndarray) and not each.ndim else each for each in args]
    if "out" in kwargs:
        (kwargs["out"],) = kwargs["out"]
    return getattr(getattr(cupy, ufunc.__name__), method)(*args, **kwargs)


def _dispatch_function(self, function, types, args, kwargs):
    module = cupy
    for part in function.__module__.split(".")[1:]:
        module = getattr(module, part)
    return getattr(module, function.__name__)(*args, **kwargs)


Array.__array_ufunc__, Array.__array_function__ = _dispatch_ufunc, _dispatch_function
