"""Turns the records of a run into a verdict for each fix."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from migrate.steps import FixId
from migrate.verify.lines.observed import Observations
from migrate.verify.lines.records import Records, Stamp
from migrate.verify.lines.replay import judge_site
from migrate.verify.lines.script import reproduce
from migrate.verify.lines.site import Origin, Site, Unchecked
from migrate.verify.lines.verdict import Kind, LineVerdict, combined

_QUIET_SECONDS = 0.2
_EARLY_TRIES = 3


class Judge:
    """Judges the sites of one run, whose plan has the watches last."""

    def __init__(
        self,
        sites: Sequence[Site | Unchecked],
        origins: Sequence[Origin],
        watches: Sequence[Site],
        backend: str,
    ) -> None:
        self._sites = sites
        self._origins = origins
        self._watches = watches
        self._backend = backend
        self._verdicts: dict[tuple[int, Stamp], LineVerdict] = {}

    def work_ahead(self, folder: Path) -> Iterator[float]:
        """While the command runs, judge the sites that have gone quiet. Yields seconds to rest."""
        tries: Counter[int] = Counter()
        with suppress(OSError):  # `launch` reports a command that damages the records.
            earlier = Records(folder, len(self._sites))
            while True:
                yield _QUIET_SECONDS
                records = Records(folder, len(self._sites))
                for number in range(len(records)):
                    stamp = records.stamp(number)
                    is_due = (number, stamp) not in self._verdicts and tries[number] < _EARLY_TRIES
                    if stamp and is_due and stamp == earlier.stamp(number):
                        tries[number] += 1
                        self._verdict(records, number)
                        yield 0
                earlier = records

    def conclude(self, folder: Path) -> tuple[dict[FixId, LineVerdict], frozenset[FixId]]:
        """The verdicts on the finished run, and the guesses that it confirmed."""
        records = Records(folder, len(self._sites) + len(self._watches))
        by_fix: dict[FixId, list[LineVerdict]] = defaultdict(list)
        for number, site in enumerate(self._sites):
            for fix in site.fixes:
                by_fix[fix].append(self._verdict(records, number))
        watched = (records[number] for number in range(len(self._sites), len(records)))
        confirmed = frozenset(
            watch.fixes[0]
            for watch, seen in zip(self._watches, watched, strict=True)
            if seen.ran and not seen.strangers
        )
        return {fix: combined(found) for fix, found in by_fix.items()}, confirmed

    def _verdict(self, records: Records, number: int) -> LineVerdict:
        key = number, records.stamp(number)
        if key not in self._verdicts:
            site, origin = self._sites[number], self._origins[number]
            self._verdicts[key] = _judge(site, origin, records[number], self._backend)
        return self._verdicts[key]


def _judge(site: Site | Unchecked, origin: Origin, seen: Observations, backend: str) -> LineVerdict:
    if isinstance(site, Site):
        return judge_site(site, origin, seen, backend, reproduce)
    if site.at is not None and not seen.ran:
        return LineVerdict(Kind.NOT_RUN)
    return LineVerdict(Kind.UNSUPPORTED, reason=site.reason)
