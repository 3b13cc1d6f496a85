"""How reports name a file."""

from pathlib import Path


def shown(path: Path) -> str:
    """The path from the current folder if it lies there, else the whole path."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
