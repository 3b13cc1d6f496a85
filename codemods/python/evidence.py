"""Narrow a rule whose sites look like any other code to the statements with a visible reason.

Whether `float(x)` is a site depends on what `x` is, and working that out for every such call would
take most of a run's time. So unless the code is known to be old, only those statements are
examined that a telling expression reaches: directly, or through a few variables of the file.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from codemods.python.lexical import compiled, matches, occurrences

Span = tuple[int, int]
Sign = str | Callable[[str], Iterable[int]]
"""A pattern, or a function that gives offsets in masked code."""

_HOPS = 3
_GOES_ON = frozenset(",([{\\+-*/%&|@=")
_CONTINUES = re.compile(r"\s*+[)\]}.+\-*/%&|]")
_INDENT = re.compile(r"[ \t]*")
_ASSIGNMENT = re.compile(r"\s*+([\w., ()]++)(?::[^=\n]*+)?[-+*/&|]?=(?!=)")
_BUFFER = re.compile(r"""register_buffer\(\s*['"](\w+)""")
_PARAMETER = re.compile(r"(\w++)\s*+:")
_NAME = re.compile(r"(\.?)(\w++)(?!\.)")


@dataclass(frozen=True)
class Evidence:
    """What makes a statement worth examining."""

    signs: Sequence[Sign]
    """The telling expressions."""
    sites: Sequence[str]
    """Patterns, one of which matches in the statement of each site."""

    def statements(self, code: str) -> list[Span]:
        """Those in masked code that a sign reaches and that may have a site, in order."""
        offsets = [
            offset
            for sign in self.signs
            for offset in (matches(sign, code) if isinstance(sign, str) else sign(code))
        ]
        patterns = list(map(compiled, self.sites))
        return [x for x in _reached(code, offsets) if any(p.search(code, *x) for p in patterns)]


def _reached(code: str, offsets: list[int]) -> list[Span]:
    found = fresh = set(_statements(code, offsets))
    for _ in range(_HOPS):
        variables = {each for span in sorted(fresh) for each in _variables(code, *span)}
        uses = [offset for name, *scope in variables for offset in occurrences(name, code, *scope)]
        fresh = set(_statements(code, uses)) - found
        found |= fresh
    return sorted(found)


def _statements(code: str, offsets: list[int]) -> Iterator[Span]:
    """The statements around the offsets, judged by how their lines start and end."""
    end = -1
    for offset in sorted(offsets):
        if offset > end:
            start, end = code.rfind("\n", 0, offset) + 1, _line_end(code, offset)
            while start and _is_joined(code, start - 1):
                start = code.rfind("\n", 0, start - 1) + 1
            while end < len(code) and _is_joined(code, end):
                end = _line_end(code, end + 1)
            yield start, end


def _line_end(code: str, offset: int) -> int:
    end = code.find("\n", offset)
    return len(code) if end < 0 else end


def _is_joined(code: str, newline: int) -> bool:
    last = newline
    while last > 0 and code[last].isspace():
        last -= 1
    return code[last] in _GOES_ON or bool(_CONTINUES.match(code, newline))


def _variables(code: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """The variables that a statement gives a value, each with the range in which it is seen."""
    indent = len(_INDENT.findall(code, start, end)[0])
    if code.startswith("def ", start + indent):
        scope_end = _scope_end(code, end, indent + 1)
        yield from ((name, end, scope_end) for name in _PARAMETER.findall(code, start, end))
    elif assignment := _ASSIGNMENT.match(code, start, end):
        for dot, name in _NAME.findall(assignment[1]):
            is_local = indent and not dot
            yield (name, end, _scope_end(code, end, indent)) if is_local else (name, 0, len(code))
    else:
        yield from ((name, 0, len(code)) for name in _BUFFER.findall(code, start, end))


def _scope_end(code: str, offset: int, indent: int) -> int:
    """Where the next definition starts that is indented less."""
    found = compiled(rf"\n[ \t]{{0,{indent - 1}}}(?:def|class) ").search(code, offset)
    return found.start() if found else len(code)
