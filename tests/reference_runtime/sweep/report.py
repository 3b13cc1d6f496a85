"""The sweep's text for a terminal."""

from collections import Counter, defaultdict
from textwrap import indent

from tests.reference_runtime.sweep.verdict import AGREE, DIFFERS, RANDOM, UNTESTED


def _call(case):
    arguments = [*map(repr, case.args), *(f"{key}={each!r}" for key, each in case.kwargs.items())]
    variant = f"[{case.variant}]" if case.variant else ""
    return f"{case.form}{variant}({', '.join(arguments)[:400]})"


def _examples(verdict, verbose):
    """Yield the first failures of each kind. Explained ones and strides need `verbose`."""
    by_kind = defaultdict(list)
    for part in verdict.tallies if verbose else verdict.unexplained():
        tally = verdict.tallies[part]
        for case, difference in tally.failures + (tally.other_strides if verbose else []):
            kind = f"gradient {difference.kind}" if case.form == "gradient" else difference.kind
            by_kind[kind].append((part, case, difference))
    for kind, failures in by_kind.items():
        counts = Counter(part for part, _, _ in failures)
        yield f"  {kind}: " + ", ".join(f"{count} in {part}" for part, count in counts.items())
        for part, case, difference in failures[: 6 if verbose else 2]:
            yield f"    {part}: {_call(case)}"
            yield indent(difference.detail, " " * 6)


def describe(verdict, verbose=False):
    """Return a line on the name, and then what needs attention."""
    total = sum(tally.total for tally in verdict.tallies.values())
    failed = sum(len(tally.failures) for tally in verdict.tallies.values())
    columns = {"gradients": verdict.gradients, "other dtypes": verdict.other}
    columns["strides"] = verdict.strides
    statuses = "  ".join(f"{label}: {status:7}" for label, status in columns.items())
    known = "  (known)" if failed and not verdict.unexplained() else ""
    line = f"{verdict.name:30} {verdict.main:7} {total - failed:4}/{total:<4} {statuses}{known}"
    stale = [f"  this reason is no longer needed: {each.reason}" for each in verdict.stale()]
    return "\n".join([line.rstrip(), *_examples(verdict, verbose), *stale])


def totals(verdicts, missing):
    """Return the counts of names, by label."""
    main = Counter(verdict.main for verdict in verdicts)
    return {
        "in all": len(verdicts) + len(missing),
        "agree": main[AGREE],
        "agree on gradients too": sum(each.gradients == AGREE for each in verdicts),
        "agree on the other dtypes too": sum(each.main == each.other == AGREE for each in verdicts),
        "agree on strides too": sum(each.strides == AGREE for each in verdicts),
        "random": main[RANDOM],
        "differ": main[DIFFERS],
        "have no sample in a main dtype": main[UNTESTED],
        "missing": len(missing),
    }
