"""Decode files as their language does, and encode edits without touching any other byte."""

from __future__ import annotations

import codecs
import hashlib
import os
import re
import tokenize
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.codebase.recent import Recent
from codemods.edits import Draft
from codemods.model import Language, SourceError
from migrate.sources.discovery import is_notebook, language_of

if TYPE_CHECKING:
    from migrate.sources.notebooks import Notebook

_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n|\Z)")
_KEPT_BYTES = 70_000_000
_CHANGED = "changed while the command was running"


class FileReader:
    """A `Reader` that gives a whole run one version of each file.

    It keeps the files that were read last. One that it must read again has to be as it was.
    """

    def __init__(self, unwritten: Mapping[Path, bytes] | None = None) -> None:
        """`unwritten` holds contents that take the place of what is on disk."""
        self._data = dict(unwritten or {})
        """These are kept for good."""
        self._recent: Recent[Path, bytes] = Recent(_KEPT_BYTES)
        self._has_overflowed = False
        self._digests: dict[Path, str] = {}
        self._absent: set[Path] = set()
        self._notebooks: dict[Path, Notebook] = {}

    def expect_new(self, path: Path) -> None:
        """Note that a change is going to create the file."""
        if path in self._data or os.path.lexists(path):
            raise SourceError(path, "cannot create: it exists already")
        self.expect(path, None)

    def expect(self, path: Path, original: bytes | None) -> None:
        """Take over what another reader found."""
        if original is None:
            self._absent.add(path)
        else:
            self._data[path] = original

    def original(self, path: Path) -> bytes | None:
        """The bytes that a change replaces, or None if it creates the file."""
        return None if path in self._absent else self.data(path)

    def data(self, path: Path) -> bytes:
        """The raw bytes."""
        data = self._data.get(path)
        if data is None:
            data = self._recent.get(path)
        return self._read(path) if data is None else data

    def _read(self, path: Path) -> bytes:
        try:
            with open(path, "rb", buffering=0) as file:
                data = file.readall()
        except OSError as error:
            raise SourceError(path, f"cannot read: {error.strerror}") from None
        if path in self._digests and self._digests[path] != _digest(data):
            raise SourceError(path, _CHANGED)
        for dropped, content in self._recent.add(path, data, len(data)):
            if not self._has_overflowed:  # A search goes through all files, so most would miss.
                self._has_overflowed = True
                self._recent.shrink(_KEPT_BYTES * 7 // 8)
            self._notebooks.pop(dropped, None)
            if dropped not in self._digests:
                self._digests[dropped] = _digest(content)
        return data

    def digest(self, path: Path) -> str:
        """What stands for the raw bytes."""
        if path not in self._digests:
            self._digests[path] = _digest(self.data(path))
        return self._digests[path]

    def hold(self, path: Path, digest: str) -> None:
        """Keep a file for good. Raises `SourceError` unless it has the bytes that a worker saw."""
        if self.digest(path) != digest:
            raise SourceError(path, _CHANGED)
        self._data[path] = self.data(path)

    def notebook(self, path: Path) -> Notebook | None:
        """The file's cells, if it is a notebook."""
        if is_notebook(path) and path not in self._notebooks:
            from migrate.sources.notebooks import Notebook  # Slow to import.

            self._notebooks[path] = Notebook(path, self.data(path))
        return self._notebooks.get(path)

    def text(self, path: Path) -> str:
        """The decoded text, without a byte order mark and with its own line endings."""
        if notebook := self.notebook(path):
            return notebook.text
        data = self.data(path)
        try:
            return data.decode(*_codec(path, data))
        except (SyntaxError, UnicodeError, LookupError) as error:
            raise SourceError(path, f"cannot decode: {error}") from None

    def encode(self, path: Path, draft: Draft) -> bytes:
        """The file's bytes with only the ranges of the draft's edits replaced."""
        if notebook := self.notebook(path):
            return notebook.edited(draft.edits)
        data = self.data(path)
        encoding, errors = _codec(path, data)
        try:
            result = _splice(data, draft, encoding, errors)
            if result.decode(*_codec(path, result)) == draft.text:
                return result
        except (SyntaxError, UnicodeError):
            pass
        raise SourceError(path, f"the change cannot be written in the file's encoding, {encoding}")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _codec(path: Path, data: bytes) -> tuple[str, str]:
    """The encoding and the error handler. Only Python declares one; elsewhere stray bytes pass."""
    if language_of(path) is Language.PYTHON:
        lines = (match[0] for match in _LINE.finditer(data))
        return tokenize.detect_encoding(lines.__next__)[0], "strict"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8", "surrogateescape"


def _splice(data: bytes, draft: Draft, encoding: str, errors: str) -> bytes:
    """Copy unchanged bytes rather than encode them again: cp932 has two codes for some letters."""
    position = copied = offset = 0
    if encoding == "utf-8-sig":
        encoding, position = "utf-8", len(codecs.BOM_UTF8)
    parts: list[bytes] = []
    for edit in draft.edits:
        position += len(draft.original[offset : edit.start].encode(encoding, errors))
        parts += data[copied:position], edit.text.encode(encoding, errors)
        position += len(draft.original[edit.start : edit.end].encode(encoding, errors))
        copied, offset = position, edit.end
    return b"".join([*parts, data[copied:]])
