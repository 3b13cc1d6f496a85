"""Find the file behind an import, without importing anything."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python.module import SUFFIXES, dotted_name, import_root


class Finder:
    """Guesses `sys.path` from the layout: the importer's surroundings first, then the rest."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._found: dict[tuple[Path, str], Path | None] = {}

    def import_root(self, folder: Path) -> Path:
        """The folder above the outermost package around `folder`."""
        return import_root(folder, self._codebase.is_file)

    def module_at(self, stem: Path) -> Path | None:
        """The package, module or namespace folder that the path without a suffix names."""
        for suffix in SUFFIXES:
            for file in (stem / f"__init__{suffix}", stem.parent / f"{stem.name}{suffix}"):
                if self._codebase.is_file(file):
                    return file
        return stem if self._codebase.is_folder(stem) else None

    def submodule(self, package: Path, name: str) -> Path | None:
        """The module `name` inside a package's `__init__` file or a namespace folder."""
        if package.stem == "__init__":
            return self.module_at(package.parent / name)
        return None if package.suffix in SUFFIXES else self.module_at(package / name)

    @cached_property
    def _shared_roots(self) -> list[Path]:
        root = self._codebase.root
        folders = dict.fromkeys(path.parent for path in self._codebase.paths)
        return list(
            dict.fromkeys([self.import_root(root), root / "src", *map(self.import_root, folders)])
        )

    def _roots(self, folder: Path) -> Iterator[Path]:
        own = self.import_root(folder)
        for each in (own, *own.parents):
            if each == own or each.is_relative_to(self._codebase.root):
                yield from (self.import_root(each), each / "src")
        yield from self._shared_roots

    def find(self, importer: Path, name: str) -> Path | None:
        """The file or namespace folder of the module `name`, which may start with dots."""
        key = importer.parent, name
        if key not in self._found:
            self._found[key] = self._search(importer.parent, name)
        return self._found[key]

    def _search(self, folder: Path, name: str) -> Path | None:
        parts = [part for part in name.split(".") if part]
        level = len(name) - len(name.lstrip("."))
        starts: Iterable[Path]
        if level:
            starts = (folder, *folder.parents)[level - 1 : level]
        elif parts[0] in sys.stdlib_module_names:
            return None
        else:
            starts = self._roots(folder)
        namespace = None
        for start in starts:
            found = self.module_at(start.joinpath(*parts))
            if found and found.suffix in SUFFIXES:
                return found
            namespace = namespace or found
        return namespace

    def spellings(self, importer: Path, target: Path) -> tuple[str | None, str | None]:
        """The absolute and the relative name under which `importer` can import `target`."""
        names = (
            dotted_name(target, root)
            for root in (self.import_root(target.parent), *self._roots(importer.parent))
            if target.is_relative_to(root)
        )
        absolute = next((name for name in names if self._leads_to(importer, name, target)), None)
        root = self.import_root(importer.parent)
        for level, folder in enumerate(importer.parents, 1):
            if folder == root:
                break
            if target.is_relative_to(folder):
                return absolute, "." * level + dotted_name(target, folder)
        return absolute, None

    def _leads_to(self, importer: Path, name: str, target: Path) -> bool:
        if not all(part.isidentifier() for part in name.split(".")):
            return False
        found = self.find(importer, name)
        return found is not None and found.with_suffix("") == target.with_suffix("")
