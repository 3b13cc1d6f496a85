"""Removed functions on arrays, whose replacements need other arguments."""

import ast

from codemods.packs.numpy.operands import is_array, numeric_kind
from codemods.python.arrays import Arrays
from codemods.python.upgrades import (
    COMPUTED,
    Call,
    Calls,
    Decision,
    Example,
    Fate,
    Manual,
    Rewrite,
    upgrade,
)


@upgrade(
    "numpy/in1d",
    "numpy.in1d(ar1, ar2, *args, **kwargs)",
    becomes=["numpy.isin"],
    examples=[
        Example("np.in1d(WIDE.T, [1, 4], invert=True), np.in1d(7, ints)", "1.19"),
        Example("np.in1d(ties, [7], False, True), np.in1d(ar2=[2], ar1=[[2], [3]])", "1.26"),
        Example("member = np.in1d\nmember(B, w)", "1.26"),
    ],
)
def in1d(call: Call) -> Decision:
    """`numpy.isin` replaces `numpy.in1d`, but does not flatten its result."""
    test = "numpy.isin(ar1, ar2, *args, **kwargs)"
    template = test if call.facts("ar1").ndim == 1 else f"{test}.ravel()"
    return Rewrite(template, keywords=("element", "test_elements"))


@upgrade(
    "numpy/asfarray",
    "numpy.asfarray(a, dtype=numpy.float64)",
    becomes=["numpy.asarray"],
    examples=[
        Example("np.asfarray(v.astype('f4')), np.asfarray(ints), np.asfarray(v) is v", "1.26"),
        Example("np.asfarray(ints, int), np.asfarray(ints, dtype='f4')", "1.26"),
        Example("[np.asfarray(ints, t) for t in (np.int8, np.float32, complex, None)]", "1.26"),
    ],
)
def asfarray(call: Call) -> Decision:
    """`numpy.asarray` replaces `numpy.asfarray`, given a type that is floating or complex."""
    kind = numeric_kind(call, call.argument("dtype")) if call.passed("dtype") else "exact"
    dtype = {"exact": "numpy.float64", "inexact": "dtype"}.get(
        kind or "", "dtype if numpy.issubdtype(dtype, numpy.inexact) else numpy.float64"
    )
    return f"numpy.asarray(a, dtype={dtype})"


@upgrade(
    "numpy/alen",
    "numpy.alen(a)",
    examples=[Example("np.alen(TALL), np.alen([[1, 2]]), np.alen(3), np.alen('abc')", "1.19")],
)
def alen(call: Call) -> Decision:
    """`len` replaces `numpy.alen`, except that a scalar had length 1."""
    facts = call.facts("a")
    if facts.ndim == 0 and facts.kind != "text":
        return "numpy.size(a)"
    has_length = facts.ndim or (facts.family == "sequence" and facts.proven)
    return Rewrite("len(a)", None if has_length else "the argument is not a scalar")


@upgrade(
    "numpy/fastCopyAndTranspose",
    "numpy.fastCopyAndTranspose(a, /)",
    examples=[
        Example(
            "t = np.fastCopyAndTranspose(WIDE)\nt, t.strides, np.shares_memory(t, WIDE)", "1.26"
        ),
        Example("np.fastCopyAndTranspose([[[1, 2], [3, 4], [5, 6]]])", "1.19"),
    ],
)
def fast_copy_and_transpose(call: Call) -> Decision:
    """`a.T.copy()` replaces `numpy.fastCopyAndTranspose`."""
    return "a.T.copy()" if is_array(call, "a") else "numpy.asarray(a).T.copy()"


msort = Calls(
    name="numpy/msort",
    summary="`numpy.sort` along the first axis replaces `numpy.msort`.",
    calls=["numpy.msort(a)"],
    decide="numpy.sort(a, axis=0)",
    examples=[Example("np.msort(TALL), np.msort(BATCH.T), np.msort(ties)", "1.26")],
)

asscalar = Calls(
    name="numpy/asscalar",
    summary="`a.item()` replaces `numpy.asscalar`.",
    calls=["numpy.asscalar(a)"],
    decide="a.item()",
    examples=[Example("np.asscalar(ints[1:2] + 1), list(map(np.asscalar, v))", "1.19")],
)

_CROSS = """
def _cross_2d(a, b):
    a, b = numpy.asarray(a), numpy.asarray(b)
    return numpy.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])
"""


@upgrade(
    "numpy/cross",
    "numpy.cross(a, b)",
    fate=Fate.REJECTED,
    examples=[
        Example("np.cross(np.array([1, 2]), np.array([3, -4]))", "1.26"),
        Example("np.cross(TALL, [0.5, -2])", "1.26"),
    ],
)
def cross(call: Call) -> Decision:
    """The cross product of vectors of length 2 is deprecated."""
    lengths = {_vector_length(call, call.argument(name)) for name in ("a", "b")}
    if lengths == {2}:
        return Rewrite("_cross_2d(a, b)", helper=_CROSS)
    if 2 not in lengths:
        return None
    return Manual("write `x1 * y2 - y1 * x2`, or give both vectors a third component")


def _vector_length(call: Call, node: ast.expr | None) -> int | None:
    """The size of the last axis, if the source shows it."""
    if node is None:
        return None
    arrays = call.project.codebase.analysis(Arrays)
    if isinstance(node, ast.List | ast.Tuple) and node.elts:
        if ast.Starred in map(type, node.elts):
            return None
        has_scalar = any(arrays.facts(call.module, each).ndim == 0 for each in node.elts)
        return len(node.elts) if has_scalar else _vector_length(call, node.elts[0])
    return (arrays.facts(call.module, node).shape or (None,))[-1]


@upgrade(
    "numpy/fromstring",
    "numpy.fromstring(string, dtype=float, count=-1, sep='')",
    fate=Fate.REJECTED,
    becomes=["numpy.frombuffer"],
    examples=[
        Example("x = np.fromstring(v.tobytes())\nx[0] = 9\nx", "1.26"),
        Example("np.fromstring(b'abcd', 'u1', 3), np.fromstring('ab', dtype='u1', sep='')", "1.26"),
    ],
)
def fromstring(call: Call) -> Decision:
    """`numpy.fromstring` reads only text with a separator; copy from `numpy.frombuffer`."""
    if call.literal("sep") != "":
        return None
    value = call.literal("string")
    data = "string.encode()" if isinstance(value, str) else "string"
    is_known = value is not COMPUTED or _makes_bytes(call.argument("string"))
    template = f"numpy.frombuffer({data}{call.forward('dtype', 'count')}).copy()"
    return Rewrite(template, None if is_known else "the data is `bytes`, not `str`")


def _makes_bytes(node: ast.expr | None) -> bool:
    makers = ("bytes", "bytearray", "encode", "pack", "tobytes", "readframes", "b64decode")
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in makers
