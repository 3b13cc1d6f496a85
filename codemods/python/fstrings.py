"""What is special about the expressions inside f-strings."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from codemods.edits import LINE_BREAK
from codemods.model import Edit

if TYPE_CHECKING:
    from codemods.python.source import Source

STRING_OR_COMMENT = re.compile(
    r"""\#[^\r\n]*
      | (?P<prefix>[A-Za-z]{0,2})(?P<quote>'''|\"\"\"|'|")(?P<body>(?:\\.|[^\\])*?)(?P=quote)""",
    re.VERBOSE | re.DOTALL,
)
_EXACT_POSITIONS = sys.version_info >= (3, 12)
_FIELD_TOKEN = re.compile(r"""'''.*?'''|\"\"\".*?\"\"\"|'.*?'|".*?"|[<>=!]=|.""", re.DOTALL)
_LABEL_MARK = re.compile(r"[\s)]*(=\s*)(?=[!:}])")


def repair_positions(source: Source, string: ast.JoinedStr) -> None:
    """Correct the positions that Python 3.11 gives to fields of multi-line or nested f-strings."""
    is_exact = _EXACT_POSITIONS or hasattr(string, "is_grafted")
    if is_exact or getattr(source.parent(string), "format_spec", None) is string:
        return
    fields = list(_fields(string))
    if string.lineno == string.end_lineno and not any(
        isinstance(node, ast.JoinedStr) for field in fields for node in ast.walk(field.value)
    ):
        return
    for field, (start, end) in zip(fields, _field_spans(source, string), strict=True):
        line, _ = source.lines.position(start)
        column = len(source.text[source.lines.start(start) : start].encode())
        code = LINE_BREAK.sub("\n", source.text[start:end])
        field.value = ast.parse(f"({' ' * (column - 1)}{code})", mode="eval").body
        ast.increment_lineno(field.value, line - 1)


def _fields(string: ast.expr | None) -> Iterator[ast.FormattedValue]:
    for value in getattr(string, "values", ()):
        if isinstance(value, ast.FormattedValue):
            yield value
            yield from _fields(value.format_spec)


def _field_spans(source: Source, string: ast.JoinedStr) -> Iterator[tuple[int, int]]:
    """The ranges of the expressions in an f-string, by the grammar of Python 3.11."""
    text = source.text
    for literal in STRING_OR_COMMENT.finditer(text, *source.span(string)):
        prefix = (literal["prefix"] or "").lower()
        position, end = literal.span("body")
        depth = 0
        while "f" in prefix and position < end:
            if "r" not in prefix and text.startswith("\\N{", position):
                position = text.index("}", position) + 1
            elif text.startswith(("\\\\",) if depth else ("\\\\", "{{", "}}"), position):
                position += 2
            elif text[position] == "{":
                start, position = position + 1, _expression_end(text, position + 1)
                yield start, position
                depth += 1
            else:
                depth -= text[position] == "}"
                position += 1


def _expression_end(text: str, start: int) -> int:
    depth = 0
    for token in _FIELD_TOKEN.finditer(text, start):
        if depth == 0 and token.group() in ("!", ":", "=", "}"):
            return token.start()
        depth += (token.group() in ("(", "[", "{")) - (token.group() in (")", "]", "}"))
    return len(text)


def keep_labels(source: Source, node: ast.AST) -> list[Edit]:
    """Edits that keep what a `{node=}` field prints when the text of `node` changes."""
    edits: list[Edit] = []
    for field, child in source.enclosing(node, ast.FormattedValue):
        if isinstance(field, ast.FormattedValue) and child is field.value:
            mark = _LABEL_MARK.match(source.text, source.end(field.value))
            if mark:
                brace = source.text.rindex("{", 0, source.start(field.value))
                label = source.text[brace + 1 : mark.end()].replace("{", "{{").replace("}", "}}")
                conversion = "!r" if source.text[mark.end()] == "}" else ""
                edits += Edit(brace, brace, label), Edit(*mark.span(1), conversion)
    return edits
