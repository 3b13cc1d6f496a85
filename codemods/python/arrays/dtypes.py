"""Element types: their spellings and kinds, and how operands combine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from codemods.python.arrays.facts import Facts, Kind, agreed

_ORDER: tuple[Kind, ...] = ("bool", "int", "float", "complex")
_KINDS: dict[str, Kind] = {
    "bool": "bool",
    **{f"{sign}int{bits}": "int" for sign in ("", "u") for bits in (8, 16, 32, 64)},
    **dict.fromkeys(("float16", "bfloat16", "float32", "float64"), "float"),
    **dict.fromkeys(("complex64", "complex128"), "complex"),
}
CASTS = {
    "bool": "bool",
    "byte": "uint8",
    "char": "int8",
    "short": "int16",
    "int": "int32",
    "long": "int64",
    "half": "float16",
    "bfloat16": "bfloat16",
    "float": "float32",
    "double": "float64",
    "cfloat": "complex64",
    "cdouble": "complex128",
}
"""By the name of a tensor's method, the dtype that it casts to."""
TENSOR_TYPES = {f"{name.title()}Tensor": dtype for name, dtype in CASTS.items()}
_NUMPY_ALIASES = {
    **dict.fromkeys(("float", "float_", "double", "f8"), "float64"),
    **dict.fromkeys(("single", "f4"), "float32"),
    **dict.fromkeys(("complex", "complex_", "cdouble", "cfloat"), "complex128"),
    **dict.fromkeys(("bool_", "bool8"), "bool"),
    **{f"i{size}": f"int{8 * size}" for size in (1, 2, 4, 8)},
    **{f"u{size}": f"uint{8 * size}" for size in (1, 2, 4, 8)},
    **dict.fromkeys(("half", "f2"), "float16"),
    "c8": "complex64",
    "c16": "complex128",
}
# NumPy's spellings whose size depends on the platform or on the data.
_NUMPY_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("int", "int_", "intp", "intc", "long", "integer"), "int"),
    **dict.fromkeys(("str", "str_", "unicode_", "bytes", "bytes_", "string_"), "text"),
    **dict.fromkeys(("object", "object_", "O"), "object"),
    "floating": "float",
}


def typed(value: Facts, dtype: str | None, kind: Kind | None = None) -> Facts:
    """The value with a dtype or, failing that, a kind."""
    return replace(value, dtype=dtype, kind=_KINDS[dtype] if dtype else kind)


def cast(value: Facts, spelling: str) -> Facts:
    """The value with the dtype that its library means by a name."""
    aliases = {**CASTS, **TENSOR_TYPES} if value.family == "torch" else _NUMPY_ALIASES
    dtype = spelling if spelling in _KINDS else aliases.get(spelling)
    return typed(value, dtype, _NUMPY_KINDS.get(spelling))


def widest(operands: Sequence[Facts]) -> Kind | None:
    """The kind that holds the values of all operands."""
    ranks = [_ORDER.index(each.kind) for each in operands if each.kind in _ORDER]
    # NumPy combines this dtype with signed integers as floats.
    if len(ranks) < len(operands) or any(each.dtype == "uint64" for each in operands):
        return None
    return _ORDER[max(ranks)] if ranks else None


def promoted(result: Facts, operands: Sequence[Facts]) -> Facts:
    """The result with the type that arithmetic gives it."""
    kind = widest(operands)
    arrays = [each for each in operands if each.family != "number"]
    dtype = agreed(each.dtype for each in arrays)
    # Before NumPy 2, the value of a Python number could widen a small dtype.
    by_value = result.family != "torch" and len(arrays) < len(operands)
    if dtype is None or _KINDS[dtype] != kind or (by_value and dtype != "float64"):
        dtype = None
    return typed(result, dtype, kind)


def floating(value: Facts) -> Facts:
    """The result of a function such as `sqrt`."""
    return typed(value, None, "float") if value.is_integral else value
