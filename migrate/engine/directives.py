"""Read the comments `tensor-migrate: ignore[...]` and `tensor-migrate: ignore-file[...]`."""

import io
import re
import tokenize
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from codemods import cmake
from codemods.edits import Lines
from codemods.model import Language
from migrate.sources import language_of

MARK = "tensor-migrate:"
_DIRECTIVE = re.compile(
    rf"(?:#|//|/\*+|\[=*\[)\s*{MARK}\s*(?P<kind>ignore[\w-]*)[ \t]*(?P<names>[\[(][^\]]*\]?)?"
)
_CODE = re.compile(r"[^\s\\]")

Span = tuple[int, int]


@dataclass(frozen=True)
class Directive:
    """One suppression."""

    line: int
    """Where it stands."""
    names: tuple[str, ...] | None
    """Rules and packs. None stands for all, and a malformed directive has none."""
    span: Span | None
    """The line that it covers, or None for the whole file."""


class Directives:
    """Those of one text, indexed by what they cover."""

    def __init__(self, every: list[Directive]) -> None:
        self.every = every
        self.on_file = [each for each in every if each.span is None]
        self._on_lines = sorted(((x.span, x) for x in every if x.span), key=itemgetter(0))

    def on_lines_of(self, start: int, end: int) -> list[Directive]:
        """The ones whose line a range touches."""
        first = bisect_left(self._on_lines, start, key=lambda each: each[0][1])
        past = bisect_left(self._on_lines, max(end, start + 1), key=lambda each: each[0][0])
        return [each for _, each in self._on_lines[first:past]]


def read_directives(path: Path, text: str) -> list[Directive]:
    """The directives in a file's comments."""
    if MARK not in text:
        return []
    lines, comments = Lines(text), _COMMENTS[language_of(path)](text)
    code = _blanked(text, comments)
    found = []
    for start, end in comments:
        for match in _DIRECTIVE.finditer(text, start, end):
            # On a line without code, the next code is on a later line.
            following = _CODE.search(code, lines.start(start))
            place = following.start() if following else start
            span = (
                None if match["kind"] == "ignore-file" else (lines.start(place), lines.end(place))
            )
            found.append(Directive(lines.position(match.start())[0], _names(match), span))
    return found


def _names(match: re.Match[str]) -> tuple[str, ...] | None:
    if match["kind"] not in ("ignore", "ignore-file"):
        return ()
    if match["names"] is None:
        return None
    listed = re.fullmatch(r"\[(.*)\]", match["names"], re.DOTALL)
    return tuple(listed[1].replace(",", " ").split()) if listed else ()


def _blanked(text: str, comments: list[Span]) -> str:
    parts: list[str] = []
    position = 0
    for start, end in comments:
        parts += text[position:start], " " * (end - start)
        position = end
    return "".join([*parts, text[position:]])


def _python_comments(text: str) -> Iterator[Span]:
    """Those before the first error, so that a file which cannot be parsed can be ignored too."""
    starts = Lines(text).starts
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text, newline=None).readline):
            if token.type == tokenize.COMMENT:
                start = starts[token.start[0] - 1] + token.start[1]
                yield start, start + len(token.string)


def _cpp_comments(text: str) -> list[Span]:
    from codemods.cpp.lexing import bare_code  # Slow to import.

    return bare_code(text)[1]


_COMMENTS: dict[Language | None, Callable[[str], list[Span]]] = {
    Language.PYTHON: lambda text: list(_python_comments(text)),
    Language.CPP: _cpp_comments,
    Language.CMAKE: cmake.comments,
}
