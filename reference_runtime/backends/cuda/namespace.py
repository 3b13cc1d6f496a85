"""The `xp` of the CUDA backend: CuPy, corrected wherever it departs from NumPy.

Ops are written once, with NumPy's names. Every correction computes on the device.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from reference_runtime.backends.cuda import division, functions, linalg, ufuncs
from reference_runtime.backends.interface import Namespace


class Overlay:
    """A module or ufunc of CuPy, with some of its attributes replaced."""

    def __init__(self, base: Any, replacements: Mapping[str, object]) -> None:
        self.__wrapped__ = base
        vars(self).update(replacements)

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(self.__wrapped__, name)
        return found

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self.__wrapped__(*args, **kwargs)


def numpy_namespace(cupy: Namespace, cupyx: Namespace) -> Namespace:
    """Return a namespace that behaves like `numpy` and computes with `cupy`."""
    strict_linalg = {name: linalg.raising(cupy, cupyx, name) for name in linalg.MAY_FAIL}
    strict = Overlay(cupy, {"linalg": Overlay(cupy.linalg, strict_linalg)})
    as_strided = partial(functions.as_strided, cupy)
    stride_tricks = Overlay(cupy.lib.stride_tricks, {"as_strided": as_strided})
    replacements = {
        **_bind(functions.REPLACEMENTS | division.REPLACEMENTS, cupy),
        **{
            name: Overlay(getattr(cupy, name), _bind(ufuncs.METHODS, cupy, getattr(cupy, name)))
            for name in ufuncs.ASSOCIATIVE
        },
        "linalg": Overlay(strict.linalg, _bind(linalg.REPLACEMENTS, strict)),
        "lib": Overlay(cupy.lib, {"stride_tricks": stride_tricks}),
    }
    return Overlay(cupy, replacements)


def _bind(table: Mapping[str, Callable[..., Any]], *leading: object) -> dict[str, object]:
    return {name: partial(function, *leading) for name, function in table.items()}
