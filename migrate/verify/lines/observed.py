"""What the probe saw at a site, as the tool's process reads it.

A value is one of Python's plain values or containers, a NumPy scalar or dtype, or one of `Array`,
`Fields`, `Named` and `Foreign`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Array:
    """A tensor or an array. One that occurs twice in a `Call` or a `Behaviour` is one object."""

    library: str
    """`torch`, `numpy` or `cupy`."""
    data: NDArray[Any]
    """A host copy with the same strides, which shares memory where the original did."""
    device: str = "cpu"
    requires_grad: bool = False
    is_leaf: bool = True
    subclass: str | None = None
    """The dotted name of its class, unless that is the library's own."""
    overrides: frozenset[str] = frozenset()
    """The names that the subclass defines."""
    attributes: Mapping[str, object] = field(default_factory=dict)
    """What an instance of the subclass stores, such as a mask or a unit."""


@dataclass(frozen=True)
class Fields:
    """A named tuple."""

    names: tuple[str, ...]
    values: tuple[object, ...]


@dataclass(frozen=True)
class Named:
    """A module, class, function or constant, such as `torch.float32` or `builtins.int`."""

    name: str


@dataclass(frozen=True)
class Foreign:
    """Any other object. It can be compared by its fields, but not rebuilt."""

    kind: str
    """The dotted name of its class."""
    fields: Mapping[str, object] | None = None
    """None if its state cannot be read."""


@dataclass(frozen=True)
class Raised:
    """An exception in the place of a result."""

    classes: tuple[str, ...]
    """The names of its class and of the bases, in order."""
    message: str


@dataclass(frozen=True)
class Gradient:
    """The derivative of one tensor in the result, weighted by `cotangent`."""

    output: int
    """Its position among `arrays(result)`."""
    cotangent: NDArray[Any]
    inputs: Sequence[NDArray[Any] | None]
    """One for each of `arrays(operands)`. None where no gradient arrives."""


@dataclass(frozen=True)
class Behaviour:
    """What one form did with the operands."""

    result: object
    """A value or `Raised`. That of a statement is None."""
    operands: Mapping[str, object]
    """Afterwards. Their arrays share memory with the result's where the real ones did."""
    gradients: Sequence[Gradient] | None = None
    """None if they were not taken."""
    is_random: bool = False
    """It drew from a global random generator."""


@dataclass(frozen=True)
class Call:
    """One execution of a site."""

    operands: Mapping[str, object]
    """Beforehand."""
    new: Behaviour
    old: Behaviour | None = None
    """What the old form did in a fork of the user's process, if it was tried."""
    grad_enabled: bool = True
    default_dtype: str = "float32"


@dataclass
class Observations:
    """All that the processes of a run recorded about one site."""

    ran: bool = False
    calls: list[Call] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Why calls could not be recorded, or the old form not be tried."""
    strangers: list[str] = field(default_factory=list)
    """The classes of receivers whose attribute in `Site.methods` is not an array library's."""


def arrays(value: object) -> list[Array]:
    """The distinct arrays in a value and its containers, in order."""
    match value:
        case Array():
            return [value]
        case Fields(values=items) | (list() | tuple() as items):
            return list(dict.fromkeys(each for item in items for each in arrays(item)))
        case Mapping():
            return arrays(list(value.values()))
    return []
