"""A plan, and what became of its steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from codemods.refactorings.requests import Request
from migrate.errors import Status
from migrate.results import Result
from migrate.selection import Selection

Action = Request | Selection


@dataclass(frozen=True)
class Step:
    """One command of a plan."""

    number: int
    action: Action
    words: tuple[str, ...]
    """The command line of the action, without paths and shared options."""
    message: str
    """An imperative subject line, and perhaps a body."""
    paths: tuple[Path, ...]
    """The real paths that it works on."""
    unsafe: bool
    verify: str | None

    @property
    def title(self) -> str:
        """The first line of the message."""
        return self.message.splitlines()[0]


class State(StrEnum):
    """What is known about a step."""

    DONE = "done"
    """It had nothing to change."""
    READY = "ready"
    """Its change passed every check, but is not written."""
    WRITTEN = "written"
    COMMITTED = "committed"
    UNFINISHED = "unfinished"
    """It has sites: in `apply`, only ones that it cannot fix."""
    PENDING = "pending"
    """It waits for an earlier step."""
    REFUSED = "refused"
    UNVERIFIED = "unverified"
    ERROR = "error"

    @property
    def stops(self) -> bool:
        """Whether no later step may run."""
        return self in (State.REFUSED, State.UNVERIFIED, State.ERROR)


@dataclass
class Attempt:
    """A step with its outcome."""

    step: Step
    state: State = State.PENDING
    result: Result = field(default_factory=Result)
    error: str | None = None
    """What went wrong, if it is no fault of one source file."""
    commit: str | None = None

    @property
    def left(self) -> int:
        """How many of its findings the change does not fix."""
        return sum(not entry.chosen for entry in self.result.entries)


def status_of(attempts: Sequence[Attempt]) -> Status:
    """The exit status: `DONE` only if the files on disk are through the whole plan."""
    if any(each.state is State.ERROR for each in attempts):
        return Status.ERROR
    finished = (State.DONE, State.WRITTEN, State.COMMITTED)
    is_done = all(each.state in finished and not each.left for each in attempts)
    return Status.DONE if is_done else Status.REMAINS
