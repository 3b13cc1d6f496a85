"""Take one call apart with LibCST, and lay out a new argument list the way it was laid out."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass

from codemods.edits import LINE_BREAK
from codemods.python import layout
from codemods.python.fstrings import STRING_OR_COMMENT
from codemods.python.module import Module
from codemods.python.table.signature import arguments
from codemods.python.table.template import NoFix

_LAST_LINE = re.compile(r"[^\r\n]*\Z")


@dataclass(frozen=True, slots=True)
class Gap:
    """What follows the opening parenthesis or an argument, without the comma."""

    breaks: str = ""
    """Comments and line breaks, up to and including the last break."""
    blank: str = ""
    """The blanks after those."""

    @classmethod
    def of(cls, text: str) -> Gap:
        """Split the text between two tokens."""
        breaks = _LAST_LINE.sub("", text)
        return cls(breaks, text[len(breaks) :])


@dataclass(frozen=True, slots=True)
class Argument:
    """One argument as it is written."""

    prefix: str
    """A keyword with its `=`, stars, or nothing."""
    value: str
    """The expression, with its own parentheses."""
    gap: Gap


class CallText:
    """The text of a call, in pieces. Arguments are in the order of `signature.arguments`."""

    def __init__(self, module: Module, call: ast.Call, is_method: bool = False) -> None:
        import libcst as cst  # Slow to import, and most runs rewrite no call.

        self._code = module.code(call)
        start = module.start(call)
        self._newline = module.lines.newline(start)
        self._indent = layout.indent_at(module, start)
        try:
            config = cst.PartialParserConfig(default_newline=self._newline)
            parsed = cst.parse_module(f"({self._code})", config)
            statement = cst.ensure_type(parsed.body[0], cst.SimpleStatementLine).body[0]
            node = cst.ensure_type(cst.ensure_type(statement, cst.Expr).value, cst.Call)
            code = parsed.code_for_node
            self._head = Gap.of(code(node.whitespace_before_args))
            self._callee_width = len(code(node.func))
            written = []
            for each in node.args:
                bare = each.with_changes(
                    comma=cst.MaybeSentinel.DEFAULT, whitespace_after_arg=cst.SimpleWhitespace("")
                )
                whole, value = code(bare), code(each.value)
                if value not in self._code:
                    raise NoFix("LibCST does not keep the text of this call")
                gap = re.sub(r"\A((?:#.*|\s)*?),", r"\1", code(each)[len(whole) :])
                if isinstance(each.value, cst.GeneratorExp) and not each.value.lpar:
                    whole = value = f"({value})"
                written.append(Argument(whole.removesuffix(value), value, Gap.of(gap)))
        except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
            raise NoFix("LibCST cannot parse this call") from None
        self._trailing_comma = bool(node.args) and isinstance(node.args[-1].comma, cst.Comma)
        self._written = written
        self._is_bracketed = not _parses(self._code)
        self._column = start - module.lines.start(start)
        by_node = dict(zip(sorted(arguments(call), key=module.start), written, strict=True))
        self.arguments = [by_node[each] for each in arguments(call)]
        self.before_dot = ""
        """The line break, if any, between a method's receiver and its name."""
        if is_method and isinstance(node.func, cst.Attribute):
            receiver = code(node.func.value)
            if isinstance(call.func, ast.Attribute) and not LINE_BREAK.search(receiver):
                receiver = module.code(call.func.value)  # Without its parentheses.
            self.arguments.insert(0, Argument("", receiver, Gap()))
            self.before_dot = code(node.func.dot.whitespace_before)

    def argument_list(self, items: Sequence[tuple[str, int | None]], callee_width: int) -> str:
        """What goes between the parentheses. Each item names the old argument it comes from."""
        if not items:
            return ""
        last = self._written[-1].gap if self._written else Gap()
        indent = self._continuation(callee_width)
        own_lines = all(each.gap.breaks for each in self._written) and bool(self._head.breaks)
        text = self._head.breaks or self._head.blank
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
            text += lead + item + "," * (self._trailing_comma or not final) + breaks
        ends_line = text.endswith(("\r", "\n"))
        if ends_line:
            unplaced = (each for index, each in enumerate(self.arguments) if index not in seen)
            comments = (line for each in unplaced for line in _comments(each.gap.breaks))
            text += "".join(indent + line + self._newline for line in comments)
        return text + (self._indent if ends_line and not last.breaks else last.blank)

    def _continuation(self, callee_width: int) -> str:
        """The indentation of arguments that start a line. Aligned ones follow the parenthesis."""
        gaps = [self._head, *(each.gap for each in self._written[:-1])]
        indent = next((gap.blank for gap in gaps if gap.breaks), self._indent + "    ")
        aligned = not self._head.breaks and indent == " " * (self._column + self._callee_width + 1)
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
        return text if self._is_bracketed or _parses(text) else f"({text})"


def _parses(code: str) -> bool:
    try:
        ast.parse(code, mode="eval")
    except SyntaxError:
        return False
    return True


def _comments(code: str) -> list[str]:
    return [each.group() for each in STRING_OR_COMMENT.finditer(code) if not each["quote"]]
