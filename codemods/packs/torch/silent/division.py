"""Division, which used to round towards zero."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from codemods.packs.torch.silent.file import File
from codemods.python.arrays import Facts
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, has_effects, search

_TRUNCATE = 'rounding_mode="trunc"'
_DIVIDE = '''
def _divide(dividend, divisor):
    """Divide as PyTorch did before 1.6, when integers gave an integer."""
    kind = torch.result_type(dividend, divisor)
    is_exact = kind.is_floating_point or kind.is_complex
    return torch.div(dividend, divisor, rounding_mode=None if is_exact else "trunc")
'''
_COUNTING_NAME = re.compile(r"(?:^|_)(?:counts?|index|indexes|indices|idxs?|inds?|ids?)$")
_KEEPS_INTEGERS = ("clamp", "clamp_", "view", "reshape", "unsqueeze", "squeeze", "expand_as")


def _operators(
    module: Module, kind: type[ast.operator]
) -> Iterator[tuple[ast.BinOp | ast.AugAssign, ast.expr, ast.expr]]:
    """Each use of an operator, plain or augmented, with its operands."""
    for node in module.nodes(ast.BinOp):
        if isinstance(node.op, kind):
            yield node, node.left, node.right
    for statement in module.nodes(ast.AugAssign):
        if isinstance(statement.op, kind):
            yield statement, statement.target, statement.value


def _has_tensor(left: Facts, right: Facts) -> bool:
    families = {left.family, right.family}
    return "torch" in families and families <= {"torch", "number", None}


def _counts(node: ast.expr) -> bool:
    """Whether the value is named like counts or positions."""
    match node:
        case ast.Call(func=ast.Attribute(value=inner, attr=method)) if method in _KEEPS_INTEGERS:
            return _counts(inner)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return bool(_COUNTING_NAME.search(name))
    return False


def _may_divide_integers(file: File, left: ast.expr, right: ast.expr) -> bool:
    """Whether something suggests an integer tensor, and nothing shows a float."""
    facts = {each: file.facts(each) for each in (left, right)}
    if not _has_tensor(facts[left], facts[right]):
        return False
    if any(each.kind and not each.is_integral for each in facts.values()):
        return False
    return any(
        known.family == "torch" and (known.is_integral or _counts(node))
        for node, known in facts.items()
    )


def _are_integers(file: File, *operands: ast.expr) -> bool:
    return all(file.facts(each).is_integral for each in operands)


def _truncated(
    file: File, node: ast.BinOp | ast.AugAssign, left: ast.expr, right: ast.expr
) -> Site:
    """An operator as a call that truncates."""
    new = f"torch.div(a, b, {_TRUNCATE})"
    if isinstance(node, ast.AugAssign):
        family = file.facts(left).family
        # An indexed tensor may be a copy, which has to be stored back.
        is_rebound = isinstance(left, ast.Subscript) or family == "number"
        if family is None or (is_rebound and has_effects(left)):
            return Site(node, advice=f"divide with `{_TRUNCATE}`")
        new = f"a = {new}" if is_rebound else f"a.div_(b, {_TRUNCATE})"
    return file.rewritten(node, new, a=left, b=right)


@search(
    "torch/integer-division",
    "torch",
    fate=Fate.CHANGED,
    changed_in="1.6",
    needs="1.8",
    examples=[
        Example("ints / 2, -20 / ints, (ints + 9) / ints / 2, (v > 0).sum() / 3", "1.4"),
        Example("ints.div(2), torch.div(ints, ints - 2), ints.clone().div_(-2)", "1.4"),
        Example("alias = ints\nints /= 2\nints[[0, 2]] /= -2\nalias", "1.4"),
        Example("def share(n):\n    return ints / n, ints.div(n)\nshare(2), share(2.5)", "1.4"),
        Example(
            "def mean(total, count):\n    return total / count.clamp(min=2)\n"
            "mean(ints, ints), mean(v, w)",
            "1.4",
        ),
    ],
)
def integer_division(project: Project, module: Module) -> Iterator[Site]:
    """Dividing integer tensors gave truncated integers, and now gives floats."""
    file = File(project, module)
    for node, left, right in _operators(module, ast.Div):
        if not _may_divide_integers(file, left, right):
            continue
        # In place, an integer tensor could only be divided by integers.
        is_in_place = isinstance(node, ast.AugAssign)
        if _are_integers(file, left, *([] if is_in_place else [right])):
            site = _truncated(file, node, left, right)
        elif is_in_place:
            site = Site(node, advice=f"if these are integers, divide with `{_TRUNCATE}`")
        else:
            site = file.rewritten(node, "_divide(a, b)", _DIVIDE, a=left, b=right)
        yield site.assuming(file.doubt(left, right))
    yield from _division_calls(file)


def _division_calls(file: File) -> Iterator[Site]:
    for call in file.operations("div", "div_"):
        left, right = call.argument(0, "input"), call.argument(1, "other")
        if call.has("rounding_mode") or not (left and right):
            continue
        if not _may_divide_integers(file, left, right):
            continue
        if _are_integers(file, left, *([] if call.name == "div_" else [right])):
            site = file.with_keyword(call.node, _TRUNCATE)
        elif call.name == "div_" or call.node.keywords:
            site = Site(call.node, advice=f"if these are integers, add `{_TRUNCATE}`")
        else:
            site = file.rewritten(call.node, "_divide(a, b)", _DIVIDE, a=left, b=right)
        yield site.assuming(call.assumes)


@search(
    "torch/floor_divide",
    "torch",
    fate=Fate.CHANGED,
    changed_in="1.13",
    needs="1.8",
    examples=[
        Example("ints // 2, v // w, -7 // ints, ints // 2.5", "1.4"),
        Example("alias = ints\nints //= 2\nA[0] //= -3\nalias, A", "1.7"),
        Example("torch.floor_divide(v, 2), ints.floor_divide(2), v.floor_divide_(w)", "1.7"),
        Example("torch.floor_divide(v, w, out=ties[:3])\nties", "1.7"),
    ],
)
def floor_divide(project: Project, module: Module) -> Iterator[Site]:
    """`//` and `floor_divide` rounded a tensor towards zero, and now round it down."""
    file = File(project, module)
    for node, left, right in _operators(module, ast.FloorDiv):
        if _has_tensor(file.facts(left), file.facts(right)):
            site = _truncated(file, node, left, right).assuming(file.doubt(left, right))
            in_place = "`//=` worked in place, as it has since 1.5"
            yield site.assuming(in_place if isinstance(node, ast.AugAssign) else None)
    yield from _floor_divide_calls(file)


def _floor_divide_calls(file: File) -> Iterator[Site]:
    for call in file.operations("floor_divide", "floor_divide_"):
        left, right = call.argument(0, "input"), call.argument(1, "other")
        if left and right:
            out = call.argument(2, "out")
            operands = {"a": left, "b": right, **({"c": out} if out else {})}
            head = "torch.div(a, " if file.callee(call.node).startswith("torch.") else "a.div("
            head = "a.div_(" if call.name.endswith("_") else head
            new = f"{head}b, {_TRUNCATE}{', out=c' if out else ''})"
            yield file.rewritten(call.node, new, None, **operands).assuming(call.assumes)
