"""Which files and folders a search leaves out."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from migrate.errors import UserError
from migrate.git import git
from migrate.sources.patterns import Names, Patterns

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

    def skipped(self, folder: Path, names: Names) -> set[str]:
        """Those of the names that a search of their folder leaves out."""
        is_ignored: dict[str, bool] = {}
        for patterns in self._in_force(folder) if self._settings.respect_gitignore else ():
            is_ignored |= patterns.verdicts(folder, names)
        verdicts = [is_ignored, *(each.verdicts(folder, names) for each in self._patterns)]
        return {
            *(name for each in verdicts for name in each if each[name]),
            *(name for name in names if names[name] and _holds_no_source(folder, name)),
        }

    def hides(self, path: Path, top: Path) -> bool:
        """Whether a search from `top` would not get to the path."""
        way = (each for each in (path, *path.parents) if top in each.parents)
        return any(self.skipped(x.parent, {x.name: x != path or path.is_dir()}) for x in way)

    def refuses(self, named: Path) -> bool:
        """Whether a path is left out although the user named it."""
        return self._settings.force_exclude and self.hides(named, self._root)

    def _in_force(self, folder: Path) -> tuple[Patterns, ...]:
        """The ignore files that hold in a folder, the strongest last."""
        if folder not in self._ignore_files:
            found = self._inherited(folder)
            if _has(folder, ".gitignore"):
                found += (Patterns.of_gitignore(folder, folder / ".gitignore"),)
            self._ignore_files[folder] = found
        return self._ignore_files[folder]

    def _inherited(self, folder: Path) -> tuple[Patterns, ...]:
        if _is_repository(folder):
            return (Patterns.of_gitignore(folder, _private_ignore_file(folder)),)
        if self._is_under_root(folder) or any(map(_is_repository, folder.parents)):
            return self._in_force(folder.parent)
        return ()

    def _is_under_root(self, folder: Path) -> bool:
        depth = len(self._root.parts)
        return len(folder.parts) > depth and folder.parts[:depth] == self._root.parts


def _is_repository(folder: Path) -> bool:
    return _has(folder, ".git")


def _private_ignore_file(top: Path) -> Path:
    if os.path.isfile(top / ".git"):  # A linked work tree or a submodule.
        with suppress(UserError):
            return top / git(top, "rev-parse", "--git-path", "info/exclude").rstrip("\n")
    return top / ".git/info/exclude"


def _holds_no_source(parent: Path, name: str) -> bool:
    return (
        name.startswith(".")
        or name.endswith(".egg-info")
        or name in _NEVER_SOURCE
        or (name in _OUTPUT_UNLESS_PACKAGE and not _has(parent, name, "__init__.py"))
        or any(_has(parent, name, mark) for mark in _ENVIRONMENT_MARKS)
    )


def _has(folder: Path, *names: str) -> bool:
    """Whether the path exists. This way, one that does not costs no exception."""
    return os.access(os.path.join(folder, *names), os.F_OK)
