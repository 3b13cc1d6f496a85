"""Makes a command compile the copy afresh, and sees what it read and built.

The probe sees only Python. That the command used a changed C++ or build file shows in the file's
time of last access.
"""

import os
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from codemods.model import Language
from codemods.packs.aten.standard.flags import OLD_FLAG
from migrate.sources import language_of
from migrate.verify.chatter import first_error
from migrate.verify.launch import Launched
from migrate.verify.workspace import Workspace

_BINARY_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_WRITTEN_BY_CMAKE = re.compile(r"Makefile2?|.*\.(?:txt|make|cmake|ninja|d|rsp|internal)")
_MARGIN_SECONDS = 2
"""Some build tools and file systems count whole seconds."""


@dataclass(frozen=True)
class Built:
    """What one run did with the files that are compiled. Paths start at the root."""

    present: frozenset[str]
    """The changed files that this side has."""
    read: frozenset[str] | None
    """Those that it read. None if the file system does not tell."""
    binaries: frozenset[str]
    """The programs, libraries and object files that it wrote."""
    error: str | None
    """The first error of a compiler or linker."""


def is_source(path: Path) -> bool:
    """Whether a file is C, C++ or CUDA."""
    return language_of(path) is Language.CPP or path.suffix == ".c"


def is_compiled(path: Path) -> bool:
    """Whether a file is such a source, or tells CMake how to build them."""
    return is_source(path) or language_of(path) is Language.CMAKE


def digests(workspace: Workspace, python: Mapping[str, bytes]) -> dict[str, object]:
    """What of the present copy decides its build, by path: sources, and scripts' old flags."""
    found: dict[str, object] = {
        name: flags
        for name, data in python.items()
        if b"cpp_extension" in data and (flags := OLD_FLAG.findall(data.decode(errors="replace")))
    }
    files = list(_files(workspace))
    configured = _configured(files)
    generated = {f / "CMakeFiles" if (f / "CMakeLists.txt").exists() else f for f in configured}
    for file in filter(is_compiled, files):
        if generated.isdisjoint(file.parents):
            found[_name(workspace, file)] = sha256(file.read_bytes()).digest()
    return found


def prepare(workspace: Workspace) -> dict[str, str]:
    """Make all that was built look stale, and return the variables for the command."""
    now, files = time.time(), list(_files(workspace))
    configured = _configured(files)
    for file in files:
        if not configured.isdisjoint(file.parents) and _WRITTEN_BY_CMAKE.fullmatch(file.name):
            _aim_at_copy(workspace, file)
        if is_compiled(file):
            os.utime(file, (now, now))
        elif file.stat().st_mtime > now - _MARGIN_SECONDS:
            os.utime(file, (now, now - _MARGIN_SECONDS))
    return {"TORCH_EXTENSIONS_DIR": str(workspace.scratch / "scratch-tmp" / "torch_extensions")}


class Watch:
    """Made just before a run, and asked just after it."""

    def __init__(self, workspace: Workspace, changed: Iterable[str]) -> None:
        self._workspace = workspace
        root = workspace.copy_of(workspace.root)
        self._changed = {name: root / name for name in changed if (root / name).is_file()}
        self._stamps = {file: file.stat().st_mtime_ns for file in _files(workspace)}
        for file in self._changed.values():
            _mark_unread(file)

    def outcome(self, run: Launched) -> Built:
        """What the run did."""
        workspace = self._workspace
        read = frozenset(name for name, file in self._changed.items() if _was_read(file))
        written = (f for f in _files(workspace) if self._stamps.get(f) != f.stat().st_mtime_ns)
        error = first_error([run.stderr, run.stdout])
        return Built(
            frozenset(self._changed),
            read if _records_reads(workspace.scratch) else None,
            frozenset(_name(workspace, file) for file in written if _is_binary(file)),
            error and error.replace(f"{workspace.copy_of(workspace.root)}/", ""),
        )


def _files(workspace: Workspace) -> Iterator[Path]:
    for tree in workspace.trees:
        for folder, _, names in os.walk(workspace.copy_of(tree)):
            files = (Path(folder, name) for name in names)
            yield from (file for file in files if file.is_file() and not file.is_symlink())


def _name(workspace: Workspace, file: Path) -> str:
    return Path(os.path.relpath(file, workspace.copy_of(workspace.root))).as_posix()


def _configured(files: Iterable[Path]) -> set[Path]:
    """The folders in which CMake has set up a build."""
    return {file.parent for file in files if file.name == "CMakeCache.txt"}


def _aim_at_copy(workspace: Workspace, file: Path) -> None:
    """CMake stores absolute paths, which would make it build the original tree."""
    text = os.fsdecode(file.read_bytes())
    folders = "|".join(re.escape(str(folder)) for folder in workspace.copies)
    pattern = rf"(?:(?<![\w./-])|(?<=-[ILSB]))(?:{folders})(?![\w.-])"
    aimed = re.sub(pattern, lambda match: str(workspace.copies[Path(match[0])]), text)
    if aimed != text:
        file.unlink()
        file.write_bytes(os.fsencode(aimed))


def _mark_unread(file: Path) -> None:
    os.utime(file, ns=(0, file.stat().st_mtime_ns))


def _was_read(file: Path) -> bool:
    return file.exists() and file.stat().st_atime_ns > 0


def _records_reads(folder: Path) -> bool:
    sample = folder / "access-time"
    sample.write_bytes(b"?")
    _mark_unread(sample)
    sample.read_bytes()
    return _was_read(sample)


def _is_binary(file: Path) -> bool:
    if not os.access(file, os.R_OK):
        return False
    with file.open("rb") as stream:
        return stream.read(4) in _BINARY_MARKS
