"""Which files under the given paths are the user's source code."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from codemods import cmake
from codemods.cpp.suffixes import SUFFIXES as CPP_SUFFIXES
from codemods.cpp.suffixes import USUAL_SUFFIXES
from codemods.model import Language, SourceError
from migrate.errors import UserError
from migrate.sources.exclusion import Exclusion, FileSettings

_PYTHON_SUFFIXES = (".py", ".pyi", ".ipynb")
_LANGUAGES = {
    **dict.fromkeys(_PYTHON_SUFFIXES, Language.PYTHON),
    **dict.fromkeys(CPP_SUFFIXES, Language.CPP),
    cmake.SUFFIX: Language.CMAKE,
}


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
    return _language_named(path.name)


def _language_named(name: str) -> Language | None:
    if name == cmake.LISTS:
        return Language.CMAKE
    dot = name.rfind(".")
    return _LANGUAGES.get(name[dot:]) if dot > 0 else None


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
    files = [path for path in given if not path.is_dir()]
    for folder in found.folders:
        files += _walk(folder, given, exclusion, found)
        files += (path for path in unwritten if path.is_relative_to(folder))
    by_parts = {path.parts: path for path in files}  # Tuples compare far quicker than paths.
    found.files = [by_parts[each] for each in sorted(by_parts)]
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
    waiting = [top]
    while waiting:
        folder, inner = waiting.pop(), []
        try:
            entries = _wanted_in(folder, exclusion)
        except OSError as error:
            found.errors.append(SourceError(folder, f"cannot list: {error.strerror}"))
            continue
        for entry in entries:
            path = folder / entry.name
            if entry.is_symlink():
                real = Path(os.path.realpath(path))
                if os.path.exists(real) and not is_within(real, given):
                    found.outside.append(path)
                elif language_of(real) and os.path.isfile(real) and not exclusion.hides(real, top):
                    yield real
            elif entry.is_file():
                yield path
            elif entry.is_dir():
                inner.append(path)
        waiting += reversed(inner)


def _wanted_in(folder: Path, exclusion: Exclusion) -> list[os.DirEntry[str]]:
    """The folders and source files that are not left out, by name. Raises `OSError`."""
    with os.scandir(folder) as listing:
        entries = {each.name: each for each in listing}
    names = {
        name: is_folder
        for name, entry in entries.items()
        if (is_folder := _is_folder(entry)) or _language_named(name)
    }
    return [entries[name] for name in sorted(names.keys() - exclusion.skipped(folder, names))]


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # Such as a link that leads to itself.
        return False
