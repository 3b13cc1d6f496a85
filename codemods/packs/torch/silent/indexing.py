"""Masks, which used to be bytes, and lists, which used to be read as tuples of indices."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.model import Fix
from codemods.packs.torch.silent.file import File
from codemods.python.arrays import Facts
from codemods.python.arrays.dtypes import CASTS
from codemods.python.clues import CLOSE, ITEM
from codemods.python.evidence import Evidence
from codemods.python.excerpts import Excerpt
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, focused, search

_MASKED = ("masked_fill", "masked_fill_", "masked_select", "masked_scatter", "masked_scatter_")
_MASK = "mask = torch.ByteTensor([1, 0, 1])\n"
_BYTES = ("uint8", r"\.byte\(", "ByteTensor")
_ONE_MINUS = rf"1(?<![\w.]1){CLOSE}-"
_LIST_OR_NAME_AS_INDEX = r"\[[\s(]*+(?:[^][]*+\[|(?!None)[^\W\d]\w*+[\s)]*+\])"
_AXES = (
    r"slice\(",
    r"\[(?<![\w)\]]\[)(?:[^][]*, *)?(?:None|\.\.\.) *[],]",
    r"\[\[(?<=[\w)\]]\[\[)(?<!Callable\[\[)",
    r"= *\[\[",
)
"""Signs of a list whose items each index an axis."""
_ONLY_A_MASK = "it is used as a mask, because the result holds `bool` where it held `uint8`"
# A list of this many items was always one index.
_LONG_LIST = 32


def _is_tensor_of(facts: Facts, dtype: str) -> bool:
    return facts.family == "torch" and facts.dtype == dtype


def _masks(file: File) -> Iterator[tuple[ast.expr, str | None]]:
    """What stands where a mask can, with what is assumed of the indexed value."""
    for call in file.operations(*_MASKED, distinctive=True):
        if mask := call.argument(1, "mask"):
            yield mask, None
    for call in file.operations("where"):
        is_function = file.callee(call.node) == "torch.where"
        if len(call.operands) == 3:
            yield call.operands[0 if is_function else 1], None
    makes_bytes = any(word in file.module.text for word in ("uint8", ".byte(", "ByteTensor"))
    for node in (file.nearby or file.module).nodes(ast.Subscript) if makes_bytes else ():
        for index in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
            if isinstance(index, ast.Constant | ast.Slice) or file.facts(index).family != "torch":
                continue
            if file.facts(node.value).family in ("torch", None):
                yield index, file.doubt(node.value)


@focused(
    "torch/uint8-mask",
    "torch",
    *_MASKED,
    clues=(*_BYTES, "masked_"),
    evidence=Evidence(
        _BYTES, [rf"\[(?<=[\w)\]]\[)({ITEM}(?:,{ITEM})*+)", r"(?:masked_|where)((?s:.*))"]
    ),
    fate=Fate.REJECTED,
    needs="1.2",
    examples=[
        Example(_MASK + "v.masked_fill(mask, 9), torch.masked_select(v, 1 - mask)", "1.4"),
        Example(_MASK + "A[:, mask] = B\nA, v[mask * 2], torch.where(mask, v, w)", "1.4"),
        Example("v.masked_scatter_(mask=(w > 0).byte(), source=ties)", "1.7"),
    ],
)
def uint8_mask(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """A mask must hold `bool`; one of `uint8` is an error or a warning."""
    file = File(project, module, nearby)
    for mask, assumes in _masks(file):
        if _is_tensor_of(file.facts(mask), "uint8"):
            yield file.rewritten(mask, "x.bool()", x=mask).assuming(assumes or file.doubt(mask))


def _negations(file: File, *, proven: bool) -> Iterator[Site]:
    """Each `1 - mask` on truth values."""
    for node in (file.nearby or file.module).nodes(ast.BinOp):
        match node:
            case ast.BinOp(ast.Constant(value=1), ast.Sub(), mask):
                facts = file.facts(mask)
                if _is_tensor_of(facts, "bool") and facts.proven == proven:
                    site = file.rewritten(node, "~x", x=mask).assuming(file.doubt(mask))
                    yield site.assuming(None if _is_masking(file, node) else _ONLY_A_MASK)


def _is_masking(file: File, node: ast.expr) -> bool:
    """Whether it makes no difference that the value holds `bool` rather than `uint8`."""
    parent = file.module.parent(node)
    if isinstance(parent, ast.Attribute):
        return parent.attr in (*CASTS, "type_as", "nonzero", "sum")
    masks = (call.argument(1, "mask") for call in file.operations(*_MASKED, distinctive=True))
    return getattr(parent, "slice", None) is node or node in masks


@focused(
    "torch/mask-subtraction",
    "torch",
    clues=[_ONE_MINUS],
    evidence=Evidence(),
    fate=Fate.REJECTED,
    needs="1.2",
    examples=[Example("mask = v > 0\nv[1 - mask], (1 - v.eq(3)).float(), w[1 - (v < w)]", "1.0")],
)
def mask_subtraction(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """Comparisons give `bool`, for which `1 - mask` is an error; write `~mask`."""
    return _negations(File(project, module, nearby), proven=True)


@search(
    "torch/mask-negation",
    "torch",
    fate=Fate.CHANGED,
    changed_in="1.2",
    needs="1.2",
    examples=[
        Example(_MASK + "~mask, v[~mask]", "1.0"),
        Example("def pick(x):\n    return x.masked_fill(1 - (x > 0), 9)\npick(v)", "1.0"),
    ],
)
def mask_negation(project: Project, module: Module) -> Iterator[Site]:
    """`~mask` and `1 - mask` were the same; now `bool` needs the first and `uint8` the second."""
    file = File(project, module)
    yield from _negations(file, proven=False)
    for node in module.nodes(ast.UnaryOp):
        if isinstance(node.op, ast.Invert) and _is_tensor_of(file.facts(node.operand), "uint8"):
            yield file.rewritten(node, "1 - x", x=node.operand).assuming(file.doubt(node.operand))


def _indexes_an_axis(file: File, item: ast.expr) -> bool:
    """Whether an item makes its list a tuple of indices rather than one list of positions."""
    if isinstance(item, ast.Constant):
        return item.value in (None, ...)
    if any(file.callee(each) == "builtins.slice" for each in file.origins(item)):
        return True
    facts = file.facts(item)
    return facts.proven and (facts.family == "sequence" or (facts.is_array and bool(facts.ndim)))


def _is_list_of_indices(file: File, node: ast.expr) -> bool:
    match node:
        case ast.List(elts=items):
            return len(items) < _LONG_LIST and any(_indexes_an_axis(file, x) for x in items)
        case ast.ListComp(elt=ast.IfExp(body=first, orelse=second)):
            return _indexes_an_axis(file, first) or _indexes_an_axis(file, second)
        case ast.ListComp(elt=item):
            return file.callee(item) == "builtins.slice"
        case ast.BinOp(op=ast.Add() | ast.Mult()):
            return _is_list_of_indices(file, node.left) or _is_list_of_indices(file, node.right)
    return False


def _as_tuple(file: File, index: ast.expr) -> Site:
    """A list display of several items just loses its brackets."""
    items = index.elts if isinstance(index, ast.List) else []
    if len(items) < 2 or ast.Starred in map(type, items):
        return file.rewritten(index, "tuple(x)", x=index)
    return Site(index, Fix((file.module.replace(index, file.module.code(index)[1:-1]),)))


@focused(
    "torch/list-index",
    "torch",
    clues=[_LIST_OR_NAME_AS_INDEX],
    evidence=Evidence(_AXES, [_LIST_OR_NAME_AS_INDEX]),
    fate=Fate.REJECTED,
    examples=[
        Example("A[[[0, 1], [1, 0]]], TALL[[slice(1, 3), None]]", "1.7"),
        Example("at = [slice(None)] * BATCH.dim()\nat[1] = 0\nBATCH[at] = 9\nBATCH", "1.4"),
    ],
)
def list_index(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """Indexing several axes with a list is deprecated; index with a tuple."""
    file = File(project, module)
    for node in nearby.nodes(ast.Subscript):
        origins = file.origins(node.slice)
        is_listed = origins and all(_is_list_of_indices(file, each) for each in origins)
        if is_listed and file.facts(node.value).family == "torch":
            yield _as_tuple(file, node.slice).assuming(file.doubt(node.value))
