"""What line checks found out about each fix."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from enum import StrEnum

from migrate.steps import FixId


class Kind(StrEnum):
    """Only `VERIFIED` says that the fix was seen to keep the meaning."""

    VERIFIED = "verified"
    DIFFERS = "differs"
    NOT_RUN = "not run"
    UNSUPPORTED = "unsupported"


_WORST_FIRST = (Kind.DIFFERS, Kind.UNSUPPORTED, Kind.NOT_RUN, Kind.VERIFIED)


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

    @property
    def forbids_fix(self) -> bool:
        """Whether the run contradicted the fix."""
        return self.kind is Kind.DIFFERS or self.is_refuted

    @property
    def summary(self) -> str:
        """The verdict in one line."""
        if self.mismatch:
            aspect, old, new = astuple(self.mismatch)
            return f"{self.kind}: {aspect}: {old} became {new}"
        calls = f" on {self.calls} call{'s' * (self.calls != 1)}" * (self.kind is Kind.VERIFIED)
        return f"{self.kind}{calls}{f': {self.reason}' if self.reason else ''}"


def combined(verdicts: Sequence[LineVerdict]) -> LineVerdict:
    """The verdict on a fix that changes several places. It is verified only if all of them are."""
    calls = sum(each.calls for each in verdicts)
    worst = min(verdicts, key=lambda each: (not each.forbids_fix, _WORST_FIRST.index(each.kind)))
    if worst.kind is Kind.NOT_RUN and calls:
        return LineVerdict(Kind.NOT_RUN, calls, "some of its places ran and agreed, but not all")
    return replace(worst, calls=calls)


@dataclass(frozen=True)
class LineChecks:
    """What running the command showed."""

    verdicts: Mapping[FixId, LineVerdict]
    status: int | None
    """The command's exit status in its last run. None if it ran out of time."""
    output: str = ""
    """The end of what it printed, if it failed."""
    problems: tuple[str, ...] = ()
    """Why the run cannot be trusted. Nothing is written then."""
    notes: tuple[str, ...] = ()
    confirmed: frozenset[FixId] = frozenset()
    """The guesses that ran, and only on arrays."""
    runs: int = 1

    @property
    def passed(self) -> bool:
        """Whether the command succeeded and contradicted no fix."""
        contradicted = any(each.forbids_fix for each in self.verdicts.values())
        return self.status == 0 and not (self.problems or contradicted)

    def count(self, kind: Kind) -> int:
        """How many fixes have this verdict."""
        return sum(each.kind is kind for each in self.verdicts.values())
