"""What the context of a type object needs from it, and how to write that today."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, IntEnum

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.nodes import Node
from codemods.edits import apply
from codemods.model import Edit
from codemods.packs.aten.dispatch import is_dispatched_on
from codemods.packs.aten.method_calls import (
    Call,
    as_call,
    call_on,
    call_with,
    declaration_of,
    is_pure,
    library_name,
)
from codemods.packs.aten.type_objects.expressions import TypeObject, spanning


class Kind(Enum):
    """The rule that reports a use."""

    DISPATCH = "type-in-dispatch"
    IS_CUDA = "type.is_cuda"
    SCALAR_TYPE = "type.scalarType"
    QUERY = "type-queries"
    OPTIONS = "type-as-options"
    COMPARISON = "type-comparison"
    FIRST = "type-first"
    FACTORY = "type-factories"
    CONVERSION = "toType"
    VARIABLE = "Type"
    OTHER = "type"


class Evidence(IntEnum):
    """What a context says about an `x.type()` whose `x` is of unknown class."""

    NONE = 0
    LIKELY = 1
    PROOF = 2


@dataclass(frozen=True, slots=True)
class Use:
    """One context of a type object."""

    kind: Kind
    edits: tuple[Edit, ...] | None = None
    """None if there is no mechanical rewrite."""
    evidence: Evidence = Evidence.NONE
    as_dtype: tuple[Edit, ...] | None = None
    """The edits if a variable becomes a `ScalarType`. None if that would not do."""
    is_gone: bool = False
    """Whether the context no longer takes any type object, even `at::CPU(k)`."""
    partner: TypeObject | None = None
    """The other side of a comparison, which the edits cover too."""


_DTYPE = "scalar_type()", "dtype().toScalarType()"
_QUERIES: dict[str, tuple[Kind, Evidence, str, str | None]] = {
    "is_cuda": (Kind.IS_CUDA, Evidence.PROOF, "is_cuda()", "device().is_cuda()"),
    "scalarType": (Kind.SCALAR_TYPE, Evidence.LIKELY, *_DTYPE),
    "ScalarType": (Kind.SCALAR_TYPE, Evidence.LIKELY, *_DTYPE),
    "backend": (Kind.QUERY, Evidence.LIKELY, "options().backend()", "backend()"),
    "device_type": (Kind.QUERY, Evidence.LIKELY, "device().type()", "device().type()"),
    "is_sparse": (Kind.QUERY, Evidence.LIKELY, "is_sparse()", "is_sparse()"),
    "is_sparse_csr": (Kind.QUERY, Evidence.LIKELY, "is_sparse_csr()", "is_sparse_csr()"),
    "typeMeta": (Kind.QUERY, Evidence.LIKELY, "dtype()", "dtype()"),
    "elementSizeInBytes": (Kind.QUERY, Evidence.LIKELY, "element_size()", "dtype().itemsize()"),
    "layout": (Kind.QUERY, Evidence.NONE, "layout()", "layout()"),
    "toString": (Kind.QUERY, Evidence.NONE, "toString()", None),
}
"""For each method: its rule, its evidence, and its replacements on a tensor and on options."""
_GONE_QUERIES = ("ScalarType", "elementSizeInBytes")

_SIZED = {
    *("empty", "zeros", "ones", "full", "eye", "rand", "randn", "randint", "randperm"),
    *("arange", "range", "linspace", "logspace"),
    *(f"{each}_window" for each in ("bartlett", "blackman", "hamming", "hann")),
}
"""The factories that were also methods of a type object, or took one first."""
_FACTORIES = _SIZED | {
    *(f"{each}_like" for each in ("empty", "full", "ones", "rand", "randint", "randn", "zeros")),
    *("empty_strided", "from_blob", "scalar_tensor", "sparse_coo_tensor", "tensor"),
    *("tril_indices", "triu_indices", "TensorOptions"),
}
_NEW = ("new_empty", "new_empty_strided", "new_full", "new_ones", "new_zeros")
_MESSAGE = re.compile(
    r"(?:AT|TORCH)_(?:(?P<checks>CHECK\w*|ASSERTM|INTERNAL_ASSERT)|ERROR|WARN\w*)|(?:c10|at)::str"
)
_COMPARING_CHECK = re.compile(r".*_(?:EQ|NE|LT|LE|GT|GE)")


def use_of(codebase: Codebase, found: TypeObject) -> Use:
    """Decide from the expression around a type object."""
    node, use = found.node, None
    if member := call_on(node):
        use = _query(found, member) or _factory_method(found, member)
    elif is_dispatched_on(codebase, node):
        kept = None if found.is_changed else ()
        use = Use(Kind.DISPATCH, found.as_dtype(), Evidence.PROOF, as_dtype=kept, is_gone=True)
    elif call := call_with(node):
        use = _argument(codebase, found, call)
    elif node.parent and node.parent.kind == "binary_expression":
        use = _operand(codebase, found, node.parent)
    elif _initialises_options(codebase, node):
        use = Use(Kind.OPTIONS, found.as_options, Evidence.LIKELY)
    return use or Use(Kind.OTHER)


def _query(found: TypeObject, call: Call) -> Use | None:
    name, source = call.name.text, call.node.source
    if call.arguments:
        return None
    dropped = (layout.replace(source, found.node.end, call.node.end, ""),)
    if name == "options":
        return Use(Kind.OPTIONS, (*found.as_options, *dropped))
    if name not in _QUERIES:
        return None
    kind, evidence, of_tensor, of_options = _QUERIES[name]
    as_dtype = dropped if kind is Kind.SCALAR_TYPE and not found.is_changed else None
    edits = found.asked(call, of_tensor, of_options)
    return Use(kind, edits, evidence, as_dtype, is_gone=name in _GONE_QUERIES)


def _factory_method(found: TypeObject, call: Call) -> Use | None:
    """`type.zeros(sizes)` becomes `at::zeros(sizes, options)`."""
    name, given = call.name.text, call.arguments
    if name == "tensor" and len(given) <= 2:
        name = "empty_strided" if len(given) == 2 else "empty"
    elif name == "tensorFromBlob":
        name = "from_blob"
    elif name not in _SIZED:
        return None
    source, options = call.node.source, _options_text(found)
    opening = source.code.index("(", call.name.end) + 1
    head = layout.replace(source, found.node.end, opening, f"at::{name}(").text
    last = given[-1].end if given else opening
    tail = Edit(last, last, f", {options}" if given else f"{{0}}, {options}")
    edits = Edit(found.node.start, opening, head), tail
    return Use(Kind.FACTORY, edits, Evidence.LIKELY, is_gone=True)


def _options_text(found: TypeObject) -> str:
    node = found.node
    return apply(node.source.text, found.as_options, node.start, node.end)


def _argument(codebase: Codebase, found: TypeObject, call: Node) -> Use | None:
    given, callee = layout.arguments(call), call.field("function")
    is_first, is_last = given[0] == found.node, given[-1] == found.node
    if (method := as_call(call)) and method.name.text in ("to", "toType", *_NEW):
        if method.on_tensor(codebase) is False:
            return None
        if method.name.text == "toType":
            return _conversion(found, method) if is_first else None
        evidence = Evidence.NONE if method.name.text == "to" else Evidence.LIKELY
        return Use(Kind.OPTIONS, found.as_options, evidence)
    if callee and (message := _MESSAGE.fullmatch(callee.text)):
        is_text = not ((message["checks"] and is_first) or _COMPARING_CHECK.fullmatch(callee.text))
        return _printed(found) if is_text else None
    name = library_name(codebase, callee)
    if name in _SIZED and is_first and not is_last:
        moved = Edit(given[-1].end, given[-1].end, f", {_options_text(found)}")
        gap = layout.replace(call.source, found.node.end, given[1].start, "").text.lstrip()
        edits = Edit(found.node.start, given[1].start, gap), moved
        return Use(Kind.FIRST, edits, Evidence.PROOF, is_gone=True)
    if name in _FACTORIES and (is_last or ((name or "").endswith("_like") and not is_first)):
        return Use(Kind.OPTIONS, found.as_options, Evidence.LIKELY)
    return None


def _conversion(found: TypeObject, call: Call) -> Use:
    """`x.toType(y.type())` moved `x` to the backend of `y`, besides changing its dtype."""
    getter, edits = found.tensor, found.as_options
    if getter and found.node == found.root and (not getter.receiver or is_pure(getter.receiver)):
        prefix = getter.receiver.text + getter.operator if getter.receiver else ""
        dtype = Edit(found.node.end, found.node.end, f", {prefix}scalar_type()")
        edits = getter.renamed("device"), dtype
    return Use(Kind.CONVERSION, (call.renamed("to"), *edits), Evidence.LIKELY, is_gone=True)


def _printed(found: TypeObject) -> Use | None:
    return Use(Kind.QUERY, (found.tensor.renamed("toString"),)) if found.tensor else None


def _operand(codebase: Codebase, found: TypeObject, binary: Node) -> Use | None:
    left, operator, right = (binary.field(each) for each in ("left", "operator", "right"))
    if not (left and operator and right):
        return None
    if operator.text == "<<" and right == found.node:
        return _printed(found)
    other = spanning(codebase, right if left == found.node else left)
    if operator.text not in ("==", "!=") or other is None:
        return None
    known = other.getter.on_tensor(codebase) if other.getter else True
    if known is False:
        return None
    edits = *_type_equal(left, operator, right), *found.as_options, *other.as_options
    evidence = Evidence.PROOF if known else Evidence.NONE
    return Use(Kind.COMPARISON, edits, evidence, partner=other)


def _type_equal(left: Node, operator: Node, right: Node) -> list[Edit]:
    """Both operands are postfix expressions, so the result needs no parentheses."""
    text = left.source.text
    before, after = text[left.end : operator.start], text[operator.end : right.start]
    gap = before + after.lstrip(" \t") if before.strip(" \t") else after
    edits = [Edit(left.start, left.start, "!")] if operator.text == "!=" else []
    call = ".type_equal(" + (gap if gap.strip(" \t") else "")
    return [*edits, Edit(left.end, right.start, call), Edit(right.end, right.end, ")")]


def _initialises_options(codebase: Codebase, node: Node) -> bool:
    declared = declaration_of(node)
    return bool(declared and library_name(codebase, declared.field("type")) == "TensorOptions")
