"""Statements as text: their extent with comments, their indentation, and removing them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable

from codemods.edits import LINE_BREAK
from codemods.model import Edit
from codemods.python.fstrings import STRING_OR_COMMENT
from codemods.python.source import Function, Source

_INDENT = re.compile(r"\f*([ \t]+)")
_SEMICOLON = re.compile(r"[ \t\f]*;[ \t\f]*")
_PRAGMA = re.compile(r"#\s*(noqa|type:|pylint:|pyright:|isort:|pragma)", re.IGNORECASE)


def indent_at(source: Source, offset: int) -> str:
    """The indentation of the line that holds `offset`."""
    match = _INDENT.match(source.text, source.lines.start(offset))
    return match[1] if match else ""


def starts_line(source: Source, offset: int) -> bool:
    """Whether only blanks precede `offset` on its line."""
    return not source.text[source.lines.start(offset) : offset].strip()


def indent_unit(source: Source) -> str:
    """One level of the file's indentation."""
    for statement in source.tree.body:
        for inner in getattr(statement, "body", ())[:1]:
            if starts_line(source, source.start(inner)):
                return indent_at(source, source.start(inner))
    return "    "


def docstring(node: Function | ast.ClassDef | ast.Module) -> ast.stmt | None:
    """The statement that is the node's docstring."""
    return node.body[0] if ast.get_docstring(node, clean=False) is not None else None


def code_start(source: Source, statement: ast.stmt) -> int:
    """Where a statement starts, counting its decorators."""
    for decorator in getattr(statement, "decorator_list", ())[:1]:
        return source.text.rindex("@", 0, source.start(decorator))
    return source.start(statement)


def extent(source: Source, statement: ast.stmt) -> tuple[int, int]:
    """The whole lines of a statement, with the comments directly above it and inside its body."""
    lines, text = source.lines, source.text
    start = lines.start(code_start(source, statement))
    indent = indent_at(source, start)
    block = source.block(statement)
    position = block.index(statement)
    floor = source.end(block[position - 1]) if position else 0
    while start > floor and lines.start(start - 1) > floor:
        if not text.startswith(f"{indent}#", lines.start(start - 1)):
            break
        start = lines.start(start - 1)
    end = cursor = lines.next(source.end(statement))
    while cursor < len(text):
        line = text[cursor : lines.next(cursor)].strip()
        inside = line.startswith("#") and len(indent_at(source, cursor)) > len(indent)
        if line and not inside:
            break
        cursor = lines.next(cursor)
        end = cursor if inside else end
    return start, end


def reindent(text: str, old: tuple[str, str], new: tuple[str, str], newline: str) -> str:
    """Move lines of code from one (indentation, unit) to another. Strings keep their value."""
    strings = [match.span() for match in STRING_OR_COMMENT.finditer(text) if match["quote"]]
    (old_indent, old_unit), (new_indent, new_unit) = old, new
    lines = []
    position = 0
    for line in re.split(r"(?<=\n)|(?<=\r)(?!\n)", text):
        in_string = any(start < position < end for start, end in strings)
        position += len(line)
        if line.strip() and not in_string and line.startswith(old_indent):
            line = line.removeprefix(old_indent)
            depth = 0
            while line.startswith(old_unit):
                line, depth = line.removeprefix(old_unit), depth + 1
            line = new_indent + new_unit * depth + line
        lines.append(line)
    return LINE_BREAK.sub(newline, "".join(lines))


def insert_lines(source: Source, offset: int, text: str) -> Edit:
    """Insert whole lines at the start of a line or the end of the file, with its line breaks."""
    if offset and source.text[offset - 1] not in "\r\n":
        text = "\n" + text.removesuffix("\n").removesuffix("\r")
    return Edit(offset, offset, LINE_BREAK.sub(source.lines.newline(max(offset - 1, 0)), text))


def remove_statements(source: Source, statements: Iterable[ast.stmt]) -> list[Edit]:
    """Remove simple statements. Comments stay, and a block left empty gets `pass`."""
    doomed = dict.fromkeys(statements)
    edits: list[Edit] = []
    for statement in doomed:
        block = source.block(statement)
        emptied = all(each in doomed for each in block) and block is not source.tree.body
        if emptied and statement is block[0]:
            edits += source.replace(statement, "pass"), *_rescued_comments(source, statement)
        else:
            edits += _removal(source, statement)
    return _merged(edits)


def _removal(source: Source, statement: ast.stmt) -> list[Edit]:
    start, end = source.span(statement)
    if semicolon := _SEMICOLON.match(source.text, end):
        end = semicolon.end()
    rest = source.text[end : source.lines.end(end)].strip()
    if rest and not rest.startswith("#"):
        return [Edit(start, end, ""), *_rescued_comments(source, statement)]
    if not starts_line(source, start):
        start = len(source.text[:start].rstrip(" \t\f").removesuffix(";"))
        return [Edit(start, end, ""), *_rescued_comments(source, statement)]
    return [remove_lines(source, start, end)]


def _rescued_comments(source: Source, statement: ast.stmt) -> list[Edit]:
    """Put the comments within a statement that shares its line at the end of that line."""
    comments = _kept_comments(source, *source.span(statement))
    if not comments:
        return []
    block = source.block(statement)
    end = source.lines.end(source.end(statement))
    for following in block[block.index(statement) + 1 :]:
        if source.start(following) < end:
            end = source.lines.end(source.end(following))
    return [Edit(end, end, "".join(f"  {each}" for each in comments))]


def _kept_comments(source: Source, start: int, end: int) -> list[str]:
    return [
        match.group()
        for match in STRING_OR_COMMENT.finditer(source.text, start, end)
        if not match["quote"] and not _PRAGMA.match(match.group())
    ]


def remove_lines(source: Source, start: int, end: int) -> Edit:
    """Remove the lines of a range, except for comments that are not directives to tools."""
    first, last = source.lines.start(start), source.lines.next(end)
    comments = _kept_comments(source, first, last)
    indent, newline = indent_at(source, start), source.lines.newline(start)
    return Edit(first, last, "".join(f"{indent}{each}{newline}" for each in comments))


def remove_definitions(source: Source, definitions: Iterable[ast.stmt]) -> list[Edit]:
    """Remove definitions with their comments and the blank lines that set them apart."""
    doomed = dict.fromkeys(definitions)
    edits = []
    for definition in doomed:
        block = source.block(definition)
        start, end = extent(source, definition)
        position = block.index(definition)
        if any(each not in doomed for each in block[:position]):
            start = source.lines.next(len(source.text[:start].rstrip()))
        elif definition is not block[-1]:
            end = source.lines.start(len(source.text) - len(source.text[end:].lstrip()))
        filler = ""
        if definition is block[-1] and all(each in doomed for each in block):
            word = "..." if source.path.suffix == ".pyi" else "pass"
            filler = (
                indent_at(source, source.start(definition)) + word + source.lines.newline(start)
            )
        edits.append(Edit(start, end, filler))
    return _merged(edits)


def _merged(removals: list[Edit]) -> list[Edit]:
    """Join removals that share the blanks or the semicolon between them."""
    merged: list[Edit] = []
    for edit in sorted(removals):
        if merged and edit.start < merged[-1].end:
            last = merged.pop()
            edit = Edit(last.start, max(last.end, edit.end), last.text + edit.text)
        merged.append(edit)
    return merged


def header_end(source: Source, definition: Function) -> int:
    """The offset just past the colon that ends a signature."""
    start, end = source.start(definition), code_start(source, definition.body[0])
    blanked = STRING_OR_COMMENT.sub(lambda match: " " * len(match.group()), source.text[start:end])
    return start + blanked.rindex(":") + 1
