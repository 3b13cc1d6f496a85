"""The elements of a tensor, in a form whose size does not depend on their number.

The first are kept one by one. Of the others, floats are summarised block by block, so that
rounding can be told from a wrong element, and anything else is hashed.
"""

from __future__ import annotations

import array
import base64
import contextlib
import functools
import itertools
import math
import operator
import struct
import sys
from typing import Any

from .raw import TYPECODES, digest, is_array

HEAD = 256
_MAX_BLOCKS = 64
_MIN_BLOCK = 64
_NAN, _INFINITY = math.e, math.pi
"""What stands for them in a block's summary."""


class Elements:
    """A copy of some elements, which is only summarised if it is written."""

    def __init__(
        self, code: str, packed: bytes, listed: list[Any] | None = None, length: int | None = None
    ) -> None:
        """`packed` has the `struct` code `code`. It follows `listed`, or else holds them all."""
        self._code, self._packed, self._listed = code, packed, listed
        self.length = len(packed) // struct.calcsize(code) if length is None else length
        self.key = digest(repr((code, listed, digest(packed))).encode(errors="replace"))

    def __repr__(self) -> str:
        return self.key

    def summary(self) -> dict[str, Any]:
        """The length, the first elements, and `blocks` or a digest of the `rest`."""
        summary: dict[str, Any] = {"length": self.length, "code": self._code}
        if self._listed is None:
            cut = HEAD * struct.calcsize(self._code)
            summary["packed"], rest = _text(self._packed[:cut]), self._packed[cut:]
        else:
            summary["listed"], rest = self._listed, self._packed
        if rest and self._code in "fd":
            summary["blocks"] = _text(array.array("d", _blocks(rest, self._code)).tobytes())
        elif rest:
            summary["rest"] = digest(rest)
        return summary


def block_size(count: int) -> int:
    """How many of `count` floats go into each block."""
    return max(_MIN_BLOCK, -(-count // _MAX_BLOCKS))


def pack(elements: Any, dtype: object = None) -> Elements:
    """Copy a sequence or an array. A complex number counts as two floats."""
    if is_array(elements):
        elements = sys.modules["numpy"].asarray(elements)
        code = _code_of(elements.dtype)
        if code:
            with sys.modules["numpy"].errstate(all="ignore"):
                return Elements(code.replace("F", "f").replace("D", "d"), _cast(elements, code))
        elements = elements.reshape(-1).tolist()
    elements = _listed(elements)
    if elements and all(type(item) is complex for item in elements):
        elements = [part for item in elements for part in (item.real, item.imag)]
    code, rest = _as_bytes(elements[HEAD:], dtype)
    return Elements(code, rest, [_plain(item) for item in elements[:HEAD]], len(elements))


def _code_of(dtype: Any) -> str | None:
    """NumPy's code of the type that an array of numbers is copied as."""
    if dtype.kind in "biu":
        return str(dtype.char)
    if dtype.kind == "c":
        return "F" if dtype.itemsize == 8 else "D"
    if dtype.kind == "f" or dtype.name == "bfloat16":
        return "f" if dtype.itemsize <= 4 else "d"
    return None


def _cast(elements: Any, code: str) -> bytes:
    return bytes(elements.astype(code, copy=False).tobytes())


def _listed(elements: Any) -> list[Any]:
    try:
        return list(elements.tobytes() if type(elements) is memoryview else elements)
    except ValueError:  # A released memoryview.
        return []


def _as_bytes(elements: list[Any], dtype: object) -> tuple[str, bytes]:
    """The code and bytes of an array of `dtype`, so that a list can equal an array."""
    floats = all(type(item) is float for item in elements)
    code = TYPECODES.get(str(dtype), "d" if floats else None)
    if code:
        with contextlib.suppress(TypeError, OverflowError):
            return code, array.array(code, elements).tobytes()
    return "B", repr(elements).encode(errors="replace")


def _plain(item: Any) -> object:
    if type(item).__module__ == "numpy" and hasattr(item, "item"):
        item = item.item()
    return item if item is None or type(item) in (bool, int, float) else repr(item)[:200]


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


@functools.lru_cache(maxsize=1)
def _weights() -> list[float]:
    """Fixed numbers of either sign, from 1 to 2 in size, in no order."""
    draws = (int(digest(str(index).encode())[:4], 16) for index in range(1021))
    return [(1 + draw / 0x10000) * (-1) ** draw for draw in draws]


def _blocks(packed: bytes, code: Any) -> list[float]:
    """For each block, a weighted sum and the norm of the elements' inverse hyperbolic sines.

    Mixed signs make rounding errors cancel, and the sine keeps huge elements from hiding others.
    """
    floats = memoryview(packed).cast(code)
    size = block_size(len(floats))
    numpy = sys.modules.get("numpy")
    if numpy is not None:
        return _blocks_with_numpy(numpy, floats, size)
    summary = []
    for start in range(0, len(floats), size):
        block = [_squeezed(number) for number in floats[start : start + size]]
        summary.append(sum(map(operator.mul, block, itertools.cycle(_weights()))))
        summary.append(math.sqrt(sum(map(operator.mul, block, block))))
    return summary


def _squeezed(number: float) -> float:
    if math.isfinite(number):
        return math.asinh(number)
    return _NAN if math.isnan(number) else math.copysign(_INFINITY, number)


def _blocks_with_numpy(numpy: Any, floats: Any, size: int) -> list[float]:
    with numpy.errstate(all="ignore"):
        squeezed = numpy.zeros(-(-len(floats) // size) * size)
        squeezed[: len(floats)] = floats
        numpy.arcsinh(squeezed, out=squeezed)
        squeezed[numpy.isnan(squeezed)] = _NAN
        squeezed[squeezed == math.inf], squeezed[squeezed == -math.inf] = _INFINITY, -_INFINITY
        blocks = squeezed.reshape(-1, size)
        sums = (blocks * numpy.resize(_weights(), size)).sum(1)
        return list(numpy.stack([sums, numpy.sqrt((blocks * blocks).sum(1))], 1).reshape(-1))
