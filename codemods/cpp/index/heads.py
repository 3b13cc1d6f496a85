"""The types and namespaces that a file may declare, read from its words and braces alone."""

import re
from dataclasses import dataclass, field

from codemods.cpp.index.syntax import join

_HEAD = re.compile(
    r"(?:class|struct|union|enum|namespace|using)\b(?:[^;{}=<>:]++|::)*+"
    r'|typedef\b[^;]*|\}[\w\s*,]++;|extern\s*+"\s*+"\s*+(?=\{)'
)
_NAMESPACE = re.compile(r"namespace\s+\w+(?:\s*::\s*\w+)*\s*")
_WORD = re.compile(r"\w+")
_NO_QUALIFIER = re.compile(r"\b\w++(?!\s*::)")
_LOOK_BEHIND = 40


@dataclass
class Heads:
    """The sets of names err on the side of holding too many."""

    outer: set[str] = field(default_factory=set)
    """What is declared outside classes and functions, but for `namespaces`."""
    classes: set[str] = field(default_factory=set)
    """The classes that have a body, at any depth."""
    namespaces: set[tuple[str, str]] = field(default_factory=set)
    """The name and the scope of each plain namespace."""


def heads_of(plain: str) -> Heads:
    """Read code without directives. `outer` has the empty name for a `using namespace`."""
    found, nesting = Heads(), _Nesting(plain)
    for head in _HEAD.finditer(plain):
        text, following = head[0], plain[head.end() : head.end() + 1]
        if following in "{:<" or text.startswith("typedef"):
            found.classes.update(_WORD.findall(text))
        if not nesting.move_to(head.start() + text.startswith("}")):
            continue
        if following == "{" and (text.startswith("extern") or "namespace" in text):
            _open(found, nesting, head)
        else:
            found.outer.update(_NO_QUALIFIER.findall(text))
            found.outer.update([""] * ("namespace" in text))
    return found


def _open(found: Heads, nesting: "_Nesting", head: re.Match[str]) -> None:
    """Note the start of a namespace or of an `extern "C"`."""
    words, start = _WORD.findall(head[0]), head.start()
    is_inline = head.string[max(start - _LOOK_BEHIND, 0) : start].rstrip().endswith("inline")
    if nesting.is_known and not is_inline and _NAMESPACE.fullmatch(head[0]):
        names = words[1:]
        found.namespaces.update(
            (name, join(nesting.scope, *names[:at])) for at, name in enumerate(names)
        )
        nesting.enter(join(*names))
    else:
        found.outer.update(words)
        nesting.enter("")


class _Nesting:
    """Counts the braces up to each head, and which of the open ones are those of namespaces."""

    def __init__(self, plain: str) -> None:
        self.is_known = plain.count("{") == plain.count("}")
        """False where the branches of an `#if` unbalance the braces."""
        self._plain = plain
        self._offset = self._depth = 0
        self._open: list[str] = []

    @property
    def scope(self) -> str:
        return join(*self._open)

    def move_to(self, offset: int) -> bool:
        """Go on to an offset. False if it is surely inside a class or function."""
        span = self._offset, offset
        self._depth += self._plain.count("{", *span) - self._plain.count("}", *span)
        self._offset = offset
        self.is_known &= self._depth >= 0
        del self._open[max(self._depth, 0) :]
        return not self.is_known or self._depth == len(self._open)

    def enter(self, name: str) -> None:
        self._open.append(name)
