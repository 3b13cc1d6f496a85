"""What two runs show about a change to files that are compiled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from migrate.verify import outcomes
from migrate.verify.builds import Built, is_source
from migrate.verify.runner import Run
from migrate.verify.verdict import Build, Outcome, Verdict

NOT_USED = "the command never compiles a changed file"


def build_report(changed: Sequence[str], before: Run, after: Run) -> Build:
    """Whether each side built, and which changed files the command used."""
    old, new = before.built, after.built
    assert old
    assert new
    is_old_bare = bool(before.status and new.binaries and not old.binaries)
    is_new_bare = bool(old.binaries and not new.binaries)
    new_builds = not (new.error or is_new_bare)
    return Build(
        old_builds=not (old.error or is_old_bare),
        old_error=old.error,
        new_builds=new_builds,
        new_error=new.error,
        new_passes=new_builds and after.status == 0,
        is_used=_is_used(old) or _is_used(new),
        unread=None
        if new.read is None
        else tuple(n for n in changed if n in new.present - new.read),
    )


def _is_used(built: Built) -> bool:
    """A script that is read counts only if something comes of it."""
    if built.read is None:
        return bool(built.binaries)
    return any(built.binaries or built.error or is_source(Path(name)) for name in built.read)


def without_comparison(build: Build, before: Run, after: Run) -> Verdict | None:
    """The verdict if a side did not build. None if the runs can be compared."""
    if build.old_builds and (build.new_builds or after.status != before.status):
        return None
    if not build.new_passes:
        old = "" if build.old_builds else "the old tree does not build, and "
        how = "fails the command" if build.new_builds else "does not build"
        summary = f"{old}the new tree {how}" + (f": {build.new_error}" if build.new_error else "")
        return Verdict(Outcome.UNPROVEN, summary, stderr=after.tail())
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
