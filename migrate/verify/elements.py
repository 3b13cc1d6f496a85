"""Compares the recorded elements of two tensors, allowing for rounding."""

import base64
import math
import statistics
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from migrate.verify.output import plain_text
from migrate.verify.probe.elements import HEAD, block_size

_SHOWN = 8
_RESIDUE = 1e-3
"""Below this size, elements are measured against it once rounding has had time to grow."""


class Precision(NamedTuple):
    """How far apart two results may lie, in relation to their size."""

    rounding: float
    """What one computation may differ by."""
    grown: float
    """What an earlier difference in rounding may grow to."""


HALF = Precision(4e-3, 2e-2)
SINGLE = Precision(1e-5, 5e-3)
DOUBLE = Precision(1e-12, 1e-8)
_PRECISIONS = {
    "bfloat16": Precision(2e-2, 8e-2),
    **dict.fromkeys(["float16", "half", "complex32"], HALF),
    **dict.fromkeys(["float32", "float", "complex64"], SINGLE),
}


def precision_of(*dtypes: str) -> Precision:
    """That of the coarsest dtype. Integers are compared exactly whatever this says."""
    return max(_PRECISIONS.get(dtype, DOUBLE) for dtype in dtypes)


class Elements:
    """A record that `probe.elements` wrote."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.key: str = record["id"]
        self.length: int = record["length"]
        self.rest: str | None = record.get("rest")
        self._record = record

    @cached_property
    def head(self) -> list[Any]:
        """The first elements."""
        if "listed" in self._record:
            return list(self._record["listed"])
        return _unpacked(self._record["packed"], self._record["code"])

    @cached_property
    def blocks(self) -> list[tuple[float, float]]:
        """The weighted sum and the norm of each later block of floats."""
        numbers = _unpacked(self._record.get("blocks", ""), "d")
        return list(zip(numbers[::2], numbers[1::2], strict=False))

    def around(self, index: int) -> str:
        """The few elements around `index`."""
        start = index - index % _SHOWN
        shown = str(self.head[start : start + _SHOWN])
        return shown if self.length <= _SHOWN else f"{shown} from index {start} of {self.length}"


class Gap(NamedTuple):
    """Where two runs of elements differ most."""

    size: float
    """In relation to the elements; infinite unless both are finite floats."""
    before: str
    after: str
    grown_size: float = math.inf
    """The same, with tiny elements taken for what is left of larger ones that cancelled."""


def gap_between(
    old: Elements, new: Elements, *, typed: bool = False, unset: bool = False
) -> Gap | None:
    """None if they are equal. With `typed`, 1 is not 1.0; with `unset`, an old None is anything."""
    if old.key == new.key:
        return None
    gaps = list(_head_gaps(old, new, typed, unset))
    if old.length != new.length:
        gaps.append(Gap(math.inf, old.around(0), new.around(0)))
    else:
        gaps += _later_gaps(old, new)
    if not gaps:
        return None
    worst = max(gaps, key=lambda gap: gap.size)
    return worst._replace(grown_size=max(gap.grown_size for gap in gaps))


def distance(old: Any, new: Any, floor: float = 0) -> float:
    """How far apart two plain values are, in relation to their size or at least to `floor`."""
    if isinstance(old, str) and isinstance(new, str):
        old, new = plain_text(old), plain_text(new)
    if old == new or (old != old and new != new):
        return 0
    if isinstance(old, float) and isinstance(new, float) and math.isfinite(old - new):
        return abs(old - new) / max(abs(old), abs(new), floor)
    return math.inf


def grown_distance(old: Any, new: Any, floor: float = 0) -> float:
    """The distance of two values that may be all that is left after a cancellation."""
    return distance(old, new, max(floor, _RESIDUE))


def _head_gaps(old: Elements, new: Elements, typed: bool, unset: bool) -> Iterator[Gap]:
    unequal = [
        (index, left, right)
        for index, (left, right) in enumerate(zip(old.head, new.head, strict=False))
        if left != right or (typed and type(left) is not type(right))
        if not (unset and left is None)
    ]
    floor = _scale(old.head) if unequal else 0
    sizes = {i: distance(a, b, floor) if a != b else math.inf for i, a, b in unequal}
    if any(sizes.values()):
        worst = max(sizes, key=sizes.__getitem__)
        grown = max(grown_distance(a, b, floor) if a != b else math.inf for _, a, b in unequal)
        yield Gap(sizes[worst], old.around(worst), new.around(worst), grown)


def _scale(elements: list[Any]) -> float:
    """The size that rounding errors go by. A few huge elements, as in a mask, do not raise it."""
    sizes = [abs(item) for item in elements if isinstance(item, float) and math.isfinite(item)]
    return min(max(sizes), max(1.0, min(statistics.median(sizes), 1e3))) if sizes else 0


def _later_gaps(old: Elements, new: Elements) -> Iterator[Gap]:
    if old.rest != new.rest or len(old.blocks) != len(new.blocks):
        start = f"elements from {HEAD} on, with digest"
        yield Gap(math.inf, f"{start} {old.rest}", f"{start} {new.rest}")
    size = block_size(old.length - HEAD)
    for index, ((was, norm), (now, other)) in enumerate(zip(old.blocks, new.blocks, strict=False)):
        if apart := max(abs(was - now), abs(norm - other)):
            first, scale = HEAD + index * size, 2 * max(norm, other) or apart
            block = f"elements {first} to {min(first + size, old.length) - 1}, with checksum"
            grown = apart / max(scale, _RESIDUE * math.sqrt(size))
            yield Gap(apart / scale, f"{block} {was:.9g}", f"{block} {now:.9g}", grown)


def _unpacked(text: str, code: Any) -> list[Any]:
    return list(memoryview(base64.b64decode(text)).cast(code))
