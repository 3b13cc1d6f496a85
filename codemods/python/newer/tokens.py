"""Split code into tokens as Python 3.14 does, whichever interpreter runs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""(?P<blank>[ \t\f]+|\\\n|\#[^\n]*)
      | (?P<prefix>(?i:[bft]r|r[bft]|[bftru])?)(?P<quote>'''|\"\"\"|'|")
      | [\w\x80-\xff]+ | [<>=!]= | \*\* | .""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_AFTER_EXPRESSION = re.compile(
    r"(?P<label>=(?:\s|\#.*\n)*)?(?:!(?P<conversion>[sra])(?:\s|\#.*\n)*)?(?P<mark>[:}])"
)
_NAMED_CHARACTER = re.compile(r"\\N\{[^{}\n]*\}")


@dataclass(frozen=True)
class Field:
    """A `{...}` in an f-string or a t-string. The span is that of its expression."""

    start: int
    end: int
    label: str
    """What a `{value=}` field prints before its value."""
    conversion: str | None
    format_spec: list[str | Field] | None


@dataclass(frozen=True)
class Token:
    """A word, a mark, a whole string, or the end of a statement's line."""

    text: str
    start: int
    end: int
    depth: int
    """How many brackets are open around it."""
    parts: list[str | Field] | None = None
    """A string's text, with escapes as they are written, and its fields."""
    prefix: str = ""


def tokens(text: str, start: int, end: int, depth: int = 0) -> Iterator[Token]:
    """The tokens of a range. Raises `SyntaxError` at a malformed string."""
    while match := _TOKEN.match(text, start, end):
        word, start = match[0], match.end()
        if match["quote"]:
            string = _String(text, start, match["prefix"].lower(), match["quote"])
            parts = string.read_until(match["quote"])
            start = string.position
            yield Token(word, match.start(), start, depth, parts, string.prefix)
        elif not (match["blank"] or (word == "\n" and depth > 0)):
            depth -= word in (")", "]", "}")
            yield Token(word, match.start(), start, depth)
            depth += word in ("(", "[", "{")


def has_fields(prefix: str) -> bool:
    """Whether braces hold code in a string with this prefix."""
    return "f" in prefix or "t" in prefix


@dataclass
class _String:
    """A cursor inside one string literal."""

    text: str
    position: int
    prefix: str
    quote: str

    def read_until(self, closer: str) -> list[str | Field]:
        """Read past the closing quote, or past the brace that ends a format."""
        parts: list[str | Field] = []
        pieces: list[str] = []
        while not self.text.startswith(closer, self.position):
            pair = self.text[self.position : self.position + 2]
            if not pair or self.text.startswith(self.quote, self.position):
                raise SyntaxError("unterminated string")
            if pair[0] not in "{}" or not has_fields(self.prefix):
                pieces.append(self._character(pair, closer))
            elif pair in ("{{", "}}") and closer == self.quote:
                pieces.append(pair[0])
                self.position += 2
            else:
                parts += "".join(pieces), self._field()
                pieces = []
        self.position += len(closer)
        return [*parts, "".join(pieces)]

    def _character(self, pair: str, closer: str) -> str:
        """Read one character or escape."""
        if pair[0] == "\n" and len(self.quote) == 1 and closer == self.quote:
            raise SyntaxError("unterminated string")
        named = "r" not in self.prefix and _NAMED_CHARACTER.match(self.text, self.position)
        is_escape = pair[0] == "\\" and pair[1:] not in "{}"
        piece = named[0] if named else pair if is_escape else pair[0]
        self.position += len(piece)
        return piece

    def _field(self) -> Field:
        text, start = self.text, self.position + 1
        ends = (
            token.start
            for token in tokens(text, start, len(text), depth=1)
            if token.depth == 0 or (token.depth == 1 and token.text in ("!", ":", "="))
        )
        end = next(ends, len(text))
        rest = _AFTER_EXPRESSION.match(text, end)
        if not rest or text[self.position] != "{":
            raise SyntaxError("malformed field")
        self.position = rest.end()
        label = text[start:end] + rest["label"] if rest["label"] else ""
        spec = self.read_until("}") if rest["mark"] == ":" else None
        implied = "r" if label and spec is None else None
        return Field(start, end, label, rest["conversion"] or implied, spec)
