"""What became of a plan's steps, for people and as JSON."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from migrate.plan.model import Attempt, State
from migrate.report import json as json_report
from migrate.report import text
from migrate.report.paths import shown
from migrate.report.verdict import print_verdict

_LABELS = {
    State.DONE: ("already done", "dim"),
    State.READY: ("ready", "green"),
    State.WRITTEN: ("written", "green"),
    State.COMMITTED: ("committed", "green"),
    State.UNFINISHED: ("unfinished", "yellow"),
    State.PENDING: ("pending", "yellow"),
    State.REFUSED: ("refused", "red"),
    State.UNVERIFIED: ("failed verification", "red"),
    State.ERROR: ("error", "red"),
}


def print_attempt(console: Console, attempt: Attempt, total: int, *, all_sites: bool) -> None:
    """Print a step's state and evidence, with the sites that it leaves or with all of them."""
    step, result = attempt.step, attempt.result
    label, colour = _LABELS[attempt.state]
    if attempt.commit:
        label += f" as {attempt.commit[:7]}"
    if result.changes:
        label += f", {text.counted(len(result.changes), 'file')}"
    title = text.plain(f"Step {step.number}/{total}: {step.title}")
    console.print(Text.assemble((title, "bold"), (f" [{label}]", colour)), soft_wrap=True)
    text.print_entries(console, result, [e for e in result.entries if all_sites or not e.chosen])
    if result.line_checks:
        text.print_line_checks(console, result.line_checks)
    if result.verdict:
        print_verdict(console, result.verdict)
    for note in (*result.notes, *(note for each in result.libraries for note in each.notes)):
        console.print(Text(text.plain(f"Note: {note}"), "yellow"), soft_wrap=True)


def print_errors(console: Console, attempts: Sequence[Attempt], file: Path) -> None:
    """Print the errors of all steps."""
    for attempt in attempts:
        text.print_errors(console, attempt.result.errors)
        if attempt.error:
            message = f"{file}: step {attempt.step.number}: {attempt.error}"
            lines = "\n".join(map(text.plain, message.splitlines()))
            console.print(Text.assemble(("error: ", "bold red"), lines), soft_wrap=True)


def apply_summary(attempts: Sequence[Attempt]) -> str:
    """Where the plan stopped, and what became of the other steps."""
    sentences = [
        f"Stopped at step {each.step.number} ({_LABELS[each.state][0]})."
        for each in attempts
        if each.state.stops
    ]
    is_stopped = bool(sentences)
    for state, words in (
        (State.DONE, "Already done"),
        (State.WRITTEN, "Written"),
        (State.COMMITTED, "Committed"),
        (State.READY, "Ready, but not written"),
        (State.PENDING, "Not run"),
    ):
        sentences += _listed(words, [each for each in attempts if each.state is state])
    left = [each for each in attempts if each.left and not each.state.stops]
    sentences += _listed("Findings are left", left)
    if not any(each.result.written for each in attempts):
        is_idle = not is_stopped and all(each.state is State.DONE for each in attempts)
        sentences.append("Nothing to do." if is_idle else "Nothing was written.")
    return " ".join(sentences)


def check_summary(attempts: Sequence[Attempt]) -> str:
    """Which steps are not done."""
    sentences = [
        sentence
        for state in (State.UNFINISHED, State.REFUSED, State.PENDING, State.ERROR)
        for sentence in _listed(state.capitalize(), [e for e in attempts if e.state is state])
    ]
    return " ".join(sentences) or "The plan is done."


def _listed(words: str, attempts: Sequence[Attempt]) -> list[str]:
    numbers = ", ".join(str(each.step.number) for each in attempts)
    return [f"{words}: step{'s' * (len(attempts) > 1)} {numbers}."] if attempts else []


def to_json(attempts: Sequence[Attempt], file: Path, patch: bytes | None) -> str:
    """The usual report, in which each finding and error has its `step`, and the list `steps`."""
    findings, errors, steps = [], [], []
    for attempt in attempts:
        step, result = attempt.step, attempt.result
        findings += [{**each, "step": step.number} for each in json_report.findings(result)]
        errors += [{**each, "step": step.number} for each in json_report.errors(result)]
        if attempt.error:
            place = {"path": shown(file), "line": None}
            errors.append({**place, "message": attempt.error, "step": step.number})
        steps.append(
            {
                "step": step.number,
                "title": step.title,
                "command": shlex.join(step.words),
                "state": attempt.state,
                "files": sorted(map(shown, result.changes)),
                "commit": attempt.commit,
                **json_report.details(result),
            }
        )
    return json_report.dumps(json_report.document(findings, errors, {"steps": steps}, patch))
