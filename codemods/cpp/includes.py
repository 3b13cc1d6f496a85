"""Add the includes that fixes need, where a person would have put them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from codemods.codebase import Codebase
from codemods.cpp.source import Include, Source, Sources
from codemods.edits import Draft
from codemods.model import Edit, Import, SourceError

_PYTORCH = re.compile(r"(?:ATen|c10|torch|caffe2|THC?)/")
_NEEDS_CUDA = re.compile(r"/cuda/|^THC/|^cuda|\.cuh$")

Context = tuple[tuple[str, ...], ...]
"""For each `#if` around a place, the conditions of its chain up to the branch."""


@dataclass(frozen=True, slots=True)
class _Use:
    """Code that needs a header."""

    offset: int
    context: Context

    def is_served_from(self, offset: int, context: Context) -> bool:
        return offset <= self.offset and set(context) <= set(self.context)


def settle_includes(
    path: Path,
    draft: Draft,
    needed: Iterable[Import],
    codebase: Codebase | None = None,
    uses: Mapping[Import, Sequence[int]] | None = None,
) -> Draft:
    """Add the missing headers. Each `Import.module` is written as `<a/b.h>` or `"a/b.h"`.

    `uses` are offsets in the draft's text; by default a header is needed at the last edit.
    With a codebase, a header that comes through one of the project's own is not added.
    """
    wanted = sorted(set(needed), key=lambda each: each.module)
    if not wanted:
        return draft
    file = _File(Source(path, draft.text), _vacated(path, draft), codebase)
    last_edit = [draft.current_offset(each.start) for each in draft.edits[-1:]]
    lines: dict[tuple[int, Context], list[str]] = {}
    for each in wanted:
        offsets = (uses or {}).get(each) or last_edit or [len(draft.text)]
        if unserved := file.unserved(each.module[1:-1], offsets):
            at, context, line = file.place(each.module, unserved)
            lines.setdefault((at, context), []).append(line)
    return draft.edited(file.insertion(*place, new) for place, new in lines.items())


def _vacated(path: Path, draft: Draft) -> list[int]:
    """Where the draft's text has lost the line of an include."""
    edits = [each for each in draft.edits if "include" in draft.original[each.start : each.end]]
    if not edits:
        return []
    return [
        draft.current_offset(edit.start)
        for each in Source(path, draft.original).includes
        for edit in edits
        if edit.start <= each.directive.start and each.directive.end <= edit.end
    ]


def _kinship(header: str, other: str) -> int:
    """How closely two headers belong together: 0 if not at all."""
    shared = set(PurePosixPath(header).parents[:-1]) & set(PurePosixPath(other).parents)
    is_standard = "." not in header + other
    return len(shared) + bool(is_standard or (_PYTORCH.match(header) and _PYTORCH.match(other)))


class _File:
    """A file that is to get includes."""

    def __init__(self, source: Source, vacated: list[int], codebase: Codebase | None) -> None:
        self._source = source
        self._vacated = [source.lines.start(each) for each in vacated]
        self._codebase = codebase
        self._first_code = len(source.plain) - len(source.plain.lstrip())

    def unserved(self, header: str, offsets: Sequence[int]) -> list[_Use]:
        """The uses that may be compiled without the header."""
        providers = [
            (each.directive.start, self._context(each.directive.start))
            for each in self._source.includes
            if self._provides(self._source, each, header, set())
        ]
        uses = {use for offset in offsets for use in self._expansions(offset, set())}
        return [use for use in uses if not any(use.is_served_from(*each) for each in providers)]

    def place(self, spelled: str, uses: list[_Use]) -> tuple[int, Context, str]:
        """Where an include goes, the conditions to write around it, and its line."""
        header = spelled[1:-1]
        is_cuda = bool(_NEEDS_CUDA.search(header))

        def rank(each: Include) -> tuple[int, ...]:
            depth = len(self._context(each.directive.start))
            kinship = _kinship(header, each.header)
            return (
                depth if is_cuda else -depth,
                each.directive.start < self._first_code,
                kinship,
                each.is_quoted == spelled.startswith('"'),
                kinship > 0 and each.header < header,
                each.directive.start,
            )

        fitting = [each for each in self._source.includes if self._fits(self._after(each), uses)]
        neighbour = max(fitting, key=rank, default=None)
        vacant = [each for each in self._vacated if self._fits(each, uses)]
        at = vacant[0] if vacant else self._after(neighbour) if neighbour else self._top(uses)
        wrapping = self._cuda_only(at, uses) if is_cuda else ()
        return at, wrapping, self._line(spelled, neighbour)

    def insertion(self, at: int, wrapping: Context, lines: list[str]) -> Edit:
        """The edit that adds lines, set off by blank lines if they are the only includes."""
        source = self._source
        for (condition,) in reversed(wrapping):
            name = re.fullmatch(r"defined\((\w+)\)", condition)
            lines = [f"#ifdef {name[1]}" if name else f"#if {condition}", *lines, "#endif"]
        if at not in self._vacated and at not in map(self._after, source.includes):
            previous = source.text[source.lines.start(at - 1) : at] if at else ""
            following = source.text[at : source.lines.end(at)]
            lines = [*[""] * bool(previous.strip()), *lines, *[""] * bool(following.strip())]
        newline = source.lines.newline(max(at - 1, 0))
        if at != source.lines.start(at):
            return Edit(at, at, "".join(newline + each for each in lines))
        return Edit(at, at, "".join(each + newline for each in lines))

    def _context(self, offset: int) -> Context:
        return tuple(
            tuple(" ".join(each.condition.split()) for each in branch.chain[: branch.position + 1])
            for branch in self._source.conditions.around(offset)
        )

    def _expansions(self, offset: int, seen: set[str]) -> list[_Use]:
        """Code in a macro counts where the macro is used."""
        source = self._source
        directive = source.directive_at(offset)
        macro = source.macros.get(directive) if directive else None
        if macro is None:
            return [_Use(max(offset, self._first_code), self._context(offset))]
        if macro.name in seen:
            return []
        seen.add(macro.name)
        found = [
            use
            for at in source.offsets(macro.name)
            if (around := source.directive_at(at)) is None or around in source.macros
            for use in self._expansions(at, seen)
        ]
        own = self._context(offset)
        found = found or [_Use(len(source.text), ())]
        return [_Use(use.offset, tuple(dict.fromkeys(own + use.context))) for use in found]

    def _provides(self, source: Source, include: Include, header: str, seen: set[Path]) -> bool:
        """Whether an include is the header, or a file beside `source` that always includes it."""
        if include.header == header:
            return True
        path = Path(os.path.normpath(source.path.parent / include.header))
        if not (self._codebase and include.is_quoted) or path in seen:
            return False
        seen.add(path)
        try:
            inner = self._codebase.analysis(Sources)[path]
        except SourceError:
            return False
        always = (e for e in inner.includes if not inner.conditions.around(e.directive.start))
        return any(self._provides(inner, each, header, seen) for each in always)

    def _after(self, include: Include) -> int:
        """The start of the next line that is not the rest of a comment."""
        end = include.directive.end
        line_end = re.compile(r"[\r\n]|\Z").search(self._source.code, end)
        return self._source.lines.next(line_end.start() if line_end else end)

    def _fits(self, at: int, uses: list[_Use]) -> bool:
        """Whether an include there comes before every use, and outside all braces."""
        context, plain = self._context(at), self._source.plain
        is_outside = plain.count("{", 0, at) == plain.count("}", 0, at)
        return is_outside and all(use.is_served_from(at, context) for use in uses)

    def _top(self, uses: list[_Use]) -> int:
        """After the include guard, `#pragma once` or the licence."""
        source = self._source
        guard = source.conditions.guard
        defines = [each for each in source.macros if guard and each.start > guard.start]
        once = [
            each
            for each in source.directives
            if each.kind == "pragma" and source.code[each.argument : each.end] == "once"
        ]
        ends = [source.lines.next(each.end) for each in (*defines[:1], *once)]
        if fitting := [each for each in ends if self._fits(each, uses)]:
            return max(fitting)
        start = source.lines.start(len(source.code) - len(source.code.lstrip()))
        if source.directive_at(len(source.code) - len(source.code.lstrip())):
            return start
        breaks = (each for each in source.lines.starts if 0 < each <= start)
        return max(filter(self._follows_blank_line, breaks), default=0)

    def _follows_blank_line(self, at: int) -> bool:
        source = self._source
        is_blank = not source.text[source.lines.start(at - 1) : at].strip()
        return is_blank and not any(start < at < end for start, end in source.comments)

    def _cuda_only(self, at: int, uses: list[_Use]) -> Context:
        """The tests for CUDA that guard every use: a build without it has no such header."""
        shared = set.intersection(*({*use.context} for use in uses)) - {*self._context(at)}
        own = {each.name for each in self._source.macros.values()}
        return tuple(
            chain
            for chain in sorted(shared)
            if len(chain) == 1
            and re.search(r"CUDA(?!_ARCH|RT_VERSION|_VERSION)|GPU|CPU_ONLY", chain[0])
            and own.isdisjoint(re.findall(r"\w+", chain[0]))
        )

    def _line(self, spelled: str, neighbour: Include | None) -> str:
        """The directive, with the indentation and the quotes of its kin."""
        if neighbour is None:
            return f"#include {spelled}"
        header, directive = spelled[1:-1], neighbour.directive
        if "/" in header and header.partition("/")[0] == neighbour.header.partition("/")[0]:
            spelled = f'"{header}"' if neighbour.is_quoted else f"<{header}>"
        start = self._source.lines.start(directive.start)
        prefix = self._source.text[start : directive.argument]
        return (prefix if re.fullmatch(r"[ \t#]+include[ \t]+", prefix) else "#include ") + spelled
