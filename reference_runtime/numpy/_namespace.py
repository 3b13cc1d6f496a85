"""Views of NumPy's modules, which consult the history of a name before NumPy itself."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from reference_runtime.releases.history import State, look_up


class Namespace:
    """One module of NumPy, as of the selected release."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        self.__real = import_module(name)

    def __getattr__(self, attribute: str) -> Any:
        found = look_up(f"{self.__name__}.{attribute}")
        if found is State.CURRENT:
            found = getattr(self.__real, attribute)
            if isinstance(found, ModuleType) and found.__name__.startswith("numpy."):
                return namespace(found.__name__)
        return found


@cache
def namespace(name: str) -> Namespace:
    """Return the one view of a module, such as "numpy.linalg"."""
    return Namespace(name)
