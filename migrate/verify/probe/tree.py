"""Tells the user's code from everything else, and the changed code from the rest."""

from __future__ import annotations

import os
import sys
from types import FrameType
from typing import Any

from .copies import INSTALLED, inside, module_file

RUNTIME = "reference_runtime"


def within(module: str, package: str) -> bool:
    """Whether `module` is `package` or one of its submodules."""
    return module == package or module.startswith(package + ".")


class Tree:
    """The scratch copy that the command runs in."""

    def __init__(self, plan: dict[str, Any]) -> None:
        self.root: str = plan["root"]
        self.library: str = plan["library"]
        """The module that is compared with the runtime; empty when two trees are compared."""
        self.statements: dict[str, dict[int, int]] = {
            path: dict(pairs) for path, pairs in plan["statements"].items()
        }
        """For each changed file, the first line of the statement that each line is part of."""
        self._watched: dict[str, list[list[Any]]] = plan["watched"]
        self._copies: list[list[str]] = plan["copies"]
        self._paths: dict[str, str | None] = {}

    def path_of(self, filename: str, module: str) -> str | None:
        """The name in records of the file of a module, or None if it is not the user's."""
        if self.library and (within(module, self.library) or within(module, RUNTIME)):
            return None
        if filename not in self._paths:
            self._paths[filename] = self._locate(filename, module)
        return self._paths[filename]

    def defines(self, kind: type) -> bool:
        """Whether a class is the user's."""
        module = str(kind.__module__)
        filename = module_file(sys.modules.get(module))
        return filename is not None and self.path_of(filename, module) is not None

    def is_watched(self, path: str, frame: FrameType) -> bool:
        """Whether a frame runs code whose every statement deserves a look."""
        code = frame.f_code
        if self.library:
            return True
        if code.co_name == "<module>":
            return path in self._watched or frame.f_globals.get("__name__") == "__main__"
        return [code.co_name, code.co_firstlineno] in self._watched.get(path, ())

    def only_defines(self, path: str, frame: FrameType) -> bool:
        """Whether a frame is at the `def` of a changed function, whose body may share the line."""
        code = frame.f_code
        return any(
            line == frame.f_lineno and name != code.co_name
            for name, line in self._watched.get(path, ())
        )

    def _locate(self, filename: str, module: str) -> str | None:
        if filename.startswith("<"):
            return None
        real = os.path.realpath(filename)
        for _, copy in self._copies:
            if inside(real, copy) and not INSTALLED.intersection(real[len(copy) :].split(os.sep)):
                return os.path.relpath(real, self.root).replace(os.sep, "/")
        is_script = module == "__main__" and not any(
            inside(real, os.path.realpath(prefix)) for prefix in (sys.prefix, sys.base_prefix)
        )
        return real if is_script and not INSTALLED.intersection(real.split(os.sep)) else None
