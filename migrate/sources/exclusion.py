"""Which files and folders a search leaves out."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from migrate.errors import UserError
from migrate.git import git
from migrate.sources.patterns import Patterns

_NEVER_SOURCE = frozenset({"__pycache__", "__pypackages__", "node_modules", "site-packages"})
_OUTPUT_UNLESS_PACKAGE = frozenset({"_build", "build", "dist", "venv"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass(frozen=True)
class FileSettings:
    """The settings that choose files."""

    exclude: tuple[Patterns, ...] = ()
    extend_exclude: tuple[Patterns, ...] = ()
    force_exclude: bool = False
    """Leave a path out even if it is named."""
    respect_gitignore: bool = True


class Exclusion:
    """Judges real paths by the settings, by git's ignore files and by what kind of folder it is."""

    def __init__(self, root: Path, settings: FileSettings) -> None:
        self._root = root
        self._settings = settings
        self._patterns = (*settings.exclude, *settings.extend_exclude)
        self._ignore_files: dict[Path, tuple[Patterns, ...]] = {}

    def skips(self, path: Path, *, is_folder: bool) -> bool:
        """Whether a search of its folder leaves the path out."""
        if is_folder and _holds_no_source(path):
            return True
        if any(each.verdict(path, is_folder=is_folder) for each in self._patterns):
            return True
        ignore_files = self._in_force(path.parent) if self._settings.respect_gitignore else ()
        verdicts = (each.verdict(path, is_folder=is_folder) for each in ignore_files)
        return next((each for each in verdicts if each is not None), False)

    def hides(self, path: Path, top: Path) -> bool:
        """Whether a search from `top` would not get to the path."""
        way = (each for each in (path, *path.parents) if top in each.parents)
        return any(self.skips(each, is_folder=each != path or path.is_dir()) for each in way)

    def refuses(self, named: Path) -> bool:
        """Whether a path is left out although the user named it."""
        return self._settings.force_exclude and self.hides(named, self._root)

    def _in_force(self, folder: Path) -> tuple[Patterns, ...]:
        """The ignore files that hold in a folder, the strongest first."""
        if folder not in self._ignore_files:
            own = Patterns.of_gitignore(folder, folder / ".gitignore")
            self._ignore_files[folder] = (own,) * bool(own.compiled) + self._inherited(folder)
        return self._ignore_files[folder]

    def _inherited(self, folder: Path) -> tuple[Patterns, ...]:
        if _is_repository(folder):
            return (Patterns.of_gitignore(folder, _private_ignore_file(folder)),)
        if self._root in folder.parents or any(map(_is_repository, folder.parents)):
            return self._in_force(folder.parent)
        return ()


def _is_repository(folder: Path) -> bool:
    return os.path.exists(folder / ".git")


def _private_ignore_file(top: Path) -> Path:
    if os.path.isfile(top / ".git"):  # A linked work tree or a submodule.
        with suppress(UserError):
            return top / git(top, "rev-parse", "--git-path", "info/exclude").rstrip("\n")
    return top / ".git/info/exclude"


def _holds_no_source(folder: Path) -> bool:
    name = folder.name
    return (
        name.startswith(".")
        or name.endswith(".egg-info")
        or name in _NEVER_SOURCE
        or (name in _OUTPUT_UNLESS_PACKAGE and not os.path.exists(folder / "__init__.py"))
        or any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)
    )
