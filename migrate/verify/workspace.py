"""Scratch copies of the user's trees.

Every run gets a fresh copy at the same place, so no path differs between two runs. The copy lies
in a mirror of the folders above the original, which keeps paths such as `../data` working.
"""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from migrate.errors import UserError

_CACHES = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tensor-migrate"}
_HISTORY = {".git", ".hg"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass(frozen=True)
class Version:
    """One side of a comparison."""

    source: Path
    """The folder whose files take the root's place."""
    changes: Mapping[Path, bytes] = field(default_factory=dict)
    """Files to write over the copy, by their real paths."""
    borrowed: Sequence[Path] = ()
    """Paths under the root to copy as well, where `source` lacks them."""


class Workspace:
    """The place where the copies are made and run."""

    def __init__(
        self,
        scratch: Path,
        root: Path,
        cwd: Path,
        others: Iterable[Path] = (),
        before: Path | None = None,
    ) -> None:
        """`others` are more folders to copy, and `before` is a folder that holds the old tree."""
        folders = {root, *others}
        self.scratch = scratch
        self.root = root
        self.trees = sorted(f for f in folders if folders.isdisjoint(f.parents))
        self._cwd = cwd
        self._apart = {scratch, root, before} if before else {scratch}
        self._mirror = scratch / "tree"
        self.copies = {tree: self.copy_of(tree) for tree in self.trees}
        """The copy that stands for each original folder."""
        if before:
            self.copies[before] = self.copy_of(root)
        self.copies = dict(sorted(self.copies.items(), reverse=True))

    @property
    def cwd(self) -> Path:
        """Where the command runs."""
        return self.copy_of(self._cwd)

    def copy_of(self, path: Path) -> Path:
        """The counterpart of a real, absolute path."""
        return self._mirror / path.relative_to(path.anchor)

    def redirect(self, text: str) -> str:
        """Point the absolute paths in a command or a variable at the copy."""
        folders = "|".join(re.escape(str(folder)) for folder in self.copies)
        pattern = rf"(?<![\w./-])(?:{folders})(?![\w.-])"
        return re.sub(pattern, lambda match: str(self.copies[Path(match[0])]), text)

    def build(self, version: Version) -> dict[str, bytes]:
        """Make a fresh copy, and return its Python sources by their paths from the root."""
        try:
            if self._mirror.exists():
                shutil.rmtree(self._mirror)
            for tree in self.trees:
                self._copy(version.source if tree == self.root else tree, self.copy_of(tree))
            for path in version.borrowed:
                if not os.path.lexists(self.copy_of(path)):
                    self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
                    self._copy_entry(path, self.copy_of(path))
            for path, content in version.changes.items():
                self._overwrite(path, content)
            self._surround()
            return self._sources()
        except OSError as error:
            raise UserError(f"{error.filename}: cannot copy: {error.strerror}") from error

    def _copy(self, source: Path, target: Path) -> None:
        target.mkdir(parents=True, exist_ok=True)
        for entry in source.iterdir():
            self._copy_entry(entry, target / entry.name)

    def _copy_entry(self, entry: Path, target: Path) -> None:
        if entry.name in _CACHES | _HISTORY or entry in self._apart:
            return
        if entry.is_symlink():
            link = os.readlink(entry)
            target.symlink_to(self.redirect(str(entry.resolve())) if os.path.isabs(link) else link)
        elif not os.access(entry, os.R_OK):
            return
        elif entry.is_file():
            shutil.copy2(entry, target)
        elif entry.name == "node_modules" or any((entry / m).exists() for m in _ENVIRONMENT_MARKS):
            target.symlink_to(entry)
        elif entry.is_dir():
            self._copy(entry, target)

    def _overwrite(self, path: Path, content: bytes) -> None:
        target = self.copy_of(path)
        if target.resolve() != target:
            raise UserError(f"{path}: cannot verify a change inside an installed environment")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        target.write_bytes(content)
        if path.exists():
            shutil.copymode(path, target)

    def _surround(self) -> None:
        """Fill the folders above the copies with links. Scripts are copied, to import the copy."""
        above = {self._cwd, *(p for folder in (*self.trees, self._cwd) for p in folder.parents)}
        above = {f for f in above if not any(f.is_relative_to(tree) for tree in self.trees)}
        for folder in (*above, self._cwd):
            self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        for folder in above:
            for entry in folder.glob("*"):
                target = self.copy_of(entry)
                if entry != self.scratch and not os.path.lexists(target):
                    with contextlib.suppress(OSError):
                        if entry.suffix == ".py":
                            shutil.copy2(entry, target)
                        else:
                            target.symlink_to(entry)

    def _sources(self) -> dict[str, bytes]:
        root = self.copy_of(self.root)
        files = (
            Path(folder, name)
            for tree in self.trees
            for folder, _, names in os.walk(self.copy_of(tree))
            for name in names
            if name.endswith(".py")
        )
        return {
            Path(os.path.relpath(file, root)).as_posix(): file.read_bytes()
            for file in files
            if not file.is_symlink()
        }
