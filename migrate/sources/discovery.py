"""Which files under the given paths are the user's source code."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from codemods.cmake import is_cmake
from codemods.cpp.source import SUFFIXES as CPP_SUFFIXES
from codemods.model import Language, SourceError
from migrate.errors import UserError

_LANGUAGES = dict.fromkeys((".py", ".pyi"), Language.PYTHON) | dict.fromkeys(
    CPP_SUFFIXES, Language.CPP
)
_NEVER_SOURCE = frozenset({"__pycache__", "__pypackages__", "node_modules", "site-packages"})
_OUTPUT_UNLESS_PACKAGE = frozenset({"_build", "build", "dist", "venv"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass
class Discovery:
    """What a search found."""

    files: list[Path] = field(default_factory=list)
    """Sorted real paths, each once."""
    folders: list[Path] = field(default_factory=list)
    """The real paths of those that were given."""
    outside: list[Path] = field(default_factory=list)
    """Links that were not followed because they lead out of the given paths."""
    errors: list[SourceError] = field(default_factory=list)
    """Folders that could not be listed."""


def language_of(path: Path) -> Language | None:
    """The language of a file, by its name."""
    return Language.CMAKE if is_cmake(path) else _LANGUAGES.get(path.suffix)


def is_within(path: Path, given: Sequence[Path]) -> bool:
    """Whether a real path is, or lies under, one of the given real paths."""
    return any(path.is_relative_to(each) for each in given)


def discover(paths: Sequence[Path]) -> Discovery:
    """Search files and folders. One that is named explicitly is never skipped."""
    given = [real_path(path) for path in paths]
    found = Discovery(folders=list(filter(Path.is_dir, given)))
    files = {path for path in given if path.is_file()}
    for folder in found.folders:
        files.update(_walk(folder, given, found))
    found.files = sorted(files)
    return found


def real_path(path: Path) -> Path:
    """The real path of a given folder or source file. Anything else is an error."""
    try:
        real = Path(os.path.realpath(path, strict=True))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    if not real.is_dir() and not (real.is_file() and language_of(real)):
        raise UserError(f"{path}: not a folder or a source file ({', '.join(_LANGUAGES)}, CMake)")
    return real


def _walk(top: Path, given: Sequence[Path], found: Discovery) -> Iterator[Path]:
    def record(error: OSError) -> None:
        found.errors.append(SourceError(Path(error.filename), f"cannot list: {error.strerror}"))

    for parent, folders, names in os.walk(top, onerror=record):
        folders[:] = sorted(name for name in folders if not _is_skipped(Path(parent, name)))
        for path in (Path(parent, name) for name in (*folders, *sorted(names))):
            if not (language_of(path) or path.name in folders):
                continue
            real = Path(os.path.realpath(path)) if path.is_symlink() else path
            if real != path and real.exists() and not is_within(real, given):
                found.outside.append(path)
            elif language_of(real) and os.path.isfile(real):
                yield real


def _is_skipped(folder: Path) -> bool:
    name = folder.name
    return (
        name.startswith(".")
        or name.endswith(".egg-info")
        or name in _NEVER_SOURCE
        or (name in _OUTPUT_UNLESS_PACKAGE and not os.path.exists(folder / "__init__.py"))
        or any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)
    )
