"""Methods and attributes that arrays have lost."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Finding, Fix
from codemods.python.arrays import Arrays
from codemods.python.clues import attribute
from codemods.python.excerpts import Excerpt
from codemods.python.module import Module
from codemods.python.precedence import as_primary
from codemods.python.project import Project
from codemods.python.table.effects import sensitive_arguments
from codemods.python.table.template import Writer
from codemods.python.upgrades import (
    Call,
    Calls,
    Decision,
    Example,
    Fate,
    Rewrite,
    upgrade,
)
from codemods.python.upgrades.searches import Site, focused
from codemods.releases import Releases

_OTHERS = ("array", "PIL", "lxml", "xml")
"""Libraries with a `tostring` of their own."""


def _comes_from(call: Call, *homes: str) -> bool:
    """Whether one of the modules makes the receiver, or names the class in its annotation."""
    module, receiver = call.module, call.argument("a")
    origins: list[ast.AST | None] = [receiver]
    if isinstance(receiver, ast.Name):
        for node in (each.node for each in module.scopes.reaching(receiver.id, receiver)):
            origins += module.assigned_value(node), getattr(node, "annotation", None)
    prefixes = tuple(f"{home}." for home in homes)
    return any(
        symbol.name.startswith(prefixes)
        for origin in filter(None, origins)
        for node in ast.walk(origin)
        if isinstance(node, ast.Name | ast.Attribute)
        for symbol in call.project.candidates(module, node)
    )


@upgrade(
    "numpy/ndarray.ptp",
    "numpy.ndarray.ptp(a, *args, **kwargs)",
    as_value="numpy.ptp",
    distinctive=True,
    examples=[
        Example("ints.ptp(), WIDE.T.ptp(1), (-A).ptp(axis=0, keepdims=True)", "1.26"),
        Example("np.ndarray.ptp(B, 0), list(map(np.ndarray.ptp, B))", "1.26"),
    ],
)
def ptp(call: Call) -> Decision:
    """`numpy.ptp` replaces the method `ptp`."""
    if call.is_method and _comes_from(call, "numpy.ma"):
        return None  # Masked arrays keep the method, and the function would ignore their mask.
    return "numpy.ptp(a, *args, **kwargs)"


@upgrade(
    "numpy/ndarray.tostring",
    "numpy.ndarray.tostring(a, order='C')",
    as_value="numpy.ndarray.tobytes",
    becomes=["numpy.ndarray.tobytes"],
    distinctive=True,
    examples=[Example("v.tostring(), B.tostring('F'), np.ndarray.tostring(ints)", "1.26")],
)
def tostring(call: Call) -> Decision:
    """`tobytes` replaces the method `tostring`."""
    is_unknown = call.is_method and call.facts("a").family is None
    if is_unknown and (call.literal("order") not in ("C", "F", "A") or _comes_from(call, *_OTHERS)):
        return None
    order = "order=order" if call.by_keyword("order") else "order" * call.passed("order")
    return f"a.tobytes({order})"


@upgrade(
    "numpy/ndarray.newbyteorder",
    "numpy.ndarray.newbyteorder(a, order='S', /)",
    distinctive=True,
    examples=[
        Example("x = ints.newbyteorder('>')\nx, np.shares_memory(x, ints)", "1.26"),
        Example("B.T.astype('>f4').byteswap().newbyteorder()", "1.26"),
    ],
)
def newbyteorder(call: Call) -> Decision:
    """A view with `dtype.newbyteorder()` replaces the method `newbyteorder` of arrays."""
    if call.is_method and not (call.facts("a").proven or _looks_like_data(call)):
        return None  # Data types still have the method.
    return f"a.view(a.dtype.newbyteorder({'order' * call.passed('order')}))"


def _looks_like_data(call: Call) -> bool:
    """Whether the receiver is, or the result is, used as only arrays are."""
    assert call.node is not None
    match call.argument("a"), call.module.parent(call.node):
        case (ast.Call(ast.Attribute(attr="byteswap")), _) | (_, ast.Attribute(attr="byteswap")):
            return True
    return call.facts("a").family == "numpy"


_ITEMSET = """
def _itemset(a, *args):
    *index, value = args
    if len(index) == 1 and isinstance(index[0], tuple):
        index = index[0]
    if len(index) > 1:
        a[tuple(index)] = value
    else:
        a.flat[index[0] if index else 0] = value
"""


@dataclass(frozen=True, kw_only=True)
class _Itemset(Calls):
    """Writes an assignment where the call is a statement, and the kind of index is known."""

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        project = codebase.analysis(Project)
        for finding in super().find(path, codebase, releases):
            module = project.module(path)
            call = module.node_at(finding.start, finding.end)
            if finding.fix and (text := _assignment(project, module, call)):
                yield replace(finding, fix=Fix((module.replace(module.parent(call), text),)))
            else:
                yield finding


def _assignment(project: Project, module: Module, call: ast.AST) -> str | None:
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.args):
        return None
    statement = module.parent(call)
    is_one_line = isinstance(statement, ast.Expr) and statement.lineno == statement.end_lineno
    is_plain = not any(isinstance(each, ast.Starred | ast.NamedExpr) for each in call.args)
    is_unbound = ast.unparse(call.func.value).endswith("ndarray")
    # An assignment evaluates its value first.
    sensitive = sensitive_arguments(project, module, call, True)
    is_reordered = len(call.args) in sensitive and len(sensitive) > 1
    if not (is_one_line and is_plain) or is_unbound or is_reordered:
        return None
    subscript = _subscript(project, module, call.func.value, call.args[:-1])
    array, value = as_primary(module.code(call.func.value)), module.code(call.args[-1])
    return subscript and f"{array}{subscript} = {value}"


def _subscript(
    project: Project, module: Module, array: ast.expr, index: list[ast.expr]
) -> str | None:
    """A single integer counts through the flattened array."""
    if len(index) == 1 and isinstance(index[0], ast.Tuple):
        index = index[0].elts
    if any(isinstance(each, ast.Starred) for each in index):
        return None
    text, arrays = ", ".join(map(module.code, index)), project.codebase.analysis(Arrays)
    if len(index) > 1 or (index and arrays.facts(module, array).ndim == 1):
        return f"[{text}]"
    if not index or arrays.facts(module, index[0]).ndim == 0:
        return f".flat[{text or 0}]"
    return None


itemset = _Itemset(
    name="numpy/ndarray.itemset",
    summary="An assignment replaces the method `itemset`, whose single integer was a flat index.",
    calls=["numpy.ndarray.itemset(a, *args)"],
    decide=lambda _: Rewrite("_itemset(a, *args)", helper=_ITEMSET),
    distinctive=True,
    examples=[
        Example("A.itemset(5, 9)\nA.itemset((2, 0), 8)\nA.itemset(0, -1, 7)\nA", "1.26"),
        Example("v.itemset(-1, 9)\nB.T.itemset(1, 8)\nw[1:2].itemset(7)\nv, B, w", "1.26"),
        Example("[WIDE.itemset(k, 9) for k in (6, (0, 1), (3,))], WIDE", "1.26"),
    ],
)


_STRIDES = attribute("strides") + r"(?![\[.])"


@focused(
    "numpy/ndarray.strides",
    "strides",
    clues=[_STRIDES],
    fate=Fate.DEPRECATED,
    examples=[Example("x = np.arange(4.0).reshape(2, 2)\nx.strides = 8, 16\nx", "1.26")],
)
def strides(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """Setting `strides` is deprecated: make a view with `as_strided`."""
    arrays = project.codebase.analysis(Arrays)
    for node in nearby.attributes.get("strides", ()):
        if isinstance(node.ctx, ast.Store) and arrays.facts(module, node.value).family == "numpy":
            yield _strided_view(project, module, node)


def _strided_view(project: Project, module: Module, target: ast.Attribute) -> Site:
    match statement := module.parent(target):
        case ast.Assign([ast.Attribute(ast.Name(name))], value) if _is_own(module, target):
            writer, steps = Writer(project, module, statement), module.code(value)
            function = writer.name("numpy.lib.stride_tricks.as_strided")
            steps = as_primary(steps) if isinstance(value, ast.Tuple | ast.NamedExpr) else steps
            if module.code(statement).count("#") == steps.count("#"):
                edit = module.replace(statement, f"{name} = {function}({name}, strides={steps})")
                fix = Fix((edit,), tuple(writer.imports))
                return Site(target, fix, f"only `{name}` refers to this array")
    return Site(target, advice="use the view wherever this array was used")


def _is_own(module: Module, target: ast.Attribute) -> bool:
    """Whether the array's variable is assigned in the same scope, so that it can be rebound."""
    bindings = module.scopes.reaching(ast.unparse(target.value), target)
    scope = module.scopes.around(target)
    return bool(bindings) and all(
        isinstance(x.node, ast.Name) and x.scope is scope for x in bindings
    )
