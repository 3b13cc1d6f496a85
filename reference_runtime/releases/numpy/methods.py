"""Methods and operators of arrays. Each gets NumPy's own array as its first argument."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from reference_runtime.releases.history import before, predates
from reference_runtime.releases.numpy.conversion import current_spelling, wrapping
from reference_runtime.releases.numpy.promotion import clip, is_numeric, operands_for

_MAX_DIMS = 32

before("2.3", "numpy.ndarray.tostring")(lambda a, order="C": np.asarray(a).tobytes(order))


@before("2.0", "numpy.ndarray.ptp")
def ptp(a: Any, axis: Any = None, out: Any = None, keepdims: bool = False) -> Any:
    """The largest value less the smallest."""
    return np.subtract(a.max(axis, keepdims=keepdims), a.min(axis, keepdims=keepdims), out=out)


@before("2.0", "numpy.ndarray.itemset")
def itemset(a: Any, *args: Any) -> None:
    """Store the last argument. One integer before it is a position in the flattened array."""
    *index, value = args
    if not index and a.size != 1:
        raise ValueError("can only convert an array of size 1 to a Python scalar")
    position = index[0] if len(index) == 1 and isinstance(index[0], tuple) else tuple(index)
    if len(position) <= 1:
        position = np.unravel_index(range(a.size)[position[0] if position else 0], a.shape)
    if len(position) != a.ndim:
        raise ValueError("incorrect number of indices for array")
    a[position] = value


@before("2.0", "numpy.ndarray.newbyteorder")
def newbyteorder(a: Any, new_order: str = "S") -> Any:
    """The same bytes, read in another order."""
    view = np.asarray(a).view(a.dtype.newbyteorder(new_order))
    return view if isinstance(a, np.ndarray) else view[()]


@before("2.0", "numpy.ndarray.astype")
def astype(a: Any, dtype: Any, *args: Any, **kwargs: Any) -> Any:
    """Text became a boolean by way of an integer."""
    is_text_to_bool = a.dtype.kind in "SU" and np.dtype(dtype).kind == "b"
    return (a.astype(np.int64) if is_text_to_bool else a).astype(dtype, *args, **kwargs)


@before("2.0", "numpy.ndarray.view")
def view(a: Any, *args: Any, **kwargs: Any) -> Any:
    """The dtype could have an old spelling."""
    return a.view(*map(current_spelling, args), **kwargs)


@before("2.0", "numpy.ndarray.clip")
def clip_method(a: Any, min: Any = None, max: Any = None, out: Any = None, **options: Any) -> Any:
    """The bounds were promoted by value."""
    return clip(a, min, max, out, **options)


@before("2.1", "numpy.nonzero", "numpy.ndarray.nonzero")
def nonzero(a: Any) -> Any:
    """A value without dimensions counted as a vector."""
    return np.atleast_1d(a).nonzero()


def _index(index: Any) -> Any:
    """Until 1.23, a short list that held a sequence, a slice, `...` or None meant a tuple."""
    if not isinstance(index, list) or len(index) >= _MAX_DIMS or not predates("numpy", "1.23"):
        return index
    markers = (np.ndarray, Sequence, slice, type(...), type(None))
    return tuple(index) if any(isinstance(each, markers) for each in index) else index


before("1.23", "numpy.ndarray.__getitem__")(lambda a, index: a[_index(index)])


@before("2.4", "numpy.ndarray.__setitem__")
def set_item(a: Any, index: Any, value: Any) -> None:
    """An element could be set from an array of one."""
    index = _index(index)
    is_single = isinstance(value, np.ndarray) and value.size == 1 and a.dtype.kind != "O"
    if is_single and np.ndim(a[index]) == 0:
        value = value.reshape(())
    wrapping(lambda data: a.__setitem__(index, data), value, a.dtype)


def _number(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """An array of one element converted whatever its dimensions."""
    return lambda a: convert(a.reshape(()) if a.size == 1 else a)


for _convert in (int, float, complex):
    before("2.4", f"numpy.ndarray.__{_convert.__name__}__")(_number(_convert))

before("2.2", "numpy.ndarray.__bool__")(lambda a: a.size > 0 and bool(a))


def _equality(ufunc: np.ufunc, name: str) -> Callable[[Any, Any], Any]:
    """Until 1.25, operands that could not be compared gave one Python boolean."""

    def compare(a: Any, other: Any) -> Any:
        gives_up = predates("numpy", "1.25")
        if gives_up and is_numeric(a) and isinstance(other, str | bytes):
            return ufunc is np.not_equal
        left, right = operands_for(ufunc, (a, other))
        try:
            return getattr(left, name)(right)
        except ValueError:
            if gives_up:
                return ufunc is np.not_equal
            raise

    return compare


before("2.0", "numpy.ndarray.__eq__")(_equality(np.equal, "__eq__"))
before("2.0", "numpy.ndarray.__ne__")(_equality(np.not_equal, "__ne__"))
