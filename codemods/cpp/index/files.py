"""Which files include which."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from codemods.codebase import Codebase
from codemods.codebase.recent import Recent
from codemods.cpp.source import Include, Macro, Source, Sources
from codemods.cpp.suffixes import HEADER_SUFFIXES, SUFFIXES
from codemods.model import SourceError

_INCLUDE_FOLDERS = ("", "include")
_REMEMBERED_PATHS = 300_000


class Files:
    """The include graph, without a compilation database. It is `Index.files`."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._sources = codebase.analysis(Sources)
        self._resolved: dict[tuple[Path, str], Path | None] = {}
        self._found: dict[tuple[Path, str], Path | None] = {}
        self._places: dict[tuple[Path, str], list[Path]] = {}
        self._direct: dict[Path, frozenset[Path]] = {}
        self._seen: Recent[Path, frozenset[Path]] = Recent(_REMEMBERED_PATHS)
        self._includers: dict[Path, Path | None] = {}
        self._macros: dict[str, list[tuple[Path, Macro]]] = defaultdict(list)
        self._with_macros: set[Path] = set()
        """The files that `_macros` covers."""

    def source(self, path: Path) -> Source:
        """A file. One that cannot be read declares nothing; reporting it is the caller's job."""
        try:
            return self._sources[path]
        except SourceError:
            return Source(path, "")

    def matching(self, word: str, pattern: str) -> Iterator[Source]:
        """The changeable files that hold a word and whose code matches a regular expression."""
        compiled = re.compile(pattern)
        return (each for each in self._mentioning(word) if compiled.search(each.code))

    def includer(self, header: Path) -> Path | None:
        """A file that supplies the declarations for a header that includes none of the project."""
        if header not in self._includers:
            is_bare = header.suffix in HEADER_SUFFIXES and not self._included_by(header)
            users = self._mentioning(header.name) if is_bare else ()
            found = (each.path for each in users if header in self._included_by(each.path))
            self._includers[header] = next(found, None)
        return self._includers[header]

    def resolve(self, path: Path, include: Include) -> Path | None:
        """The project's file that an include in `path` names.

        It is looked for from the file's folder upwards, also in folders named `include`, and
        then as the only changeable file whose path ends that way.
        """
        key = path.parent, include.header
        if key not in self._resolved:
            self._resolved[key] = self._above(*key) or self._ending_with(include.header)
        return self._resolved[key] if self._resolved[key] != path else None

    def seen_from(self, path: Path) -> frozenset[Path]:
        """The file and all that it includes, directly or not."""
        if known := self._seen.get(path):
            return known
        seen, pending = {path}, [path]
        while pending:
            current = pending.pop()
            if known := self._seen.get(current):
                seen |= known
            else:
                new = self._included_by(current) - seen
                seen |= new
                pending += new
        self._seen.add(path, found := frozenset(seen), len(seen))
        return found

    def spelling(self, header: Path, within: Path) -> str:
        """How `within` should include a header, as `<a/b.h>` or `"b.h"`.

        It follows the file's own includes, else the way others include that header, else the
        way they include anything. The last resort is a relative path.
        """
        for styles in (
            self._styles([within], within),
            self._styles((each.path for each in self._mentioning(header.name)), within, header),
            self._styles(self._sources.paths, within),
        ):
            fitting = Counter(each for each in styles if header.is_relative_to(each[0]))
            for (base, is_quoted), _ in fitting.most_common(1):
                name = header.relative_to(base).as_posix()
                return f'"{name}"' if is_quoted else f"<{name}>"
        return f'"{Path(os.path.relpath(header, within.parent)).as_posix()}"'

    def macros(self, name: str, within: Path) -> list[tuple[Path, Macro]]:
        """The definitions of a macro that a file sees."""
        seen = self.seen_from(within)
        for path in seen - self._with_macros:
            self._with_macros.add(path)
            for macro in self.source(path).macros.values():
                self._macros[macro.name].append((path, macro))
        found = (each for each in self._macros.get(name, ()) if each[0] in seen)
        return sorted(found, key=lambda each: each[0])

    def _mentioning(self, word: str) -> Iterator[Source]:
        paths = self._codebase.holding(word, is_part=True)
        return (self.source(path) for path in paths if path.suffix in SUFFIXES)

    def _styles(
        self, paths: Iterable[Path], within: Path, only: Path | None = None
    ) -> Iterator[tuple[Path, bool]]:
        """For each include that shows a folder which `within` may count on: it and the quoting."""
        for path in paths:
            for include in self.source(path).includes:
                target = self.resolve(path, include)
                if target is None or only not in (None, target) or ".." in include.header:
                    continue
                base = target.parents[len(Path(include.header).parts) - 1]
                is_relative = include.is_quoted and base == path.parent
                if not is_relative or base == within.parent:
                    yield base, include.is_quoted

    def _included_by(self, path: Path) -> frozenset[Path]:
        if path not in self._direct:
            found = (self.resolve(path, each) for each in self.source(path).includes)
            self._direct[path] = frozenset(filter(None, found))
        return self._direct[path]

    def _above(self, folder: Path, header: str) -> Path | None:
        bases = self._bases(folder, header.rpartition("/")[0])
        return next(filter(None, (self._inside(each, header) for each in bases)), None)

    def _bases(self, folder: Path, subfolder: str) -> list[Path]:
        """The places to look in from a folder that have a subfolder, the nearest first."""
        key = folder, subfolder
        if key not in self._places:
            codebase, own = self._codebase, (folder / each for each in _INCLUDE_FOLDERS)
            found = [each for each in own if codebase.is_folder(_joined(each, subfolder))]
            is_top = folder in (codebase.root, folder.parent)
            self._places[key] = found if is_top else found + self._bases(folder.parent, subfolder)
        return self._places[key]

    def _inside(self, base: Path, header: str) -> Path | None:
        key = base, header
        if key not in self._found:
            path = _joined(base, header)
            self._found[key] = path if self._is_readable(path) else None
        return self._found[key]

    def _is_readable(self, path: Path) -> bool:
        codebase = self._codebase
        return codebase.is_file(path) and (
            path in codebase.paths or path.is_relative_to(codebase.root)
        )

    def _ending_with(self, header: str) -> Path | None:
        named = self._by_name.get(header.rpartition("/")[2], ())
        found = [path for path in named if path.as_posix().endswith(f"/{header}")]
        return found[0] if len(found) == 1 else None

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for path in self._sources.paths:
            found[path.name].append(path)
        return found


def _joined(folder: Path, relative: str) -> Path:
    return Path(os.path.normpath(os.path.join(folder, relative)))
