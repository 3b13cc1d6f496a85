"""How much text the front ends take on."""

from pathlib import Path

from codemods.model import SourceError

MAX_CHARACTERS = 10_000_000
"""A syntax tree takes a hundred times the memory of its text, or more."""
TOO_DEEP = "cannot analyse: the code is nested too deeply"
"""The cause to give for a `RecursionError`."""
MAX_CPP_DEPTH = 10_000
"""How many levels of a C++ tree may lie above a site."""
MAX_MOVED_DEPTH = 1000
"""The levels of a C++ method that is to move. Each of its names is looked up through them."""


def check_size(path: Path, text: str) -> None:
    """Raise `SourceError` if a text is too long to parse."""
    if len(text) > MAX_CHARACTERS:
        raise SourceError(path, f"too large: the limit is {MAX_CHARACTERS:,} characters")
