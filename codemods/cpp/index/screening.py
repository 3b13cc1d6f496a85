"""Find the files that may declare a name, without parsing them."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index.files import Files
from codemods.cpp.index.heads import heads_of

_NO_DECLARATION = re.compile(r"(?:[.(=;!+|?]|->|::|\breturn)\s*\Z|\w\Z")
_LOOK_BEHIND = 40


class Screen:
    """Errs on the side of naming too many files."""

    def __init__(self, codebase: Codebase) -> None:
        self._files = codebase.analysis(Files)
        self._read: set[Path] = set()
        self._types: dict[str, set[Path]] = defaultdict(set)
        self._classes: dict[str, set[Path]] = defaultdict(set)
        self._openers: dict[str, dict[str, set[Path]]] = defaultdict(lambda: defaultdict(set))
        self._searched: dict[str, set[Path]] = defaultdict(set)
        self._values: dict[str, set[Path]] = defaultdict(set)

    def declaring_type(self, name: str, paths: frozenset[Path]) -> set[Path]:
        """Those with a class, alias or `using` of that name outside classes and functions.

        The empty name gives those with a `using namespace`. Namespaces that `opening` cannot
        place count too.
        """
        self._read_heads(paths)
        return self._types[name] & paths

    def opening(self, name: str, paths: frozenset[Path]) -> dict[str, set[Path]]:
        """Those that open a namespace of that name, by the scope in which they do."""
        self._read_heads(paths)
        return {scope: openers & paths for scope, openers in self._openers[name].items()}

    def defines_class(self, name: str, path: Path) -> bool:
        """Whether a file may have the body of a class of that name."""
        self._read_heads(frozenset([path]))
        return path in self._classes[name]

    def declaring_value(self, name: str, paths: frozenset[Path]) -> set[Path]:
        """Those with a function or variable of that name."""
        pattern = re.compile(rf"{re.escape(name)}\s*[(;=\[{{,}}]")
        for path in paths - self._searched[name]:
            code = self._files.source(path).code
            starts = (match.start() for match in pattern.finditer(code))
            if not all(
                _NO_DECLARATION.search(code, max(0, at - _LOOK_BEHIND), at) for at in starts
            ):
                self._values[name].add(path)
        self._searched[name] |= paths
        return self._values[name] & paths

    def _read_heads(self, paths: frozenset[Path]) -> None:
        for path in paths - self._read:
            self._read.add(path)
            heads = heads_of(self._files.source(path).without_directives())
            for name in heads.outer:
                self._types[name].add(path)
            for name in heads.classes:
                self._classes[name].add(path)
            for name, scope in heads.namespaces:
                self._openers[name][scope].add(path)
