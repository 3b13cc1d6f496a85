"""Which files and folders there are, whatever the files hold."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

T = TypeVar("T")

Probe = tuple[Any, ...]
"""A question about the layout: a function that takes a `Layout`, and its other arguments."""


class Kind(StrEnum):
    """What an entry of a folder is, once links are followed."""

    FILE = "file"
    FOLDER = "folder"
    LINKED_FOLDER = "link"
    OTHER = "other"


def listing(folder: str) -> dict[str, Kind]:
    """The entries of a folder on disk. One that is missing or unreadable has none."""
    try:
        with os.scandir(folder) as entries:
            return {entry.name: _kind(entry) for entry in entries}
    except (OSError, ValueError):
        return {}


def _kind(entry: os.DirEntry[str]) -> Kind:
    try:
        if entry.is_dir():
            return Kind.LINKED_FOLDER if entry.is_symlink() else Kind.FOLDER
        return Kind.FILE if entry.is_file() else Kind.OTHER
    except OSError:
        return Kind.OTHER


class Layout:
    """Its answers follow from `paths` and from the folders in `listings`, each read once."""

    def __init__(self, root: Path, paths: Iterable[Path]) -> None:
        self.root = root
        self.paths = dict.fromkeys(paths).keys()
        self.listings: dict[str, dict[str, Kind]] = {}
        self._answers: dict[Probe, object] = {}

    def answer(self, function: Callable[..., T], *arguments: Path | str) -> T:
        """`function(self, *arguments)`, computed once."""
        probe = function, *arguments
        if probe not in self._answers:
            self._answers[probe] = function(self, *arguments)
        return cast("T", self._answers[probe])

    def entries(self, folder: Path | str) -> dict[str, Kind]:
        """What a folder holds on disk."""
        name = str(folder)
        if name not in self.listings:
            self.listings[name] = listing(name)
        return self.listings[name]

    def changeable(self) -> list[Path]:
        """The files that may be changed."""
        return list(self.paths)

    def is_changeable(self, path: Path) -> bool:
        """Whether the file is one of `paths`."""
        return path in self.paths

    def is_file(self, path: Path) -> bool:
        """Whether there is such a file, be it one of `paths` that is not yet on disk."""
        return path in self.paths or self._kind(path) is Kind.FILE

    def is_folder(self, path: Path) -> bool:
        """Whether there is such a folder, be it only for the sake of one of `paths`."""
        return str(path) in self._implied or self._kind(path) in (Kind.FOLDER, Kind.LINKED_FOLDER)

    def names_in(self, folder: Path) -> set[str]:
        """The names in a folder, with those that are there only for the sake of `paths`."""
        return {*self.entries(folder), *self._implied.get(str(folder), ())}

    def files_in(self, folder: Path, suffix: str) -> list[Path]:
        """The files on disk that lie directly in a folder and end with the suffix, sorted."""
        names = (name for name, kind in self.entries(folder).items() if kind is Kind.FILE)
        return [folder / name for name in sorted(names) if name.endswith(suffix)]

    def files_under(self, folder: Path, suffix: str) -> list[Path]:
        """Like `files_in`, at any depth. Links to folders are not followed."""
        return sorted(file for each in self._tree(folder) for file in self.files_in(each, suffix))

    @cached_property
    def parents(self) -> list[Path]:
        """The folders that hold `paths`, in their order."""
        return [Path(each) for each in dict.fromkeys(map(os.path.dirname, self.paths))]

    @cached_property
    def _implied(self) -> dict[str, list[str]]:
        """For each folder above one of `paths`, the names in it that lead to them."""
        implied: dict[str, list[str]] = {}
        pending = [str(path) for path in self.paths]
        for path in pending:
            folder, name = os.path.split(path)
            if folder not in implied:
                pending.append(folder)
            implied.setdefault(folder, []).append(name)
        return implied

    def _kind(self, path: Path) -> Kind | None:
        folder, name = os.path.split(path)
        return self.entries(folder).get(name)

    def _tree(self, folder: Path) -> Iterator[Path]:
        pending = [folder]
        while pending:
            yield (current := pending.pop())
            entries = self.entries(current).items()
            pending += (current / name for name, kind in entries if kind is Kind.FOLDER)
