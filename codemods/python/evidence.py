"""Narrow a rule whose sites look like any other code to the statements with a visible reason.

Whether `float(x)` is a site depends on what `x` is, and working that out for every such call would
take most of a run's time. So unless the code is known to be old, only those statements are
examined that a telling expression reaches: directly, or through a few variables. And other files
are consulted only to confirm a site that the file shows by itself.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from codemods.python.lexical import compiled, follows_dot, matches, occurrences

Span = tuple[int, int]
Sign = str | Callable[[str], Iterable[int]]
"""A pattern, or a function that gives offsets in masked code."""

_HOPS = 2
_GOES_ON = frozenset(",([{\\+-*/%&|@=")
_CONTINUES = re.compile(r"\s*+[)\]}.+\-*/%&|]")
_ASSIGNMENT = re.compile(r"\s*+([\w., ()]++)(?::[^=\n]*+)?[-+*/&|]?=(?!=)")
_BUFFER = re.compile(r"""register_buffer\(\s*['"](\w+)""")
_PARAMETER = re.compile(r"(\w++)\s*+:")
_NAME = re.compile(r"(\.?)(\w++)(?!\.)")


@dataclass(frozen=True, eq=False)
class Evidence:
    """What makes a statement worth examining."""

    signs: Sequence[Sign] = ()
    """The telling expressions. Without any, every statement counts."""
    sites: Sequence[str] = ()
    """Patterns, one of which matches in the statement of each site. If it has a group, that is
    the operand which a sign must reach."""

    @property
    def patterns(self) -> list[str]:
        """The signs, if all are patterns. A file that matches none has no site."""
        found = [each for each in self.signs if isinstance(each, str)]
        return found if len(found) == len(self.signs) else []

    def statements(self, code: str) -> list[Span]:
        """Those in masked code that a sign reaches and that may have a site, in order."""
        return _examined(self, code)


@lru_cache(maxsize=1)
def _examined(evidence: Evidence, code: str) -> list[Span]:
    signs = (matches(x, code) if isinstance(x, str) else x(code) for x in evidence.signs)
    reached = _reached(code, chain.from_iterable(signs))

    def has_site(statement: Span) -> bool:
        found = (x for each in evidence.sites for x in compiled(each).finditer(code, *statement))
        operands = (each.span(1) if each.re.groups else statement for each in found)
        return any(bisect_left(reached, a) < bisect_left(reached, b) for a, b in operands)

    return list(filter(has_site, _statements(code, reached)))


def _reached(code: str, signs: Iterable[int]) -> list[int]:
    """The offsets of the signs, and of the uses of the variables that they reach."""
    found = fresh = set(signs)
    for _ in range(_HOPS):
        variables = {x for span in _statements(code, fresh) for x in _variables(code, *span)}
        fresh = {offset for each in variables for offset in each.uses(code)} - found
        found |= fresh
    return sorted(found)


class _Variable(NamedTuple):
    name: str
    scope: Span
    is_attribute: bool = False

    def uses(self, code: str) -> Iterator[int]:
        offsets = occurrences(self.name, code, *self.scope)
        return (each for each in offsets if follows_dot(code, each) == self.is_attribute)


def _statements(code: str, offsets: Iterable[int]) -> Iterator[Span]:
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


def _variables(code: str, start: int, end: int) -> Iterator[_Variable]:
    """The variables that a statement gives a value."""
    indent, everywhere = end - start - len(code[start:end].lstrip(" \t")), (0, len(code))
    if code.startswith("def ", start + indent):
        body = end, _scope_end(code, end, indent + 1)
        yield from (_Variable(name, body) for name in _PARAMETER.findall(code, start, end))
    elif assignment := _ASSIGNMENT.match(code, start, end):
        for dot, name in _NAME.findall(assignment[1]):
            scope = (end, _scope_end(code, end, indent)) if indent and not dot else everywhere
            yield _Variable(name, scope, bool(dot))
    else:
        yield from (_Variable(x, everywhere, True) for x in _BUFFER.findall(code, start, end))


def _scope_end(code: str, offset: int, indent: int) -> int:
    """Where the next definition starts that is indented less."""
    found = compiled(rf"\n[ \t]{{0,{indent - 1}}}(?:def|class) ").search(code, offset)
    return found.start() if found else len(code)
