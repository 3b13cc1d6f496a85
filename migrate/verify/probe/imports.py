"""Makes imports of the user's code come from the copy, and notes those that do not.

The finders' answers are corrected, so it does not matter how an editable install is made.
"""

from __future__ import annotations

import contextlib
import os
import sys
from importlib.machinery import (
    BuiltinImporter,
    FrozenImporter,
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
)
from types import MethodType
from typing import Any

from .copies import INSTALLED, Copies, inside, module_file
from .notes import Notes


class Imports:
    """Watches the import system of this process."""

    def __init__(self, copies: Copies, plan: dict[str, Any], notes: Notes) -> None:
        self._copies = copies
        self._notes = notes
        self._modules = set(plan["modules"])
        self._files = set(plan["files"])
        self._standard_library = os.path.dirname(os.path.realpath(os.__file__))
        self._finders: list[object] = [BuiltinImporter, FrozenImporter]
        """Those that need no correcting, or have it already."""

    def install(self) -> None:
        """Redirect what is imported from now on, and check what has been loaded already."""
        sys.path[:] = map(self._copies.redirect, sys.path)
        self.correct_finders()
        self._watch_loader(SourceFileLoader)
        for name in self._modules.intersection(sys.modules):
            self._check(name, module_file(sys.modules[name]))
        for script in getattr(sys, "argv", [])[:1]:
            self._check("the script", script)

    def correct_finders(self) -> None:
        """Correct each finder that is new. It stays the same object, which its owner may seek."""
        for finder in sys.meta_path:
            if finder not in self._finders:
                self._finders.append(finder)
                with contextlib.suppress(AttributeError, TypeError):
                    self._correct(finder)

    def _correct(self, finder: Any) -> None:
        find = finder.find_spec

        def find_spec(
            _: object, fullname: str, path: Any = None, target: Any = None
        ) -> ModuleSpec | None:
            if finder is PathFinder:
                path = list(map(self._copies.redirect, sys.path if path is None else path))
            spec: ModuleSpec | None = find(fullname, path, target)
            if spec is None or not spec.has_location or not isinstance(spec.origin, str):
                return spec
            copy = self._copies.counterpart(self._copies.real(spec.origin))
            if copy is None:
                self._check(fullname, spec.origin)
                return spec
            return self._move(spec, copy) if os.path.exists(copy) else None

        finder.find_spec = MethodType(find_spec, finder)  # pytest keeps it in a class of its own.

    def _move(self, spec: ModuleSpec, copy: str) -> ModuleSpec:
        loader: Any = spec.loader
        if getattr(loader, "path", None) == spec.origin:
            loader.path = copy
        spec.origin, spec.cached = copy, None
        if isinstance(spec.submodule_search_locations, list):
            folders = spec.submodule_search_locations
            folders[:] = map(self._copies.redirect, folders)
        return spec

    def _watch_loader(self, kind: Any) -> None:
        """Check the files that are loaded by their paths, past the finders.

        The probe's own modules are cached as bytecode, for the processes that follow.
        """
        get_code = kind.get_code

        def checked(loader: SourceFileLoader, fullname: str) -> Any:
            if not str(fullname).startswith(f"{__package__}."):
                self._check(str(fullname), os.fsdecode(loader.path))
                return get_code(loader, fullname)
            setting, sys.dont_write_bytecode = sys.dont_write_bytecode, False
            try:
                return get_code(loader, fullname)
            finally:
                sys.dont_write_bytecode = setting

        kind.get_code = checked

    def _check(self, name: str, file: str | None) -> None:
        """Note a module that is, or may be, a changed one from outside the copy."""
        try:
            real = file and self._copies.real(file)
        except OSError:
            return  # A relative path, and the current folder is gone.
        if not real:
            return
        if self._copies.counterpart(real) in self._files:
            self._notes.add("original", name, real)
        elif name in self._modules and self._is_foreign(real):
            self._notes.add("elsewhere", name, real)

    def _is_foreign(self, real: str) -> bool:
        """Whether a file is neither the copy's own nor the standard library's."""
        if real in self._files:
            return False
        if INSTALLED.intersection(real.split(os.sep)):
            return True
        return not (self._copies.holds(real) or inside(real, self._standard_library))
