"""Which files under the given paths are the user's source code."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from codemods.cmake import is_cmake
from codemods.cpp.suffixes import SUFFIXES as CPP_SUFFIXES
from codemods.cpp.suffixes import USUAL_SUFFIXES
from codemods.model import Language, SourceError
from migrate.errors import UserError
from migrate.sources.exclusion import Exclusion, FileSettings

_PYTHON_SUFFIXES = (".py", ".pyi", ".ipynb")
_LANGUAGES = dict.fromkeys(_PYTHON_SUFFIXES, Language.PYTHON) | dict.fromkeys(
    CPP_SUFFIXES, Language.CPP
)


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


def is_notebook(path: Path) -> bool:
    """Whether the file is a Jupyter notebook, whose text is only a view of its code cells."""
    return path.suffix == ".ipynb"


def is_within(path: Path, given: Sequence[Path]) -> bool:
    """Whether a real path is, or lies under, one of the given real paths."""
    return any(path.is_relative_to(each) for each in given)


def discover(
    paths: Sequence[Path], exclusion: Exclusion | None = None, unwritten: Collection[Path] = ()
) -> Discovery:
    """Search files and folders, among them `unwritten` ones that need not be on disk.

    Without `exclusion`, only folders that hold no source code are left out.
    """
    exclusion = exclusion or Exclusion(Path(), FileSettings(respect_gitignore=False))
    given = [path if path in unwritten else real_path(path) for path in paths]
    given = [path for path in given if not exclusion.refuses(path)]
    found = Discovery(folders=list(filter(Path.is_dir, given)))
    files = {path for path in given if path not in found.folders}
    for folder in found.folders:
        files.update(_walk(folder, given, exclusion, found))
        files.update(path for path in unwritten if path.is_relative_to(folder))
    found.files = sorted(files)
    return found


def real_path(path: Path) -> Path:
    """The real path of a given folder or source file. Anything else is an error."""
    try:
        real = Path(os.path.realpath(path, strict=True))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    if not real.is_dir() and not (real.is_file() and language_of(real)):
        kinds = ", ".join([*_PYTHON_SUFFIXES, *USUAL_SUFFIXES, "CMake"])
        raise UserError(f"{path}: not a folder or a source file ({kinds})")
    return real


def _walk(
    top: Path, given: Sequence[Path], exclusion: Exclusion, found: Discovery
) -> Iterator[Path]:
    def record(error: OSError) -> None:
        found.errors.append(SourceError(Path(error.filename), f"cannot list: {error.strerror}"))

    def is_wanted(file: Path) -> bool:
        return bool(language_of(file)) and not exclusion.skips(file, is_folder=False)

    for parent, folders, names in os.walk(top, onerror=record):
        folders[:] = sorted(
            name for name in folders if not exclusion.skips(Path(parent, name), is_folder=True)
        )
        for path in (Path(parent, name) for name in (*folders, *sorted(names))):
            if not (path.name in folders or is_wanted(path)):
                continue
            real = Path(os.path.realpath(path)) if path.is_symlink() else path
            if real != path and real.exists() and not is_within(real, given):
                found.outside.append(path)
            elif (
                language_of(real)
                and os.path.isfile(real)
                and (real == path or not exclusion.hides(real, top))
            ):
                yield real
