"""Find the file behind an import, without importing anything."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from codemods.codebase import Codebase
from codemods.codebase.layout import Layout
from codemods.python.module import SUFFIXES, dotted_name, import_root


class Finder:
    """Guesses `sys.path` from the layout: the importer's surroundings first, then the rest."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase

    def import_root(self, folder: Path) -> Path:
        """The folder above the outermost package around `folder`."""
        return self._codebase.probe(_import_root, folder)

    def module_at(self, stem: Path) -> Path | None:
        """The package, module or namespace folder that the path without a suffix names."""
        return self._codebase.probe(_module_at, stem)

    def submodule(self, package: Path, name: str) -> Path | None:
        """The module `name` inside a package's `__init__` file or a namespace folder."""
        if package.stem == "__init__":
            return self.module_at(package.parent / name)
        return None if package.suffix in SUFFIXES else self.module_at(package / name)

    def find(self, importer: Path, name: str) -> Path | None:
        """The file or namespace folder of the module `name`, which may start with dots."""
        if name.startswith("."):
            return self._codebase.probe(_find_relative, importer.parent, name)
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None
        return self._codebase.probe(_find_absolute, self.import_root(importer.parent), name)

    def spellings(self, importer: Path, target: Path) -> tuple[str | None, str | None]:
        """The absolute and the relative name under which `importer` can import `target`."""
        root = self.import_root(importer.parent)
        roots = self.import_root(target.parent), *self._codebase.probe(_roots_over, root, target)
        names = (dotted_name(target, each) for each in roots)
        absolute = next((name for name in names if self._leads_to(importer, name, target)), None)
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


def _import_root(layout: Layout, folder: Path) -> Path:
    return import_root(folder, lambda path: layout.answer(Layout.is_file, path))


def _module_at(layout: Layout, stem: Path) -> Path | None:
    is_folder = layout.is_folder(stem)
    for suffix in SUFFIXES:
        if is_folder and layout.is_file(package := stem / f"__init__{suffix}"):
            return package
        if layout.is_file(module := stem.parent / f"{stem.name}{suffix}"):
            return module
    return stem if is_folder else None


def _find_relative(layout: Layout, folder: Path, name: str) -> Path | None:
    level = len(name) - len(name.lstrip("."))
    return _first(layout, (folder, *folder.parents)[level - 1 : level], name)


def _find_absolute(layout: Layout, own: Path, name: str) -> Path | None:
    """What `name` means to the files whose import root is `own`."""
    top = name.partition(".")[0]
    near = (each for each in layout.answer(_near_roots, own) if top in layout.answer(_tops, each))
    return _first(layout, (*near, *layout.answer(_shared_roots_by_top).get(top, ())), name)


def _first(layout: Layout, starts: Iterable[Path], name: str) -> Path | None:
    """The first file that the name leads to from any of the folders, else the first folder."""
    namespace = None
    for start in starts:
        found = layout.answer(_module_at, start.joinpath(*filter(None, name.split("."))))
        if found and found.suffix in SUFFIXES:
            return found
        namespace = namespace or found
    return namespace


def _roots_over(layout: Layout, own: Path, target: Path) -> list[Path]:
    roots = *layout.answer(_near_roots, own), *layout.answer(_shared_roots)
    return [each for each in roots if target.is_relative_to(each)]


def _near_roots(layout: Layout, own: Path) -> list[Path]:
    folders = own, *(each for each in own.parents if each.is_relative_to(layout.root))
    return [root for each in folders for root in (layout.answer(_import_root, each), each / "src")]


def _shared_roots(layout: Layout) -> list[Path]:
    first, *others = (layout.answer(_import_root, each) for each in (layout.root, *layout.parents))
    return list(dict.fromkeys([first, layout.root / "src", *others]))


def _shared_roots_by_top(layout: Layout) -> dict[str, list[Path]]:
    roots = defaultdict(list)
    for root in layout.answer(_shared_roots):
        for top in layout.answer(_tops, root):
            roots[top].append(root)
    return roots


def _tops(layout: Layout, root: Path) -> set[str]:
    """The first parts of the names that may be imported from a folder."""
    return {name.partition(".")[0] for name in layout.names_in(root)}
