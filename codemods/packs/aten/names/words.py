"""Words and calls as the preprocessor sees them, so also where the parser gives up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from codemods.cpp.lexing import gap_start
from codemods.cpp.nodes import Node
from codemods.cpp.source import Macro, Source
from codemods.cpp.upgrade import Site
from codemods.model import Edit, Fix, Import

NEEDS_NO_PARSE = ""
"""The `shape` of a rule that reads words: it misses nothing where the parser gives up."""
_SPACE = " \t\r\n\f\\"
_GAP = re.compile(f"[{re.escape(_SPACE)}]*")
_NEARBY = 300
_OPENING = re.compile(r"[\s\\]*\(")
_PUNCTUATION = re.compile(r"[][(){},]")
_QUALIFIER = re.compile(r"(?:(?<![\w>])(?:::)?|(?<=\W)(?=\w))((?:\w+[\s\\]*::[\s\\]*)+)\Z")


@dataclass(frozen=True)
class Word:
    """An identifier, or any short range, in code or in the body of a macro."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        """As it is written."""
        return self.source.text[self.start : self.end]

    @property
    def code(self) -> str:
        """Without comments and the contents of literals."""
        return self.source.code[self.start : self.end]

    @property
    def node(self) -> Node | None:
        """The smallest syntax node around it."""
        return self.source.node_at(self.start, self.end)

    @cached_property
    def macro(self) -> Macro | None:
        """The macro whose definition holds it."""
        directive = self.source.directive_at(self.start)
        return self.source.macros.get(directive) if directive else None

    @cached_property
    def before(self) -> str:
        """The code that leads up to it. Empty at the start of a macro's body."""
        code, first = self.source.code, self.macro.body if self.macro else 0
        code = code if self.macro else self.source.plain
        end = gap_start(code, self.start, first)
        return code[max(first, end - _NEARBY) : end]

    @cached_property
    def after(self) -> str:
        """The code that follows it. Empty at the end of a macro's body."""
        code = self.source.code if self.macro else self.source.plain
        last = self.macro.directive.end if self.macro else len(code)
        gap = _GAP.match(code, self.end, last)
        start = gap.end() if gap else last
        return code[start : min(start + _NEARBY, last)].replace("\\", " ")

    @property
    def is_member(self) -> bool:
        """Whether `.` or `->` stands before it."""
        return self.before.endswith((".", "->"))

    @property
    def is_statement(self) -> bool:
        """Whether nothing takes its value."""
        operand = re.search(r"(?:[-+*?,=&|(!<>]|\breturn|\(void\)|\?[^;{}]*[^:]:)\Z", self.before)
        return not operand and not self.after.startswith((",", ")", "?", ":", "=", "!", "&", "|"))

    @cached_property
    def qualified(self) -> Word:
        """It with the namespaces before it, but for a leading `::`."""
        code, first = self.source.code, max(self.start - _NEARBY, 0)
        has_colons = code[first : self.start].rstrip(_SPACE).endswith("::")
        found = _QUALIFIER.search(code, first, self.start) if has_colons else None
        return Word(self.source, found.start(1), self.end) if found else self

    @cached_property
    def call(self) -> Call | None:
        """The parentheses after it, if they close."""
        code = self.source.code
        opening = _OPENING.match(code, self.end)
        if not opening:
            return None
        cuts, depth = [opening.end()], 0
        last = self.macro.directive.end if self.macro else len(code)
        for mark in _PUNCTUATION.finditer(code, opening.end(), last):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if depth < 0 or (depth == 0 and mark[0] == ","):
                cuts.append(mark.end())
            if depth < 0:
                parts = (self._trimmed(one, two - 1) for one, two in pairwise(cuts))
                given = tuple(each for each in parts if each.start < each.end)
                return Call(self.source, self.start, mark.end(), opening.end(), given)
        return None

    def replaced(self, text: str) -> Edit:
        """The edit that puts other text in its place."""
        return Edit(self.start, self.end, text)

    def fixed(self, *edits: Edit, header: str | None = None, assumes: str | None = None) -> Site:
        """A site here, with a fix that may need a header."""
        imports = (Import(f"<{header}>"),) if header else ()
        return Site(self.start, self.end, Fix(edits, imports), assumes)

    def manual(self, advice: str | None = None) -> Site:
        """A site here, without a fix."""
        return Site(self.start, self.end, advice=advice)

    def _trimmed(self, start: int, end: int) -> Word:
        code = self.source.code[start:end]
        return Word(self.source, end - len(code.lstrip(_SPACE)), start + len(code.rstrip(_SPACE)))


@dataclass(frozen=True)
class Call(Word):
    """A word with its arguments."""

    inside: int
    """The offset after the opening parenthesis."""
    arguments: tuple[Word, ...]


def words(source: Source, pattern: str) -> Iterator[Word]:
    """The whole identifiers that match, but for those that a directive tests or declares."""
    if pattern.isidentifier():
        spans = [(at, at + len(pattern)) for at in source.offsets(pattern)]
    else:
        spans = [match.span() for match in source.words(pattern)]
    for span in spans:
        word = Word(source, *span)
        if macro := word.macro:
            is_pasted = word.before.endswith("#") or word.after.startswith("##")
            is_parameter = word.text in (macro.parameters or ())
            if word.start >= macro.body and not is_pasted and not is_parameter:
                yield word
        elif not source.directive_at(word.start):
            yield word
