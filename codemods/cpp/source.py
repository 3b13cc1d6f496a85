"""A C++ or CUDA file: its words, directives, macros and syntax trees."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp import masking
from codemods.cpp.conditions import Conditions
from codemods.cpp.lexing import Directive, bare_code, directives
from codemods.cpp.nodes import Fragment, Node
from codemods.cpp.suffixes import SUFFIXES
from codemods.cpp.views import View, Views
from codemods.cpp.vocabulary import Vocabulary
from codemods.edits import Lines
from codemods.limits import check_size

_MACRO_HEAD = re.compile(r"(\w+)(?:\(([^)]*)\))?")
_BOUNDARY = re.compile(r"\b")
_INCLUDED = re.compile(r'<[^>\r\n]+>|"[^"\r\n]+"')
_KEYWORD = re.compile(r"const|constexpr|inline|static|virtual|override|noexcept|__\w+__")
_WRAPPERS = (("void _(){", "\n;}"), ("", "\n;"), ("struct _{", "\n;};"), ("int _=_(", "\n);"))
"""A macro's body is tried as statements, declarations, members and arguments."""


@dataclass(frozen=True, slots=True)
class Macro:
    """A `#define`."""

    name: str
    parameters: tuple[str, ...] | None
    """None if it has no parentheses."""
    directive: Directive
    body: int
    """Where its body starts."""


@dataclass(frozen=True, slots=True)
class Include:
    """An `#include`."""

    header: str
    """The path between the brackets or quotes."""
    is_quoted: bool
    directive: Directive


class Source:
    """Nothing is parsed until a node is asked for."""

    def __init__(
        self, path: Path, text: str, on_parse: Callable[[int], None] | None = None
    ) -> None:
        """`on_parse` is told the length of each text that is parsed."""
        check_size(path, text)
        self.path = path
        self.text = text
        self._on_parse = on_parse
        self.code, self.comments = bare_code(text)
        """`code` is the text in ASCII, with comments blanked and literals emptied."""
        self.directives = directives(self.code)
        self._vocabulary = Vocabulary(self.code)
        self._has: dict[str, bool] = {}
        self._parsed: dict[View, Fragment] = {}
        self._bodies: dict[Macro, Fragment] = {}

    @cached_property
    def lines(self) -> Lines:
        """The offsets of the lines."""
        return Lines(self.text)

    @cached_property
    def conditions(self) -> Conditions:
        """The branches of its `#if`s."""
        return Conditions(self)

    @cached_property
    def includes(self) -> list[Include]:
        """The includes whose header is spelled out."""
        return [
            Include(match[0][1:-1], match[0][0] == '"', each)
            for each in self.directives
            if each.kind == "include" and (match := _INCLUDED.match(self.text, each.argument))
        ]

    @cached_property
    def macros(self) -> dict[Directive, Macro]:
        """The macros that the file defines."""
        found = {}
        for each in self.directives:
            if each.kind == "define" and (head := _MACRO_HEAD.match(self.code, each.argument)):
                names = None if head[2] is None else tuple(re.findall(r"\w+|\.\.\.", head[2]))
                found[each] = Macro(head[1], names, each, min(head.end(), each.end))
        return found

    @property
    def main(self) -> Fragment:
        """The file without its directives. Of branches that exclude each other it has one."""
        return self._view(())

    @property
    def views(self) -> list[Fragment]:
        """`main`, and the parses that hold the branches which it lacks."""
        others = (self._views.showing(each.start) for each in self.conditions.branches)
        return [self._view(each) for each in dict.fromkeys([(), *others])]

    def body(self, macro: Macro) -> Fragment:
        """A macro's body, in the first wrapper in which it parses."""
        if macro not in self._bodies:
            code = masking.as_plain_code(self.code[macro.body : macro.directive.end])
            tries = []
            for before, after in _WRAPPERS:
                tries.append(self._parse(before + code + after, macro.body - len(before), macro))
                if not tries[-1].root.is_broken:
                    break
            self._bodies[macro] = min(tries, key=lambda each: each.root.is_broken)
        return self._bodies[macro]

    def drop_trees(self) -> None:
        """Forget the parses. They are made again when they are needed."""
        self._parsed.clear()
        self._bodies.clear()

    @cached_property
    def plain(self) -> str:
        """`code` without its directives."""
        return self.without_directives()

    def without_directives(self) -> str:
        """`plain`, for one who needs it once and would not have it take memory."""
        return masking.blanked(self.code, ((each.start, each.end) for each in self.directives))

    @cached_property
    def _views(self) -> Views:
        return Views(self.conditions, self.plain)

    @cached_property
    def _attributes(self) -> set[str]:
        """The macros that the file always defines as attributes or as nothing."""
        names: dict[bool, set[str]] = {True: set(), False: set()}
        for each in self.macros.values():
            body = self.code[each.body : each.directive.end]
            is_attribute = each.parameters is None and masking.is_attribute(body)
            names[is_attribute and not _KEYWORD.fullmatch(each.name)].add(each.name)
        return names[True] - names[False]

    def _view(self, view: View) -> Fragment:
        if view not in self._parsed:
            self._parsed[view] = self._parse(masking.blanked(self.plain, self._views.hidden(view)))
        return self._parsed[view]

    def _parse(self, code: str, shift: int = 0, macro: Macro | None = None) -> Fragment:
        if self._on_parse:
            self._on_parse(len(code))
        code, semicolons = masking.masked(code, self._attributes)
        return Fragment(self, code, shift, macro, semicolons)

    def directive_at(self, offset: int) -> Directive | None:
        """The directive that holds an offset."""
        index = bisect_right(self.directives, offset, key=lambda each: each.start) - 1
        return (
            self.directives[index] if index >= 0 and offset < self.directives[index].end else None
        )

    def node_at(self, start: int, end: int) -> Node | None:
        """The smallest node that spans a range. None in a directive, but for a macro's body."""
        directive = self.directive_at(start)
        if directive is None:
            return self._view(self._views.showing(start)).node_at(start, end)
        macro = self.macros.get(directive)
        return self.body(macro).node_at(start, end) if macro and start >= macro.body else None

    def search(self, pattern: str) -> Iterator[re.Match[str]]:
        """The matches outside comments and literals. Directives are searched too."""
        return re.finditer(pattern, self.code)

    def has(self, pattern: str) -> bool:
        """Whether `search` finds anything. Asking again costs nothing."""
        if pattern not in self._has:
            self._has[pattern] = any(self.search(pattern))
        return self._has[pattern]

    def offsets(self, word: str, start: int = 0, end: int | None = None) -> Sequence[int]:
        """Where a whole word starts in the code, or in a range. It is cheap to ask for many."""
        found = self._vocabulary[word]
        return found[bisect_left(found, start) : None if end is None else bisect_left(found, end)]

    def words(self, pattern: str) -> Iterator[re.Match[str]]:
        """The matches that are whole words. No match may hold the start of another."""
        found = self.search(rf"(?:{pattern})\b")  # Much faster without a first \b.
        return (each for each in found if _BOUNDARY.match(self.code, each.start()))

    def uses(self, *words: str) -> Iterator[Node]:
        """The node at each whole word in code or in a macro's body.

        Where the parser gave up, or in a blanked attribute macro, it is wider than the word.
        """
        for span in sorted((at, at + len(word)) for word in words for at in self.offsets(word)):
            if node := self.node_at(*span):
                yield node


class Sources:
    """The C++ files of a codebase. Get the shared instance with `codebase.analysis(Sources)`."""

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.lexed = self.parsed = 0
        """How many characters it holds in all, and how many of them as trees."""
        self._sources: dict[Path, Source] = {}

    @cached_property
    def paths(self) -> list[Path]:
        """Those that may be changed."""
        return [path for path in self.codebase.paths if path.suffix in SUFFIXES]

    def __getitem__(self, path: Path) -> Source:
        """Any file, read when first needed. Raises `SourceError`."""
        if path not in self._sources:
            self._sources[path] = Source(path, self.codebase.text(path), self._count)
            self.lexed += len(self._sources[path].text)
        return self._sources[path]

    def _count(self, characters: int) -> None:
        self.parsed += characters

    def drop_trees(self) -> None:
        """Make room. No node from before may be used any more."""
        for source in self._sources.values():
            source.drop_trees()
        self.parsed = 0

    def add(self, source: Source) -> None:
        """Make a file known that a refactoring is about to create."""
        self._sources[source.path] = source

    def using(self, word: str) -> Iterator[Source]:
        """The changeable C++ files that have a whole word in their code."""
        for path in self.paths:
            may_have = path in self._sources or self.codebase.mentions(path, word)
            if may_have and self[path].offsets(word):
                yield self[path]

    def mentioning(self, *words: str) -> Iterator[Source]:
        """The changeable C++ files that hold any of the words."""
        return (self[path] for path in self.codebase.mentioning(*words) if path.suffix in SUFFIXES)
