"""Serves the reference runtime under the name of the user's library."""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable

from .tree import RUNTIME, within

_CAFFE2_METHODS = ("mutable_data", "raw_mutable_data", "shrink_to", "reserve_space", "extend_to")


def survey(library: str) -> dict[str, list[str]]:
    """Each imported module of the library, with its names for a Caffe2-style handle."""
    return {
        name: [key for key, value in vars(module).items() if _is_caffe2_handle(value)]
        for name, module in list(sys.modules.items())
        if within(name, library) and module is not None
    }


def _is_caffe2_handle(value: object) -> bool:
    is_tensor = isinstance(value, type) and value.__name__.endswith("Tensor")
    return is_tensor and any(hasattr(value, method) for method in _CAFFE2_METHODS)


class StandIn:
    """A finder and loader for the modules of the library, whose names lead to the runtime's."""

    def __init__(self, library: str, plan: dict[str, Any], complain: Callable[[str], None]) -> None:
        self._library = library
        self._modules: dict[str, list[str]] = plan["modules"]
        self._names: dict[str, str] = plan["names"]
        self._complain = complain
        sys.path.append(plan["runtime"])

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Claim the modules that the library was seen to have."""
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name in self._modules else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        """Make the module look up its names in the runtime."""
        try:
            sources = self._sources(module.__name__)
        except Exception as error:
            self._complain(f"the command's Python cannot import the runtime: {error!r}")
            raise
        public = {name for source in sources for name in getattr(source, "__all__", ())}
        vars(module).update(
            __all__=sorted(public | {name for name in self._names if "." not in name}),
            __getattr__=lambda name: self._serve(module.__name__, name, sources),
        )

    def _sources(self, module: str) -> list[ModuleType]:
        """The runtime's module of the same name, if it has one, then its two namespaces."""
        sources = [importlib.import_module(name) for name in (RUNTIME, f"{RUNTIME}.torch")]
        namesake = sys.modules.get(RUNTIME + module[len(self._library) :])
        return [namesake, *sources] if namesake else sources

    def _serve(self, module: str, name: str, sources: list[ModuleType]) -> object:
        dotted = f"{module}.{name}"
        if name.startswith("__"):
            raise AttributeError(name)
        if dotted in self._modules:
            return importlib.import_module(dotted)
        keys = (dotted, dotted[len(self._library) + 1 :], name)
        default = "caffe2.Tensor" if name in self._modules[module] else name
        wanted = next((self._names[key] for key in keys if key in self._names), default)
        for source in sources:
            found: object = source
            for part in wanted.split("."):
                found = getattr(found, part, None)
            if found is not None:
                return found
        message = f"the runtime has no `{wanted}` to stand in for {dotted}"
        self._complain(f"{message}; name its counterpart in [tool.tensor-migrate.verify.names]")
        raise AttributeError(message)
