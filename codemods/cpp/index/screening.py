"""Find the files that may declare a name, without parsing them."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from codemods.cpp.index.files import Files

_TYPE_HEAD = re.compile(
    r"(?:class|struct|union|enum|namespace|using)\b[^;{}=<>]*|typedef\b[^;]*|\}[\w\s*,]+;"
)
_NO_DECLARATION = re.compile(r"(?:[.(=;!+|?]|->|::|\breturn)\s*\Z|\w\Z")
_LOOK_BEHIND = 40


class Screen:
    """Errs on the side of naming too many files."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: set[Path] = set()
        self._types: dict[str, set[Path]] = defaultdict(set)
        self._directives: set[Path] = set()
        self._searched: dict[str, set[Path]] = defaultdict(set)
        self._values: dict[str, set[Path]] = defaultdict(set)

    def declaring_type(self, name: str, paths: frozenset[Path]) -> set[Path]:
        """Those with a class, namespace, alias or `using` of that name."""
        self._read_heads(paths)
        return self._types[name] & paths

    def using_namespaces(self, paths: frozenset[Path]) -> set[Path]:
        """Those with a `using namespace`."""
        self._read_heads(paths)
        return self._directives & paths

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
            heads = " ".join(_TYPE_HEAD.findall(self._files.source(path).code))
            for name in set(re.findall(r"\w+", heads)):
                self._types[name].add(path)
            if re.search(r"using\s+namespace\b", heads):
                self._directives.add(path)
