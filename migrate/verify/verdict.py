"""What a verification found."""

from dataclasses import asdict, dataclass
from enum import StrEnum


class Outcome(StrEnum):
    """Whether the two runs agreed. `SAME` and `BUILDS` are passes."""

    SAME = "same"
    BUILDS = "builds"
    """The new tree builds and passes. The old one does not build, so nothing was compared."""
    DIFFERS = "differs"
    UNPROVEN = "unproven"


@dataclass(frozen=True, order=True)
class Location:
    """A line of a file, whose path is relative to the root of the tree."""

    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Difference:
    """One thing that the two runs disagree on."""

    aspect: str
    """What differs, such as `values`, `strides` or `output`."""
    subject: str
    """What it belongs to, such as the result of a function."""
    before: str
    after: str
    location: Location | None = None
    """The statement of the new tree after which it first shows."""
    callers: tuple[Location, ...] = ()
    """The calls that led there, innermost first."""
    function: str | None = None
    """The function that holds `location`."""
    test: str | None = None
    """The test of pytest's that was running."""

    @property
    def described(self) -> str:
        """The subject, with its function unless it names that already."""
        is_named = not self.function or f" of {self.function} (" in self.subject
        return self.subject if is_named else f"{self.subject} in {self.function}"

    @property
    def message(self) -> str:
        """The difference in one line."""
        return f"{self.aspect} of {self.described}: {self.before} became {self.after}"

    def to_finding(self) -> dict[str, object]:
        """The difference with the fields that every finding has in JSON."""
        location = self.location or Location(".", 1)
        return {
            "rule": "verify",
            "path": location.path,
            "line": location.line,
            "column": 1,
            "message": self.message,
            "fix": "manual",
            "applied": False,
            "function": self.function,
            "test": self.test,
        }


@dataclass(frozen=True)
class Build:
    """How the two sides of a change to compiled files fared."""

    old_builds: bool
    old_error: str | None
    """The first error of a compiler or linker on the old side."""
    new_builds: bool
    new_error: str | None
    new_passes: bool
    """Whether the new side builds and exits with 0."""
    is_used: bool
    """Whether the command read any of the changed files."""
    unread: tuple[str, ...] | None
    """Those that it did not read. None if that cannot be told."""


@dataclass(frozen=True)
class Verdict:
    """The result of running a command twice and comparing the runs."""

    outcome: Outcome
    summary: str
    differences: tuple[Difference, ...] = ()
    """Where tensors start to differ, earliest first; then tests, exit status and output."""
    compared: int = 0
    """How many values that hold tensors were compared."""
    unreached: tuple[Location, ...] = ()
    """The changed statements that never ran."""
    notes: tuple[str, ...] = ()
    """What could not be compared."""
    stderr: str = ""
    """The end of what a failing command printed."""
    tests: int = 0
    """How many tests passed on both sides."""
    unstable: tuple[Difference, ...] = ()
    """What two runs of the old side disagree on, for which the change is not blamed."""
    build: Build | None = None
    """None unless compiled files changed."""

    @property
    def passed(self) -> bool:
        """Whether the runs speak for the change."""
        return self.outcome in (Outcome.SAME, Outcome.BUILDS)

    def to_json(self) -> dict[str, object]:
        """The verdict as plain data."""
        return {"passed": self.passed, "equivalent": self.outcome is Outcome.SAME, **asdict(self)}
