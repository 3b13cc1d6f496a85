"""Runs the command once in a rewritten copy, and judges each site that it reached."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from codemods.codebase import Codebase
from codemods.model import Rule
from codemods.python.upgrades.declaration import PackRule
from codemods.releases import Fate, Version, dotted
from migrate.results import Result
from migrate.steps import FixId
from migrate.verify import workspace
from migrate.verify.change import workspace_for
from migrate.verify.launch import launch
from migrate.verify.lines import replay
from migrate.verify.lines.observed import Observations
from migrate.verify.lines.plan import probe_plan
from migrate.verify.lines.planning import plan_sites
from migrate.verify.lines.planning.watching import plan_watches
from migrate.verify.lines.records import read_observations
from migrate.verify.lines.script import reproduce
from migrate.verify.lines.site import Origin, Site, Unchecked
from migrate.verify.lines.verdict import Kind, LineChecks, LineVerdict, combined
from migrate.verify.provenance import NOT_LOADED


@dataclass(frozen=True)
class LineChecker:
    """Checks changes to one project with one command."""

    codebase: Codebase
    rules: Mapping[str, Rule]
    written_for: Mapping[str, Version]
    command: str
    timeout: float | None
    backend: str

    def check(self, result: Result) -> LineChecks:
        """The verdict on each fix of the result whose rule is checked by line."""
        sites = list(self._sites(result))
        watches = [s for path, each in result.guesses.items() for s in plan_watches(path, each)]
        origins = [self._origin(site) for site in sites]
        unwitnessed = [Origin(is_changed=True)] * len(watches)
        with workspace_for(self.codebase.root, result.changes) as place:
            place.lay_out(workspace.Version(place.root, result.changes))
            plan = {"lines": probe_plan([*sites, *watches], [*origins, *unwitnessed], place)}
            libraries = {
                name.partition(".")[0]
                for site in sites
                if isinstance(site, Site)
                for name in (*site.old.imports.values(), *site.new.imports.values())
            }
            run = launch(place, self.command, plan, self.timeout, lambda: replay.warm_up(libraries))
            by_fix: dict[FixId, list[LineVerdict]] = defaultdict(list)
            observations = iter(read_observations(run.records, len(sites) + len(watches)))
            for site, origin, seen in zip(sites, origins, observations, strict=False):
                verdict = self._judge(site, origin, seen)
                for fix in site.fixes:
                    by_fix[fix].append(verdict)
            confirmed = frozenset(
                watch.fixes[0]
                for watch, seen in zip(watches, observations, strict=True)
                if seen.ran and not seen.strangers
            )
            output = run.tail() if run.status != 0 else ""
        late = [f"the command ran for more than {self.timeout} s"] * (run.status is None)
        verdicts = {fix: combined(found) for fix, found in by_fix.items()}
        problems = (*late, *(each for each in run.problems if each != NOT_LOADED))
        notes = (NOT_LOADED,) * (NOT_LOADED in run.problems)  # Then no fix has run.
        return LineChecks(verdicts, run.status, output, problems, notes, confirmed)

    def _sites(self, result: Result) -> Iterator[Site | Unchecked]:
        for path, steps in result.steps.items():
            if any(self.rules[f.rule].is_checked_by_line for s in steps for f in s.findings):
                for site in plan_sites(path, steps, self.codebase):
                    fixes = [fix for fix in site.fixes if self.rules[fix.rule].is_checked_by_line]
                    if fixes:
                        yield replace(site, fixes=tuple(fixes))

    def _origin(self, site: Site | Unchecked) -> Origin:
        rules = [self.rules[fix.rule] for fix in site.fixes]
        return Origin(
            {library: dotted((*release, 0)[:2]) for library, release in self.written_for.items()},
            is_changed=any(
                isinstance(rule, PackRule) and rule.declaration.fate is Fate.CHANGED
                for rule in rules
            ),
        )

    def _judge(self, site: Site | Unchecked, origin: Origin, seen: Observations) -> LineVerdict:
        if isinstance(site, Site):
            return replay.judge_site(site, origin, seen, self.backend, reproduce)
        if site.at is not None and not seen.ran:
            return LineVerdict(Kind.NOT_RUN)
        return LineVerdict(Kind.UNSUPPORTED, reason=site.reason)
