"""Edits that keep comments, indentation, line endings and the continuations of macros."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence

from codemods.cpp.lexing import Directive, gap_start
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.model import Edit

_INDENT = re.compile(r"[ \t]*")
_BREAK_AT_END = re.compile(r"(?:\\?(?:\r\n?|\n))[ \t]*\Z")
_LISTS = ("compound_statement", "translation_unit", "declaration_list", "field_declaration_list")


def arguments(call: Node) -> list[Node]:
    """The arguments of a call, a `new` expression or an argument list."""
    listed = call if call.kind in ("argument_list", "initializer_list") else call.field("arguments")
    return listed.children if listed else []


def statement_of(node: Node) -> Node | None:
    """The nearest statement or declaration that is or holds a node."""
    around = (node, *node.ancestors())
    return next(
        (each for each in around if re.search("_statement$|^declaration$", each.kind)), None
    )


def indentation(source: Source, offset: int) -> str:
    """The white space that the line of an offset starts with."""
    match = _INDENT.match(source.text, source.lines.start(offset))
    return match[0] if match else ""


def line_break(source: Source, offset: int) -> str:
    """What ends a line at an offset: with a continuation inside a macro."""
    directive = source.directive_at(offset) or source.directive_at(offset - 1)
    return (" \\" if directive else "") + source.lines.newline(offset)


def replace(source: Source, start: int, end: int, text: str) -> Edit:
    """Replace a range. Comments in it are kept, after the new text."""
    within = slice(*(bisect_left(source.comments, (each, 0)) for each in (start, end)))
    for first, last in source.comments[within]:
        comment = source.text[first:last]
        is_spaced = (text or source.text[start - 1 : start]).endswith((" ", "\t", "("))
        text += comment if is_spaced else f" {comment}"
        if comment.startswith("//"):
            following = source.lines.next(last)
            text += source.text[last:following] + indentation(source, following)
    return Edit(start, end, text)


def reshape(node: Node, *parts: str | Node) -> tuple[Edit, ...]:
    """Rewrite a node as new text around some of its descendants, given in the order of the text.

    Only the gaps are edited, so fixes inside the kept nodes do not clash with this one.
    """
    gaps, start, text = [], node.start, ""
    for part in parts:
        if isinstance(part, str):
            text += part
        else:
            gaps.append((start, part.start, text))
            start, text = part.end, ""
    gaps.append((start, node.end, text))
    edits = (_fill(node.source, *gap, is_last=gap is gaps[-1]) for gap in gaps)
    return tuple(each for each in edits if node.source.text[each.start : each.end] != each.text)


def _fill(source: Source, start: int, end: int, text: str, is_last: bool) -> Edit:
    """Replace a gap, but for the line break before an argument that starts its own line."""
    own_line = _BREAK_AT_END.search(source.text, start, end)
    if own_line and not is_last and text.rstrip().endswith(("(", ",", "{", "=")):
        end = start + len(source.text[start : own_line.start()].rstrip(" \t"))
        edit = replace(source, start, end, text.rstrip())
        return Edit(start, end, edit.text.rstrip())
    return replace(source, start, end, text)


def remove(source: Source, start: int, end: int) -> Edit:
    """Delete a range, and its lines if nothing else is on them. A comment beside it stays."""
    text, lines = source.text, source.lines
    first, last = lines.start(start), lines.end(end)
    before, after = text[first:start], text[end:last]
    directive = source.directive_at(start)
    in_macro = directive is not None and directive.start < start
    if before.strip():
        return (
            Edit(first + len(before.rstrip()), end, "")
            if _is_blank(after)
            else _upto(source, start, end)
        )
    if not _is_blank(after):
        return _upto(source, start, end)
    if in_macro and not after.strip():
        return Edit(len(text[:first].rstrip().removesuffix("\\").rstrip(" \t")), last, "")
    return Edit(first, lines.next(end), "")


def _is_blank(rest_of_line: str) -> bool:
    return rest_of_line.strip() in ("", "\\")


def _upto(source: Source, start: int, end: int) -> Edit:
    """Delete a range and the spaces after it."""
    spaces = _INDENT.match(source.text, end)
    return Edit(start, spaces.end() if spaces else end, "")


def remove_directive(source: Source, directive: Directive) -> Edit:
    """Delete a directive with its line, and the comment on it, which is about nothing else."""
    line_end = source.lines.end(directive.end)
    rest = source.text[directive.end : line_end].strip()
    is_whole = rest.startswith("//") or rest.endswith("*/")
    return remove(source, directive.start, line_end if is_whole else directive.end)


def _needs_braces(statement: Node) -> bool:
    """Whether no second statement can stand beside it, as in the bare body of an `if`."""
    parent = statement.parent
    return parent is not None and parent.kind not in (*_LISTS, "case_statement")


def remove_statement(statement: Node) -> Edit:
    """Delete a statement. Where one is required, such as after `else`, leave `{}`."""
    source, (start, end) = statement.source, _span(statement)
    parent = statement.parent
    is_sole_case = parent and parent.kind == "case_statement" and len(parent.children) <= 2
    if _needs_braces(statement) or is_sole_case:
        return Edit(start, end, "{}")
    return remove(source, start, end)


def insert_before(statement: Node, lines: Sequence[str]) -> tuple[Edit, ...]:
    """Put statements before another, with braces around them all if they are needed."""
    source, start, gap = statement.source, statement.start, " "
    if not source.text[source.lines.start(start) : start].strip():
        gap = line_break(source, start) + indentation(source, start)
    opening = "".join(each + gap for each in lines)
    if not _needs_braces(statement):
        return (Edit(start, start, opening),)
    return _braced(statement, opening, ";" * (source.code[_span(statement)[1] - 1] not in ";}"))


def add_braces(statement: Node) -> tuple[Edit, ...]:
    """Make a block of a statement."""
    return _braced(statement, "", "")


def _braced(statement: Node, opening: str, closing: str) -> tuple[Edit, Edit]:
    source, (start, end) = statement.source, _span(statement)
    head = gap_start(source.code, start)
    if source.lines.start(start) <= head or source.directive_at(head - 1) != source.directive_at(
        start
    ):
        return Edit(start, start, f"{{ {opening}"), Edit(end, end, f"{closing} }}")
    owner = statement.parent or statement
    closing += f"{line_break(source, start)}{indentation(source, owner.start)}}}"
    return Edit(head, start, f" {{{source.text[head:start]}{opening}"), Edit(end, end, closing)


def _span(statement: Node) -> tuple[int, int]:
    """Its range, without the semicolon that a macro leaves to its user."""
    macro = statement.fragment.macro
    return statement.start, min(statement.end, macro.directive.end) if macro else statement.end
