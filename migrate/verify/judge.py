"""Turns two runs into a verdict."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from migrate.verify import outcomes
from migrate.verify.build_verdicts import NOT_USED, with_build, without_comparison
from migrate.verify.comparison import Comparison
from migrate.verify.damage import MALFORMED, damaged
from migrate.verify.output import Printed, first_divergence
from migrate.verify.records import Call, Trace
from migrate.verify.runner import Run
from migrate.verify.source_map import SourceMap
from migrate.verify.verdict import Build, Difference, Location, Outcome, Verdict

MAX_LISTED = 50
"""How many differences in tensors, and how many in tests, a verdict holds."""


@dataclass(frozen=True)
class Evidence:
    """Two runs of one command."""

    sources: SourceMap
    before: Run
    after: Run
    repeat_before: Callable[[], Run]
    library: str = ""
    """The module that the runtime stood in for in the second run, if any."""
    build: Build | None = None
    """None unless compiled files changed."""
    boundaries: Collection[str] = ()
    """The functions that are meant to pass on other values."""


def judge(evidence: Evidence) -> Verdict:
    """The verdict on the runs. Records of the wrong form prove nothing."""
    try:
        verdict = _judge(evidence)
    except MALFORMED as error:
        verdict = Verdict(Outcome.UNPROVEN, damaged(error))
    return with_build(verdict, evidence.build) if evidence.build else verdict


def _judge(evidence: Evidence) -> Verdict:
    """Pass only if the runs agree, and would have shown it if they did not."""
    before, after, sources = evidence.before, evidence.after, evidence.sources
    is_sound = None not in (before.status, after.status) and not after.trace.problems
    if evidence.build and is_sound and (found := without_comparison(evidence.build, before, after)):
        return found
    if obstacle := _obstacle(before, after):
        failed = after if after.status else before
        return Verdict(Outcome.UNPROVEN, obstacle, stderr=failed.tail() if failed.status else "")
    comparison = Comparison(
        sources, before.trace, after.trace, bool(evidence.library), evidence.boundaries
    )
    tests = outcomes.passing(before.trace) & outcomes.passing(after.trace)
    subject = f"the outcomes of {len(tests)} test{'s' * (len(tests) > 1)}" if tests else ""
    verdict = Verdict(
        Outcome.SAME,
        _agreement(subject or "exit status", comparison.comparer.compared, evidence.build),
        compared=comparison.comparer.compared,
        tests=len(tests),
        unreached=sources.unreached(after.trace.reached(outcomes.passing(before.trace))),
        notes=tuple(_notes(evidence, comparison)),
    )
    visible = list(_visible_differences(before, after, comparison))
    if comparison.found or visible:
        verdict = _weigh(evidence, comparison, visible, verdict)
    if verdict.passed and (gap := _gap(evidence, comparison, tests)):
        return replace(verdict, outcome=Outcome.UNPROVEN, summary=gap)
    return verdict


def _agreement(subject: str, compared: int, build: Build | None) -> str:
    opening = "both trees build; " if build and build.is_used else ""
    if opening and not compared:
        return f"{opening}{subject} and output agree"
    return f"{opening}{subject}, output and tensors agree ({compared} values with tensors compared)"


def _obstacle(before: Run, after: Run) -> str | None:
    """Why the runs are not worth comparing."""
    if before.status is None or after.status is None:
        return f"the {'first' if before.status is None else 'second'} run timed out"
    if problems := before.trace.problems or after.trace.problems:
        return problems[0]
    if before.status and after.status and not outcomes.passing(before.trace):
        return f"the command fails on both sides (exit status {before.status} and {after.status})"
    return None


def _gap(evidence: Evidence, comparison: Comparison, tests: set[str]) -> str | None:
    """Why it proves nothing that the runs agree."""
    before, after, sources = evidence.before.trace, evidence.after.trace, evidence.sources
    build = evidence.build
    if not (before.processes and after.processes) and (not build or before.processes):
        return "the probe's records are missing"
    if status := _own_status(evidence.after):
        return f"the command fails on both sides (exit status {status})"
    if (before.tests or after.tests) and not tests:
        return "no test passes on both sides"
    if not comparison.comparer.read_values():
        return "no tensor's values could be read; add or mend the adapter in the settings"
    if build and build.is_used:
        return None
    if build and not (sources.has_edits() or sources.across_environments):
        return NOT_USED
    if evidence.library:
        if not before.library:
            return f"the command never imported {evidence.library}"
        return None if comparison.comparer.compared else "the probe saw no tensor in the client"
    if sources.across_environments and not comparison.comparer.compared and _has_tensors(after):
        return "none of the new side's tensors could be paired with one of the old side's"
    if sources.across_environments and not sources.has_edits():
        return None if after.reached(tests) else "the command runs none of the project's code"
    if not sources.has_edits():
        return "the command never reaches a changed line: no statement that computes has changed"
    if not sources.reaches_change(before.reached(tests), after.reached(tests)):
        where = " in a test that passes on both sides" if tests else ""
        return f"the command never reaches a changed line{where}"
    return None


def _weigh(
    evidence: Evidence, comparison: Comparison, visible: list[Difference], verdict: Verdict
) -> Verdict:
    """Run the old side again, to blame the change only for what is not chance."""
    before, again = evidence.before, evidence.repeat_before()
    unchanged = SourceMap(evidence.sources.before, evidence.sources.before)
    noise = Comparison(unchanged, before.trace, again.trace, bool(evidence.library))
    unstable = [found.difference for found in noise.found.values() if not found.plain]
    wavering = list(_visible_differences(before, again, noise))
    shaky = {difference.test for difference in unstable + wavering}
    chance = [d for d in noise.origins(noise.found) if d in unstable] or unstable[:1]
    verdict = replace(verdict, unstable=(*chance, *wavering)[:MAX_LISTED])
    firm = [
        key
        for key, found in comparison.found.items()
        if key not in noise.found and found.difference.test not in shaky
    ]
    groups = comparison.origins(firm), [each for each in visible if each.test not in shaky]
    if None not in shaky and any(groups):
        return _blame(verdict, groups, evidence.after)
    if shaky:
        place = _place(verdict.unstable[0])
        summary = f"the old side disagrees with itself from run to run, in {place}"
        return replace(verdict, outcome=Outcome.UNPROVEN, summary=summary)
    note = "not compared: plain values, such as times, that differ between runs of the old side"
    return replace(verdict, notes=(*verdict.notes, note))


def _blame(verdict: Verdict, groups: Sequence[list[Difference]], after: Run) -> Verdict:
    listed = [difference for group in groups for difference in group[:MAX_LISTED]]
    total = sum(map(len, groups))
    count = f"{total} differences; the first" if total > 1 else "the first difference"
    more = [f"{total - len(listed)} more differences are not listed"] if total > len(listed) else []
    return replace(
        verdict,
        outcome=Outcome.DIFFERS,
        summary=f"{count} is in {_place(listed[0])}",
        differences=tuple(listed),
        notes=(*verdict.notes, *more),
        stderr=after.tail() if _own_status(after) else "",
    )


def _place(difference: Difference) -> str:
    where = f" at {difference.location}" if difference.location else ""
    return f"the {difference.aspect} of {difference.described}{where}"


def _own_status(run: Run) -> int | None:
    """The exit status, unless failing tests account for it."""
    return 0 if outcomes.has_failures(run.trace) else run.status


def _visible_differences(before: Run, after: Run, comparison: Comparison) -> Iterator[Difference]:
    yield from outcomes.lost_tests(before.trace, after.trace)
    if _own_status(before) != _own_status(after):
        ends = (call for call in _calls(after.trace) if call.raised and not call.site.line)
        last = max(ends, key=lambda call: call.time, default=None)
        location = Location(last.code.path, last.last_line) if last else None
        yield Difference(
            "exit status", "the command", str(before.status), str(after.status), location
        )
    if outcomes.passing(before.trace) != outcomes.passing(after.trace):
        return  # The output would only repeat that.
    comparer = comparison.comparer
    loosely = comparer.across_environments or comparer.saw_rounding()
    builds = before.built is not None
    printed = (Printed(run.stdout, run.trace.muted, builds) for run in (before, after))
    if line := first_divergence(*printed, loosely=loosely):
        location = _printer(after.trace, line.offset)
        yield Difference("output", "the command", line.before, line.after, location)
    if before.status == after.status and not (comparer.across_environments or before.trace.tests):
        printed = (Printed(run.stderr, (), builds) for run in (before, after))
        if line := first_divergence(*printed, loosely=loosely):
            yield Difference("error output", "the command", line.before, line.after)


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


def _has_tensors(trace: Trace) -> bool:
    return any(value.has_tensor for call in _calls(trace) for value in call.outputs.values())


def _notes(evidence: Evidence, comparison: Comparison) -> Iterator[str]:
    yield from outcomes.notes(evidence.before.trace, evidence.after.trace)
    yield from sorted(comparison.comparer.notes)
    if aspects := comparison.comparer.unreadable():
        yield f"not compared, for want of an adapter that reads them: {', '.join(aspects)}"
    if evidence.before.trace.sampled or evidence.after.trace.sampled:
        yield "the run was long, so each call site was compared on its first calls only"
    if not comparison.comparer.compared:
        yield "no tensor was seen; only plain results, output and exit status were compared"
