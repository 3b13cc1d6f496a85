"""Functions whose results changed in shape, length or container."""

from __future__ import annotations

import ast

from codemods.packs.numpy.silent.sites import File
from codemods.python.upgrades import (
    Call,
    Calls,
    Decision,
    Example,
    Fate,
    Rewrite,
    upgrade,
)

_SOLVE = """
def _solve(a, b):
    if numpy.ndim(b) == numpy.ndim(a) - 1:
        return numpy.linalg.solve(a, numpy.expand_dims(b, -1))[..., 0]
    return numpy.linalg.solve(a, b)
"""
_UNIQUE = "return_index=False, return_inverse=False, return_counts=False, axis=None"
_LIST_METHODS = ("append", "clear", "extend", "insert", "pop", "remove", "reverse")


@upgrade(
    "numpy/solve",
    "numpy.linalg.solve(a, b)",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.linalg.solve(BATCH, np.array([[1.0, 2.0], [-3.0, 5.0]]))", "1.26"),
        Example("np.linalg.solve(BATCH, [[1.0, 2.0], [-3.0, 5.0]])", "1.19"),
        Example("[np.linalg.solve(BATCH, b) for b in (BATCH[0], BATCH, BATCH[:, 1])]", "1.26"),
    ],
)
def solve(call: Call) -> Decision:
    """`numpy.linalg.solve` now reads a stack of vectors as one matrix: make each a column."""
    a, b = call.facts("a"), call.facts("b")
    if a.ndim is None or a.ndim < 3 or _ends_in_new_axis(call.argument("b")):
        return None
    if b.ndim is None:
        return Rewrite("_solve(a, b)", helper=_SOLVE)
    if b.ndim != a.ndim - 1:
        return None
    vectors = "b" if b.family == "numpy" else "numpy.asarray(b)"
    return Rewrite(f"numpy.linalg.solve(a, {vectors}[..., None])[..., 0]", keywords=("a", "b"))


def _ends_in_new_axis(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Subscript) and ast.unparse(node).endswith(("None]", "newaxis]"))


lstsq = Calls(
    name="numpy/lstsq",
    summary="`numpy.linalg.lstsq` now drops more singular values by default: pass `rcond=-1`.",
    calls=["numpy.linalg.lstsq(a, b)"],
    decide="numpy.linalg.lstsq(a, b, rcond=-1)",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.linalg.lstsq(TALL, ties)", "1.19"),
        Example("np.linalg.lstsq(np.eye(40, 2) * [1, 1e-15], np.ones(40))[2]", "1.26"),
    ],
)


@upgrade(
    "numpy/unique-inverse",
    f"numpy.unique(ar, {_UNIQUE}, *, equal_nan=True)",
    fate=Fate.CHANGED,
    changed_in="2.0",
    examples=[
        Example("np.unique(np.array([[3, 1, 3], [1, 2, 2]]).T, return_inverse=True)", "1.26"),
        Example("np.unique([[3, 1], [1, 2]], True, True, return_counts=True)", "1.19"),
    ],
)
def unique_inverse(call: Call) -> Decision:
    """The inverse that `numpy.unique` returns now has the input's shape: flatten the input."""
    is_flat = call.facts("ar").ndim in (None, 1)
    if is_flat or not call.literal("return_inverse") or call.literal("axis") is not None:
        return None
    return f"numpy.unique(numpy.ravel(ar){_unique_options(call)})"


@upgrade(
    "numpy/unique-nan",
    f"numpy.unique(ar, {_UNIQUE})",
    fate=Fate.CHANGED,
    changed_in="1.21",
    needs="1.24",
    examples=[
        Example("np.unique([2.0, np.nan, 1.0, float('nan')], return_counts=True)", "1.19"),
        Example("x = ties.copy()\nx[x > 5] = np.nan\nnp.unique(x)", "1.19"),
    ],
)
def unique_nan(call: Call) -> Decision:
    """`numpy.unique` now merges NaNs: pass `equal_nan=False`."""
    file, values = File(call.project, call.module), call.argument("ar")
    if values is None or call.literal("axis") is not None or not _holds_nans(file, values):
        return None
    return f"numpy.unique(ar{_unique_options(call)}, equal_nan=False)"


def _unique_options(call: Call) -> str:
    return call.forward("return_index", "return_inverse", "return_counts", "equal_nan")


def _holds_nans(file: File, node: ast.expr) -> bool:
    """Whether the value is written with several NaNs, or has NaN stored into it."""
    origin = file.origin(node)
    parents = map(file.module.parent, file.reads(origin))
    stored = [file.module.assigned_value(x) for x in parents if isinstance(x, ast.Subscript)]
    written = [each for part in {node, origin} for each in _parts(file, part)]
    return any(_is_nan(file, each) for each in stored if each) or (
        sum(_is_nan(file, each) for each in set(written)) > 1
    )


def _parts(file: File, node: ast.expr) -> list[ast.expr]:
    """The expressions inside one, and inside what its variables were assigned."""
    inside = [each for each in ast.walk(node) if isinstance(each, ast.expr)]
    origins = {file.origin(each) for each in inside} - set(inside)
    return inside + [x for each in origins for x in ast.walk(each) if isinstance(x, ast.expr)]


def _is_nan(file: File, node: ast.expr) -> bool:
    return (file.symbol(node) or "").lower() in ("numpy.nan", "math.nan") or (
        isinstance(node, ast.Call) and ast.unparse(node).lower() == "float('nan')"
    )


def _as_list(call: Call) -> Decision:
    """Convert the result if the code does to it what only a list allows."""
    assert call.node is not None
    file = File(call.project, call.module)
    parents = {use: call.module.parent(use) for use in file.reads(call.node)}
    needs_list = any(
        (isinstance(parent, ast.Attribute) and parent.attr in _LIST_METHODS)
        or (_changes_or_joins(use, parent) and _has_several_results(call))
        for use, parent in parents.items()
    )
    if needs_list and not file.expects_failure(call.node):
        return f"list({call.signature.function}(*args, **kwargs))"
    return None


def _changes_or_joins(use: ast.expr, parent: ast.AST) -> bool:
    match parent:
        case ast.Subscript(value, _, ast.Store() | ast.Del()):
            return value is use
        case ast.BinOp(left, ast.Add(), right) | ast.AugAssign(left, ast.Add(), right):
            return any(isinstance(each, ast.List | ast.ListComp) for each in (left, right))
    return False


def _has_several_results(call: Call) -> bool:
    """Whether the result is certainly a tuple now, and not an array or still a list."""
    arguments = [each for each in call.extras("args") if isinstance(each, ast.expr)]
    match call.signature.function.removeprefix("numpy."):
        case "meshgrid":
            return not (call.by_keyword("sparse") and call.by_keyword("copy"))
        case "broadcast_arrays":
            return True
        case "gradient":
            ranks = [File(call.project, call.module).facts(each).ndim for each in arguments[:1]]
            return not call.by_keyword("axis") and any(rank and rank > 1 for rank in ranks)
    return sum(not isinstance(each, ast.Starred) for each in arguments) > 1


_LIST_USES = {
    "meshgrid": "grid = np.meshgrid(v, ties, indexing='ij')\ngrid.reverse()\ngrid",
    "gradient": "slopes = np.gradient(WIDE, 2.0)\nslopes[0] *= 2\nslopes",
    "broadcast_arrays": "[w] + np.broadcast_arrays(A, v)",
    "atleast_1d": "parts = np.atleast_1d(1.5, v)\nparts += [w]\nparts",
    "atleast_2d": "np.atleast_2d(v, B).pop()",
    "atleast_3d": "parts = np.atleast_3d(v, B)\ndel parts[0]\nparts",
}

RULES = [
    Calls(
        name=f"numpy/{function}",
        summary=f"`numpy.{function}` now returns a tuple, which this code uses as a list.",
        calls=[f"numpy.{function}(*args, **kwargs)"],
        decide=_as_list,
        fate=Fate.REJECTED,
        examples=[Example(example, "1.26")],
    )
    for function, example in _LIST_USES.items()
]
