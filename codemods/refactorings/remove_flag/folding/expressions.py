"""One step of simplifying an expression that holds a marker."""

from __future__ import annotations

import ast
import re

from codemods.model import Edit
from codemods.python import layout
from codemods.python.module import Module
from codemods.python.precedence import as_primary, parenthesize
from codemods.refactorings.remove_flag.blocks import without_comments
from codemods.refactorings.remove_flag.folding.conditions import (
    Conditions,
    compared,
    standalone,
    truth,
)
from codemods.refactorings.remove_flag.markers import Constant, marked

_BLANKS = " \t\r\n\\"


def simplify(conditions: Conditions, node: ast.expr) -> list[Edit]:
    """Edits inside the node or its parentheses; none if the markers decide nothing about it."""
    module = conditions.module
    if fixed := _value(conditions, node):
        return [_replace(module, node, fixed.marker)]
    match node:
        case ast.BoolOp():
            return _shorten(conditions, node)
        case ast.IfExp(test, body, orelse) if marked(test):
            return [_replace(module, node, module.code(body if truth(test) else orelse))]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return _drop_filter(module, node.generators)
    return []


def _value(conditions: Conditions, node: ast.expr) -> Constant | None:
    if isinstance(node, ast.Compare):
        return compared(node)
    if isinstance(node, ast.Call) and conditions.is_bool_call(node):
        fixed = marked(node.args[0])
        return Constant.of(bool(fixed.value)) if fixed else None
    if isinstance(node, ast.Call):
        return conditions.type_test(node)
    known = truth(node)
    if known is None or marked(node) or not conditions.is_inert(node):
        return None
    is_boolean = isinstance(node, ast.UnaryOp) or conditions.is_tested(node)
    return Constant.of(known) if is_boolean else None


def _shorten(conditions: Conditions, node: ast.BoolOp) -> list[Edit]:
    """Drop the operands after one that decides, or one that cannot decide."""
    deciding, last = isinstance(node.op, ast.Or), len(node.values) - 1
    for index, operand in enumerate(node.values):
        known = truth(operand)
        if known is deciding and index < last:
            return _drop_operands(conditions.module, node, index + 1, last)
        is_idle = known is (not deciding) and conditions.is_inert(operand)
        if is_idle and (index < last or conditions.is_tested(node)):
            return _drop_operands(conditions.module, node, index, index)
    return []


def _drop_operands(module: Module, node: ast.BoolOp, first: int, last: int) -> list[Edit]:
    operands, code = node.values, module.code(node)
    kept = operands[:first] + operands[last + 1 :]
    if len(kept) == 1 and (marked(kept[0]) or without_comments(code) == code):
        return [_replace(module, node, module.code(kept[0]))]
    if first == 0:
        rest = module.text[_keyword(module, operands[last], operands[last + 1])[1] :]
        return [Edit(module.start(node), len(module.text) - len(rest.lstrip(_BLANKS)), "")]
    start = _keyword(module, operands[first - 1], operands[first])[0]
    if last + 1 < len(operands):
        return [Edit(start, _keyword(module, operands[last], operands[last + 1])[0], "")]
    start, end = _before_blanks(module, operands[first - 1], start), module.end(node)
    if layout.starts_line(module, start) and not module.text[end : module.lines.end(end)].strip():
        start, end = module.lines.start(start), module.lines.next(end)
    return [Edit(start, end, "")]


def _keyword(module: Module, left: ast.AST, right: ast.AST) -> tuple[int, int]:
    """The span of the one word between two nodes."""
    start = module.end(left)
    gap = without_comments(module.text[start : module.start(right)])
    word = next(re.finditer(r"\w+", gap))
    return start + word.start(), start + word.end()


def _before_blanks(module: Module, left: ast.AST, offset: int) -> int:
    """Step back from `offset` towards a node, but not into a comment."""
    gap = module.text[module.end(left) : offset]
    return offset if "#" in gap else module.end(left) + len(gap.rstrip(_BLANKS))


def _drop_filter(module: Module, generators: list[ast.comprehension]) -> list[Edit]:
    for generator in generators:
        for left, test in zip([generator.iter, *generator.ifs], generator.ifs, strict=False):
            if marked(test) and truth(test):
                start, after = _keyword(module, left, test)
                end = module.end(test)
                for _ in range(without_comments(module.text[after:end]).count("(")):
                    end += without_comments(module.text[end:]).index(")") + 1
                return [Edit(_before_blanks(module, left, start), end, "")]
    return []


def _replace(module: Module, node: ast.expr, text: str) -> Edit:
    """Put `text` in the node's place, with just the parentheses that it needs."""
    start, end = module.span(node)
    before, after = module.text[:start].rstrip(), module.text[end:].lstrip()
    parent = module.parent(node)
    line = module.text[module.lines.start(len(before)) : len(before)]
    if not (before.endswith("(") and after.startswith(")")) or "#" in line:
        text = standalone(parenthesize(module, node, text))
        return Edit(start, end, f"({text})" if _opens_field(parent, text) else text)
    is_bare = standalone(text) == text and (
        isinstance(parent, ast.stmt) or as_primary(text) == text
    )
    if not is_bare or isinstance(parent, ast.Call | ast.ClassDef) or _opens_field(parent, text):
        return Edit(start, end, parenthesize(module, node, text))
    start, end = len(before) - 1, len(module.text) - len(after) + 1
    left, right = (" " * module.text[at : at + 1].isalnum() for at in (start - 1, end))
    return Edit(start, end, left + text + right)


def _opens_field(parent: ast.AST, text: str) -> bool:
    """Whether the text would double the brace of an f-string's field."""
    return isinstance(parent, ast.FormattedValue) and text.startswith("{")
