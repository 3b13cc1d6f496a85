"""Removed functions on data types. Unlike their successors, they also took arrays."""

import ast
import re

from codemods.packs.numpy.operands import is_array, numeric_kind
from codemods.python.upgrades import Call, Calls, Decision, Example, Rewrite, upgrade


def _is_type(call: Call, name: str) -> bool:
    """Whether the argument is certainly a valid data type with one scalar type."""
    node = call.argument(name)
    return getattr(node, "attr", None) == "dtype" or numeric_kind(call, node) is not None


def _is_type_call(call: Call, node: ast.expr | None) -> bool:
    """Whether an expression is `type(x)` or `numpy.dtype(x)`, and so is no array."""
    callee = call.project.resolve(call.module, node.func) if isinstance(node, ast.Call) else None
    return callee is not None and callee.name in ("builtins.type", "numpy.dtype")


def _dtype(call: Call, name: str) -> str:
    """Template text for an argument that is a type, or for its type if it is an array."""
    if is_array(call, name):
        return f"{name}.dtype"
    is_library_type = (call.symbol(name) or "").startswith(("numpy.", "builtins."))
    if _is_type(call, name) or is_library_type or isinstance(call.literal(name), str):
        return name
    if _is_type_call(call, call.argument(name)):
        return name
    return f"{name}.dtype if isinstance({name}, numpy.ndarray) else {name}"


_OBJ2SCTYPE = """
def _obj2sctype(rep, default=None):
    if isinstance(rep, type) and issubclass(rep, numpy.generic):
        return rep
    try:
        return numpy.dtype(rep.dtype if isinstance(rep, numpy.ndarray) else rep).type
    except (TypeError, ValueError):
        return default
"""


@upgrade(
    "numpy/obj2sctype",
    "numpy.obj2sctype(rep, default=None)",
    examples=[
        Example("np.obj2sctype(ints), np.obj2sctype('f4'), np.obj2sctype(v.dtype)", "1.26"),
        Example("[np.obj2sctype(x, 0) for x in (v, np.floating, dict, 'no', 1)]", "1.26"),
    ],
)
def obj2sctype(call: Call) -> Decision:
    """`numpy.dtype(t).type` replaces `numpy.obj2sctype`."""
    if is_array(call, "rep"):
        return "rep.dtype.type"
    if _is_type(call, "rep"):
        return "numpy.dtype(rep).type"
    default = ", default" * call.passed("default")
    return Rewrite(f"_obj2sctype(rep{default})", helper=_OBJ2SCTYPE)


@upgrade(
    "numpy/sctype2char",
    "numpy.sctype2char(sctype)",
    examples=[
        Example("np.sctype2char(ints), np.sctype2char(np.float32)", "1.26"),
        Example("[np.sctype2char(x) for x in (v, complex, 'S3')]", "1.26"),
    ],
)
def sctype2char(call: Call) -> Decision:
    """`numpy.dtype(t).char` replaces `numpy.sctype2char`."""
    if is_array(call, "sctype"):
        return "sctype.dtype.char"
    return f"numpy.dtype({_dtype(call, 'sctype')}).char"


@upgrade(
    "numpy/issubsctype",
    "numpy.issubsctype(arg1, arg2)",
    becomes=["numpy.issubdtype"],
    examples=[
        Example("np.issubsctype(v, np.floating), np.issubsctype('f4', float)", "1.26"),
        Example("[np.issubsctype(type(x), np.integer) for x in (ints.sum(), 0.5)]", "1.26"),
        Example("[np.issubsctype(x, y) for x in (ints, 'i1') for y in (v, ints, int)]", "1.26"),
    ],
)
def issubsctype(call: Call) -> Decision:
    """`numpy.issubdtype` replaces `numpy.issubsctype`, but takes no arrays."""
    return f"numpy.issubdtype({_dtype(call, 'arg1')}, {_dtype(call, 'arg2')})"


issubclass_ = Calls(
    name="numpy/issubclass_",
    summary="`issubclass` replaces `numpy.issubclass_`, but takes only classes.",
    calls=["numpy.issubclass_(arg1, arg2)"],
    decide="isinstance(arg1, type) and issubclass(arg1, arg2)",
    examples=[Example("[not np.issubclass_(x, float) for x in (np.float64, int, 2.0)]", "1.26")],
)

_ISSCTYPE = """
def _issctype(rep):
    if isinstance(rep, type) and issubclass(rep, numpy.generic):
        return rep is not numpy.object_
    return isinstance(rep, (type, numpy.dtype)) and numpy.dtype(rep).kind != "O"
"""

issctype = Calls(
    name="numpy/issctype",
    summary="`numpy.issctype` is gone: test for a type other than `object`.",
    calls=["numpy.issctype(rep)"],
    decide=lambda _: Rewrite("_issctype(rep)", helper=_ISSCTYPE),
    examples=[
        Example(
            "[np.issctype(x) for x in (int, list, np.object_, np.number, v.dtype, 'f')]", "1.26"
        )
    ],
)

_MAXIMUM_SCTYPE = """
def _maximum_sctype(t):
    dtype = numpy.dtype(t.dtype if isinstance(t, numpy.ndarray) else t)
    widest = {"i": numpy.int64, "u": numpy.uint64, "f": numpy.longdouble, "c": numpy.clongdouble}
    return widest.get(dtype.kind, dtype.type)
"""

_WIDEST = {
    r"(builtins|numpy)\.(float(_|\d*)|half|single|double)": "numpy.longdouble",
    r"(builtins|numpy)\.(complex(_|\d*)|csingle|cdouble)": "numpy.clongdouble",
    r"(builtins|numpy)\.int(_|\d*)": "numpy.int64",
    r"numpy\.uint\d*": "numpy.uint64",
}


@upgrade(
    "numpy/maximum_sctype",
    "numpy.maximum_sctype(t)",
    examples=[
        Example(
            "[np.ones(1, np.maximum_sctype(x)).itemsize for x in ('i1', v, 'c8', bool)]", "1.26"
        ),
        Example(
            "real, pair = np.maximum_sctype(float), np.maximum_sctype(np.complex64)\n"
            "signed, unsigned = np.maximum_sctype(np.int8), np.maximum_sctype(np.uint8)\n"
            "[np.dtype(x).name for x in (real, pair, signed, unsigned)]",
            "1.26",
        ),
    ],
)
def maximum_sctype(call: Call) -> Decision:
    """`numpy.maximum_sctype` is gone: name the widest type of each kind."""
    given = call.symbol("t") or ""
    widest = next((new for old, new in _WIDEST.items() if re.fullmatch(old, given)), None)
    return widest or Rewrite("_maximum_sctype(t)", helper=_MAXIMUM_SCTYPE)


_FIND_COMMON_TYPE = """
def _find_common_type(array_types, scalar_types):
    groups = [[numpy.dtype(t) for t in types] for types in (array_types, scalar_types)]
    common = [numpy.result_type(*group) for group in groups if group]
    if len(common) == 2 and "buifc".index(common[1].kind) > "buifc".index(common[0].kind):
        return numpy.promote_types(*common)
    return common[0] if common else None
"""


@upgrade(
    "numpy/find_common_type",
    "numpy.find_common_type(array_types, scalar_types)",
    becomes=["numpy.result_type", "numpy.promote_types"],
    examples=[
        Example("np.find_common_type([ints.dtype, 'f4'], [])", "1.26"),
        Example("np.find_common_type((), ['i1', np.uint8])", "1.26"),
        Example(
            "kinds = '?', 'u1', 'i2', 'i8', 'f2', 'f4', 'f8', 'c8', 'c16'\n"
            "[np.find_common_type([a], [s]).name for a in kinds for s in kinds]",
            "1.26",
        ),
    ],
)
def find_common_type(call: Call) -> Decision:
    """`numpy.result_type` replaces `numpy.find_common_type`, but gives scalars the same weight."""
    names = ("array_types", "scalar_types")
    used = [name for name in names if call.literal(name) not in ([], ())]
    is_numeric = all(_lists_numbers(call, call.argument(name)) for name in used)
    assumes = None if is_numeric else "the types are numeric"
    if len(used) == 1:
        return Rewrite(f"numpy.result_type(*{used[0]})", assumes)
    template = "_find_common_type(array_types, scalar_types)"
    return Rewrite(template, assumes, helper=_FIND_COMMON_TYPE)


def _lists_numbers(call: Call, node: ast.expr | None) -> bool:
    return isinstance(node, ast.List | ast.Tuple) and all(numeric_kind(call, x) for x in node.elts)
