"""How older releases read dtypes, and turned Python data into arrays."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from reference_runtime.releases.history import before, predates

_NUMERIC_STYLE = {
    **{name.capitalize(): name for name in ("bool", "float16", "float32", "float64", "float128")},
    **{f"Int{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"UInt{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    **{f"Complex{bits}": f"complex{2 * bits}" for bits in (32, 64, 128)},
    "Uint32": "uint32",
    "Uint64": "uint64",
    "Datetime64": "M8",
    "Timedelta64": "m8",
    "Bytes0": "S",
    "Str0": "U",
    "Object0": "O",
    "Void0": "V",
}
"""The names that Numeric had used. It counted the bits of one part of a complex number."""

ALIASES = {
    "float_": "float64",
    "complex_": "complex128",
    "cfloat": "complex128",
    "singlecomplex": "complex64",
    "longfloat": "longdouble",
    "clongfloat": "clongdouble",
    "longcomplex": "clongdouble",
    "string_": "bytes_",
    "unicode_": "str_",
    "bool8": "bool",
    "int0": "intp",
    "uint0": "uintp",
    "object0": "object_",
    "str0": "str_",
    "bytes0": "bytes_",
    "void0": "void",
}
"""The names of scalar types that NumPy 2 dropped, as attributes and as dtype strings."""


def current_spelling(spec: Any) -> Any:
    """Return what means today what a dtype argument meant in the selected release."""
    if not predates("numpy", "2.0"):
        return spec
    match spec:
        case str() if spec in _NUMERIC_STYLE and predates("numpy", "1.20"):
            return _NUMERIC_STYLE[spec]
        case str():
            return ALIASES.get(spec) or re.sub(r"\ba(?=\d*\b)", "S", spec)
        case list():
            return [(name, current_spelling(tuple(x) if x[1:] else x[0])) for name, *x in spec]
        case tuple((base, count)):
            base = current_spelling(base)
            is_one = isinstance(count, int) and count == 1
            return base if is_one and np.dtype(base).itemsize else (base, count)
        case {"formats": formats, **rest}:
            return {**rest, "formats": list(map(current_spelling, formats))}
    return spec


def wrapping(convert: Callable[[Any], Any], data: Any, dtype: Any) -> Any:
    """Convert data to a dtype. Python integers went through a C long, and wrapped around."""
    try:
        return convert(data)
    except OverflowError:
        if not predates("numpy", "2.0"):
            raise
        return convert(np.array(data, dtype=np.int64).astype(dtype))


def _constructor(*, subok: bool) -> Callable[..., Any]:
    def construct(a: Any, dtype: Any = None, order: Any = None) -> Any:
        return array(a, dtype, copy=False, order=order or "K", subok=subok)

    return construct


@before("2.0", "numpy.array")
def array(object: Any, dtype: Any = None, *, copy: bool = True, **options: Any) -> Any:
    """`copy=False` copied if it had to. Until 1.24, ragged rows made an array of objects."""
    if copy is None:
        raise ValueError("NoneType copy mode not allowed.")

    def convert(data: Any) -> Any:
        return np.array(data, dtype, copy=bool(copy) or None, **options)

    try:
        return wrapping(convert, object, dtype)
    except ValueError as error:
        if dtype is None and "inhomogeneous" in str(error) and predates("numpy", "1.24"):
            return np.array(object, np.object_, **options)
        raise


before("2.0", "numpy.asarray")(_constructor(subok=False))
before("2.0", "numpy.asanyarray")(_constructor(subok=True))


@before("2.0", "numpy.full")
def full(shape: Any, fill_value: Any, dtype: Any = None, order: Any = "C") -> Any:
    """The value was cast unsafely."""
    return np.full(shape, np.asarray(fill_value), dtype, order)


@before("2.0", "numpy.full_like")
def full_like(a: Any, fill_value: Any, dtype: Any = None, *args: Any, **kwargs: Any) -> Any:
    """The value was cast unsafely."""
    return np.full_like(a, np.asarray(fill_value), dtype, *args, **kwargs)


@before("2.3", "numpy.fromstring")
def fromstring(string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> Any:
    """Without a separator, the bytes were copied as they were."""
    if sep:
        return np.fromstring(string, dtype, count, sep=sep)
    data = string.encode() if isinstance(string, str) else string
    return np.frombuffer(bytearray(data), dtype, count)


@before("2.0", "numpy.asfarray")
def asfarray(a: Any, dtype: Any = np.float64) -> Any:
    """Convert to an inexact dtype, which is float64 if the one asked for is not."""
    return np.asarray(a, dtype if np.dtype(dtype).kind in "fc" else np.float64)
