"""One state of a project: what all views of it share. Each part is a pure function of the files."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar, cast

from codemods.codebase.layout import Layout, Probe
from codemods.codebase.recent import Recent
from codemods.codebase.search import Search, Searcher
from codemods.model import SourceError

T = TypeVar("T")

_PARSED_CHARACTERS = 1_000_000
"""How much text is kept parsed. A tree with its indexes takes a hundred times the memory."""
_TEXT_PER_TREE = 25
"""How many characters that are not parsed take the memory of one that is."""


class Reader(Protocol):
    """How the caller reads files. Both methods raise `SourceError`."""

    def data(self, path: Path) -> bytes:
        """The raw bytes, for screening."""

    def text(self, path: Path) -> str:
        """The decoded text, without a byte order mark and with its own line endings."""


@dataclass(frozen=True, eq=False)
class Log:
    """The questions that a result rests on. While their answers stay, so does the result."""

    questions: frozenset[Question]


Question = Path | Search | Probe | Log | None
"""What a file holds; a search; a fact of the layout; all that a shared answer rests on; or None,
for whatever was learnt in some other way."""


class Snapshot:
    """The files as `reader` gives them, under the texts of `overlay`."""

    def __init__(
        self,
        layout: Layout,
        reader: Reader,
        overlay: Mapping[Path, str],
        parsed: Recent[Hashable, object] | None = None,
    ) -> None:
        self.layout = layout
        self.searcher = Searcher(self, layout.paths)
        self.shared: dict[Hashable, tuple[object, Log]] = {}
        """Each answer of `Codebase.shared`, or the `SourceError` in its place."""
        self.reader = reader
        self._overlay = overlay
        self._parsed = parsed or Recent(_PARSED_CHARACTERS)

    def with_texts(self, texts: Mapping[Path, str]) -> Snapshot:
        """The state after a change. Files that stay are not parsed again."""
        return Snapshot(self.layout, self.reader, {**self._overlay, **texts}, self._parsed)

    def text(self, path: Path) -> str:
        """The text of any file."""
        text = self._overlay.get(path)
        return self.reader.text(path) if text is None else text

    def mentions(self, path: Path, words: Sequence[str]) -> bool:
        """Whether the file holds any of the words, whole or not."""
        if path in self._overlay or not all(map(str.isascii, words)):
            text = self.text(path)
            return any(word in text for word in words)
        data = self.reader.data(path)
        return any(word.encode() in data for word in words)

    def parsed(
        self, parse: Callable[..., T], path: Path, arguments: tuple[Hashable, ...], *, keeps: bool
    ) -> T:
        """`parse(path, text, *arguments)`, which with `keeps` stays while there is room."""
        key = parse, path, self._overlay.get(path), arguments
        found = self._parsed.get(key)
        if found is None and not keeps:
            return parse(path, self.text(path), *arguments)
        if found is None:
            text = self.text(path)
            try:
                found = parse(path, text, *arguments)
            except SourceError as error:
                found = SourceError(error.path, error.cause, error.line)
            if watch := getattr(found, "watch_size", None):  # It is parsed bit by bit.
                self._parsed.add(key, found, len(text) // _TEXT_PER_TREE)
                watch(partial(self._parsed.grow, key))
            else:
                self._parsed.add(key, found, 0 if isinstance(found, SourceError) else len(text))
        return cast("T", unless_failed(found))


def unless_failed(kept: T) -> T:
    """The kept value, or else a copy of the kept error is raised, which then holds no frames."""
    if isinstance(kept, SourceError):
        raise SourceError(kept.path, kept.cause, kept.line)
    return kept
