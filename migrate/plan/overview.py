"""The steps of a plan as one result, for the reports that list findings and not steps."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from codemods.model import Safety, SourceError
from migrate.plan.model import Attempt, State
from migrate.results import Entry, Result
from migrate.steps import FixId
from migrate.verify.lines.verdict import LineChecks

_RULE = "plan"


def overview(attempts: Sequence[Attempt], file: Path, root: Path) -> Result:
    """All findings and errors. A step that is open but has no site is a finding in the plan."""
    results = [each.result for each in attempts]
    whole = Result(root=root, summaries={_RULE: "A step of the plan is not done."})
    whole.plan = tuple((each.step.title, each.state) for each in attempts)
    whole.written = any(each.written for each in results)
    whole.refused = any(each.refused for each in results)
    whole.line_checks = _line_checks([each.line_checks for each in results if each.line_checks])
    whole.rehearsals = lambda: [each.result for each in attempts if each.state is State.UNFINISHED]
    for attempt in attempts:
        result, number = attempt.result, attempt.step.number
        is_taken = attempt.state in (State.WRITTEN, State.COMMITTED, State.READY)
        whole.entries += [
            replace(entry, step=number, chosen=entry.chosen and is_taken)
            for entry in result.entries or _open_step(attempt, file.resolve())
        ]
        whole.errors += result.errors
        if attempt.error:
            whole.errors.append(SourceError(file.resolve(), f"step {number}: {attempt.error}"))
        whole.summaries |= result.summaries
        whole.libraries += result.libraries
        whole.notes += result.notes
        whole.verdict = result.verdict or whole.verdict  # One that fails is the last.
        if is_taken:
            for path in result.changes.keys() - whole.changes.keys():
                whole.reader.expect(path, result.reader.original(path))
            whole.changes |= result.changes
    whole.is_held_back = not whole.written and any(each.state.stops for each in attempts)
    return whole


def _open_step(attempt: Attempt, file: Path) -> list[Entry]:
    if attempt.state in (State.DONE, State.WRITTEN, State.COMMITTED, State.ERROR):
        return []
    message = f"{attempt.step.title}: {attempt.state}"
    return [Entry(file, 1, 1, _RULE, message, Safety.MANUAL, (), 0, FixId(file, 0, 0, _RULE))]


def _line_checks(runs: Sequence[LineChecks]) -> LineChecks | None:
    """The last run, which is the one that failed if any did, with the verdicts of all."""
    verdicts = {name: verdict for run in runs for name, verdict in run.verdicts.items()}
    return replace(runs[-1], verdicts=verdicts) if runs else None
