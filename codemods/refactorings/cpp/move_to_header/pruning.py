"""Remove the includes that only the moved code needed, and keep their other users compiling."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from codemods.cpp import layout
from codemods.cpp.index import Class
from codemods.cpp.source import Include, Source
from codemods.cpp.suffixes import SUFFIXES
from codemods.model import Edit
from codemods.refactorings.cpp import declarations
from codemods.refactorings.cpp.changes import is_header
from codemods.refactorings.cpp.move_method import standard
from codemods.refactorings.cpp.move_to_header.extraction import Extraction

_WORD = re.compile(r"[A-Za-z_]\w*")
_FROM_LIBRARY = re.compile(r"\bstd::\w+|(?<![\w.>:])(?:\w+(?=\s*[(<])|\w+_t\b|[A-Z_]{3,}\b)")
_KEYWORDS = {"if", "for", "while", "switch", "return", "sizeof", "template", "include", "main"}


def prune(move: Extraction) -> None:
    """Go through the files that the methods leave."""
    pruner = _Pruner(move)
    for source in dict.fromkeys(each.node.source for each in move.leaving):
        pruner.prune(source)
    pruner.compensate()


class _Pruner:
    """Judges by words, so that a doubt keeps an include."""

    def __init__(self, move: Extraction) -> None:
        self._move = move
        self._files = move.index.files
        self._cut: set[tuple[Path, Path]] = set()
        """The includes that go, as pairs of files."""

    def prune(self, source: Source) -> None:
        move, files = self._move, self._files
        spans = self._moved_spans(source)
        moved = {each for a, b in spans for each in _WORD.findall(source.code, a, b)}
        own = {move.header.path, move.impl.node.source.path} - {source.path}
        gone: list[Include] = []
        for include in source.includes:
            path = files.resolve(source.path, include)
            if path is None or path in own or source.conditions.around(include.directive.start):
                continue
            if not moved & self._declared([path]):
                continue
            self._cut.add((source.path, path))
            lost = self._lost(source.path)
            if own & lost or self._relies(source, lost):
                self._cut.remove((source.path, path))
            else:
                gone.append(include)
        spare = self._spare_libraries(source) & standard.headers_of(moved)
        gone += (each for each in source.includes if each.header in spare and not each.is_quoted)
        move.changes.edit(source, *_removals(source, sorted(gone, key=lambda e: e.directive.start)))

    def _spare_libraries(self, source: Source) -> set[str]:
        """The standard headers that a source file surely no longer needs."""
        if is_header(source.path) or re.search(r"\busing\s+namespace\s+std\b", source.code):
            return set()
        seen = [self._files.source(each) for each in self._kept(source.path) - {source.path}]
        return standard.spare_headers(self._unexplained(source), source, seen)

    def _unexplained(self, source: Source) -> set[str]:
        """The names in the code that stays which may come from a library."""
        others = self._words(self._kept(source.path) - {source.path})
        known = others | self._declared([source.path]) | _KEYWORDS
        return set(_FROM_LIBRARY.findall(self._remaining(source))) - known

    def compensate(self) -> None:
        """Give each file what it got through the removed includes and still uses."""
        files, changes = self._files, self._move.changes
        old = {path for path, _ in self._cut}
        has_includers = any(map(is_header, old))
        for path in self._move.index.codebase.paths if has_includers else old:
            if path.suffix not in SUFFIXES or old.isdisjoint(files.seen_from(path)):
                continue
            source, lost = files.source(path), self._lost(path)
            wanted = [each for each in sorted(lost) if self._relies(source, {each})]
            spelled = [files.spelling(each, path) for each in wanted]
            for each in [*spelled, *self._libraries(source, lost)]:
                first = len(source.plain) - len(source.plain.lstrip())
                changes.edit(source, *[Edit(first, first, "")] * (path not in old))
                changes.include_spelled(source, each)

    def _kept(self, path: Path) -> set[Path]:
        """What a file still sees."""
        seen = [path]
        for current in seen:
            for include in self._files.source(current).includes:
                target = self._files.resolve(current, include)
                if target and target not in seen and (current, target) not in self._cut:
                    seen.append(target)
        return set(seen)

    def _lost(self, path: Path) -> set[Path]:
        return set(self._files.seen_from(path)) - self._kept(path)

    def _moved_spans(self, source: Source) -> list[tuple[int, int]]:
        leaving = (each for each in self._move.leaving if each.node.source is source)
        return [(declarations.start_of(each), each.node.end) for each in leaving]

    def _remaining(self, source: Source) -> str:
        """The code that stays in a file, without its includes."""
        spans = [(each.directive.start, each.directive.end) for each in source.includes]
        code = source.code
        for start, end in [*spans, *self._moved_spans(source)]:
            code = code[:start] + " " * (end - start) + code[end:]
        return code

    def _words(self, paths: Iterable[Path]) -> set[str]:
        sources = map(self._files.source, paths)
        return {word for each in sources for word in _WORD.findall(self._remaining(each))}

    def _declared(self, paths: Iterable[Path]) -> set[str]:
        """The macros, and the names outside classes, that files declare."""
        outline = self._move.index.names.declarations.outline
        found = set()
        for source in map(self._files.source, paths):
            found |= {each.name for each in source.macros.values()}
            for view in source.views:
                found |= {
                    name
                    for name, group in outline(view).top.items()
                    if name and any(each.node.kind != "namespace_definition" for each in group)
                }
        return found

    def _relies(self, source: Source, lost: set[Path]) -> bool:
        """Whether the code that stays may use something from files that it no longer sees."""
        used, declared = self._words([source.path]), self._declared(lost)
        sources = [self._files.source(each) for each in lost]
        is_implicit = any(re.match(r"operator\W", each) for each in declared) or any(
            re.search(r"\btemplate\s*<\s*>", each.code) for each in sources
        )
        outline = self._move.index.names.declarations.outline
        classes = (c for each in sources for c in outline(each.main).classes.values())
        members = {member for each in classes for member in _own_members(each)}
        accessed = set(re.findall(r"(?:\.|->)\s*(\w+)", self._remaining(source)))
        return is_implicit or bool(used & declared or members & accessed)

    def _libraries(self, source: Source, lost: set[Path]) -> list[str]:
        """The outside headers that came with lost files, if the file names anything unexplained."""
        files, kept = self._files, self._kept(source.path)
        explained = self._words(kept - {source.path}) | self._declared(lost)
        if {each.removeprefix("std::") for each in self._unexplained(source)} <= explained:
            return []
        present = {each.header for path in kept for each in files.source(path).includes}
        return [
            f'"{each.header}"' if each.is_quoted else f"<{each.header}>"
            for path in sorted(lost)
            for each in files.source(path).includes
            if each.header not in present
            and not files.resolve(path, each)
            and not files.source(path).conditions.around(each.directive.start)
        ]


def _own_members(cls: Class) -> list[str]:
    """The names that a class adds. An override is also reached through the base."""
    overrides = [e for e in cls.methods if e.is_marked_virtual and not e.has("virtual")]
    return [each.name for each in cls.members if each not in overrides]


def _removals(source: Source, includes: list[Include]) -> list[Edit]:
    """Delete the lines, and one of the two blank lines around a block that goes whole."""
    runs: list[Edit] = []
    for edit in (layout.remove_directive(source, each.directive) for each in includes):
        start = runs.pop().start if runs and runs[-1].end == edit.start else edit.start
        runs.append(Edit(start, edit.end, ""))
    lines, text = source.lines, source.text

    def widened(run: Edit) -> Edit:
        above = text[lines.start(run.start - 1) : run.start] if run.start else ""
        below = text[run.end : lines.next(run.end)]
        return run if above.strip() or below.strip() else Edit(run.start - len(above), run.end, "")

    return [widened(each) for each in runs]
