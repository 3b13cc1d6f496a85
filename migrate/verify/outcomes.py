"""Compares how each of pytest's tests ended."""

from collections.abc import Collection, Iterator

from migrate.verify.records import Trace
from migrate.verify.verdict import Difference, Location

_NAMED = 3


def passing(trace: Trace) -> set[str]:
    """The tests that passed."""
    return {test for test, end in trace.tests.items() if end.outcome == "passed"}


def has_failures(trace: Trace) -> bool:
    """Whether a test accounts for an exit status other than 0."""
    return any(end.outcome in ("failed", "error") for end in trace.tests.values())


def lost_tests(before: Trace, after: Trace) -> Iterator[Difference]:
    """The tests that passed and no longer do, and the new ones that fail."""
    for test, end in sorted(after.tests.items()):
        was = before.tests[test].outcome if test in before.tests else "not run"
        is_new_failure = was in ("not run", "skipped") and end.outcome in ("failed", "error")
        if (was == "passed" != end.outcome) or (is_new_failure and not _was_broken(test, before)):
            now = f"{end.outcome} ({end.reason})" if end.reason else end.outcome
            yield Difference("outcome", test, was, now, Location(end.path, end.line), test=test)
    for test in sorted(passing(before) - after.tests.keys()):
        place = Location(before.tests[test].path, before.tests[test].line)
        yield Difference("outcome", test, "passed", "not run", place, test=test)


def notes(before: Trace, after: Trace) -> Iterator[str]:
    """What became of the tests that had nothing to be compared with."""
    if gained := passing(after) - passing(before):
        yield f"not compared, since they pass only now: {listing(gained)}"
    broken = [
        test
        for test in before.tests.keys() & after.tests.keys()
        if {before.tests[test].outcome, after.tests[test].outcome} <= {"failed", "error"}
    ]
    if broken:
        yield f"not compared, since they fail on both sides: {listing(broken)}"


def listing(tests: Collection[str]) -> str:
    """The first few names."""
    more = f" and {len(tests) - _NAMED} more" if len(tests) > _NAMED else ""
    return ", ".join(sorted(tests)[:_NAMED]) + more


def _was_broken(test: str, before: Trace) -> bool:
    """Whether the test's file could not be collected."""
    file = before.tests.get(test.partition("::")[0])
    return file is not None and file.outcome == "error"
