"""Path patterns in the syntax of `.gitignore`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from migrate.errors import UserError

if TYPE_CHECKING:
    from pathspec import Pattern

# To pathspec, a pattern also matches all that lies under a match, whereas git judges one level at
# a time. So patterns and paths alike get a last part that no real name can equal.
_FILE, _FOLDER, _EITHER = "/\0f", "/\0d", "/\0?"
_TRAILING_SPACES = re.compile(r"(?<!\\) +$")
_ALTERNATIVES = re.compile(r"\{([^{}]*,[^{}]*)\}")


@dataclass(frozen=True)
class Patterns:
    """Patterns that start at the folder `base`. The last one to match decides."""

    base: Path
    compiled: tuple[Pattern, ...]

    @classmethod
    def of_gitignore(cls, base: Path, file: Path) -> Patterns:
        """Like git, this passes over a file it cannot read and lines that are no patterns."""
        compiled: list[Pattern] = []
        with suppress(OSError):
            for line in file.read_text("utf-8-sig", "surrogateescape").split("\n"):
                if line.strip() and not line.startswith("#"):
                    with suppress(ValueError, re.error):
                        compiled += _compile(line)
        return cls(base, tuple(compiled))

    @classmethod
    def of_setting(cls, base: Path, globs: Iterable[str], where: str) -> Patterns:
        """These may also hold `{a,b}`, and start with `./` or with the whole path of `base`."""
        compiled: list[Pattern] = []
        for glob in globs:
            try:
                for each in _expand(glob.replace(os.sep, "/")):
                    compiled += _compile(re.sub(rf"^(\.|{re.escape(base.as_posix())})/", "/", each))
            except (ValueError, re.error):
                raise UserError(f"{where}: `{glob}` is not a valid pattern") from None
        return cls(base, tuple(compiled))

    def verdict(self, path: Path, *, is_folder: bool) -> bool | None:
        """True if the path itself matches, False if a negation does, and None if nothing does."""
        if not self.compiled or path == self.base or not path.is_relative_to(self.base):
            return None
        name = path.relative_to(self.base).as_posix() + (_FOLDER if is_folder else _FILE)
        return next((each.include for each in self.compiled[::-1] if each.match_file(name)), None)

    def covers(self, file: Path) -> bool:
        """Whether the file matches, or a folder that holds it."""
        return any(self.verdict(each, is_folder=each != file) for each in (file, *file.parents))


def _expand(glob: str) -> list[str]:
    match = _ALTERNATIVES.search(glob)
    if not match:
        return [glob]
    before, after = glob[: match.start()], glob[match.end() :]
    return [each for part in match[1].split(",") for each in _expand(before + part + after)]


def _compile(line: str) -> Iterable[Pattern]:
    from pathspec import GitIgnoreSpec  # Slow to import.

    sign = "!" if line.startswith("!") else ""
    glob = _TRAILING_SPACES.sub("", line.removeprefix(sign))
    mark = _FOLDER if glob.endswith("/") else _EITHER
    glob = glob.removesuffix("/")
    if not glob or (len(glob) - len(glob.rstrip("\\"))) % 2:
        raise ValueError(line)
    if "/" not in glob:
        glob = f"**/{glob}"
    if glob.endswith("/**"):
        glob += "/*"
    return GitIgnoreSpec.from_lines([sign + glob + mark]).patterns
