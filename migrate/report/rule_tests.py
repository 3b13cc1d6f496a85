"""The report of `rules --test`, as text and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.text import Text

from migrate.own_rules.trials.model import Outcome, TestedRule, Trial, all_passed
from migrate.report.text import plain

_STYLES = {
    Outcome.FAILED: "bold red",
    Outcome.UNPROVEN: "bold yellow",
    Outcome.PASSED: "green",
    Outcome.UNTESTED: "yellow",
}


def to_json(rules: Sequence[TestedRule]) -> str:
    """The whole report."""
    rows = [
        {"name": each.name, "outcome": each.outcome, "examples": list(map(asdict, each.trials))}
        for each in rules
    ]
    return json.dumps({"version": 1, "passed": all_passed(rules), "rules": rows}, indent=2)


def rule_text(rule: TestedRule) -> Text:
    """A line for each example, and the details of those that did not pass."""
    rows = [] if rule.trials else [_heading(rule.name, Outcome.UNTESTED, "no examples")]
    for number, trial in enumerate(rule.trials, 1):
        label = f"{rule.name}, example {number}"
        rows.append(_heading(label, trial.outcome, ", ".join(trial.evidence)))
        if trial.outcome is not Outcome.PASSED:
            rows += (Text(plain(f"  {line}")) for line in _details(trial))
    return Text("\n").join(rows)


def summary(rules: Sequence[TestedRule]) -> Text:
    """How many rules have each outcome."""
    counts = Counter(each.outcome for each in rules)
    listed = ", ".join(f"{counts[each]} {each}" for each in Outcome if counts[each])
    note = " Nothing was run." * (set(counts) == {Outcome.UNTESTED})
    return Text(f"Rules: {listed}.{note}", "bold")


def _heading(label: str, outcome: Outcome, note: str) -> Text:
    return Text.assemble(plain(f"{label}: "), (outcome, _STYLES[outcome]), note and f" ({note})")


def _details(trial: Trial) -> Iterator[str]:
    first, *rest = trial.reason.splitlines()
    yield f"{first}: {trial.mismatch.aspect}" if trial.mismatch else first
    yield from (f"  {line}" for line in rest)
    if trial.mismatch:
        yield f"  old: {trial.mismatch.old}"
        yield f"  new: {trial.mismatch.new}"
    yield "The example:" if trial.after == trial.before else "The rewritten example:"
    yield from (f"  {line}" for line in trial.after.splitlines())
