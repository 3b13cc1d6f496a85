"""Literal numbers, and the dtypes that hold them."""

from __future__ import annotations

import ast

from codemods.packs.numpy.silent.sites import File

RANGES = {
    name: span
    for bits in (8, 16, 32, 64)
    for name, span in {
        f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1)),
        f"uint{bits}": range(2**bits),
    }.items()
}
"""The values of each integer dtype, in the order in which NumPy 1 tried them."""

DOUBLED = {"float16": "float64", "float32": "float64", "complex64": "complex128"}
"""For each dtype of less than double precision, the one of double precision."""

_SPELLINGS = {
    "int8": "i1 b byte",
    "uint8": "u1 B ubyte",
    "int16": "i2 h short",
    "uint16": "u2 H ushort",
    "int32": "i4 i intc",
    "uint32": "u4 I uintc",
    "int64": "i8 q longlong int int_ intp",
    "uint64": "u8 Q ulonglong uint uintp",
}
INTEGERS = {each: name for name, rest in _SPELLINGS.items() for each in (name, *rest.split())}
"""The integer dtype that each name or code stands for."""

NARROW = (
    r"int(?:8|16|32|c|(?<=uint))",
    *("byte", "short", "ulonglong"),
    *(rf"{quote}[<>=|]?(?:[iu][1248]|[bBhHiIQ]){quote}" for quote in "'\""),
)
"""Signs of an integer dtype that lacks some values of `int64`."""
UNUSUAL = r"(?:-[\s\\(]*+\d|1[2-9]\d|[2-9]\d\d|\d{4}|0[xXoObB]|\d+_)\w*+(?!\.)"
"""A pattern for at least the integer literals that do not fit every dtype."""
UNUSUAL_CLUES = (r"-[\s\\(]*+\d", r"\d\w\w")


def number(node: ast.expr | None) -> int | float | None:
    """The value of a real literal with an optional sign."""
    match node:
        case ast.Constant(int() | float() as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return -value
    return None


def integer_dtype(file: File, node: ast.expr | None) -> str | None:
    """The integer dtype that an argument such as `np.uint8` or `"<u1"` names."""
    if node is None:
        return None
    node = file.origin(node)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return INTEGERS.get(node.value.lstrip("<>=|"))
    owner, _, name = (file.symbol(node) or "").rpartition(".")
    return INTEGERS.get(name) if owner in ("numpy", "builtins") else None


def holds(dtype: str, other: str) -> bool:
    """Whether an integer dtype has every value of another."""
    return RANGES[other][0] in RANGES[dtype] and RANGES[other][-1] in RANGES[dtype]


def widened(dtype: str, *values: int, keep_unsigned: bool) -> str:
    """The dtype in which NumPy 1 combined an integer array with integer scalars.

    Most functions preferred to stay unsigned. A few operators took the first dtype that fitted.
    """
    fitting = [
        name
        for name, span in RANGES.items()
        if holds(name, dtype) and all(value in span for value in values)
    ]
    unsigned = [name for name in fitting if keep_unsigned and name.startswith("u")]
    return (unsigned or fitting or ["float64"])[0]
