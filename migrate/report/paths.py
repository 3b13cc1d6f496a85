"""How reports name a file."""

import os
from functools import lru_cache
from pathlib import Path


def shown(path: Path) -> str:
    """The path from the current folder if it lies there, else the whole path."""
    return _shown_from(os.getcwd(), path)


@lru_cache(maxsize=1)  # Findings come file by file.
def _shown_from(here: str, path: Path) -> str:
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def repository_root(root: Path) -> Path:
    """The folder that a CI service takes paths from, for the project at `root`."""
    for variable in ("GITHUB_WORKSPACE", "CI_PROJECT_DIR"):
        if (name := os.environ.get(variable)) and root.is_relative_to(Path(name).resolve()):
            return Path(name).resolve()
    return next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
