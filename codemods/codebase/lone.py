"""A project that has only one file."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TypeVar, cast

from codemods.codebase.layout import Kind, Layout
from codemods.codebase.snapshot import Reader, Snapshot

T = TypeVar("T")


class LoneSnapshot(Snapshot):
    """Its file is parsed already, so that nodes mean the same here as in the whole project."""

    def __init__(self, path: Path, text: str, parsed: object, reader: Reader) -> None:
        super().__init__(_EmptyDisk(path.parent, [path]), reader, {path: text})
        self._only = parsed

    def parsed(
        self, parse: Callable[..., T], path: Path, arguments: tuple[Hashable, ...], *, keeps: bool
    ) -> T:
        """The one file."""
        return cast("T", self._only)


class _EmptyDisk(Layout):
    def entries(self, folder: Path | str) -> dict[str, Kind]:
        return {}
