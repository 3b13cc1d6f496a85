"""Arithmetic whose dtype NumPy 1 chose by the values of scalars, and NumPy 2 by types alone.

A rule acts only where the source shows the types of both operands.
"""

from __future__ import annotations

import ast
import math
import struct
from collections.abc import Iterator

from codemods.packs.numpy.silent.numbers import (
    DOUBLED,
    NARROW,
    RANGES,
    UNUSUAL,
    UNUSUAL_CLUES,
    holds,
    number,
    widened,
)
from codemods.packs.numpy.silent.sites import File, Swap, expressions
from codemods.packs.numpy.silent.star import hiding_import
from codemods.python.arrays import Facts
from codemods.python.clues import CLOSE, OPEN
from codemods.python.evidence import Evidence
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site

_STAY_UNSIGNED = (ast.Add, ast.Sub, ast.Mult)
_ARITHMETIC = (*_STAY_UNSIGNED, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)
_FLOAT_BITS = {"float16": 16, "float32": 32, "complex64": 32, "float64": 64, "complex128": 64}
_LARGEST = {"float16": 65000.0, "float32": 3.4e38, "complex64": 3.4e38}
"""The magnitude from which a scalar made NumPy 1 widen an array."""
_PACKING = {"float16": "e", "float32": "f"}
_BOUNDED = {"where": 1, "clip": 0, "maximum": 0, "minimum": 0}
"""The functions that promote their arguments, with the position of the first that counts."""


@expressions(
    "numpy/scalar-promotion",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("f = v.astype(np.float32)\nf * np.sqrt(2), np.array(3.0) - f", "1.26"),
        Example("f = v.astype(np.float32)\nf / ints.sum(), f * np.complex128(1j)", "1.19"),
        Example("(lambda x: x.reshape(-1).astype(np.float32) / np.sqrt(len(x)))(B)", "1.26"),
        Example("np.array([0.1, 2], dtype=np.float32) == np.float64(0.1)", "1.26"),
        Example("u = np.array([200, 100], np.uint8)\nu + np.int64(100), u * np.int64(-2)", "1.26"),
        Example("np.float32(3) + 3.0, 2 * np.float32(0.1) / 3, np.float32(0.1) == 0.1", "1.26"),
        Example("np.uint8(200) + 100, np.uint64(5) - 7, np.int16(300) << 8", "1.19"),
    ],
)
def scalar_promotion(file: File) -> Iterator[Site]:
    """A NumPy scalar now widens an array, and a Python number no longer widens a NumPy scalar."""
    nodes: list[ast.expr] = [*file.nodes(ast.BinOp), *file.nodes(ast.Compare)]
    for node in nodes:
        if site := _promoted(file, node):
            yield site


def _operands(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Both orders of the operands of an arithmetic operator or a test of equality."""
    match node:
        case ast.BinOp(left, op, right) if not isinstance(op, ast.MatMult):
            return [(left, right), (right, left)]
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            return [(left, right), (right, left)]
    return []


def _promoted(file: File, node: ast.expr) -> Site | None:
    for one, other in _operands(node):
        own = file.facts(one)
        if own.family != "numpy" or own.dtype is None:
            continue
        facts = file.facts(other)
        if own.ndim == 0 and facts.family == "number" and facts.proven:
            if dtype := _with_number(node, own.dtype, facts, number(other)):
                return file.site(node, file.passed_to(one, f"numpy.{dtype}"))
        elif own.ndim != 0 and facts.family == "numpy" and facts.ndim == 0:
            return _with_scalar(file, node, one, other)
    return None


def _with_number(node: ast.expr, dtype: str, other: Facts, value: float | None) -> str | None:
    """The wider dtype in which NumPy 1 combined a scalar with a Python number, if it matters."""
    if not isinstance(node, ast.BinOp):
        return "float64" if dtype in _PACKING and _is_rounded(value, dtype) else None
    if dtype in DOUBLED:
        return DOUBLED[dtype] if other.kind in ("int", "float", "complex") else None
    if dtype not in RANGES or other.kind != "int" or isinstance(node.op, ast.Div):
        return None
    if dtype == "uint64":
        return "float64" if isinstance(node.op, _ARITHMETIC) else None
    return None if dtype == "int64" else "int64"


def _is_rounded(value: float | None, dtype: str) -> bool:
    """Whether a literal changes on conversion to a narrow float."""
    if value is None or abs(value) > _LARGEST[dtype]:
        return False
    return (value,) != struct.unpack(_PACKING[dtype], struct.pack(_PACKING[dtype], value))


def _with_scalar(file: File, node: ast.expr, array: ast.expr, scalar: ast.expr) -> Site | None:
    """Make a Python number of a NumPy scalar that is wider than the array."""
    dtype, facts = file.facts(array).dtype or "", file.facts(scalar)
    # An integer of unknown width is nearly always a count or a sum, which has the default one.
    value, wider = _value(file, scalar), facts.dtype or ("int64" if facts.kind == "int" else "")
    if dtype in DOUBLED and _needs_bits(wider) > _FLOAT_BITS[dtype]:
        builtin = "complex" if facts.kind == "complex" else "float"
        fits = value is not None and abs(value) < _LARGEST[dtype]
        if value is not None and not fits:
            return None
    elif dtype in RANGES and wider in RANGES and not holds(dtype, wider):
        if not isinstance(node, ast.BinOp) or isinstance(node.op, ast.Div):
            return None
        builtin, fits = "int", value is not None
    else:
        return None
    code = " ".join(file.module.code(scalar).split())
    swaps = [file.passed_to(scalar, f"builtins.{builtin}")]
    if builtin == "int" and isinstance(value, int) and value not in RANGES[dtype]:
        swaps.append(file.converted(array, _widened(node, dtype, value)))
    site = file.site(node, *swaps, assumes=_doubt(file, array))
    return site.assuming(None if fits else f"`{code}` is within the range of {dtype}")


def _doubt(file: File, array: ast.expr) -> str | None:
    """What must be assumed of an operand whose rank is unknown. A scalar had other rules."""
    code = " ".join(file.module.code(array).split())
    return None if file.facts(array).ndim else f"`{code}` is an array with dimensions"


def _needs_bits(dtype: str) -> int:
    """The width of the narrowest float that a dtype casts to safely."""
    if dtype in RANGES:
        return min(64, 2 * int(dtype.removeprefix("u").removeprefix("int")))
    return _FLOAT_BITS.get(dtype, 0)


def _value(file: File, node: ast.expr) -> int | float | None:
    """The value of a scalar such as `np.int64(3)` or `np.sqrt(2)`."""
    call = file.origin(node)
    if not isinstance(call, ast.Call) or len(call.args) != 1 or call.keywords:
        return None
    name, value = (file.callee(call) or "").removeprefix("numpy."), number(call.args[0])
    if value is not None and name == "sqrt" and value >= 0:
        return math.sqrt(value)
    if value is not None and name in RANGES:
        return int(value) if int(value) in RANGES[name] else None
    return value if name == "array" or name in _FLOAT_BITS else None


def _widened(node: ast.expr, dtype: str, value: int) -> str:
    keep_unsigned = isinstance(getattr(node, "op", None), _STAY_UNSIGNED)
    return widened(dtype, value, keep_unsigned=keep_unsigned)


@expressions(
    "numpy/operand-overflow",
    clues=UNUSUAL_CLUES,
    evidence=Evidence(
        NARROW, [rf"[-+*/%&|^<>]=?{OPEN}{UNUSUAL}", rf"{UNUSUAL}{CLOSE}[-+*/%&|^<>]"]
    ),
    fate=Fate.REJECTED,
    examples=[
        Example("u = np.array([200, 7], dtype=np.uint8)\nu + 300, -1 * u, u * 70000", "1.26"),
        Example("u = np.array([200, 7], dtype=np.uint8)\nu % 256, u // 300, u & 0xFFF", "1.19"),
        Example("ints.astype(np.int8) - 200, np.array([3], dtype=np.uint64) * -1", "1.26"),
        Example("u = np.array([200, 7], dtype=np.uint8)\n300 - u, u % 256, u | 256", "1.26"),
        Example("u = np.array([200, 7], np.uint8)\nold = u\nu += 300\nu *= 259\nold", "1.26"),
        Example("i = np.array([100, -7], np.int8)\ni *= -131\ni -= 200\ni", "1.19"),
    ],
)
def operand_overflow(file: File) -> Iterator[Site]:
    """An integer outside an array's range is now an error, and does not widen it: convert it."""
    for node in file.nodes(ast.BinOp):
        for array, literal in () if isinstance(node.op, ast.Div) else _operands(node):
            value = number(literal)
            if isinstance(value, int) and not 0 <= value < 128 and value in RANGES["int64"]:
                dtype = _integer_array(file, array)
                if dtype and value not in RANGES[dtype]:
                    swap = file.converted(array, _widened(node, dtype, value))
                    yield file.site(node, swap, assumes=_doubt(file, array))
    for update in file.nodes(ast.AugAssign):
        yield from _wrapped_in_place(file, update)


def _wrapped_in_place(file: File, node: ast.AugAssign) -> Iterator[Site]:
    """In place, the wider result was cut to the array's dtype, so the integer can be cut too."""
    value = number(node.value)
    if not isinstance(value, int) or 0 <= value < 128 or value not in RANGES["int64"]:
        return
    dtype = _integer_array(file, node.target)
    if dtype is None or value in RANGES[dtype]:
        return
    low, high = RANGES[dtype].start, RANGES[dtype].stop
    # A negative integer could not be cast back to an unsigned array in any release.
    if isinstance(node.op, _STAY_UNSIGNED) and (value > 0 or low < 0):
        swap = Swap(node.value, str((value - low) % (high - low) + low))
        yield file.site(node.value, swap, assumes=_doubt(file, node.target))
    else:
        yield Site(node.value, advice="compute in a wider dtype, and assign the result to `[...]`")


def _integer_array(file: File, node: ast.expr) -> str | None:
    """The dtype of an integer array that has dimensions."""
    facts = file.facts(node)
    is_array = facts.family == "numpy" and facts.ndim != 0 and not facts.is_scalar
    return facts.dtype if is_array and facts.dtype in RANGES else None


@expressions(
    "numpy/bound-promotion",
    words=tuple(_BOUNDED),
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("u = np.array([200, 7], dtype=np.uint8)\nnp.where(u > 9, u, 300)", "1.26"),
        Example("u = np.array([200, 7], np.uint8)\nnp.clip(u, -1, 300), np.maximum(-1, u)", "1.26"),
    ],
)
def bound_promotion(file: File) -> Iterator[Site]:
    """An integer outside an array's range no longer widens it in `where` or `clip`: convert it."""
    for function, first in _BOUNDED.items():
        for call in file.calls(function):
            operands = call.args[first:3]
            arrays = [each for each in operands if not isinstance(number(each), int)]
            values = [value for value in map(number, operands) if isinstance(value, int)]
            if len(arrays) != 1 or call.keywords or call.args[3:]:
                continue
            dtype = _integer_array(file, arrays[0])
            if dtype and any(value not in RANGES[dtype] for value in values):
                wider = widened(dtype, *values, keep_unsigned=True)
                swap = file.converted(arrays[0], wider)
                yield file.site(call, swap, assumes=_doubt(file, arrays[0]))


@expressions(
    "numpy/builtin-sum",
    words=("sum",),
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("sum(np.array([200, 100], dtype=np.uint8)), sum(v.astype(np.float32))", "1.26")
    ],
)
def builtin_sum(file: File) -> Iterator[Site]:
    """The builtin `sum` now adds in the dtype of the elements, which may overflow: widen them."""
    if hiding_import(file.project, file.module, "sum"):
        return
    for call, values in file.builtin_calls("sum"):
        facts = file.facts(values)
        if facts.family == "numpy" and facts.ndim == 1:
            narrow = {name: "int64" for name in RANGES if not name.endswith("64")}
            if wider := {**DOUBLED, **narrow, "uint64": "float64"}.get(facts.dtype or ""):
                yield file.site(call, file.converted(values, wider))
