"""Apply rules in rounds, until another pass changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from codemods.codebase import Codebase
from codemods.model import Finding, Fix, Rule, Safety, SourceError
from migrate.engine import notebooks
from migrate.engine.batch import Batch, needed
from migrate.engine.examiner import Examiner, Rewritten, Sites
from migrate.engine.exemptions import Exemptions
from migrate.engine.locate import Locator, Progress
from migrate.engine.workers import Workers
from migrate.results import Placer, Result
from migrate.sources import FileReader
from migrate.steps import FixId, Guesses, Step

if TYPE_CHECKING:
    from migrate.cache import Cache

T = TypeVar("T")

_MAX_ROUNDS = 40
"""Each round settles one level of nested sites."""
_MAX_GROWTH = 50
"""Stops a rule that feeds on its own output long before the rounds run out."""


@dataclass(frozen=True)
class Means:
    """What a run may use to be quick. None of it changes a result."""

    jobs: int = 1
    cache: Cache | None = None


def check(
    codebase: Codebase,
    reader: FileReader,
    rules: Sequence[Rule],
    progress: Progress,
    exemptions: Exemptions | None = None,
    means: Means | None = None,
) -> Result:
    """Report the sites without fixing any."""
    examiner = Examiner(codebase.view(), reader, Locator(rules), exemptions or Exemptions(reader))
    return _Attempt(examiner, progress, means or Means(), ()).run(())


def migrate(
    codebase: Codebase,
    reader: FileReader,
    rules: Sequence[Rule],
    progress: Progress,
    exemptions: Exemptions | None = None,
    means: Means | None = None,
    *,
    unsafe: bool = False,
    withheld: Collection[FixId] = (),
    confirmed: Collection[FixId] | None = None,
) -> Result:
    """Work out every new content, without the `withheld` fixes.

    With `confirmed`, rules guess too: those guesses count as findings, and the rest are listed.
    A file that goes wrong is an error and stays as it is.
    """
    allowed = (Safety.SAFE, Safety.UNSAFE) if unsafe else (Safety.SAFE,)
    locator, exemptions = Locator(rules), exemptions or Exemptions(reader)
    failures: dict[Path, SourceError] = {}
    while True:
        # Other files may rest on the change to a file that failed, so start again without it.
        examiner = Examiner(codebase.view(), reader, locator, exemptions, confirmed is not None)
        attempt = _Attempt(examiner, progress, means or Means(), {*failures}, confirmed or ())
        result = attempt.run(allowed, withheld)
        if not attempt.failures:
            result.errors += failures.values()
            return result
        failures |= attempt.failures


class _Attempt:
    """One pass from the original files to a fixed point, leaving the `frozen` files unchanged."""

    def __init__(
        self,
        examiner: Examiner,
        progress: Progress,
        means: Means,
        frozen: Collection[Path],
        confirmed: Collection[FixId] = (),
    ) -> None:
        self._examiner = examiner
        self._reader = examiner.reader
        self._draft = examiner.draft
        self._progress = progress
        self._cache = None if examiner.guesses else means.cache
        is_foreign = any(rule.is_foreign for rule in examiner.locator.rules)
        self._workers = Workers(examiner, means.jobs, isolates=is_foreign)
        self._frozen = frozen
        self._confirmed = confirmed
        self._errors: dict[str, SourceError] = {}
        self._result = Result(reader=self._reader, changes=examiner.changes)
        self.failures: dict[Path, SourceError] = {}

    def run(self, allowed: Collection[Safety], withheld: Collection[FixId] = ()) -> Result:
        """Apply the fixes of the allowed kinds. The result counts only if there are no failures."""
        with self._workers:
            sites = self._first_sites(is_writing=bool(allowed))
            for number in range(1, _MAX_ROUNDS + 2):
                findings = self._findings(sites)
                batch = Batch(
                    each
                    for each in self._without(findings, withheld)
                    if each.safety in allowed and each.path not in self._frozen
                )
                if not batch.findings:
                    self._record(findings, chosen=False)
                    self._approve()
                    break
                self._record(batch.findings, chosen=True)
                self._apply(batch, is_last=number > _MAX_ROUNDS)
                if self.failures:
                    break
                paths = dict.fromkeys(sorted({*(each.path for each in findings), *batch.fixes}))
                sites = self._map(Examiner.examine, paths, "Checking the result")
        self._result.entries = sorted(set(self._result.entries))
        self._result.errors = list(self._errors.values())
        return self._result

    def _map(
        self, method: Callable[[Examiner, Path, Any], T], work: Mapping[Path, object], label: str
    ) -> dict[Path, T | SourceError]:
        """The result for each file, in their order."""
        done = dict(self._as_done(method, work, label))
        return {path: done[path] for path in work}

    def _as_done(
        self, method: Callable[[Examiner, Path, Any], T], work: Mapping[Path, object], label: str
    ) -> Iterator[tuple[Path, T | SourceError]]:
        steps = zip(self._progress(list(work), label), self._workers.map(method, work), strict=True)
        return (result for _, result in steps)

    def _first_sites(self, *, is_writing: bool) -> dict[Path, Sites | SourceError]:
        """The sites of the files as they are on disk. No fix that is written comes from a cache."""
        paths, cache = self._examiner.codebase.snapshot.layout.paths, self._cache
        only = self._examiner.exemptions.only
        wanted: Iterable[Path] = paths if only is None else (p for p in paths if p in only)
        if cache is None:
            return self._map(Examiner.examine, dict.fromkeys(wanted), "Checking")
        sites: dict[Path, Sites | SourceError] = {}
        missing: dict[Path, None] = {}
        for path in wanted:
            known = cache.recall(path)
            if known is None or (is_writing and known.findings):
                missing[path] = None
                sites[path] = Sites()  # Holds its place in the order.
            elif known.findings or known.is_marked:
                sites[path] = Sites(known.findings, is_marked=known.is_marked)
        self._examiner.witness = cache.witness()
        for path, found in self._as_done(Examiner.examine, missing, "Checking"):
            sites[path] = found
            if isinstance(found, Sites) and found.evidence:
                cache.keep(path, found.findings, found.evidence, is_marked=found.is_marked)
        cache.save()
        return sites

    def _findings(self, sites: Mapping[Path, Sites | SourceError]) -> list[Finding]:
        findings: list[Finding] = []
        for path, found in sites.items():
            self._result.guesses.pop(path, None)
            try:
                findings += self._admitted(path, found)
            except SourceError as error:
                if path in self._examiner.drafts:
                    self.failures[path] = SourceError(path, f"not changed: {error.cause}")
                else:
                    error = notebooks.placed(error, self._reader)
                    self._errors.setdefault(str(error), error)
        return findings

    def _admitted(self, path: Path, sites: Sites | SourceError) -> list[Finding]:
        """Those of a file's sites that count. Its open guesses are noted. Raises `SourceError`."""
        exemptions = self._examiner.exemptions
        if isinstance(sites, Sites) and not (sites.findings or sites.guesses or sites.is_marked):
            return []
        if exemptions.spares(path, self._examiner.locator.rules):
            return []
        if isinstance(sites, SourceError):
            raise sites
        for each, digest in sites.seen:
            self._reader.hold(each, digest)
        guesses: dict[bool, list[Finding]] = {True: [], False: []}
        for guess in exemptions.sift(sites.guesses, self._draft):
            guesses[FixId.of(guess, self._draft(path)) in self._confirmed].append(guess)
        if guesses[False]:
            self._result.guesses[path] = Guesses(self._draft(path), tuple(guesses[False]))
        findings = *exemptions.sift(sites.findings, self._draft), *guesses[True]
        return [self._feasible(each) for each in findings]

    def _feasible(self, finding: Finding) -> Finding:
        """The finding, made manual if its fix needs a change to a file that must not change."""
        for path, _ in needed(finding.fix) if finding.fix else ():
            if path not in self._examiner.codebase.paths or path in self._frozen:
                message = (
                    f"{finding.message} (needs a change to {path}, which this run cannot make)"
                )
                return replace(finding, message=message, safety=Safety.MANUAL, fix=None)
        return notebooks.sparing_magics(finding, self._reader)

    def _without(self, findings: list[Finding], withheld: Collection[FixId]) -> list[Finding]:
        """The findings whose fix, which several may share, is not withheld."""
        paths = {name.path for name in withheld}
        barred = {
            id(each.fix)
            for each in findings
            if each.path in paths and FixId.of(each, self._draft(each.path)) in withheld
        }
        return [each for each in findings if id(each.fix) not in barred]

    def _record(self, findings: Sequence[Finding], *, chosen: bool) -> None:
        paths = {each.path for each in findings}
        placers = {path: Placer(self._draft(path), self._reader.notebook(path)) for path in paths}
        self._result.entries += [placers[each.path].entry(each, chosen=chosen) for each in findings]

    def _apply(self, batch: Batch, *, is_last: bool) -> None:
        findings: dict[Path, list[Finding]] = {path: [] for path in batch.fixes}
        for finding in batch.findings:
            findings[finding.path].append(finding)
        done: dict[Path, Rewritten] = {}
        for path, result in self._map(Examiner.rewrite, batch.fixes, "Rewriting").items():
            try:
                if isinstance(result, SourceError):
                    raise result
                self._reader.hold(path, result.seen)
                step = Step(self._draft(path), tuple(findings[path]), result.draft)
                if is_last or not _may_settle(step, batch.fixes[path]):
                    rules = ", ".join(sorted({each.rule for each in step.findings}))
                    raise SourceError(path, f"not changed, since the fixes never settle: {rules}")
                self._result.steps.setdefault(path, []).append(step)
                done[path] = result
            except SourceError as error:
                self.failures[path] = error
        self._workers.tell(Examiner.advance, done)

    def _approve(self) -> None:
        changed = dict.fromkeys(self._examiner.drafts)
        for path, error in self._map(Examiner.approve, changed, "Checking the result").items():
            if error:
                self.failures[path] = error


def _may_settle(step: Step, fixes: Sequence[Fix]) -> bool:
    """Whether a file is heading for a fixed point."""
    before, after = step.before, step.after
    has_effect = after.text != before.text or any(fix.support for fix in fixes)
    return has_effect and len(after.text) < _MAX_GROWTH * (len(after.original) + 100)
