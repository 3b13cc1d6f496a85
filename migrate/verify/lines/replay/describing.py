"""Short texts for the two sides of a mismatch."""

from textwrap import shorten
from typing import Any

import numpy as np
from numpy.typing import NDArray

from migrate.verify.lines.observed import Array, Fields, Foreign, Named, Raised

_SHOWN = 6
_WIDTH = 160


def kind_of(value: object) -> str:
    """What a value is, in as much detail as code can easily tell."""
    match value:
        case Array(subclass=str(name)):
            return name
        case Array(library=library):
            return "tensor" if library == "torch" else f"{library} array"
        case np.str_() | np.bytes_():
            return f"numpy.{type(value).__name__}"
        case np.generic():
            return f"numpy.{value.dtype}"
        case np.dtype():
            return "numpy.dtype"
    return type(value).__name__


def describe(value: object) -> str:
    """One line about a recorded value."""
    match value:
        case Array(data=data):
            return f"{kind_of(value)} of {elements(data)}"
        case Raised(classes, message):
            text = f"raises {classes[0]}: {message}"
        case Named(name):
            text = f"`{name}`"
        case Foreign(kind):
            text = f"a `{kind}`"
        case Fields(values=items) | (list() | tuple() as items):
            text = f"{len(items)} items: {', '.join(map(describe, items[:_SHOWN]))}"
        case _:
            text = repr(value)
    return shorten(text, _WIDTH, placeholder=" ...")


def elements(data: NDArray[Any], first: int = 0) -> str:
    """The dtype, the shape, and a few elements from a position in row-major order."""
    if not data.ndim:
        return f"{data.dtype} (): {data[()]!s}"
    shown = ", ".join(map(str, data.flat[first : first + _SHOWN]))
    rest = ", ..." if first + _SHOWN < data.size else ""
    start = f" from {list(map(int, np.unravel_index(first, data.shape)))}" if first else ""
    return f"{data.dtype} {data.shape}{start}: [{shown}{rest}]"
