"""Decode files as Python does, and encode edits without touching any other byte."""

import codecs
import tokenize
from pathlib import Path

from codemods.edits import Draft
from codemods.model import SourceError


class FileReader:
    """A `Reader` that reads each file once, so that a whole run sees one version of it."""

    def __init__(self) -> None:
        self._data: dict[Path, bytes] = {}

    def data(self, path: Path) -> bytes:
        """The raw bytes."""
        if path not in self._data:
            try:
                self._data[path] = path.read_bytes()
            except OSError as error:
                raise SourceError(path, f"cannot read: {error.strerror}") from None
        return self._data[path]

    def text(self, path: Path) -> str:
        """The decoded text, without a byte order mark and with its own line endings."""
        data = self.data(path)
        try:
            return data.decode(_encoding(data))
        except (SyntaxError, UnicodeError, LookupError) as error:
            raise SourceError(path, f"cannot decode: {error}") from None

    def encode(self, path: Path, draft: Draft) -> bytes:
        """The file's bytes with only the ranges of the draft's edits replaced."""
        data = self.data(path)
        encoding = _encoding(data)
        try:
            result = _splice(data, draft, encoding)
            if result.decode(_encoding(result)) == draft.text:
                return result
        except (SyntaxError, UnicodeError):
            pass
        raise SourceError(path, f"the change cannot be written in the file's encoding, {encoding}")


def _encoding(data: bytes) -> str:
    return tokenize.detect_encoding(iter(data.splitlines(keepends=True)).__next__)[0]


def _splice(data: bytes, draft: Draft, encoding: str) -> bytes:
    """Copy unchanged bytes rather than encode them again: cp932 has two codes for some letters."""
    position = copied = offset = 0
    if encoding == "utf-8-sig":
        encoding, position = "utf-8", len(codecs.BOM_UTF8)
    parts: list[bytes] = []
    for edit in draft.edits:
        position += len(draft.original[offset : edit.start].encode(encoding))
        parts += data[copied:position], edit.text.encode(encoding)
        position += len(draft.original[edit.start : edit.end].encode(encoding))
        copied, offset = position, edit.end
    return b"".join([*parts, data[copied:]])
