"""Write the helper's call with the arguments, comments and layout of the old construction."""

from __future__ import annotations

import ast
import re

from codemods.edits import LINE_BREAK
from codemods.model import Edit
from codemods.python import fstrings, layout
from codemods.python.fstrings import STRING_OR_COMMENT
from codemods.refactorings.make_tensor.sites import Site

_HANGING = re.compile(r"(?P<head>[ \t]*(?:#[^\r\n]*)?(?:\r\n?|\n)\s*?)(?P<indent>[ \t]*)(?=\S)")
_COMMA = re.compile(r"[\s)]*,[ \t]*")


def rewrite(site: Site, callee: str) -> list[Edit]:
    """The edits that make the site a call of `callee`."""
    module = site.module
    edits = [module.replace(site.call, f"{callee}({_argument_list(site, callee)})")]
    if site.assignment:
        moved = _comments(module.code(site.allocation.whole))
        for edit in layout.remove_statements(module, [site.assignment]):
            lines = edit.text.splitlines(keepends=True)
            kept = "".join(line for line in lines if line.strip() not in map(str.strip, moved))
            edits.append(Edit(edit.start, edit.end, kept))
    return edits + fstrings.keep_labels(module, site.call)


def _comments(code: str) -> list[str]:
    return [each.group() for each in STRING_OR_COMMENT.finditer(code) if not each["quote"]]


def _blank_comments(code: str) -> str:
    return STRING_OR_COMMENT.sub(lambda m: m.group() if m["quote"] else " " * len(m.group()), code)


def _argument_list(site: Site, callee: str) -> str:
    """What goes between the new parentheses."""
    module, made = site.module, site.allocation
    start = module.start(site.call)
    after_callee = module.end(made.call.func)
    rest = _blank_comments(module.text[after_callee : module.end(made.call)])
    opening = after_callee + rest.index("(") + 1
    text = _with_class_first(site, opening)
    newline, unit = module.lines.newline(start), layout.indent_unit(module)
    indent, inner = layout.indent_at(module, start), layout.indent_at(module, opening)
    before, after = _other_comments(site, text)
    broken = site.call.lineno != made.call.lineno and not site.assignment
    if _HANGING.match(text):
        text = _shifted(text, inner, indent)
    else:
        column = start - module.lines.start(start) + len(callee) + 1
        own_line = broken or before or after
        aligned = " " * (opening - module.lines.start(opening))
        text = _shifted(text, aligned, indent + unit if own_line else " " * column)
        text = f"{newline}{indent}{unit}{text}" if own_line else text
    if before:
        text = "  " + f"{newline}{indent}{unit}".join(before) + text
    if after or (text.lstrip(" \t")[:1] in ("#", "\r", "\n")):
        text = text.rstrip()
        separator = f"{newline}{indent}{unit}"
        for comment in after:
            text += (separator if "#" in LINE_BREAK.split(text)[-1] else "  ") + comment
        text += newline + indent
    return text


def _other_comments(site: Site, text: str) -> tuple[list[str], list[str]]:
    """The comments that `text` lacks: those ahead of the arguments, and those behind them."""
    module, made = site.module, site.allocation
    outer = made.whole if site.assignment else site.call
    behind = _comments(module.text[module.end(made.call) : module.end(outer)])
    ahead = _comments(module.text[module.start(outer) : module.end(made.call)])
    for comment in _comments(text):
        ahead.remove(comment)
    return ahead, behind + (_comments(module.code(site.call)) if site.assignment else [])


def _with_class_first(site: Site, opening: int) -> str:
    """The arguments as they are written, with the class as the first positional one."""
    module, made = site.module, site.allocation
    closing = module.end(made.call) - 1
    text = module.text[opening:closing]
    if made.cls in made.call.args:
        return text
    if made.by_factory:
        start, end = module.span(module.parent(made.cls))
        comma = _COMMA.match(_blank_comments(module.text[end:closing]))
        tail = module.text[end:closing]
        if comma:
            tail = tail[: comma.end()].replace(",", "", 1).lstrip(" \t") + tail[comma.end() :]
        text = module.text[opening:start] + tail
        text = text if comma else re.sub(r", *\Z", "", text)
    elif any(module.start(each) < opening for each in made.call.args):
        text = f"({text})"  # A generator that shared the call's parentheses.
    name = ast.unparse(made.cls) if "\n" in module.code(made.cls) else module.code(made.cls)
    if hanging := _HANGING.match(text):
        newline = module.lines.newline(opening)
        rest = text[hanging.end() :]
        one_line = not LINE_BREAK.search(rest.rstrip()) and not rest.rstrip().endswith(",")
        gap = " " if one_line else newline + hanging["indent"]
        return f"{hanging.group()}{name},{gap}{rest}"
    if _comments(text) and not _blank_comments(text).strip():
        newline = module.lines.newline(opening)
        indent = layout.indent_at(module, opening) + layout.indent_unit(module)
        return f"{text.rstrip()}{newline}{indent}{name},{newline}"
    return f"{name}, {text}" if text.strip() else name


def _shifted(text: str, old: str, new: str) -> str:
    """Give the lines after the first another indentation. Strings keep their value."""
    indentation = rf"(?P<line>(?:\r\n?|\n)){re.escape(old)}(?![\r\n])"
    pattern = re.compile(f"{STRING_OR_COMMENT.pattern}|{indentation}", STRING_OR_COMMENT.flags)
    return pattern.sub(lambda m: m["line"] + new if m["line"] else m.group(), text)
