"""Functions whose results changed in shape, length or container."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.numpy.silent.sites import File, expressions
from codemods.python.clues import GAP, ITEM, unless_called, word
from codemods.python.upgrades import Call, Calls, Decision, Example, Fate, Rewrite, upgrade
from codemods.python.upgrades.searches import Site

_SOLVE = """
def _solve(a, b):
    if numpy.ndim(b) == numpy.ndim(a) - 1:
        return numpy.linalg.solve(a, numpy.expand_dims(b, -1))[..., 0]
    return numpy.linalg.solve(a, b)
"""
_UNIQUE = "return_index=False, return_inverse=False, return_counts=False, axis=None"
_SEVERAL = ("meshgrid", "gradient", "broadcast_arrays", "atleast_1d", "atleast_2d", "atleast_3d")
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
    a, b = map(File(call.project, call.module).rank, map(call.argument, "ab"))
    if a is None or a < 3 or _ends_in_new_axis(call.argument("b")):
        return None
    if b is None:
        return Rewrite("_solve(a, b)", helper=_SOLVE)
    if b != a - 1:
        return None
    vectors = "b" if call.facts("b").family == "numpy" else "numpy.asarray(b)"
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
    is_flat = File(call.project, call.module).rank(call.argument("ar")) in (None, 1)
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


@expressions(
    "numpy/list-results",
    words=[f"numpy.{name}" for name in (*_SEVERAL, "ogrid")],
    clues=[
        unless_called(name, rf"(?!{GAP}\*){ITEM}\)") if name.startswith("atleast") else word(name)
        for name in (*_SEVERAL, "ogrid")
    ],
    fate=Fate.REJECTED,
    examples=[
        Example("grid = np.meshgrid(*(v, ties), indexing='ij')\ngrid.reverse()\ngrid", "1.26"),
        Example("slopes = np.gradient(WIDE, 2.0)\nslopes[0] *= 2\nslopes", "1.26"),
        Example("[w] + np.broadcast_arrays(A, v), np.atleast_2d(v, B).pop()", "1.19"),
        Example("parts = np.atleast_1d(1.5, v)\nparts += [w]\nparts", "1.26"),
        Example("axes = np.ogrid[0:2, 1:4]\ndel axes[0]\naxes", "1.26"),
    ],
)
def list_results(file: File) -> Iterator[Site]:
    """`meshgrid`, `gradient` and others now return a tuple, which this code uses as a list."""
    results: dict[ast.expr, bool] = {
        call: _gives_tuple(file, function, call)
        for function in _SEVERAL
        for call in file.calls(function, starred=True)
    }
    for node in file.nodes(ast.Subscript):
        if isinstance(node.slice, ast.Tuple) and file.symbol(node.value) == "numpy.ogrid":
            results[node] = True
    for result, is_tuple in results.items():
        parents = {use: file.module.parent(use) for use in file.reads(result)}
        if any(
            getattr(parent, "attr", None) in _LIST_METHODS
            or (is_tuple and _changes_or_joins(use, parent))
            for use, parent in parents.items()
        ):
            yield file.site(result, file.passed_to(result, "builtins.list"))


def _changes_or_joins(use: ast.expr, parent: ast.AST) -> bool:
    match parent:
        case ast.Subscript(value, _, ast.Store() | ast.Del()):
            return value is use
        case ast.BinOp(left, ast.Add(), right) | ast.AugAssign(left, ast.Add(), right):
            return any(isinstance(each, ast.List | ast.ListComp) for each in (left, right))
    return False


def _gives_tuple(file: File, function: str, call: ast.Call) -> bool:
    """Whether the result is certainly a tuple now, and not an array or still a list."""
    keywords = {each.arg for each in call.keywords}
    plain = [each for each in call.args if not isinstance(each, ast.Starred)]
    if function == "gradient":
        return not keywords & {"axis", None} and any(
            (file.rank(each) or 0) > 1 for each in plain[:1]
        )
    return len(plain) > 1 if function.startswith("atleast") else not keywords >= {"sparse", "copy"}
