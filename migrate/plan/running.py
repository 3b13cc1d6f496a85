"""Take a project through the steps of a plan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import RequestError, SourceError
from migrate.config import Settings
from migrate.engine import blaming_depth
from migrate.errors import UserError
from migrate.plan.model import Attempt, State, Step
from migrate.plan.succession import as_of_now
from migrate.results import Result
from migrate.selection import Selection
from migrate.sources import FileReader
from migrate.transaction import Journal, write_all
from migrate.workbench import Workbench


@dataclass
class Staging:
    """The changes of the steps so far, which only later steps see until they are written."""

    settings: Settings
    backend: str = "numpy"
    changes: dict[Path, bytes] = field(default_factory=dict)
    reader: FileReader = field(default_factory=FileReader)
    """Knows each changed file as the first step to change it found it on disk."""
    _files: set[Path] = field(default_factory=set)
    _folders: set[Path] = field(default_factory=set)
    """Both are what the steps were given to work on."""

    def attempt(self, step: Step, plan: Sequence[Step]) -> Attempt:
        """Work out and verify a step, and take its change over if all is well."""
        try:
            bench = Workbench(step.paths, self.settings, self.changes)
            result = self._result(bench, step, plan[step.number :])
        except (RequestError, UserError, SourceError) as error:
            return Attempt(step, State.ERROR, error=str(error))
        result.errors[:0] = bench.unlisted
        state = _state(result)
        if state is State.READY:
            for path in result.changes.keys() - self.changes.keys():
                self.reader.expect(path, bench.reader.original(path))
            self.changes |= result.changes
            self._files.update(bench.codebase.paths)
            self._folders.update(bench.codebase.folders)
        return Attempt(step, state, result)

    def _result(self, bench: Workbench, step: Step, later: Sequence[Step]) -> Result:
        if isinstance(step.action, Selection):
            return bench.migrate(step.action, step.verify, self.backend, unsafe=step.unsafe)
        with blaming_depth(bench.codebase):
            request = as_of_now(step.action, [each.action for each in later], bench.codebase)
        return bench.refactor(request, step.verify, unsafe=step.unsafe) if request else Result()

    @property
    def net_changes(self) -> dict[Path, bytes]:
        """Without the files that one step changed and another changed back."""
        return {
            path: new for path, new in self.changes.items() if new != self.reader.original(path)
        }

    def write(self) -> Journal:
        """Write all the changes, or raise `SourceError` and write none."""
        codebase = Codebase(self.settings.root, self._files, self.reader, None, self._folders)
        return write_all(self.net_changes, codebase, self.reader)


def _state(result: Result) -> State:
    if result.errors:
        return State.ERROR
    if result.refused:
        return State.REFUSED
    if any(each and not each.passed for each in (result.verdict, result.line_checks)):
        return State.UNVERIFIED
    if result.changes:
        return State.READY
    return State.UNFINISHED if result.entries else State.DONE


def run_steps(plan: Sequence[Step], take: Callable[[Step], Attempt]) -> list[Attempt]:
    """Take the steps in order. Those after one that stops the plan are left pending."""
    attempts: list[Attempt] = []
    for step in plan:
        is_stopped = any(each.state.stops for each in attempts)
        attempts.append(Attempt(step) if is_stopped else take(step))
    return attempts


def write_together(attempts: Sequence[Attempt], staging: Staging) -> None:
    """Write the steps that are ready, unless one has stopped the plan."""
    ready = [each for each in attempts if each.state is State.READY]
    if not ready or any(each.state.stops for each in attempts):
        return
    try:
        staging.write()
    except SourceError as error:
        blamed = next((each for each in ready if error.path in each.result.changes), ready[0])
        blamed.state = State.ERROR
        blamed.result.errors.append(error)
        return
    for each in ready:
        each.state, each.result.written = State.WRITTEN, True


def check_steps(plan: Sequence[Step], settings: Settings) -> list[Attempt]:
    """What is left of each step, with its sites in the files as they are on disk.

    A step is judged after a rehearsal of the earlier ones, where a name that does not fit is an
    error. On disk it may just be too early for that name.
    """
    plan = [replace(step, verify=None) for step in plan]
    rehearsal = Staging(settings)
    attempts = []
    is_stopped = False
    for step in plan:
        is_early = is_stopped or bool(rehearsal.changes)
        rehearsed = Attempt(step) if is_stopped else rehearsal.attempt(step, plan)
        is_stopped = is_stopped or rehearsed.state.stops
        shown = rehearsed
        if is_early and rehearsed.state not in (State.DONE, State.ERROR):
            shown = Staging(settings).attempt(step, plan)
            if _is_premature(shown.state, rehearsed.state):
                shown = Attempt(step)
        if shown.state is State.READY:
            shown.state = State.UNFINISHED
        attempts.append(shown)
    return attempts


def _is_premature(on_disk: State, rehearsed: State) -> bool:
    """Whether what a step finds on disk is only due to the earlier steps being unfinished."""
    if on_disk is State.DONE:
        return rehearsed is not State.PENDING
    return on_disk.stops and on_disk is not rehearsed
