"""Turns two runs into a verdict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from migrate.verify.comparison import Comparison, Found
from migrate.verify.output import first_divergence
from migrate.verify.records import Call, Trace
from migrate.verify.runner import Run
from migrate.verify.source_map import SourceMap
from migrate.verify.verdict import Difference, Location, Outcome, Verdict


@dataclass(frozen=True)
class Evidence:
    """Two runs of one command."""

    sources: SourceMap
    before: Run
    after: Run
    repeat_before: Callable[[], Run]
    library: str = ""
    """The module that the runtime stood in for in the second run, if any."""


def judge(evidence: Evidence) -> Verdict:
    """Pass only if the runs agree, and would have shown it if they did not."""
    before, after = evidence.before, evidence.after
    if obstacle := _obstacle(before, after):
        failed = after if after.status else before
        return Verdict(Outcome.UNPROVEN, obstacle, stderr=failed.tail() if failed.status else "")
    comparison = Comparison(evidence.sources, before.trace, after.trace, bool(evidence.library))
    verdict = Verdict(
        Outcome.SAME,
        "exit status, output and tensors agree "
        f"({comparison.comparer.compared} values with tensors compared)",
        compared=comparison.comparer.compared,
        unreached=evidence.sources.unreached(after.trace.reached),
        notes=tuple(_notes(evidence, comparison)),
    )
    visible = list(_visible_differences(before, after))
    if comparison.found or visible:
        verdict = _weigh(evidence, comparison, visible, verdict)
    if verdict.passed and (gap := _gap(evidence, comparison)):
        return replace(verdict, outcome=Outcome.UNPROVEN, summary=gap)
    return verdict


def _obstacle(before: Run, after: Run) -> str | None:
    """Why the runs are not worth comparing."""
    if before.status is None or after.status is None:
        return f"the {'first' if before.status is None else 'second'} run timed out"
    if problems := before.trace.problems or after.trace.problems:
        return problems[0]
    if before.status and after.status:
        return f"the command fails on both sides (exit status {before.status} and {after.status})"
    return None


def _gap(evidence: Evidence, comparison: Comparison) -> str | None:
    """Why it proves nothing that the runs agree."""
    before, after, sources = evidence.before.trace, evidence.after.trace, evidence.sources
    if not (before.processes and after.processes):
        return "the probe's records are missing"
    if not comparison.comparer.read_values():
        return "no tensor's values could be read; add or mend the adapter in the settings"
    if evidence.library:
        if not before.library:
            return f"the command never imported {evidence.library}"
        return None if comparison.comparer.compared else "the probe saw no tensor in the client"
    if not sources.has_edits():
        return "the command never reaches a changed line: no statement that computes has changed"
    if not sources.reaches_change(before.reached, after.reached):
        return "the command never reaches a changed line"
    return None


def _weigh(
    evidence: Evidence, comparison: Comparison, visible: list[Difference], verdict: Verdict
) -> Verdict:
    """Run the old side again, to blame the change only for what is not chance."""
    before, again = evidence.before, evidence.repeat_before()
    unchanged = SourceMap(evidence.sources.before, evidence.sources.before)
    noise = Comparison(unchanged, before.trace, again.trace, bool(evidence.library)).found
    unstable = _first([found for found in noise.values() if not found.plain])
    if unstable := unstable + list(_visible_differences(before, again)):
        summary = f"the old side disagrees with itself from run to run, in {_place(unstable[0])}"
        return replace(verdict, outcome=Outcome.UNPROVEN, summary=summary)
    differences = _first([f for key, f in comparison.found.items() if key not in noise]) + visible
    if not differences:
        note = "not compared: plain values, such as times, that differ between runs of the old side"
        return replace(verdict, notes=(*verdict.notes, note))
    return replace(
        verdict,
        outcome=Outcome.DIFFERS,
        summary=f"the first difference is in {_place(differences[0])}",
        differences=tuple(differences),
        stderr=evidence.after.tail() if evidence.after.status else "",
    )


def _first(found: list[Found]) -> list[Difference]:
    return [min(found, key=lambda each: each.time).difference] if found else []


def _place(difference: Difference) -> str:
    where = f" at {difference.location}" if difference.location else ""
    return f"the {difference.aspect} of {difference.subject}{where}"


def _visible_differences(before: Run, after: Run) -> Iterator[Difference]:
    if before.status != after.status:
        ends = (call for call in _calls(after.trace) if call.raised and not call.site.line)
        last = max(ends, key=lambda call: call.time, default=None)
        location = Location(last.code.path, last.last_line) if last else None
        yield Difference(
            "exit status", "the command", str(before.status), str(after.status), location
        )
    if printed := first_divergence(before.stdout, after.stdout):
        location = _printer(after.trace, printed.offset)
        yield Difference("output", "the command", printed.before, printed.after, location)
    if before.status == after.status and (errors := first_divergence(before.stderr, after.stderr)):
        yield Difference("error output", "the command", errors.before, errors.after)


def _printer(trace: Trace, offset: int) -> Location | None:
    """The first recorded statement by whose end the byte at `offset` had been printed."""
    candidates = (
        (step.time, Location(call.code.path, step.line))
        for call in _calls(trace)
        for step in call.steps
        if step.printed > offset
    )
    return min(candidates, default=(0, None))[1]


def _calls(trace: Trace) -> Iterator[Call]:
    pending = list(trace.roots)
    while pending:
        call = pending.pop()
        pending += call.calls
        yield call


def _notes(evidence: Evidence, comparison: Comparison) -> Iterator[str]:
    yield from sorted(comparison.comparer.notes)
    if aspects := comparison.comparer.unreadable():
        yield f"not compared, for want of an adapter that reads them: {', '.join(aspects)}"
    if evidence.before.trace.sampled or evidence.after.trace.sampled:
        yield "the run was long, so each call site was compared on its first calls only"
    if not comparison.comparer.compared:
        yield "no tensor was seen; only plain results, output and exit status were compared"
