"""Which imported things a file may refer to, read from its masked text without a parse.

Every answer errs on the side of too many: scopes and the order of statements are ignored, and
short strings count as code, since they may be annotations.
"""

from __future__ import annotations

import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cached_property, lru_cache
from typing import NamedTuple

_KEPT = frozenset(f"{string.ascii_letters}{string.digits}_.".encode()) | frozenset(range(128, 256))
_BLANK_OTHERS = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))
_GAP = re.compile(rb"\.[\s\\)]+")

_BLANKS = r"(?:[ \t\f]|\\\r?\n)"
_LISTED = r"(\([^)]*|(?:[^\r\n;\\]|\\\r?\n)*+)"
_FROM_IMPORT = re.compile(rf"from\b((?:[\w.]|{_BLANKS})+?)(?<!\w)import\b{_BLANKS}*{_LISTED}")
_IMPORT = re.compile(rf"import\b{_BLANKS}*{_LISTED}")
_ENTRY = re.compile(r"(\*|\w++(?:[\s\\]*\.[\s\\]*\w+)*)(?:[\s\\]+as[\s\\]+(\w+))?")
_BLANK = re.compile(r"[\s\\]+")
_PLAIN_NAME = re.compile(r"(?<![\w.])\w++(?![.(\[])")
_CLASS = re.compile(r"class[\s\\]+(\w+)")

_DOTTED = re.compile(r"(?<![\w.])[^\W\d][\w.]*+(?![(\[])")
_ALIASING = re.compile(
    r"=(?:[\s\\]*+([\w.]++)[ \t]*+(?:if\b|[\r\n;\\]|\Z)"
    r"|[\s\\]*+\([\s(]*+([\w.]++)\s*+(?:if\b|\))"
    r"|(?<=:=)[\s(]*+([\w.]++)\s*+(?:if\b|[],:)]))"
)
"""A dotted name that is assigned as it is, or as the first choice of a conditional expression."""
_UNPACKING = re.compile(
    r"\n[ \t]*+([(\[]?+[\w.]++[ \t]*+,[\w., \t()\[\]]*+)=(?!=)([ \t]*+[(\[][^])]*+|.*)"
)
_MAX_MEANINGS = 200
_LONGEST = 5
"""More attributes lead to no module or class."""
_CUSTOMARY = {"np": "numpy", "numpy": "numpy", "torch": "torch", "cp": "cupy", "cupy": "cupy"}
"""What these names are taken for if no import is seen, since the file may be damaged."""


class Reference(NamedTuple):
    """A module as an import names it, with its leading dots, and the attributes taken from it."""

    module: str
    attributes: tuple[str, ...] = ()

    def member(self, *names: str) -> Reference:
        """The reference with further attributes."""
        return Reference(self.module, (*self.attributes, *names))


ANY = Reference("")
"""Stands for any module or class."""


class Mentions:
    """The words and dotted names of one file."""

    def __init__(self, code: str) -> None:
        self._code = code = unicodedata.normalize("NFKC", code)  # As Python reads names.
        data = _GAP.sub(b".", code.encode(errors="replace"))
        data = _GAP.sub(b".", data[::-1])[::-1]
        tokens = b" ".join(set(data.translate(_BLANK_OTHERS).split())).decode()
        self.words = set(tokens.replace(".", " ").split())
        self._chains = [each.split(".") for each in tokens.split() if "." in each]
        self.attributes = {word for chain in self._chains for word in chain[1:]}

    def references(self, words: Set[str]) -> Iterator[tuple[str, Reference]]:
        """Each of the words with what it may stand for."""
        _, imported, starred = self._imports
        for each in imported:
            parts = each.module.split(".")
            for index in (index for index, part in enumerate(parts) if part in words):
                yield parts[index], Reference(".".join(parts[: index + 1]))
            if each.attributes and each.attributes[0] in words:
                yield each.attributes[0], each
        for module in starred:
            yield from ((word, Reference(module, (word,))) for word in words)
        if "get_array_module" in self.words:
            yield from ((word, ANY.member(word)) for word in words & self.attributes)
        for chain in (each for each in self._chains if not words.isdisjoint(each[1:])):
            for end in (end for end, word in enumerate(chain) if end and word in words):
                meanings = self._meanings(chain[: end + 1], self._variables)
                yield from ((chain[end], each) for each in meanings)

    def may_be_imported(self, dotted: str) -> bool:
        """Whether a dotted name may lead to something that is imported."""
        return any(each.module for each in self._meanings(dotted.split("."), self._variables)) or (
            ANY in self._variables.get(dotted.partition(".")[0], ())
        )

    def _meanings(
        self, chain: list[str], bound: Mapping[str, Set[Reference]]
    ) -> Iterator[Reference]:
        """Any word may be the first: a chain may have run into the text before it."""
        for start, root in enumerate(chain[:-1] or chain):
            origins = *bound.get(root, ()), *(Reference(x, (root,)) for x in self._imports[2])
            yield from (each.member(*chain[start + 1 :]) for each in origins)

    @cached_property
    def _imports(self) -> tuple[dict[str, set[Reference]], set[Reference], set[str]]:
        """What each name may be bound to, all that is imported, and the modules of star imports."""
        bound: dict[str, set[Reference]] = defaultdict(set)
        imported, starred, seen = set(), set(), set()
        for found in _FROM_IMPORT.finditer(self._code):
            module = _BLANK.sub("", found[1])
            seen.add(found.start(2))
            for name, alias in _ENTRY.findall(found[2]):
                if name == "*":
                    starred.add(module)
                    imported.add(Reference(module))
                else:
                    imported.add(Reference(module, (name,)))
                    bound[alias or name].add(Reference(module, (name,)))
        for found in (x for x in _IMPORT.finditer(self._code) if x.start(1) not in seen):
            for name, alias in _ENTRY.findall(found[1]):
                module = _BLANK.sub("", name)
                imported.add(Reference(module))
                top = module.partition(".")[0]
                bound[alias or top].add(Reference(module if alias else top))
        return bound, imported, starred

    @cached_property
    def _variables(self) -> dict[str, set[Reference]]:
        """What each name may be bound to, also by class statements and plain assignments."""
        bound, _, starred = self._imports
        for name in _CUSTOMARY.keys() - bound.keys():
            bound[name].add(Reference(_CUSTOMARY[name]))
        for name in _CLASS.findall(self._code):
            bound[name].add(ANY.member(name))
        assignments = [(targets, value.split(".")) for targets, value in self._assignments()]
        for targets, chain in assignments * 2:  # A function may come before what it uses.
            if chain[0] in bound or starred:
                meanings = {x for x in self._meanings(chain, bound) if len(x.attributes) < _LONGEST}
                for name in _PLAIN_NAME.findall(targets):
                    bound[name] |= meanings
                    if len(bound[name]) > _MAX_MEANINGS:
                        bound[name] = {ANY}
        return bound

    def _assignments(self) -> Iterator[tuple[str, str]]:
        """Each dotted name that may be assigned, after the text of its targets."""
        code = self._code
        for found in _ALIASING.finditer(code):
            start = found.start()
            yield code[code.rfind("\n", 0, start) + 1 : start], found[found.lastindex or 0]
        for targets, values in _UNPACKING.findall("\n" + code.replace(";", "\n")):
            yield from ((targets, each) for each in _DOTTED.findall(values))


@lru_cache(maxsize=1)
def mentions_in(code: str) -> Mentions:
    """Those of masked code. The screen and the rules after it share them."""
    return Mentions(code)
