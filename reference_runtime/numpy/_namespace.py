"""Views of NumPy's modules, which consult the history of a name before NumPy itself."""

import builtins
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import numpy as np

from reference_runtime.releases.history import HISTORY, State, look_up, predates
from reference_runtime.releases.numpy.values import CLASSES, aged, aging

_INDEXED = ("r_", "c_", "mgrid", "ogrid")
_LIB_MODULES = (
    *("arraypad", "arraysetops", "function_base", "histograms", "index_tricks", "nanfunctions"),
    *("npyio", "polynomial", "shape_base", "stride_tricks", "twodim_base", "type_check"),
    *("ufunclike", "utils"),
)
"""Before 2.0 these were public, and `numpy.lib` itself had their functions."""
_HIDDEN_BY_STAR = ("all", "any", "divmod", "sum")
"""The only builtins that `from numpy import *` hid before 2.0."""


class Namespace:
    """One module of NumPy, as of the selected release."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> Any:
        name = f"{self.__name__}.{attribute}"
        if name == "numpy.__all__":
            return self._exported()
        if predates("numpy", "2.0") and _is_now_private(name):
            return namespace(name)
        found = look_up(name)
        if found is State.CURRENT:
            found = self._unchanged(attribute)
        if isinstance(found, ModuleType) and found.__name__.startswith("numpy."):
            return namespace(found.__name__)
        return _dressed(attribute, found) if predates("numpy", "2.4") else found

    def _unchanged(self, attribute: str) -> Any:
        """Find a name that has no history of its own. Old submodules shared the top level's."""
        homes = _old_homes(self.__name__) if predates("numpy", "2.0") else []
        if homes and (old := look_up(f"numpy.{attribute}")) is not State.CURRENT:
            return old
        for home in map(import_module, homes):
            if attribute in (home.__all__ if self.__name__ == "numpy.lib" else vars(home)):
                return getattr(home, attribute)
        if homes and _is_now_private(self.__name__):
            raise AttributeError(f"module {self.__name__!r} has no attribute {attribute!r}")
        return getattr(import_module(self.__name__), attribute)

    def _exported(self) -> list[str]:
        if not predates("numpy", "2.0"):
            return list(np.__all__)
        known = {
            *np.__all__,
            *(x.removeprefix("numpy.") for x in HISTORY if x.startswith("numpy.")),
        }
        return sorted(
            name
            for name in known - {"long", "unicode", "os", "sys", "warnings"}
            if (name in _HIDDEN_BY_STAR or not hasattr(builtins, name))
            and name.isidentifier()
            and hasattr(self, name)
        )


def _old_homes(name: str) -> list[str]:
    """Return the private modules that now hold what a module had before 2.0."""
    package, _, last = name.rpartition(".")
    if name == "numpy.lib":
        return [f"numpy.lib._{each}_impl" for each in _LIB_MODULES]
    if package == "numpy.lib" and last in _LIB_MODULES:
        return [f"numpy.lib._{last}_impl"]
    private = name.replace("numpy.core", "numpy._core")
    return [private] if "numpy.core" in (name, package) and find_spec(private) else []


def _is_now_private(name: str) -> bool:
    return name != "numpy.lib" and bool(_old_homes(name))


class _Indexed:
    """An object such as `r_`, whose subscripts give arrays of the old kind."""

    def __init__(self, real: Any, *, gives_list: bool) -> None:
        self._real = real
        self._gives_list = gives_list

    def __getitem__(self, key: Any) -> Any:
        result = aged(self._real[key])
        return list(result) if self._gives_list and isinstance(result, tuple) else result


def _dressed(attribute: str, value: Any) -> Any:
    """Return the form of a class or function that deals in arrays and scalars of the old kind."""
    if isinstance(value, type):
        return CLASSES.get(value, value)
    if attribute in _INDEXED:
        return _Indexed(value, gives_list=predates("numpy", "2.0"))
    return aging(value) if callable(value) else value


@cache
def namespace(name: str) -> Namespace:
    """Return the one view of a module, such as "numpy.linalg"."""
    return Namespace(name)
