"""Take a flag out of a list or a string, and keep the layout of the rest."""

import ast
import re

from codemods.model import Edit
from codemods.python import layout
from codemods.python.module import Module

Display = ast.List | ast.Tuple
_COMMA = re.compile(r"[ \t]*(,[ \t]*)?")


def without_items(module: Module, display: Display, items: list[ast.expr]) -> list[Edit] | None:
    """Remove neighbouring items. None if parentheses or comments are in the way."""
    start, end = module.start(items[0]), module.end(items[-1])
    text, rest = module.text, [each for each in display.elts if each not in items]
    inner = module.start(display) + 1, module.end(display) - 1
    is_bare = start < inner[0] or end > inner[1]
    if is_bare or (text[inner[0] : start].rstrip().endswith("(")) or "#" in text[start:end]:
        return None
    if not rest and "#" not in module.code(display):
        return [Edit(*inner, "")]
    comma = _COMMA.match(text, end)
    assert comma
    is_last = items[-1] is display.elts[-1]
    if not (comma[1] or is_last):
        return None
    after = text[comma.end() : module.lines.end(end)]
    needs_comma = isinstance(display, ast.Tuple) and len(rest) == 1
    is_first = layout.starts_line(module, start)
    if is_first and after[:1] in ("", "#") and (is_last or not needs_comma):
        return [layout.remove_lines(module, start, end)]
    if is_last and rest and not comma[1] and "#" not in text[module.end(rest[-1]) : start]:
        before = text.rindex(",", 0, start)
        return [Edit(before + needs_comma, end, "")]
    if needs_comma and not is_last:
        trailing = "," in text[module.end(rest[0]) : inner[1]]
        closing = [] if trailing else [Edit(inner[1], inner[1], ",")]
        return [Edit(start, module.start(rest[0]), ""), *closing]
    if after[:1] in ("", "#") and not is_first and start > inner[0]:
        return [Edit(len(text[:start].rstrip(" \t")), len(text[: comma.end()].rstrip()), "")]
    if not after and not is_first and not is_last:
        return [Edit(start, len(text) - len(text[comma.end() :].lstrip()), "")]
    return [Edit(start, comma.end(), "")]


def without_word(module: Module, start: int, end: int) -> Edit | None:
    """Remove one of a string's words with a blank beside it. None if it is the only one."""
    if module.text[end] == " ":
        return Edit(start, end + 1, "")
    return Edit(start - 1, end, "") if module.text[start - 1] == " " else None


def statement_that_only_adds(module: Module, item: ast.expr) -> ast.stmt | None:
    """The `flags.append(item)`, `flags.extend([item])` or `flags += [item]` around an item."""
    added: ast.AST = item
    if isinstance(parent := module.parent(item), Display) and len(parent.elts) == 1:
        added = parent
    match module.statement(item):
        case ast.AugAssign(op=ast.Add(), value=value) as statement if value is added is not item:
            return statement
        case ast.Expr(ast.Call(ast.Attribute(attr=name), [*_, last])) as statement:
            return statement if last is added and name in ("append", "extend", "insert") else None
    return None
