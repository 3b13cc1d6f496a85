"""`run --verify`: keep the fixes that running the command does not contradict."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from codemods.model import Rule, Safety
from migrate.results import Entry, Result
from migrate.sources import is_notebook
from migrate.steps import FixId
from migrate.verify.lines.verdict import Kind, LineChecks, LineVerdict
from migrate.verify.verdict import Verdict

Changes = Mapping[Path, bytes]


@dataclass
class Sifter:
    """Drops fixes and runs again until the change that is left is one that ran."""

    rules: Mapping[str, Rule]
    migrate: Callable[[Collection[FixId], Collection[FixId]], Result]
    """Makes every fix but the withheld ones, unsafe ones too, and those of confirmed guesses."""
    check_lines: Callable[[Result], LineChecks]
    compare_trees: Callable[[Changes, Changes], Verdict]
    """Compares the project after the first changes with the project after the second."""
    unsafe: bool
    """Whether an unsafe fix is wanted even if no run confirms it."""
    _withheld: set[FixId] = field(default_factory=set)
    _confirmed: set[FixId] = field(default_factory=set)
    _checks: LineChecks | None = None

    def sift(self) -> Result:
        """The change to write, with the evidence."""
        result = self._confirmed_by_line()
        whole = {entry.id for entry in self._chosen(result, by_line=False)}
        if self._checks and self._checks.problems:
            result.is_held_back = True
        elif whole:
            result = self._confirmed_by_trees(result, whole)
        result.line_checks = self._checks
        return result

    def _confirmed_by_line(self) -> Result:
        while True:
            result = self.migrate(self._withheld, self._confirmed)
            if unproven := list(filter(self._needs_proof, self._chosen(result, by_line=False))):
                self._withheld.update(entry.id for entry in unproven)
                continue
            entries = self._chosen(result, by_line=True)
            if not (entries or result.guesses):
                return result
            checks = self._checks = _after(self._checks, self.check_lines(result))
            dropped = {e.id for e in entries if not self._stands(e, checks.verdicts[e.id])}
            if checks.problems or not (dropped or checks.confirmed):
                return result
            self._withheld |= dropped
            self._confirmed |= checks.confirmed

    def _confirmed_by_trees(self, result: Result, whole: set[FixId]) -> Result:
        """The other fixes are in both trees, since the code may not run without them."""
        is_mixed = bool(self._chosen(result, by_line=True))
        rest = self.migrate(self._withheld | whole, self._confirmed) if is_mixed else Result()
        verdict = self.compare_trees(rest.changes, result.changes)
        is_broken = verdict.build is not None and not verdict.build.new_passes
        keeps_rest = is_mixed and not is_broken
        if not verdict.passed and keeps_rest:
            result = rest
        result.verdict, result.is_held_back = verdict, not (verdict.passed or keeps_rest)
        return result

    def _chosen(self, result: Result, *, by_line: bool) -> list[Entry]:
        """Trees say nothing about a notebook, so line checks give its fixes their verdict."""
        return [
            entry
            for entry in result.entries
            if entry.chosen
            and (self.rules[entry.rule].is_checked_by_line or is_notebook(entry.path)) is by_line
        ]

    def _needs_proof(self, entry: Entry) -> bool:
        return entry.id in self._confirmed or (entry.safety is Safety.UNSAFE and not self.unsafe)

    def _stands(self, entry: Entry, verdict: LineVerdict) -> bool:
        if self._needs_proof(entry):
            return verdict.kind is Kind.VERIFIED
        return not verdict.forbids_fix


def _after(earlier: LineChecks | None, latest: LineChecks) -> LineChecks:
    """Keep what earlier runs showed: without a dropped fix, the command may stop sooner."""
    if earlier is None:
        return latest
    verdicts = dict(earlier.verdicts)
    for fix, verdict in latest.verdicts.items():
        if verdict.kind is not Kind.NOT_RUN or fix not in verdicts:
            verdicts[fix] = verdict
    return replace(latest, verdicts=verdicts, runs=earlier.runs + 1)
