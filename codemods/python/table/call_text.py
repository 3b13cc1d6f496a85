"""Lay out a new argument list the way that of a call was laid out."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from codemods.edits import LINE_BREAK
from codemods.python import layout
from codemods.python.fstrings import STRING_OR_COMMENT
from codemods.python.module import Module
from codemods.python.parsing import parse_expression
from codemods.python.table.call_pieces import Argument, Gap, take_apart
from codemods.python.table.signature import arguments


class CallText:
    """The text of a call, in pieces. Arguments are in the order of `signature.arguments`."""

    def __init__(self, module: Module, call: ast.Call, is_method: bool = False) -> None:
        self._code = module.code(call)
        start = module.start(call)
        self._newline = module.lines.newline(start)
        self._indent = layout.indent_at(module, start)
        self._column = start - module.lines.start(start)
        self._pieces = pieces = take_apart(module, call)
        self._is_bracketed = not _stands_alone(self._code)
        by_node = dict(zip(sorted(arguments(call), key=module.start), pieces.written, strict=True))
        self.arguments = [by_node[each] for each in arguments(call)]
        self.before_dot = ""
        """The line break, if any, between a method's receiver and its name."""
        if is_method and isinstance(call.func, ast.Attribute):
            receiver = pieces.receiver
            if not LINE_BREAK.search(receiver):
                receiver = module.code(call.func.value)  # Without its parentheses.
            self.arguments.insert(0, Argument("", receiver, Gap()))
            self.before_dot = pieces.before_dot

    def argument_list(self, items: Sequence[tuple[str, int | None]], callee_width: int) -> str:
        """What goes between the parentheses. Each item names the old argument it comes from."""
        if not items:
            return ""
        head, written = self._pieces.head, self._pieces.written
        last = written[-1].gap if written else Gap()
        indent = self._continuation(callee_width)
        own_lines = all(each.gap.breaks for each in written) and bool(head.breaks)
        text = head.breaks or head.blank
        seen: set[int | None] = {None}
        for position, (item, origin) in enumerate(items, 1):
            breaks = self._newline if own_lines else ""
            if origin is not None and origin not in seen:
                breaks = self.arguments[origin].gap.breaks
            seen.add(origin)
            final = position == len(items)
            if "#" not in breaks and final:
                breaks = self._newline if last.breaks else ""
            elif "#" not in breaks and origin is not None and self.arguments[origin].gap is last:
                breaks = self._newline if own_lines else ""
            lead = indent if text.endswith(("\r", "\n")) else " " * (position > 1)
            text += lead + item + "," * (self._pieces.has_trailing_comma or not final) + breaks
        ends_line = text.endswith(("\r", "\n"))
        if ends_line:
            unplaced = (each for index, each in enumerate(self.arguments) if index not in seen)
            comments = (line for each in unplaced for line in _comments(each.gap.breaks))
            text += "".join(indent + line + self._newline for line in comments)
        return text + (self._indent if ends_line and not last.breaks else last.blank)

    def _continuation(self, callee_width: int) -> str:
        """The indentation of arguments that start a line. Aligned ones follow the parenthesis."""
        head, written = self._pieces.head, self._pieces.written
        gaps = [head, *(each.gap for each in written[:-1])]
        indent = next((gap.blank for gap in gaps if gap.breaks), self._indent + "    ")
        opening = self._column + self._pieces.callee_width + 1
        aligned = not head.breaks and len(indent) == indent.count(" ") == opening
        return " " * (self._column + callee_width + 1) if aligned else indent

    def completed(self, text: str) -> str:
        """The new expression, in parentheses if its line breaks or the old comments need them."""
        lost = _comments(self._code)
        for comment in _comments(text):
            if comment in lost:
                lost.remove(comment)
        if lost:
            newline, indent = self._newline, self._indent
            lines = "".join(f"{newline}{indent}    {line}" for line in (*lost, text))
            return f"({lines}{newline}{indent})"
        return text if self._is_bracketed or _stands_alone(text) else f"({text})"


def _stands_alone(code: str) -> bool:
    """Whether an expression needs no brackets around it for the sake of its line breaks."""
    return not LINE_BREAK.search(code) or parse_expression(code) is not None


def _comments(code: str) -> list[str]:
    return [each.group() for each in STRING_OR_COMMENT.finditer(code) if not each["quote"]]
