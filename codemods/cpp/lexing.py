"""Comments, literals and directives, found without a parser, so also where parsing fails."""

from __future__ import annotations

import re
from dataclasses import dataclass

_INERT = re.compile(
    r"""(?=[/"'0-9RuUL])(?:
    (?P<comment>//(?:[^\\\r\n]++|\\(?:\r?\n)?)*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?)
    |(?<![\w])(?:u8|[uUL])?R"(?P<fence>[^\s()\\]{0,16})\(.*?(?:\)(?P=fence)"|\Z)
    |"(?:\\\r?\n|\\.|[^"\\\n])*+"
    |(?P<kept>(?<![\w.])\d\w*+(?:'\w+)+|"(?:\\.|[^\\\n])*+)  # 1'000, or a quote that never ends
    |'(?:\\.|[^'\\\n]){1,12}')""",
    re.DOTALL | re.VERBOSE,
)
_DIRECTIVE = re.compile(r"\n[ \t\f]*+(#)[ \t]*(\w*)(?:[^\\\r\n]++|\\(?:\r?\n)?)*+")
_UNUSUAL = re.compile(r"[^\x01-\x7f]")
_LONE_CR = re.compile(r"\r(?!\n)")


@dataclass(frozen=True, slots=True)
class Directive:
    """A preprocessor line with its continuations, but without a comment at its end."""

    kind: str
    """Such as `include`, `define` or `ifdef`."""
    start: int
    argument: int
    """Where the text after the kind starts."""
    end: int


def bare_code(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The text in ASCII with comments blanked and literals emptied, and the comments' ranges.

    Every offset stays as it is.
    """
    comments: list[tuple[int, int]] = []

    def blank(match: re.Match[str]) -> str:
        found = match.group()
        if match["comment"]:
            comments.append(match.span())
            return " " * len(found)
        if match["kept"]:
            return found
        if found[0] == "'":
            return "'_'".ljust(len(found))
        return f'"{" " * (len(found) - 2)}"'

    if not text.isascii() or "\0" in text:
        text = _UNUSUAL.sub("_", text)
    return _INERT.sub(blank, _LONE_CR.sub("\n", text)), comments


def gap_start(code: str, end: int, first: int = 0) -> int:
    """Where the white space and continuations before an offset start, but not before `first`."""
    while end > first and code[end - 1] in " \t\r\n\f\\":
        end -= 1
    return end


def directives(code: str) -> list[Directive]:
    """The directives of a text from `bare_code`."""
    found = []
    for match in _DIRECTIVE.finditer(f"\n{code}"):  # A literal start makes the search fast.
        end = match.start() - 1 + len(match.group().rstrip())
        argument = end - len(code[match.end(2) - 1 : end].lstrip())
        found.append(Directive(match[2], match.start(1) - 1, argument, end))
    return found
