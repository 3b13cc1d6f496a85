"""Maps paths in the user's folders to their counterparts in the scratch copy."""

from __future__ import annotations

import os
import sys

INSTALLED = frozenset({"site-packages", "dist-packages"})


class Copies:
    """The folders that were copied, innermost first."""

    def __init__(self, pairs: list[list[str]], scratch: str) -> None:
        self._pairs = pairs
        self._scratch = scratch
        self._prefixes = [os.path.realpath(path) for path in (sys.prefix, sys.base_prefix)]
        self._folders: dict[str, str] = {}
        self._entries: dict[str, str] = {}

    def real(self, file: str) -> str:
        """`os.path.realpath`, made cheap for many files in one folder."""
        if not os.path.isabs(file) or os.path.islink(file):
            return os.path.realpath(file)
        folder, name = os.path.split(file)
        if folder not in self._folders:
            self._folders[folder] = os.path.realpath(folder)
        return os.path.join(self._folders[folder], name)

    def holds(self, real: str) -> bool:
        """Whether a real path is in the scratch folder."""
        return inside(real, self._scratch)

    def counterpart(self, real: str) -> str | None:
        """The copy of a real path, unless that is outside the originals or in an environment."""
        for original, copy in self._pairs:
            if inside(real, original) and not self.holds(real):
                rest = real[len(original) :]
                installed = INSTALLED.intersection(rest.split(os.sep)) or any(
                    inside(real, prefix) and not inside(original, prefix)
                    for prefix in self._prefixes
                )
                return None if installed else copy + rest
        return None

    def redirect(self, entry: str) -> str:
        """What takes the place of an entry of a search path: its copy, if it has one."""
        if not (isinstance(entry, str) and os.path.isabs(entry)):
            return entry
        if entry not in self._entries:
            copy = self.counterpart(os.path.realpath(entry))
            self._entries[entry] = copy if copy and os.path.exists(copy) else entry
        return self._entries[entry]


def inside(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it."""
    return path == folder or path.startswith(folder + os.sep)


def module_file(module: object) -> str | None:
    """The file of a module, read without waking a lazy one."""
    try:
        filename = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return None
    return filename if isinstance(filename, str) else None
