"""How NumPy 1 chose a dtype: beside an array, a scalar counted by its value."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_runtime.releases.history import before, predates

_CATEGORIES = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 2}
_ONE_COMMON_TYPE = {
    *(np.add, np.subtract, np.multiply, np.maximum, np.minimum, np.fmax, np.fmin),
    *(np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal),
}
"""These promoted their operands. Other ufuncs took their first loop that fitted."""
_ONCE_FLOAT_ONLY = {np.floor, np.ceil, np.trunc}


def is_numeric(value: object) -> bool:
    """Return whether the value is a number, or an array of numbers."""
    if isinstance(value, np.ndarray | np.generic | int | float | complex):
        return np.asarray(value).dtype.kind in _CATEGORIES
    return False


def _values_count(operands: Sequence[Any]) -> bool:
    """Return whether there is an array, and no scalar of a higher category than the arrays."""
    arrays = [_CATEGORIES[each.dtype.kind] for each in operands if each.ndim]
    scalars = [_CATEGORIES[each.dtype.kind] for each in operands if not each.ndim]
    return bool(arrays) and max(scalars, default=0) <= max(arrays)


def _smallest(scalar: Any, *, signed: bool) -> np.dtype[Any]:
    """Return the smallest dtype for a value. A small unsigned one may count as signed."""
    dtype = np.min_scalar_type(scalar)
    if signed and dtype.kind == "u" and int(scalar) <= np.iinfo(dtype).max // 2:
        return np.dtype(f"i{dtype.itemsize}")
    return dtype


def common_type(*values: Any) -> np.dtype[Any]:
    """Return the dtype that numbers and numeric arrays were promoted to."""
    operands = [np.asarray(each) for each in values]
    if not _values_count(operands):
        return np.result_type(*(each.dtype for each in operands))
    plain = [x.dtype if x.ndim else _smallest(x, signed=False) for x in operands]
    signed = any(dtype.kind == "i" for dtype in plain)
    return np.result_type(*(x.dtype if x.ndim else _smallest(x, signed=signed) for x in operands))


@before("2.0", "numpy.result_type")
def result_type(*arrays_and_dtypes: Any) -> np.dtype[Any]:
    """A dtype counted as an array of it."""
    values = [
        each if is_numeric(each) else np.empty(1, np.result_type(each))
        for each in arrays_and_dtypes
    ]
    return common_type(*values) if all(map(is_numeric, values)) else np.result_type(*values)


@before("2.0", "numpy.can_cast")
def can_cast(from_: Any, to: Any, casting: Any = "safe") -> bool:
    """A scalar could be cast to whatever held its value."""
    if not is_numeric(from_):
        return np.can_cast(from_, to, casting)
    value = np.asarray(from_)
    if np.can_cast(value.dtype, to, casting):
        return True
    if value.ndim or (casting in ("no", "equiv") and predates("numpy", "1.20")):
        return False
    return np.can_cast(_smallest(value, signed=np.dtype(to).kind != "u"), to, casting)


def promoted(*values: Any) -> Sequence[Any]:
    """Return the values in their common dtype, if they are numeric and one is a scalar."""
    if not all(map(is_numeric, values)) or all(map(np.ndim, values)):
        return values
    dtype = common_type(*values)
    return [np.asanyarray(each).astype(dtype, copy=False) for each in values]


def operands_for(ufunc: np.ufunc, inputs: Sequence[Any]) -> Sequence[Any]:
    """Return the inputs in the dtypes of the loop that the selected release would have run."""
    inputs = [np.asarray(each) if isinstance(each, list | tuple) else each for each in inputs]
    if not all(map(is_numeric, inputs)):
        return inputs
    if ufunc in _ONCE_FLOAT_ONLY and predates("numpy", "2.1"):
        return _first_fit(["e", "f", "d", "g"], inputs)
    if not predates("numpy", "2.0") or ufunc.nin != 2 or all(map(np.ndim, inputs)):
        return inputs
    if ufunc in _ONE_COMMON_TYPE:
        return promoted(*inputs)
    if ufunc is np.true_divide and all(np.asarray(each).dtype.kind in "biu" for each in inputs):
        return [np.asanyarray(each).astype(np.float64) for each in inputs]
    return _first_fit([loop[:2] for loop in ufunc.types], inputs)


def _first_fit(loops: Sequence[str], inputs: Sequence[Any]) -> Sequence[Any]:
    operands = [np.asanyarray(each) for each in inputs]
    judged = operands if _values_count(operands) else [each.dtype for each in operands]
    numeric = [loop for loop in loops if all(np.dtype(x).kind in _CATEGORIES for x in loop)]
    for loop in sorted(numeric, key=lambda loop: ["?bBhHiIlLqQefdgFDG".index(x) for x in loop]):
        if all(map(can_cast, judged, loop)):
            return [x.astype(code, copy=False) for x, code in zip(operands, loop, strict=True)]
    return operands


@before("2.0", "numpy.where")
def where(condition: Any, *choices: Any) -> Any:
    """The choices were promoted by value. Alone, a condition needed no dimensions."""
    return (
        np.where(condition, *promoted(*choices)) if choices else np.atleast_1d(condition).nonzero()
    )


@before("2.0", "numpy.clip")
def clip(a: Any, a_min: Any, a_max: Any, out: Any = None, **options: Any) -> Any:
    """The bounds were promoted by value."""
    given = iter(promoted(a, *(bound for bound in (a_min, a_max) if bound is not None)))
    operands: list[Any] = [None if each is None else next(given) for each in (a, a_min, a_max)]
    return np.asanyarray(operands[0]).clip(operands[1], operands[2], out=out, **options)
