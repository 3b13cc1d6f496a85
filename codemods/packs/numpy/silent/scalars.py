"""Conversions between Python numbers and arrays that are now errors, or give another shape."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.numpy.silent.numbers import (
    INTEGERS,
    NARROW,
    RANGES,
    UNUSUAL,
    UNUSUAL_CLUES,
    integer_dtype,
    number,
)
from codemods.packs.numpy.silent.sites import File, Swap, argument, expressions
from codemods.python.clues import CLOSE, GAP, ITEM, unless_called, word
from codemods.python.evidence import Evidence
from codemods.python.precedence import as_primary, parenthesize
from codemods.python.upgrades import Call, Decision, Example, Fate, Manual, Rewrite, upgrade
from codemods.python.upgrades.searches import Site

_FILLERS = {
    "array": (0, "object"),
    "asarray": (0, "a"),
    "asanyarray": (0, "a"),
    "full": (1, "fill_value"),
    "full_like": (1, "fill_value"),
}
"""The position and name of each function's values. The dtype comes next."""
_SCALAR_TYPES = [name for name in INTEGERS if len(name) > 3]
_CONVERSIONS = ("float", "int", "complex")
_CONVERTING = (
    *(rf"{word(name)}(?<!\.{name}){CLOSE}\(" for name in _CONVERSIONS),
    rf"\]{CLOSE}=(?!=)",
)
_ONE_ARGUMENT = rf"\({ITEM}\)"
_ONE_ELEMENT = (
    r"\(1(?:,\s*+(?:1\b|\w++=|\))|\))",
    r"size=1\b",
    rf"array\(\[++(?![^]\n]*\bfor\b){ITEM}\]",
    r":1\]",
    *("keepdims", "atleast_", "nonzero", "argwhere", rf"where{_ONE_ARGUMENT}"),
)
"""Signs of an array that is likely to have one element."""
_NO_DIMENSIONS = [rf"{name}\(-?(?:[\d.]++|True|False)\)" for name in ("nonzero", "where", "array")]
_PRODUCTS = ("numpy.dot", "numpy.matmul")

_CAN_CAST = """
def _can_cast(value, to, casting):
    if isinstance(value, int) and value >= 0 and numpy.dtype(to).kind == "i":
        value = -value - 1  # It fits the same signed types.
    return numpy.can_cast(numpy.min_scalar_type(value), to, casting)
"""


@expressions(
    "numpy/integer-overflow",
    clues=UNUSUAL_CLUES,
    evidence=Evidence(NARROW, [UNUSUAL]),
    fate=Fate.REJECTED,
    examples=[
        Example("np.array([[-1, 3], [256, -130]], 'u1'), np.full(2, 200, dtype=np.int8)", "1.26"),
        Example("np.uint8(-1), np.int32(0xFFFFFFFE), np.uint64(-2), np.uint16(0x1FFFF)", "1.19"),
        Example("x = np.zeros(3, dtype=np.uint16)\nx[1:] = -1\nx, np.full_like(x, -2)", "1.26"),
    ],
)
def integer_overflow(file: File) -> Iterator[Site]:
    """An integer outside its dtype's range no longer wraps around: write the value it became."""
    for node, values, dtype in _stores(file):
        if values and dtype in RANGES and (swaps := list(_wrapped(file, values, RANGES[dtype]))):
            yield file.site(node, *swaps)


def _stores(file: File) -> Iterator[tuple[ast.expr, ast.expr | None, str | None]]:
    """Each expression that converts values, with those values and the dtype that they get."""
    for call in file.calls(*_SCALAR_TYPES):
        yield call, next(iter(call.args), None), integer_dtype(file, call.func)
    for function, (position, name) in _FILLERS.items():
        for call in file.calls(function):
            dtype, model = argument(call, position + 1, "dtype"), argument(call, 0, "a")
            if function == "full_like" and model and not dtype:
                yield call, argument(call, position, name), _array_dtype(file, model)
            else:
                yield call, argument(call, position, name), integer_dtype(file, dtype)
    for statement in file.nodes(ast.Assign):
        match statement:
            case ast.Assign([ast.Subscript(array)], value) if not 0 <= (number(value) or 0) < 128:
                yield value, value, _array_dtype(file, array)


def _array_dtype(file: File, node: ast.expr) -> str | None:
    facts = file.facts(node)
    return facts.dtype if facts.family == "numpy" else None


def _wrapped(file: File, node: ast.expr, span: range) -> Iterator[Swap]:
    """Replace each literal outside the range with the one that is congruent to it."""
    if isinstance(node, ast.List | ast.Tuple):
        for item in node.elts:
            yield from _wrapped(file, item, span)
    value = number(node)
    if isinstance(value, int) and value not in span and value in RANGES["int64"]:
        wrapped = (value - span.start) % (span.stop - span.start) + span.start
        is_hexadecimal = "x" in file.module.code(node).lower()
        text = hex(wrapped) if is_hexadecimal else str(wrapped)
        yield Swap(node, parenthesize(file.module, node, text))


@upgrade(
    "numpy/can_cast",
    "numpy.can_cast(from_, to, casting='safe')",
    clues=["can_cast"],
    evidence=Evidence([r"can_cast\(\s*+(?:from_=)?[-\dTF]", r"= ?-?\d", ": ?int"], ["can_cast"]),
    fate=Fate.REJECTED,
    examples=[
        Example("[np.can_cast(100, t) for t in ('u1', 'i1', 'f2', '?')]", "1.26"),
        Example("np.can_cast(128, 'i1'), np.can_cast(-1, 'u8'), np.can_cast(300, 'f2')", "1.19"),
        Example("np.can_cast(1e10, 'f2'), np.can_cast(1.5, 'f2'), np.can_cast(True, '?')", "1.26"),
        Example("np.can_cast(300, np.uint8, casting='same_kind')", "1.26"),
    ],
)
def can_cast(call: Call) -> Decision:
    """`numpy.can_cast` no longer judges a Python number by its value: find its smallest type."""
    file, facts = File(call.project, call.module), call.facts("from_")
    if facts.family != "number" or not facts.proven or not call.node:
        return None
    if file.expects_failure(call.node):
        return None
    if call.literal("casting") not in ("safe", "same_kind", "unsafe"):
        return Manual("pass the type that you mean")
    is_unsigned = (integer_dtype(file, call.argument("to")) or "").startswith("u")
    if is_unsigned or facts.kind in ("bool", "float", "complex"):
        return f"numpy.can_cast(numpy.min_scalar_type(from_), to{call.forward('casting')})"
    return Rewrite("_can_cast(from_, to, casting)", helper=_CAN_CAST)


@expressions(
    "numpy/array-to-scalar",
    clues=_CONVERTING,
    evidence=Evidence(_ONE_ELEMENT, [rf"{each}((?s:.*))" for each in _CONVERTING]),
    fate=Fate.REJECTED,
    examples=[
        Example("float(np.array([2.5])), int(np.array([[-2.5]])), complex(v[:1] * 2)", "1.26"),
        Example("int(np.where(v < 0)[0]), int(np.argwhere(v < 0))", "1.26"),
        Example("x = np.zeros(3)\nx[1] = np.array([2.5])\nx", "1.19"),
    ],
)
def array_to_scalar(file: File) -> Iterator[Site]:
    """An array of one element no longer converts to a number by itself: call `item`."""
    uses: list[tuple[ast.expr, ast.expr]] = [*file.builtin_calls(*_CONVERSIONS)]
    stores = {x.value: x for x in file.nodes(ast.Assign) if _indexes(x)}
    for node, value in (*uses, *zip(stores, stores, strict=True)):
        facts = file.facts(value)
        may_hold_one = all(size in (1, None) for size in facts.shape or ())
        is_array = facts.family == "numpy" and facts.ndim and facts.kind != "object"
        is_single = (is_array and may_hold_one) or _is_positions(file, file.origin(value))
        if is_single and (node is not value or _sets_element(file, stores[node])):
            yield file.site(node, Swap(value, f"{as_primary(file.module.code(value))}.item()"))


@expressions(
    "numpy/product-to-scalar",
    fate=Fate.CHANGED,
    changed_in="2.4",
    examples=[
        Example("[float(np.dot(np.dot(y.T, A), y)) for y in (v, v[:, None])]", "1.26"),
        Example("y = v[:, None]\nfloat(y.T @ A @ y), int(y.T.dot(y))", "1.19"),
    ],
)
def product_to_scalar(file: File) -> Iterator[Site]:
    """A row times a column is a matrix, which no longer converts to a number: call `item`."""
    for node, value in file.builtin_calls(*_CONVERSIONS):
        product = file.origin(value)
        first, facts = _first_factor(file, product), file.facts(value)
        is_transposed = first is not product and getattr(first, "attr", None) == "T"
        may_be_row = is_transposed and file.facts(first).ndim in (None, 2)
        is_numpy = facts.family == "numpy" or file.callee(product) in _PRODUCTS
        if may_be_row and is_numpy and facts.ndim is None and facts.kind != "object":
            swap = Swap(value, f"{as_primary(file.module.code(value))}.item()")
            is_numeric = facts.proven and facts.kind is not None
            yield file.site(node, swap, assumes=None if is_numeric else "the arrays hold numbers")


def _first_factor(file: File, node: ast.expr) -> ast.expr:
    """The leftmost operand of a chain of matrix products. Else the node."""
    match node:
        case ast.Call(args=[left, _]) if file.callee(node) in _PRODUCTS:
            return _first_factor(file, left)
        case ast.BinOp(left, ast.MatMult()) | ast.Call(ast.Attribute(left, "dot"), [_]):
            return _first_factor(file, left)
    return node


def _is_positions(file: File, node: ast.expr) -> bool:
    """Whether the value is the array of indexes that a search such as `np.where(x)[0]` gives."""
    match node:
        case ast.Subscript(ast.Call(args=[_], keywords=[]) as call, ast.Constant(int())):
            return file.callee(call) in ("numpy.where", "numpy.nonzero", "numpy.argwhere")
    return file.callee(node) in ("numpy.flatnonzero", "numpy.argwhere")


def _indexes(statement: ast.Assign) -> list[ast.expr]:
    """The indexes of an assignment that may store a computed value into one element."""
    match statement.targets:
        case [ast.Subscript(_, index)] if not isinstance(statement.value, ast.Constant):
            indexes = index.elts if isinstance(index, ast.Tuple) else [index]
            return [] if ast.Slice in map(type, indexes) else indexes
    return []


def _sets_element(file: File, statement: ast.Assign) -> bool:
    """Whether a statement that has `_indexes` stores into one element of a numeric array."""
    target, indexes = statement.targets[0], _indexes(statement)
    assert isinstance(target, ast.Subscript)
    facts = file.facts(target.value)
    return (
        facts.family == "numpy"
        and facts.kind in ("int", "float")
        and facts.ndim == len(indexes)
        and all((x.kind, x.ndim) == ("int", 0) for x in map(file.facts, indexes))
    )


@expressions(
    "numpy/nonzero",
    words=("numpy.nonzero", "numpy.where"),
    clues=(word("nonzero"), unless_called("where", rf"{ITEM},{GAP}[^)]")),
    evidence=Evidence(_NO_DIMENSIONS, ["nonzero", "where"]),
    fate=Fate.REJECTED,
    examples=[Example("np.nonzero(3), np.where(np.array(0.0))", "1.26")],
)
def nonzero(file: File) -> Iterator[Site]:
    """`numpy.nonzero` no longer takes a value without dimensions: give it one."""
    for call in file.calls("nonzero", "where"):
        if len(call.args) == 1 and file.facts(call.args[0]).ndim == 0:
            yield file.site(call, file.passed_to(call.args[0], "numpy.atleast_1d"))


@expressions(
    "numpy/subarray-dtype",
    words=("dtype",),
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.zeros(2, dtype=('f4', 1))", "1.26"),
        Example("t = np.dtype([('a', np.int16, 1), ('b', 'f8', 2)])\nnp.ones(3, t)['a']", "1.19"),
    ],
)
def subarray_dtype(file: File) -> Iterator[Site]:
    """A count of 1 in a dtype now adds an axis of length 1: leave it out."""
    for call in file.nodes(ast.Call):
        specs = [each.value for each in call.keywords if each.arg == "dtype"]
        specs += call.args[:1] if getattr(call.func, "attr", None) == "dtype" else []
        swaps = [swap for spec in specs for swap in _counts_of_one(file, spec)]
        if swaps and (file.callee(call) or "").startswith("numpy."):
            yield file.site(call, *swaps)


def _counts_of_one(file: File, spec: ast.expr) -> Iterator[Swap]:
    code = file.module.code
    for node in spec.elts if isinstance(spec, ast.List) else [spec]:
        match node:
            case ast.Tuple([*name, dtype, ast.Constant(1)]) if "#" not in code(node):
                if _has_fixed_size(file, dtype):
                    text = f"({code(name[0])}, {code(dtype)})" if name else code(dtype)
                    yield Swap(node, text)


def _has_fixed_size(file: File, dtype: ast.expr) -> bool:
    """Whether the dtype is a number's. For text without a size, the count is that size."""
    name = dtype.value if isinstance(dtype, ast.Constant) else file.symbol(dtype)
    last = str(name).rpartition(".")[2].lstrip("<>=|")
    return last in INTEGERS or last.startswith(("f", "complex", "bool", "double"))
