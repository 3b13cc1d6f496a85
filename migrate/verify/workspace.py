"""Scratch copies of the user's trees.

Every run gets a fresh copy at the same place, so no path differs between two runs. The copy lies
in a mirror of the folders above the original, which keeps paths such as `../data` working.
"""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from migrate.errors import UserError
from migrate.verify.copier import Copier
from migrate.verify.scratch import remove, scratch_folder

_CACHES = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tensor-migrate"}
_HISTORY = {".git", ".hg"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ABSOLUTE_PATH = re.compile(r"""(?<![\w./-])/[^\s:;,'"&|()<>]+""")
_NEAR_LEVELS = 2
_CROWDED_ENTRIES = 1000
_SMALL_BYTES = 1 << 20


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
        self._copier = Copier(scratch / "spare")
        self.changed: list[Path] = []
        """The real paths of the files that were written over the present copy."""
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
        text = _ABSOLUTE_PATH.sub(lambda match: self._without_alias(match[0]), text)
        return re.sub(pattern, lambda match: str(self.copies[Path(match[0])]), text)

    def _without_alias(self, text: str) -> str:
        """Spell a path that enters a copied folder through a link by that folder's real name."""
        for prefix in map(str, (*reversed(Path(text).parents), text)):
            real = Path(os.path.realpath(prefix))
            if text.startswith(prefix) and any(map(real.is_relative_to, self.copies)):
                return f"{real}{text[len(prefix) :]}"
        return text

    def build(self, version: Version) -> dict[str, bytes]:
        """Make a fresh copy, and return its Python sources by their paths from the root."""
        self.lay_out(version)
        with _copy_errors():
            return self._sources()

    def lay_out(self, version: Version) -> None:
        """Make a fresh copy."""
        with _copy_errors():
            self._copier.take_back()
            remove(self._mirror)
            for tree in self.trees:
                self._copy(version.source if tree == self.root else tree, self.copy_of(tree))
            for path in (*version.borrowed, *filter(_is_environment, self.root.iterdir())):
                if not os.path.lexists(self.copy_of(path)):
                    self.copy_of(path).parent.mkdir(parents=True, exist_ok=True)
                    self._copy_entry(path, self.copy_of(path))
            for path, content in version.changes.items():
                self._overwrite(path, content)
            self.changed = list(version.changes)
            self._surround()

    def _copy(self, source: Path, target: Path) -> None:
        target.mkdir(parents=True, exist_ok=True)
        for entry in source.iterdir():
            self._copy_entry(entry, target / entry.name)

    def _copy_entry(self, entry: Path, target: Path) -> None:
        if entry.name in _CACHES | _HISTORY or entry in self._apart:
            return
        if entry.is_symlink():
            target.symlink_to(self._link_text(entry, target))
        elif not os.access(entry, os.R_OK):
            return
        elif entry.is_file():
            self._copier.copy(entry, target)
        elif _is_environment(entry):
            target.symlink_to(entry)
        elif entry.is_dir():
            self._copy(entry, target)

    def _link_text(self, link: Path, target: Path) -> Path:
        """What the copy of a link, at `target`, holds so that it does not lead to the original."""
        text = link.readlink()
        place = Path(link.anchor, target.parent.relative_to(self._mirror))
        steps = (Path(os.path.normpath(place / step)) for step in (text, *text.parents))
        if not text.is_absolute() and all(any(map(s.is_relative_to, self.trees)) for s in steps):
            return text
        return self._counterpart(Path(os.path.realpath(place / text)))

    def _counterpart(self, real: Path) -> Path:
        """The copy of a path that is in or above a copied folder; any other path itself."""
        for original, copy in self.copies.items():
            if real.is_relative_to(original):
                return copy / real.relative_to(original)
        return self.copy_of(real) if any(real in tree.parents for tree in self.trees) else real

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
        """Fill the folders above the copies, except far and crowded ones such as `/tmp`."""
        starts = (*self.trees, self._cwd)
        near = {self._cwd, *(p for start in starts for p in start.parents[:_NEAR_LEVELS])}
        above = {self._cwd, *(p for start in starts for p in start.parents)}
        above = {f for f in above if not any(map(f.is_relative_to, self.trees))}
        for folder in (*above, self._cwd):
            self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        for folder in above:
            with contextlib.suppress(OSError), os.scandir(folder) as listing:
                entries = list(islice(listing, None if folder in near else _CROWDED_ENTRIES))
                if folder in near or len(entries) < _CROWDED_ENTRIES:
                    self._fill(folder, entries)

    def _fill(self, folder: Path, entries: Iterable[os.DirEntry[str]]) -> None:
        """Link to the entries of a folder.

        Scripts are copied, so that they import the copy, and so are the small files of the
        command's own folder, which it may write to.
        """
        mirror = self.copy_of(folder)
        skipped = {*os.listdir(mirror), *_CACHES, *_HISTORY, self.scratch.name}
        for entry in (entry for entry in entries if entry.name not in skipped):
            target = os.path.join(mirror, entry.name)
            wanted = entry.name.endswith(".py") or folder == self._cwd
            with contextlib.suppress(OSError):
                if entry.is_symlink():
                    os.symlink(self._counterpart(Path(os.path.realpath(entry))), target)
                elif wanted and entry.is_file() and entry.stat().st_size < _SMALL_BYTES:
                    shutil.copy2(entry, target)
                else:
                    os.symlink(entry, target)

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


@contextlib.contextmanager
def workspace_for(root: Path, changes: Mapping[Path, bytes]) -> Iterator[Workspace]:
    """A place for copies of the project, and of any other folders that the change reaches."""
    root = root.resolve()
    files = map(Path.resolve, changes)
    others = {_import_root(file) for file in files if not file.is_relative_to(root)}
    with scratch_folder() as scratch:
        yield Workspace(scratch, root, Path.cwd(), others)


def _import_root(file: Path) -> Path:
    """The folder from which a file, perhaps a new one, is imported."""
    return next(f for f in file.parents if f.is_dir() and not (f / "__init__.py").exists())


def _is_environment(path: Path) -> bool:
    """Whether a folder holds installed packages, and so is linked to rather than copied."""
    return path.name == "node_modules" or any(os.path.exists(path / m) for m in _ENVIRONMENT_MARKS)


@contextlib.contextmanager
def _copy_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"{error.filename}: cannot copy: {error.strerror}") from error
