"""Lists and iterators where NumPy now wants a tuple, a sequence or a regular shape."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.numpy.silent.displays import uneven
from codemods.packs.numpy.silent.numbers import number
from codemods.packs.numpy.silent.sites import File, Swap, argument, expressions
from codemods.packs.numpy.silent.star import NAMESPACES, hiding_import
from codemods.python.clues import BRACKETED, CLOSE, ITEM, unless_called, word
from codemods.python.evidence import Evidence
from codemods.python.upgrades import Call, Decision, Example, Fate, upgrade
from codemods.python.upgrades.searches import Site

_STACKERS = {
    "stack": "arrays",
    **dict.fromkeys(("vstack", "hstack", "dstack", "column_stack"), "tup"),
}
_CONVERTERS = ("array", "asarray", "asanyarray")
_REST_OF_HEADER = r"[^\n]{0,200}:[ \t]*+\r?\n[ \t]++\w"
"""Rules a `for` statement out at once: a search for its closing bracket would read the file."""
_NOT_RAGGED = rf"\s*+(?:\w++[(\[.]|[(\[][-+\d.,ej\s]++[)\]]|{ITEM},\s*+dtype\b)"
"""Arguments that start with neither a variable nor a nested display, or that have a dtype."""
_VARIABLES_AS_ROWS = r"array\(\s*+[\[(](?:\s*+[^\W\d]\w*+\s*+,?){2,}[])]"
_ITERATORS = {f"builtins.{name}" for name in ("map", "zip", "filter", "reversed", "iter", "set")}
_SCALAR = -1
"""Stands for the length of an item that has none."""


@upgrade(
    "numpy/ragged-array",
    *(f"numpy.{name}(data, /, **kwargs)" for name in _CONVERTERS),
    clues=[unless_called(name, _NOT_RAGGED) for name in _CONVERTERS],
    evidence=Evidence([uneven, _VARIABLES_AS_ROWS], [r"array\("]),
    fate=Fate.REJECTED,
    examples=[
        Example("np.array([[1], [1, 2]]).tolist(), np.asarray((1, [2.5, 3])).tolist()", "1.19"),
        Example("rows = [[[1], [2]], [[1, 2], [3, 4]]]\nnp.array(rows).shape", "1.19"),
        Example("np.array([v, ties]).tolist()", "1.19"),
    ],
)
def ragged_array(call: Call) -> Decision:
    """Rows of different lengths no longer make an array of objects: pass `dtype=object`."""
    file, data = File(call.project, call.module), call.argument("data")
    keywords = {getattr(each, "arg", None) for each in call.extras("kwargs")}
    if data is None or keywords & {"dtype", None} or file.expects_failure(data):
        return None
    rows = file.origin(data)
    if not _is_ragged(file, [rows]) or not _is_left_alone(file, rows):
        return None
    if _handles_value_error(file, data) and not call.releases.predates("numpy", "1.24"):
        return None
    return f"{call.signature.function}(data, dtype=object, **kwargs)"


def _handles_value_error(file: File, node: ast.expr) -> bool:
    attempts = (each for each in file.module.ancestors(node) if isinstance(each, ast.Try))
    caught = (handler.type for each in attempts for handler in each.handlers)
    return any("ValueError" in ast.unparse(each) for each in caught if each)


def _is_left_alone(file: File, value: ast.expr) -> bool:
    """Whether the code takes no item or method of the value, by which it could change it."""
    parents = map(file.module.parent, file.reads(value))
    return not any(isinstance(each, ast.Subscript | ast.Attribute) for each in parents)


def _is_ragged(file: File, level: list[ast.expr]) -> bool:
    """Whether the items at this depth of a literal, or at a greater one, differ in length."""
    lengths = {_length(file, each) for each in level} - {None} if level[1:] else set()
    deeper = [
        item for each in level if isinstance(each, ast.List | ast.Tuple) for item in each.elts
    ]
    return len(lengths) > 1 or (bool(deeper) and _is_ragged(file, deeper))


def _length(file: File, node: ast.expr) -> int | None:
    match node:
        case ast.List(items) | ast.Tuple(items):
            return None if ast.Starred in map(type, items) else len(items)
        case ast.Constant() | ast.UnaryOp(operand=ast.Constant()):
            return _SCALAR
        case ast.Starred():
            return None
    facts = file.facts(node)
    return facts.shape[0] if facts.family == "numpy" and facts.shape else None


@expressions(
    "numpy/list-of-slices",
    words=("slice",),
    clues=[rf"{word('slice')}{CLOSE}\("],
    fate=Fate.REJECTED,
    examples=[
        Example("index = [slice(None)] * BATCH.ndim\nindex[1] = 0\nBATCH[index]", "1.19"),
        Example("x = A.copy()\nx[[slice(0, n) for n in (1, 2)]] = 0\nx", "1.19"),
        Example("index = []\nfor n in (2, 1):\n    index.append(slice(n))\nA[index]", "1.19"),
    ],
)
def list_of_slices(file: File) -> Iterator[Site]:
    """A list of slices is no longer an index: make it a tuple."""
    for node in file.nodes(ast.Subscript):
        lists = _assigned(file, node.slice)
        if all(map(_is_list, lists)) and any(_gets_slices(file, each) for each in lists):
            facts = file.facts(node.value)
            is_likely = facts.family is None and _may_be_array(file, node.value)
            if facts.family == "numpy" or is_likely:
                yield _tuple_index(file, node)


@expressions(
    "numpy/nested-list-index",
    fate=Fate.CHANGED,
    changed_in="1.23",
    examples=[
        Example("WIDE[[[0, 1], [3, 0]]], A[[None, 1]], A[[..., 0]]", "1.19"),
        Example("index = [np.array([2, 0]), np.array([1, 1])]\nB[index]", "1.19"),
    ],
)
def nested_list_index(file: File) -> Iterator[Site]:
    """A list of sequences now indexes the first axis, not one axis each: make it a tuple."""
    for node in file.nodes(ast.Subscript):
        index = file.origin(node.slice)
        if (
            isinstance(index, ast.List)
            and any(_spans_an_axis(file, each) for each in index.elts)
            and not _gets_slices(file, index)
            and file.facts(node.value).family == "numpy"
        ):
            yield _tuple_index(file, node)


def _tuple_index(file: File, node: ast.Subscript) -> Site:
    indexed = " ".join(file.module.code(node.value).split())
    assumes = None if file.facts(node.value).proven else f"`{indexed}` is a numpy array"
    swap = file.passed_to(node.slice, "builtins.tuple")
    match node.slice:
        case ast.List([_, _, *_] as items) if ast.Starred not in map(type, items):
            swap = Swap(node.slice, swap.code[1:-1])
    return file.site(node, swap, assumes=assumes)


def _assigned(file: File, node: ast.expr) -> list[ast.expr]:
    """Each expression that a variable may hold, apart from what `+=` adds. Else the node."""
    if not isinstance(node, ast.Name):
        return [node]
    module, scopes = file.module, file.module.scopes
    bindings = scopes.reaching(node.id, node)
    if any(isinstance(module.parent(each.node), ast.AugAssign) for each in bindings):
        bindings = bindings[0].scope.bindings[node.id]
    plain = [x.node for x in bindings if not isinstance(module.parent(x.node), ast.AugAssign)]
    return [module.assigned_value(each) or node for each in plain]


def _is_list(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mult):
        return _is_list(node.left) or _is_list(node.right)
    return isinstance(node, ast.List | ast.ListComp)


def _gets_slices(file: File, value: ast.expr) -> bool:
    """Whether a list is made with slices, or has some put into it later."""
    parts: list[ast.AST] = [value]
    for parent in map(file.module.parent, file.reads(value)):
        match parent:
            case ast.Attribute(attr="append" | "insert" | "extend"):
                parts.append(file.module.parent(parent))
            case ast.Subscript(ctx=ast.Store()) | ast.AugAssign():
                parts.append(file.module.statement(parent))
    return any(_is_slice_item(file, each) for part in parts for each in ast.walk(part))


def _is_slice_item(file: File, node: ast.AST) -> bool:
    """Whether the node is a slice object that is kept, rather than used as an index."""
    if not isinstance(node, ast.Call | ast.Name):
        return False
    is_slice = file.callee(file.origin(node)) == "builtins.slice"
    return is_slice and not isinstance(file.module.parent(node), ast.Subscript | ast.Attribute)


def _may_be_array(file: File, node: ast.expr) -> bool:
    """Whether a value is likely NumPy's. Tensors and `ogrid` still take a list of slices."""
    text, symbol = file.module.text, file.project.resolve(file.module, node)
    return "numpy" in text and "torch" not in text and not (symbol and symbol.path is None)


def _spans_an_axis(file: File, node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return node.value is None or node.value is ...
    if isinstance(node, ast.Starred):
        return False
    facts = file.facts(node)
    return (
        facts.family == "sequence"
        or (facts.family == "numpy" and bool(facts.ndim))
        or file.symbol(node) in ("numpy.newaxis", "builtins.Ellipsis")
    )


@expressions(
    "numpy/stack-iterator",
    words=[f"numpy.{name}" for name in _STACKERS],
    clues=[unless_called(name, rf"\s*+(?=\[|\(\w++,){BRACKETED}\s*+[,)]") for name in _STACKERS],
    fate=Fate.REJECTED,
    examples=[
        Example("np.vstack(row * 2 for row in B), np.stack((r for r in B), axis=1)", "1.19"),
        Example("rows = map(np.negative, B)\nnp.hstack(rows), np.column_stack(zip(v, w))", "1.19"),
        Example("np.dstack({'a': v, 'b': w}.values())", "1.19"),
    ],
)
def stack_iterator(file: File) -> Iterator[Site]:
    """`numpy.stack` and its kin no longer take an iterator: pass a list."""
    for function, parameter in _STACKERS.items():
        for call in file.calls(function):
            arrays = argument(call, 0, parameter)
            if isinstance(arrays, ast.GeneratorExp):
                code = f"[{file.module.code(arrays)[1:-1]}]"
                shares_brackets = file.module.end(arrays) == file.module.end(call)
                yield file.site(call, Swap(arrays, f"({code})" if shares_brackets else code))
            elif arrays and _is_iterator(file, file.origin(arrays)):
                yield file.site(call, file.passed_to(arrays, "builtins.list"))


def _is_iterator(file: File, node: ast.expr) -> bool:
    """Whether the value can be iterated but not indexed."""
    match node:
        case ast.GeneratorExp() | ast.Set() | ast.SetComp():
            return True
        case ast.Call(ast.Attribute(mapping, "values"), [], []):
            return file.facts(mapping).family != "torch"
    callee = file.callee(node) or ""
    return callee in _ITERATORS or (callee.startswith("itertools.") and callee != "itertools.tee")


@expressions(
    "numpy/sum-generator",
    clues=[rf"{word('for')}(?!{_REST_OF_HEADER})(?!{ITEM}(?:,{ITEM})*+[]}}])"],
    words=[f"{each}.sum" for each in NAMESPACES],
    fate=Fate.REJECTED,
    examples=[
        Example("np.sum(row * 2 for row in B), np.sum((r for r in B), axis=1)", "1.26"),
        Example("from numpy import *\nsquares = (x * x for x in v)\nsum(squares)", "1.19"),
    ],
)
def sum_generator(file: File) -> Iterator[Site]:
    """`numpy.sum` no longer takes a generator: use the builtin `sum`, as it did."""
    is_hidden = hiding_import(file.project, file.module, "sum") is not None
    hidden = [call for call, _ in file.builtin_calls("sum")] if is_hidden else []
    builtin = "{builtins}.sum" if is_hidden else "{builtins.sum}"
    for call in (*file.calls("sum"), *hidden):
        if call.args and isinstance(file.origin(call.args[0]), ast.GeneratorExp):
            yield _summed_by(file, call, builtin)


def _summed_by(file: File, call: ast.Call, function: str) -> Site:
    """Call another function, without the axis that NumPy ignored for a generator."""
    generator, others = call.args[0], [*call.args[1:], *call.keywords]
    if not others:
        return file.site(call, Swap(call.func, "", function))
    axis = argument(call, 1, "axis")
    if others[1:] or number(axis) is None or "#" in file.module.code(call):
        return Site(call, advice="it ignored every other argument but `out`")
    code = file.module.code(generator)
    bracketed = code if isinstance(generator, ast.GeneratorExp) else f"({code})"
    return file.site(call, Swap(call, bracketed, function))
