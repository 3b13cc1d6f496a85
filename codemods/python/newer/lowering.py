"""Parse newer syntax with an older `ast`, so that every position stays.

Each new form is covered with old syntax of the same extent. The expressions that were covered
are parsed on their own and grafted into the tree, where names and sites are found as elsewhere.

| Form | In the tree |
|---|---|
| f-string, t-string | `JoinedStr` |
| `type X = value` | `X: value` |
| Bounds and defaults of type parameters | An extra field of the statement, `type_bounds` |
| `except A, B:` | `except (A, B):` |
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from codemods.edits import Lines, apply
from codemods.model import Edit
from codemods.python.newer.tokens import Field, Token, has_fields, tokens

N = TypeVar("N", bound=ast.expr)
_Place = tuple[int, int]
_NAME = re.compile(r"[A-Za-z_\x80-\xff][\w\x80-\xff]*", re.ASCII)
_VARIABLE = re.compile(r"_*[a-z]\w*|_")
_ESCAPE = re.compile(r"\\(?:N\{.*?\}|[0-7]{1,3}|x..|u.{4}|U.{8}|[\n\\'\"abfnrtv])")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def parse_newer(text: str) -> ast.Module:
    """Parse text whose lines end in LF. Raises what `ast.parse` raises."""
    data = text.encode().decode("latin-1")  # One character a byte, as `ast` counts columns.
    lowering = _Lowering(data, Lines(data), 0, len(data), depth=0)
    tree = ast.parse(_decoded(lowering.covered()))
    lowering.graft(tree)
    return tree


def _decoded(data: str) -> str:
    return data.encode("latin-1").decode()


def _split(row: list[Token], mark: str, depth: int) -> list[list[Token]]:
    """The runs of tokens between the marks at one depth."""
    runs: list[list[Token]] = [[]]
    for token in row:
        if token.text == mark and token.depth == depth:
            runs.append([])
        else:
            runs[-1].append(token)
    return runs


class _Lowering:
    """One range of a file: all of it, or an expression that was covered."""

    def __init__(self, data: str, lines: Lines, start: int, end: int, depth: int) -> None:
        self._data, self._lines, self._start, self._end = data, lines, start, end
        self._tokens = list(tokens(data, start, end, depth))
        self._edits: list[Edit] = []
        self._values: dict[_Place, Callable[[], ast.expr]] = {}
        """What takes the place of each `{ }` that covers an expression."""
        self._bounds: dict[_Place, list[ast.expr]] = {}
        """By the place of the statement's keyword."""

    def covered(self) -> str:
        """The range in old syntax."""
        plain: list[Token] = []
        index = 0
        while index < len(self._tokens):
            past = self._header(index)
            plain.append(self._tokens[index])
            index = past or index + 1
        for is_string, group in groupby(plain, lambda token: token.parts is not None):
            run = list(group)
            if is_string and any(has_fields(token.prefix) for token in run):
                self._cover_value(run[0].start, run[-1].end, partial(self._string, run))
        return apply(self._data, self._edits, self._start, self._end)

    def graft(self, tree: ast.AST) -> None:
        """Put back what was covered. A cover that did not parse as intended is an error."""
        for node in list(ast.walk(tree)):
            if isinstance(node, (*_DEFINITIONS, ast.AnnAssign)):
                bounds = self._bounds.pop((node.lineno, node.col_offset), None)
                if bounds is not None:
                    self._graft_bounds(node, bounds)
            for name, value in ast.iter_fields(node):
                if name != "type_bounds":
                    setattr(node, name, self._restored(value))
        if self._values or self._bounds:
            raise SyntaxError("invalid syntax")

    def _graft_bounds(self, node: ast.stmt, bounds: list[ast.expr]) -> None:
        if isinstance(node, ast.AnnAssign):
            target, *bounds = bounds
            vars(node).update(target=target, simple=1)
        vars(node).update(_fields=(*node._fields, "type_bounds"), type_bounds=bounds)

    def _restored(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._restored, value))
        if isinstance(value, ast.Dict):
            return self._values.pop((value.lineno, value.col_offset), lambda: value)()
        return value

    def _header(self, index: int) -> int | None:
        """Cover a new form of statement that starts at a token, and return the token after it."""
        word = self._word(index)
        if word == "except":
            return self._exceptions(index + 1 + (self._word(index + 1) == "*"))
        if word not in ("def", "class", "type") or not _NAME.fullmatch(self._word(index + 1)):
            return None
        if word == "type":
            return self._alias(index) if self._word(index - 1) in ("", "\n", ";", ":") else None
        return self._generic(index) if self._word(index + 2) == "[" else None

    def _word(self, index: int) -> str:
        return self._tokens[index].text if 0 <= index < len(self._tokens) else ""

    def _next(self, index: int, *marks: str) -> int:
        """The index of the next of these marks outside all brackets."""
        for found in range(index, len(self._tokens)):
            if self._tokens[found].depth == 0 and self._word(found) in marks:
                return found
        raise SyntaxError("invalid syntax")

    def _generic(self, index: int) -> int:
        """`def f[T](x)` becomes `def f(   x)`, and `class C[T]:` becomes `class C( ):`."""
        row, close = self._tokens, self._next(index + 2, "]")
        keyword = row[index - (self._word(index - 1) == "async")]
        self._bounds[self._place(keyword.start)] = list(self._parameters(row[index + 3 : close]))
        if self._word(close + 1) == "(":
            self._cover(row[index + 2].start, row[close + 1].end, "(", "")
        elif self._word(index) == "class":
            self._cover(row[index + 2].start, row[close].end, "(", ")")
        return close + 1

    def _alias(self, index: int) -> int | None:
        """`type X[T] = v` becomes `_[0     ] : v`. The name goes first among the bounds."""
        row, name = self._tokens, self._tokens[index + 1]
        if name.text in ("in", "or", "and", "if", "is", "not", "else"):
            return None
        last = self._next(index + 2, "]") if self._word(index + 2) == "[" else index + 1
        if self._word(last + 1) != "=":
            return None
        target = self._located(ast.Name(_decoded(name.text), ast.Store()), name.start, name.end)
        bounds = self._parameters(row[index + 3 : last]) if last > index + 1 else ()
        self._bounds[self._place(row[index].start)] = [target, *bounds]
        self._cover(row[index].start, row[last].end, "_[0", "]")
        self._cover(row[last + 1].start, row[last + 1].end, ":", "")
        return last + 2

    def _parameters(self, row: list[Token]) -> Iterator[ast.expr]:
        """The bounds and defaults in a list of type parameters."""
        for parameter in _split(row[:-1] if row and row[-1].text == "," else row, ",", 1):
            head, *defaults = _split(parameter, "=", 1)
            name, *bounds = _split(head, ":", 1)
            if not _NAME.fullmatch(" ".join(token.text for token in name).lstrip("* ")):
                raise SyntaxError("invalid type parameter")
            for run in (*bounds, *defaults):
                if not run:
                    raise SyntaxError("invalid type parameter")
                first = run[0].end if run[0].text == "*" else run[0].start
                yield self._expression(first, run[-1].end)

    def _exceptions(self, index: int) -> int | None:
        colon = self._next(index, ":")
        row = self._tokens[index:colon]
        kinds = _split(row, ",", 0)
        if len(kinds) == 1:
            return None
        if len(kinds) == 2 and _VARIABLE.fullmatch(" ".join(token.text for token in kinds[1])):
            return None  # Python 2's `except Error, error:`, which means something else.
        span = row[0].start, row[-1].end
        self._cover_value(*span, partial(self._expression, *span))
        return colon

    def _cover(self, start: int, end: int, first: str, last: str) -> None:
        blank = re.sub(r"[^\n]", " ", self._data[start + len(first) : end - len(last)])
        self._edits.append(Edit(start, end, first + blank + last))

    def _cover_value(self, start: int, end: int, value: Callable[[], ast.expr]) -> None:
        self._cover(start, end, "{", "}")
        self._values[self._place(start)] = value

    def _expression(self, start: int, end: int) -> ast.expr:
        """Parse a range on its own, with the positions that it has in the file."""
        inner = _Lowering(self._data, self._lines, start, end, depth=1)
        if not inner._tokens:
            raise SyntaxError("empty expression")
        tree = ast.parse(f"({_decoded(inner.covered())}\n)", mode="eval")
        is_bare = tree.body.col_offset == 0 and tree.body.lineno == 1
        line, column = self._place(start)
        for node in map(vars, ast.walk(tree)):
            for row, offset in (("lineno", "col_offset"), ("end_lineno", "end_col_offset")):
                if row in node:
                    node[offset] += column - 1 if node[row] == 1 else 0
                    node[row] += line - 1
        inner.graft(tree)
        if is_bare:  # A tuple, which took the added parentheses for its own.
            self._located(tree.body, inner._tokens[0].start, inner._tokens[-1].end)
        return tree.body

    def _string(self, run: list[Token]) -> ast.JoinedStr:
        parts = [(part, "r" in token.prefix) for token in run for part in token.parts or ()]
        return self._joined(parts, run[0].start, run[-1].end)

    def _joined(self, parts: list[tuple[str | Field, bool]], start: int, end: int) -> ast.JoinedStr:
        """As in Python 3.11, the pieces have the position of the whole string."""
        values: list[ast.expr] = []
        for part, is_raw in parts:
            text = _decoded(part.label if isinstance(part, Field) else part)
            if isinstance(part, str) and not is_raw:
                text = _ESCAPE.sub(lambda escape: ast.literal_eval(f'"{escape[0]}"'), text)
            if text:
                values.append(ast.Constant(text))
            if isinstance(part, Field):
                spec = [(each, is_raw) for each in part.format_spec or ()]
                values.append(
                    ast.FormattedValue(
                        self._expression(part.start, part.end),
                        ord(part.conversion) if part.conversion else -1,
                        self._joined(spec, start, end) if spec else None,
                    )
                )
        string = ast.JoinedStr([self._located(each, start, end) for each in values])
        vars(string)["is_grafted"] = True
        return self._located(string, start, end)

    def _place(self, offset: int) -> _Place:
        line, column = self._lines.position(offset)
        return line, column - 1

    def _located(self, node: N, start: int, end: int) -> N:
        node.lineno, node.col_offset = self._place(start)
        node.end_lineno, node.end_col_offset = self._place(end)
        return node
