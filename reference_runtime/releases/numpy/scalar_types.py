"""The functions and tables about scalar types that NumPy 2 dropped."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from reference_runtime.releases.history import before
from reference_runtime.releases.numpy.conversion import current_spelling
from reference_runtime.releases.numpy.values import aging, plain

_KINDS = "buifcSUVOMm"
_BY_SIZE = "?bBhHiIlLqQefdgFDGO"

SCTYPES: dict[str, list[Any]] = {
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16, np.uint32, np.uint64],
    "float": [np.float16, np.float32, np.float64, np.longdouble],
    "complex": [np.complex64, np.complex128, np.clongdouble],
    "others": [bool, object, bytes, str, np.void],
}
before("2.0", "numpy.sctypes")(SCTYPES)


class _ByType:
    """A table whose key is anything that names a scalar type."""

    def __init__(self, entry: Callable[[Any], Any]) -> None:
        self._entry = entry

    def __getitem__(self, key: Any) -> Any:
        if (found := obj2sctype(plain(key))) is None:
            raise KeyError(key)
        return self._entry(found)


before("2.0", "numpy.nbytes")(_ByType(lambda found: np.dtype(found).itemsize))
before("2.0", "numpy.cast")(_ByType(lambda found: aging(lambda x: np.asarray(x).astype(found))))


@before("2.0", "numpy.obj2sctype")
def obj2sctype(rep: Any, default: Any = None) -> Any:
    """The scalar type of an array or a dtype, else `default`."""
    if isinstance(rep, type) and issubclass(rep, np.generic):
        return rep
    if isinstance(rep, np.ndarray):
        return rep.dtype.type
    try:
        return np.dtype(current_spelling(rep)).type
    except (TypeError, ValueError):
        return default


@before("2.0", "numpy.sctype2char")
def sctype2char(sctype: Any) -> str:
    """The character code of a scalar type."""
    if (found := obj2sctype(sctype)) is None:
        raise ValueError("unrecognized type")
    return str(np.dtype(found).char)


@before("2.0", "numpy.issctype")
def issctype(rep: Any) -> bool:
    """Whether a class or dtype stands for a scalar type other than that of objects."""
    return isinstance(rep, type | np.dtype) and obj2sctype(rep) not in (None, np.object_)


@before("2.0", "numpy.maximum_sctype")
def maximum_sctype(t: Any) -> Any:
    """The widest scalar type of the same kind."""
    if (found := obj2sctype(t)) is None:
        return t
    kind = {"i": "int", "u": "uint", "f": "float", "c": "complex"}.get(np.dtype(found).kind)
    return SCTYPES[kind][-1] if kind else found


@before("2.0", "numpy.issubsctype")
def issubsctype(arg1: Any, arg2: Any) -> bool:
    """Whether one's scalar type is a subclass of the other's."""
    return issubclass(obj2sctype(arg1), obj2sctype(arg2))


@before("2.0", "numpy.issubclass_")
def issubclass_(arg1: Any, arg2: Any) -> bool:
    """Like `issubclass`, but false for what is not a class."""
    try:
        return issubclass(arg1, arg2)
    except TypeError:
        return False


@before("2.0", "numpy.find_common_type")
def find_common_type(array_types: Sequence[Any], scalar_types: Sequence[Any]) -> Any:
    """The arrays' common dtype, unless the scalars are of a higher kind."""
    arrays, scalars = _holding_all(array_types), _holding_all(scalar_types)
    if arrays is None or scalars is None:
        return scalars if arrays is None else arrays
    if _KINDS.index(scalars.kind) > _KINDS.index(arrays.kind):
        return _holding_all([arrays, scalars])
    return arrays


def _holding_all(types: Sequence[Any]) -> np.dtype[Any] | None:
    """Return the first dtype that all of them cast to safely."""
    dtypes = [np.dtype(each) for each in types]
    if len(dtypes) < 2:
        return dtypes[0] if dtypes else None
    fitting = (
        code for code in map(np.dtype, _BY_SIZE) if all(np.can_cast(each, code) for each in dtypes)
    )
    return next(fitting, None)
