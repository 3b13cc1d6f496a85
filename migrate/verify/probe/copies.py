"""Maps paths in the user's folders to their counterparts in the scratch copy."""

from __future__ import annotations

import os


class Copies:
    """The folders that were copied, innermost first."""

    def __init__(self, pairs: list[list[str]]) -> None:
        self._pairs = pairs

    def redirect(self, path: str) -> str:
        """The copy's counterpart of a path into the original, as an editable install adds."""
        real = os.path.realpath(path)
        for original, copy in self._pairs:
            if os.path.isabs(path) and inside(real, original):
                return copy + real[len(original) :]
        return path


def inside(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it."""
    return path == folder or path.startswith(folder + os.sep)
