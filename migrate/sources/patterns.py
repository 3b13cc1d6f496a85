"""Path patterns in the syntax of `.gitignore`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from migrate.errors import UserError

if TYPE_CHECKING:
    from pathspec import Pattern

Names = Mapping[str, bool]
"""Names in one folder, each with whether it is a folder itself."""

# To pathspec, a pattern also matches all that lies under a match, whereas git judges one level at
# a time. So patterns and paths alike get a last part that no real name can equal.
_FILE, _FOLDER, _EITHER = "/\0f", "/\0d", "/\0?"
_TRAILING_SPACES = re.compile(r"(?<!\\) +$")
_ALTERNATIVES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_MAX_EXPANSIONS = 5000


@dataclass(frozen=True)
class Patterns:
    """Patterns that start at the folder `base`. The last one to match decides."""

    base: Path
    lines: tuple[str, ...]

    @classmethod
    def of_gitignore(cls, base: Path, file: Path) -> Patterns:
        """Like git, this passes over a file it cannot read and lines that are no patterns."""
        try:
            lines = file.read_text("utf-8-sig", "surrogateescape").split("\n")
        except OSError:
            lines = []
        return cls(base, tuple(each for each in lines if each.strip() and each[0] != "#"))

    @classmethod
    def of_setting(cls, base: Path, globs: Iterable[str], where: str) -> Patterns:
        """These may also hold `{a,b}`, and start with `./` or with the whole path of `base`."""
        lines: list[str] = []
        for glob in globs:
            for each in _expand(glob.replace(os.sep, "/"), where):
                lines.append(re.sub(rf"^(\.|{re.escape(base.as_posix())})/", "/", each))
                if _compiled(lines[-1]) is None:
                    raise UserError(f"{where}: `{glob}` is not a valid pattern")
        return cls(base, tuple(lines))

    def verdicts(self, folder: Path, names: Names) -> dict[str, bool]:
        """True for each name that matches, and False for each that a negation matches."""
        way = self._way_to(folder)
        return {} if way is None else self._verdicts(way, names)

    def covers(self, file: Path) -> bool:
        """Whether the file matches, or a folder that holds it."""
        way = self._way_to(file) or ()
        levels = (self._verdicts(way[:n], {name: n + 1 < len(way)}) for n, name in enumerate(way))
        return any(True in each.values() for each in levels)

    def _way_to(self, path: Path) -> tuple[str, ...] | None:
        depth = len(self.base.parts)
        return path.parts[depth:] if path.parts[:depth] == self.base.parts else None

    @cached_property
    def _clues(self) -> list[tuple[str, str]]:
        return [(_clue(line), line) for line in self.lines]

    def _verdicts(self, way: tuple[str, ...], names: Names) -> dict[str, bool]:
        """Compiling a pattern costs more than searching a folder, and few are ever needed."""
        found, listing, start = {}, "/".join(names), "/".join([*way, ""])
        for clue, line in [each for each in self._clues if each[0] in listing]:
            for pattern in _compiled(line) or ():
                for name, is_folder in names.items():
                    mark = _FOLDER if is_folder else _FILE
                    if clue in name and pattern.match_file(start + name + mark):
                        found[name] = bool(pattern.include)
        return found


def _expand(glob: str, where: str) -> list[str]:
    found, pending = [], [glob]
    for _ in range(_MAX_EXPANSIONS):
        each = pending.pop()
        if match := _ALTERNATIVES.search(each):
            before, after = each[: match.start()], each[match.end() :]
            pending += (before + part + after for part in reversed(match[1].split(",")))
        else:
            found.append(each)
        if not pending:
            return found
    raise UserError(f"{where}: `{glob}` has too many alternatives")


def _clue(line: str) -> str:
    """Some text, maybe none, that is part of the name of everything that the line matches."""
    glob = line.removeprefix("!").rstrip(" ").removesuffix("/")
    plain = re.split(r"[\[\\]", glob)[0]
    if "/" in glob[len(plain) :]:
        return ""
    return max(re.split(r"[*?]", plain.rpartition("/")[2]), key=len)


@cache
def _compiled(line: str) -> tuple[Pattern, ...] | None:
    """None if the line is no pattern."""
    from pathspec import GitIgnoreSpec  # Slow to import.

    sign = "!" if line.startswith("!") else ""
    glob = _TRAILING_SPACES.sub("", line.removeprefix(sign))
    mark = _FOLDER if glob.endswith("/") else _EITHER
    glob = glob.removesuffix("/")
    if not glob or (len(glob) - len(glob.rstrip("\\"))) % 2:
        return None
    if "/" not in glob:
        glob = f"**/{glob}"
    if glob.endswith("/**"):
        glob += "/*"
    with suppress(ValueError, re.error):
        return tuple(GitIgnoreSpec.from_lines([sign + glob + mark]).patterns)
    return None
