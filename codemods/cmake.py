"""Reads CMake files as lists of commands."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LISTS = "CMakeLists.txt"
SUFFIX = ".cmake"

_STRING = r'"(?:\\.|[^"\\])*"'
_COMMENT = re.compile(rf"({_STRING})|#\[(=*)\[.*?\]\2\]|#[^\r\n]*", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|(?P<name>\w+)?[ \t]*(?P<open>\()|(?P<close>\))", re.DOTALL)


def is_cmake(path: Path) -> bool:
    """Whether CMake reads a file."""
    return path.name == LISTS or path.suffix == SUFFIX


def comments(text: str) -> list[tuple[int, int]]:
    """The ranges of a file's comments."""
    return [match.span() for match in _COMMENT.finditer(text) if not match[1]]


class Command(NamedTuple):
    """One call, with its comments blanked."""

    name: str
    """In lower case."""
    start: int
    """The offset of its arguments."""
    arguments: str

    @property
    def words(self) -> list[str]:
        """The arguments, split at blanks even within quotes."""
        return self.arguments.replace('"', " ").split()

    @property
    def targets(self) -> list[str]:
        """The targets whose settings it changes."""
        words = self.words
        if self.name == "set_target_properties" and "PROPERTIES" in words:
            return words[: words.index("PROPERTIES")]
        if self.name == "set_property" and words[:1] == ["TARGET"] and "PROPERTY" in words:
            return words[1 : words.index("PROPERTY")]
        return words[:1] if self.name.startswith("target_") else []


def commands(text: str) -> Iterator[Command]:
    """The calls of a file, in order."""
    code = _COMMENT.sub(lambda match: match[1] or " " * len(match[0]), text)
    depth, name, start = 0, "", 0
    for token in _TOKEN.finditer(code):
        if token["open"]:
            if not depth:
                name, start = (token["name"] or "").lower(), token.end()
            depth += 1
        elif token["close"] and depth:
            depth -= 1
            if not depth:
                yield Command(name, start, code[start : token.start()])
