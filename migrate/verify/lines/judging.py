"""Turns the records of a run into a verdict for each fix."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from migrate.steps import FixId
from migrate.verify.lines.observed import Observations
from migrate.verify.lines.records import read_observations
from migrate.verify.lines.replay import judge_site
from migrate.verify.lines.script import reproduce
from migrate.verify.lines.site import Origin, Site, Unchecked
from migrate.verify.lines.verdict import Kind, LineVerdict, combined


def judge_run(
    records: Path,
    sites: Sequence[Site | Unchecked],
    origins: Sequence[Origin],
    watches: Sequence[Site],
    backend: str,
) -> tuple[dict[FixId, LineVerdict], frozenset[FixId]]:
    """The verdicts, and the guesses that the run confirmed. The watches come last in the plan."""
    observations = iter(read_observations(records, len(sites) + len(watches)))
    by_fix: dict[FixId, list[LineVerdict]] = defaultdict(list)
    for site, origin, seen in zip(sites, origins, observations, strict=False):
        verdict = _judge(site, origin, seen, backend)
        for fix in site.fixes:
            by_fix[fix].append(verdict)
    confirmed = frozenset(
        watch.fixes[0]
        for watch, seen in zip(watches, observations, strict=True)
        if seen.ran and not seen.strangers
    )
    return {fix: combined(found) for fix, found in by_fix.items()}, confirmed


def _judge(site: Site | Unchecked, origin: Origin, seen: Observations, backend: str) -> LineVerdict:
    if isinstance(site, Site):
        return judge_site(site, origin, seen, backend, reproduce)
    if site.at is not None and not seen.ran:
        return LineVerdict(Kind.NOT_RUN)
    return LineVerdict(Kind.UNSUPPORTED, reason=site.reason)
