"""Edits to the clauses and blocks of statements, line by line, so that the rest keeps its place."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from codemods.model import Edit
from codemods.python import layout
from codemods.python.fstrings import STRING_OR_COMMENT
from codemods.python.module import Module
from codemods.python.source import Function


def without_comments(text: str) -> str:
    """The text with blanks in place of its comments."""
    return STRING_OR_COMMENT.sub(lambda m: m[0] if m["quote"] else " " * len(m[0]), text)


def is_elif(module: Module, node: ast.AST) -> bool:
    """Whether the node is an `elif` clause."""
    return isinstance(node, ast.If) and module.text.startswith("elif", module.start(node))


def colon_before(module: Module, keyword: int, block: Sequence[ast.stmt]) -> int:
    """The offset of the colon that ends the header at `keyword`."""
    header = module.text[keyword : layout.code_start(module, block[0])]
    return keyword + without_comments(header).rindex(":")


def keyword_after(module: Module, offset: int, word: str) -> int:
    """The offset of the next clause that starts with `word`."""
    starts = (match.end() for match in re.finditer(r"[\r\n][ \t\f]*", module.text[offset:]))
    return next(offset + each for each in starts if module.text.startswith(word, offset + each))


def block_end(module: Module, keyword: int, last: ast.AST) -> int:
    """Where the lines of a clause end, with the comments that are indented under it."""
    depth = len(layout.indent_at(module, keyword))
    end = cursor = module.lines.next(module.end(last))
    while cursor < len(module.text):
        line = module.text[cursor : module.lines.next(cursor)].strip()
        if line and not (line.startswith("#") and len(layout.indent_at(module, cursor)) > depth):
            break
        cursor = module.lines.next(cursor)
        end = cursor if line else end
    return end


def past_blank_lines(module: Module, offset: int) -> int:
    """The start of the first line from `offset` on that is not blank."""
    rest = module.text[offset:].lstrip()
    return module.lines.start(len(module.text) - len(rest)) if rest else len(module.text)


def shift(module: Module, start: int, end: int, old: str, new: str) -> Iterator[Edit]:
    """Give the lines of a range another indentation. Strings keep their value."""
    found = STRING_OR_COMMENT.finditer(module.text, start, end)
    strings = [each.span() for each in found if each["quote"]]
    while start < end:
        line = module.text[start : module.lines.end(start)]
        if line.strip() and line.startswith(old) and not any(a < start < b for a, b in strings):
            yield Edit(start, start + len(old), new)
        start = module.lines.next(start)


def unwrap(module: Module, keyword: int, block: Sequence[ast.stmt], indent: str) -> list[Edit]:
    """Remove the header at `keyword`, and move its block to `indent`."""
    first, colon = layout.code_start(module, block[0]), colon_before(module, keyword, block)
    if not layout.starts_line(module, first):
        return [Edit(module.lines.start(keyword), first, indent)]
    header = layout.remove_lines(module, keyword, colon)
    comments = header.text.replace(layout.indent_at(module, keyword) + "#", indent + "#")
    start = header.end if comments else past_blank_lines(module, header.end)
    end = block_end(module, keyword, block[-1])
    lines = shift(module, start, end, layout.indent_at(module, first), indent)
    return [Edit(header.start, start, comments), *lines]


def remove(module: Module, run: Sequence[ast.stmt]) -> list[Edit]:
    """Remove consecutive statements. An emptied `else` goes; another emptied block gets `pass`."""
    block, parent = module.block(run[0]), module.parent(run[0])
    first = layout.code_start(module, run[0])
    is_all = len(run) == len(block) and parent is not module.tree
    start, end = module.lines.start(first), block_end(module, first, run[-1])
    if is_all and block is getattr(parent, "orelse", None):
        before = (getattr(parent, "handlers", None) or getattr(parent, "body", []))[-1]
        keyword = keyword_after(module, module.end(before), "else")
        return [Edit(block_end(module, keyword, before), end, "")]
    is_compound = any(hasattr(each, "body") or isinstance(each, ast.Match) for each in run)
    rest = module.text[module.end(run[-1]) : module.lines.end(module.end(run[-1]))]
    if not layout.starts_line(module, first) or (not is_compound and rest.lstrip().startswith(";")):
        return layout.remove_statements(module, run)
    if is_all:
        return [Edit(first, end, "pass" + module.lines.newline(first))]
    above = module.lines.next(len(module.text[:start].rstrip())) if start else 0
    below = past_blank_lines(module, end)
    if run[-1] is block[-1] or (run[0] is not block[0] and start - above <= below - end > 0):
        return [Edit(above, end, "")]
    return [Edit(start, below, "")]


def insert_before(module: Module, statement: ast.stmt, lines: Sequence[str]) -> Edit:
    """Put lines of code ahead of a statement that starts a line."""
    start = layout.code_start(module, statement)
    indent, offset = layout.indent_at(module, start), module.lines.start(start)
    return layout.insert_lines(module, offset, "".join(f"{indent}{each}\n" for each in lines))


def prepend(module: Module, function: Function, lines: Sequence[str]) -> list[Edit]:
    """Put lines of code at the start of a function, after its docstring."""
    first = function.body[bool(layout.docstring(function)) and len(function.body) > 1]
    start = layout.code_start(module, first)
    if layout.starts_line(module, start):
        if isinstance(first, ast.Pass):
            separator = module.lines.newline(start) + layout.indent_at(module, start)
            return [module.replace(first, separator.join(lines))]
        if first is layout.docstring(function):
            text = "".join(f"{layout.indent_at(module, start)}{each}\n" for each in lines)
            return [layout.insert_lines(module, module.lines.next(module.end(first)), text)]
        return [insert_before(module, first, lines)]
    return [Edit(start, start, "".join(f"{each}; " for each in lines))]
