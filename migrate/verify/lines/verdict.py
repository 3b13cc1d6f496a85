"""What line checks found out about one fix."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """Only `VERIFIED` says that the fix was seen to keep the meaning."""

    VERIFIED = "verified"
    DIFFERS = "differs"
    NOT_RUN = "not run"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Mismatch:
    """The first thing that the two forms disagree on, in one call."""

    aspect: str
    """Such as `values of the result` or `gradient of x`."""
    old: str
    new: str


@dataclass(frozen=True)
class LineVerdict:
    """The evidence about one fix."""

    kind: Kind
    calls: int = 0
    """How many calls were compared and agreed."""
    reason: str = ""
    """Why it is unsupported, or what a verified check left out."""
    mismatch: Mismatch | None = None
    script: str = ""
    """A program that shows the mismatch."""
    is_refuted: bool = False
    """The run showed another kind of receiver than the fix assumed."""
