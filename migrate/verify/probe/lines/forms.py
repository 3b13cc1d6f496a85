"""Evaluates the old or the new form of a site on given operands."""

from __future__ import annotations

import builtins
import importlib
import sys
from types import FunctionType, ModuleType
from typing import Any

from .ambient import LIBRARIES, lookup
from .loading import plain_compile
from .scene import dotted

_HARMLESS = (*LIBRARIES, "builtins", "math", "operator", "_operator")


class Form:
    """One side of a site."""

    def __init__(self, plan: dict[str, Any]) -> None:
        self.code: str = plan["code"]
        self.is_statement: bool = plan["is_statement"]
        self._plan = plan

    def evaluate(self, operands: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """The result, and the operands afterwards."""
        namespace = {name: _import(target) for name, target in self._plan["imports"].items()}
        exec(plain_compile(self._plan["definitions"], "<helpers>", "exec"), namespace)
        namespace.update(operands)
        mode = "exec" if self.is_statement else "eval"
        code = self.code if mode == "exec" else f"({self.code}\n)"
        result = eval(plain_compile(code, "<form>", mode), namespace)
        return result, {name: namespace.get(name) for name in operands}

    def is_library_only(self) -> bool:
        """Whether it only computes, with functions that the program has not replaced."""
        return self._plan["is_pure"] and all(
            _owner(lookup(name)).partition(".")[0] in _HARMLESS for name in self._plan["names"]
        )

    def missing_name(self) -> str | None:
        """A name that the form needs and the installed library lacks."""
        for name in self._plan["names"]:
            module, _, attribute = name.rpartition(".")
            is_gone = module in LIBRARIES and not hasattr(sys.modules.get(module), attribute)
            if is_gone and module in sys.modules and not self.is_statement:
                return str(name)
        return None


def _owner(value: object) -> str:
    """The module whose code runs when `value` is called."""
    if type(value) is FunctionType:
        return str(value.__globals__.get("__name__"))
    return dotted(value if isinstance(value, type) else type(value))


def _import(name: str) -> Any:
    first, *rest = name.split(".")
    found = importlib.import_module(first)
    for part in rest:
        if isinstance(found, ModuleType) and not hasattr(found, part):
            builtins.__import__(found.__name__, fromlist=[part])
        found = getattr(found, part)
    return found
