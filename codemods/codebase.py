"""The files that a codemod may look at, as text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar, cast

T = TypeVar("T")


class Reader(Protocol):
    """How the caller reads files. Both methods raise `SourceError`."""

    def data(self, path: Path) -> bytes:
        """The raw bytes, for screening."""

    def text(self, path: Path) -> str:
        """The decoded text, without a byte order mark and with its own line endings."""


class Codebase:
    """An unchanging view of a project.

    `paths` (absolute) are the files that may be changed. Other files are read only to resolve
    the imports of those. `overlay` holds texts that replace what is on disk. New files may be
    made under `folders`.
    """

    def __init__(
        self,
        root: Path,
        paths: Iterable[Path],
        reader: Reader,
        overlay: Mapping[Path, str] | None = None,
        folders: Iterable[Path] = (),
    ) -> None:
        self.root = root
        self.paths = dict.fromkeys(paths).keys()
        self.folders = tuple(folders)
        self._reader = reader
        self._overlay = dict(overlay or {})
        self._texts = dict(self._overlay)
        self._analyses: dict[object, object] = {}

    def text(self, path: Path) -> str:
        """The text of any file."""
        if path not in self._texts:
            self._texts[path] = self._reader.text(path)
        return self._texts[path]

    def is_file(self, path: Path) -> bool:
        """Whether there is such a file, be it one of `paths` that is not yet on disk."""
        return path in self.paths or path.is_file()

    def is_folder(self, path: Path) -> bool:
        """Whether there is such a folder, be it only for the sake of one of `paths`."""
        return path in self._parents or path.is_dir()

    @cached_property
    def _parents(self) -> set[Path]:
        folders = {path.parent for path in self.paths}
        return folders.union(*(each.parents for each in folders))

    def mentions(self, path: Path, *words: str) -> bool:
        """Whether the file holds any of the words, whole or not. Nothing is parsed."""
        if path in self._overlay or not all(map(str.isascii, words)):
            text = self.text(path)
            return any(word in text for word in words)
        data = self._reader.data(path)
        return any(word.encode() in data for word in words)

    def mentioning(self, *words: str) -> Iterator[Path]:
        """The changeable files that hold any of the words as a whole word."""
        pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, words))})\b")
        for path in self.paths:
            if self.mentions(path, *words) and pattern.search(self.text(path)):
                yield path

    def matching(self, word: str, pattern: str) -> Iterator[Path]:
        """The changeable files that hold `word` and match a regular expression."""
        compiled = re.compile(pattern)
        for path in self.paths:
            if self.mentions(path, word) and compiled.search(self.text(path)):
                yield path

    def with_texts(self, texts: Mapping[Path, str]) -> Codebase:
        """The same project after a change."""
        overlay = {**self._overlay, **texts}
        return Codebase(self.root, self.paths, self._reader, overlay, self.folders)

    def may_create(self, path: Path) -> bool:
        """Whether a new file there would lie in the given folders, also once links are followed."""
        return path.resolve() == path and any(map(path.is_relative_to, self.folders))

    def analysis(self, build: Callable[[Codebase], T]) -> T:
        """`build(self)`, computed once and shared by all rules."""
        if build not in self._analyses:
            self._analyses[build] = build(self)
        return cast("T", self._analyses[build])
