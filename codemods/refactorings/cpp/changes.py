"""Collects what a refactoring of C++ files wants to change, or why it cannot."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from codemods.cpp.includes import settle_includes
from codemods.cpp.index import Declaration, Index
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.cpp.suffixes import HEADER_SUFFIXES
from codemods.edits import Draft
from codemods.model import Edit, Import, Outcome
from codemods.refactorings.cpp.declarations import removals
from codemods.refactorings.ledger import Ledger


def is_header(path: Path) -> bool:
    """Whether other files may include it."""
    return path.suffix in HEADER_SUFFIXES


class Changes(Ledger[Source, Node]):
    """A ledger that also adds includes."""

    how_to_prove = "Give it a declared type"

    def __init__(self, index: Index, rule: str, *, unsafe: bool) -> None:
        super().__init__(index.codebase, rule, unsafe=unsafe)
        self._files = index.files
        self._includes: dict[Source, list[Import]] = defaultdict(list)
        self._removed: dict[Source, list[Declaration]] = defaultdict(list)
        self._arriving: dict[Source, set[Path]] = defaultdict(set)

    def replace(self, node: Node, text: str) -> None:
        """Put a text in the place of a node."""
        if text != node.text:
            self.edit(node.source, Edit(node.start, node.end, text))

    def take_node(self, node: Node) -> str:
        """A node's text with its edits so far, which are withdrawn from the file."""
        return self.take(node.source, node.start, node.end)

    def remove(self, declaration: Declaration) -> None:
        """Delete a declaration with its comments, and with any edits inside it."""
        node = declaration.outer
        self.take(node.source, node.start, node.end - 1)
        self._removed[node.source].append(declaration)

    def outcome(self) -> Outcome:
        """Apply the edits and the removals, or refuse."""
        for source, removed in self._removed.items():
            self.edit(source, *removals(source, removed))
        return super().outcome()

    def refuse(self, node: Node, reason: str, way_forward: str) -> None:
        """Refuse because of a node."""
        self.block(node.source, node, reason, way_forward)

    def sees(self, source: Source, path: Path) -> bool:
        """Whether a file is or includes another, by now."""
        return path in self._files.seen_from(source.path) or path in self._arriving[source]

    def can_see(self, source: Source, path: Path) -> bool:
        """Whether it does, or could without closing a cycle."""
        return self.sees(source, path) or (
            is_header(path) and source.path not in self._files.seen_from(path)
        )

    def include(self, source: Source, path: Path) -> bool:
        """Let a file see one of the project's. False if it cannot."""
        if not self.can_see(source, path):
            return False
        if not self.sees(source, path):
            self.include_spelled(source, self._files.spelling(path, source.path))
            self._arriving[source] |= self._files.seen_from(path)
        return True

    def include_spelled(self, source: Source, header: str) -> None:
        """Add a header, written as `<a.h>` or `"a.h"`, to a file that is being edited."""
        self._includes[source].append(Import(header))

    def _span(self, file: Source, site: Node | None) -> tuple[int, int]:
        start, end = (site.start, site.end) if site else (0, len(file.text))
        return start, min(end, file.lines.end(start))

    def _settled(self, file: Source, draft: Draft) -> Draft:
        return settle_includes(file.path, draft, self._includes[file])
