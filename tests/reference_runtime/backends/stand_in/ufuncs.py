"""The stand-in's ufuncs, and the array operators that call them."""

from functools import cache

import cupy as real
import numpy as np

from tests.reference_runtime.backends.stand_in.array import (
    Array,
    host_index,
    on_host,
    require_operand,
    unwrap,
)
from tests.reference_runtime.backends.stand_in.surface import check_call

_ATOMIC_DTYPES = {"add": "iILefd", "subtract": "iI", "maximum": "iILfd", "minimum": "iILfd"}
_ATOMIC_DTYPES |= dict.fromkeys(("bitwise_and", "bitwise_or", "bitwise_xor"), "ilIL")
"""The ufuncs that have `at`, with the dtypes that every supported CuPy allows there."""


def _floor_divide(a, b, **kwargs):
    if np.result_type(a, b).kind == "f":
        return np.floor(np.divide(a, b), **kwargs)
    return np.floor_divide(a, b, **kwargs)


def _remainder(a, b, **kwargs):
    if np.result_type(a, b).kind == "f":
        return np.subtract(a, _floor_divide(a, b) * b, **kwargs)
    return np.remainder(a, b, **kwargs)


def _fmod(a, b, **kwargs):
    dtype = np.result_type(a, b)
    return np.fmod(a, b, **kwargs) if dtype.kind == "f" else _fmod_in_doubles(a, b, dtype)


def _fmod_in_doubles(a, b, dtype):
    return np.where(b == 0, 0, np.fmod(1.0 * a, b)).astype(dtype)


_KERNELS = {np.floor_divide: _floor_divide, np.remainder: _remainder, np.fmod: _fmod}
"""CuPy's formulas, where they are less exact than NumPy's."""


class Ufunc:
    """Takes device arrays and scalars only, and answers in row-major order."""

    def __init__(self, name):
        self._real, self._host = getattr(real, name), getattr(np, name)
        self.name = self._real.name
        self._takes_complex = any("D" in loop for loop in self._real.types)

    def __call__(self, *args, **kwargs):
        check_call(self._real, len(args), tuple(kwargs))
        for operand in args:
            require_operand(operand)
            if not self._takes_complex and np.iscomplexobj(unwrap(operand)):
                raise TypeError(f"Wrong type of arguments for {self.name}")
        if isinstance(self._host, np.ufunc):
            kwargs["order"] = "C"
        return on_host(_KERNELS.get(self._host, self._host), *args, **kwargs)

    def outer(self, a, b):
        return self(a.reshape(a.shape + (1,) * b.ndim), b)

    def at(self, a, indices, b=None):
        self._require("at", _ATOMIC_DTYPES)
        if a.dtype.char not in _ATOMIC_DTYPES[self._host.__name__]:
            raise TypeError(f"{self.name}.at does not support {a.dtype}")
        require_operand(b)
        with np.errstate(all="ignore"):
            self._host.at(a._host, host_index(a._host, indices), np.asarray(unwrap(b), a.dtype))

    def reduce(self, array, axis=0, dtype=None, out=None, keepdims=False):
        self._require("reduce", ("add", "multiply"))
        return on_host(self._host.reduce, array, axis, dtype, out, keepdims)

    def accumulate(self, array, axis=0, dtype=None, out=None):
        self._require("accumulate", ("add", "multiply"))
        return on_host(self._host.accumulate, array, axis, dtype, out)

    def _require(self, method, names):
        if self._host.__name__ not in names:
            raise NotImplementedError(f"`{self.name}.{method}` is not supported yet")


@cache
def _ufunc_of(function):
    names = (name for name, each in vars(real).items() if each is function and hasattr(np, name))
    return Ufunc(next(names))


def ufunc(name):
    """Return the one stand-in of a CuPy ufunc, whichever of its aliases `name` is."""
    return _ufunc_of(getattr(real, name))


def matmul(a, b, **kwargs):
    """Multiply matrices, which must both be on the device."""
    check_call(real.matmul, 2, tuple(kwargs))
    if not (isinstance(a, Array) and isinstance(b, Array)):
        raise TypeError(f"Unsupported types {type(a)} and {type(b)}")
    return on_host(np.matmul, a, b, **kwargs)


def _add_operators(symbol, function):
    setattr(Array, f"__{symbol}__", lambda self, other: function(self, other))
    setattr(Array, f"__r{symbol}__", lambda self, other: function(other, self))
    setattr(Array, f"__i{symbol}__", lambda self, other: function(self, other, out=self))


def _add_operator(symbol, function):
    setattr(Array, f"__{symbol}__", lambda *operands: function(*operands))


_ARITHMETIC = {
    "add": "add",
    "sub": "subtract",
    "mul": "multiply",
    "truediv": "divide",
    "pow": "power",
    "floordiv": "floor_divide",
    "mod": "remainder",
    "lshift": "left_shift",
    "rshift": "right_shift",
    "and": "bitwise_and",
    "or": "bitwise_or",
    "xor": "bitwise_xor",
}
_OTHERS = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
    "neg": "negative",
    "pos": "positive",
    "abs": "absolute",
    "invert": "invert",
    "divmod": "divmod",
}

_add_operators("matmul", matmul)
for _symbol, _name in _ARITHMETIC.items():
    _add_operators(_symbol, ufunc(_name))
for _symbol, _name in _OTHERS.items():
    _add_operator(_symbol, ufunc(_name))
