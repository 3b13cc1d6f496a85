"""What two runs show about a change to files that are compiled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from migrate.verify import outcomes
from migrate.verify.runner import Run
from migrate.verify.verdict import Build, Outcome, Verdict

NOT_USED = "the command never reads a changed file; it has to build them"


def build_report(changed: Sequence[str], before: Run, after: Run) -> Build:
    """Whether each side built, and which changed files the command used."""
    assert before.built
    assert after.built
    lacks_binaries = before.status and after.built.binaries and not before.built.binaries
    read = after.built.read
    gone = [name for name in changed if name not in after.built.present]
    return Build(
        old_builds=not (before.built.error or lacks_binaries),
        old_error=before.built.error,
        new_passes=after.status == 0 and not after.built.error,
        is_used=bool(after.built.binaries if read is None else read or before.built.read),
        unread=None if read is None else tuple(n for n in changed if n not in {*read, *gone}),
    )


def without_comparison(build: Build, before: Run, after: Run) -> Verdict | None:
    """The verdict if a side did not build. None if the runs can be compared."""
    assert after.built
    if build.old_builds and not (after.built.error and after.status == before.status):
        return None
    if not build.new_passes:
        old = "" if build.old_builds else "the old tree does not build, and "
        how = f"does not build: {after.built.error}" if after.built.error else "fails the command"
        return Verdict(Outcome.UNPROVEN, f"{old}the new tree {how}", stderr=after.tail())
    if not build.is_used:
        return Verdict(Outcome.UNPROVEN, NOT_USED)
    if any(each.before == "passed" for each in outcomes.lost_tests(before.trace, after.trace)):
        return None
    count = len(outcomes.passing(after.trace))
    tests = f" ({count} passed)" if count else ""
    summary = (
        f"this shows a passing build and tests{tests}, not equivalence: "
        "the old tree does not build, so there is nothing to compare with"
    )
    notes = (f"the old tree stops at: {build.old_error}",) if build.old_error else ()
    return Verdict(Outcome.BUILDS, summary, notes=notes)


def with_build(verdict: Verdict, build: Build) -> Verdict:
    """The verdict with what it leaves open about the compiled files."""
    return replace(verdict, build=build, notes=(*verdict.notes, *_notes(verdict, build)))


def _notes(verdict: Verdict, build: Build) -> Iterator[str]:
    if not verdict.passed:
        return
    if build.unread is None:
        yield "this file system does not show which of the changed files the command read"
    elif build.unread:
        yield f"not checked, since the command never read them: {outcomes.listing(build.unread)}"
    if build.is_used:
        yield "compiled code is not traced: changed lines may have been built but never run"
