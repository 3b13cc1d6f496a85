"""Runs the command once in a rewritten copy, and judges each site that it reached."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from codemods.codebase import Codebase
from codemods.model import Rule
from codemods.python.upgrades.declaration import PackRule
from codemods.registry import loaded
from codemods.releases import Fate, Version, dotted, version
from migrate.results import Result
from migrate.sources import is_notebook
from migrate.steps import FixId
from migrate.verify import builds, workspace
from migrate.verify.launch import launch
from migrate.verify.lines.plan import ProbePlan
from migrate.verify.lines.planning import plan_sites
from migrate.verify.lines.planning.watching import plan_watches
from migrate.verify.lines.site import Origin, Site, Unchecked
from migrate.verify.lines.verdict import LineChecks
from migrate.verify.provenance import NOT_LOADED

if TYPE_CHECKING:
    from migrate.verify.lines.judging import Judge

_PLANNED_MEANWHILE = 1 << 20
"""The most bytes of source to plan while the command starts. More would keep it waiting."""


@dataclass(frozen=True)
class LineChecker:
    """Checks changes to one project with one command."""

    codebase: Codebase
    rules: Mapping[str, Rule]
    written_for: Mapping[str, Version]
    command: str
    timeout: float | None
    backend: str
    compares_discarded: bool = False
    """Whether a result counts even where the code ignores it."""

    def check(self, result: Result, unwritten: Mapping[Path, bytes]) -> LineChecks:
        """The verdict on each fix of the result whose rule is checked by line.

        `unwritten` holds the earlier changes that the result builds on.
        """
        files = {**unwritten, **result.changes}
        with workspace.workspace_for(self.codebase.root, files) as place:
            place.lay_out(workspace.Version(place.root, files))
            variables = builds.prepare(place) if any(map(builds.is_compiled, files)) else {}
            plan = ProbePlan(place, {*result.steps, *result.guesses})
            prepare = cache(partial(self._prepare, result, plan))
            if sum(map(len, result.changes.values())) > _PLANNED_MEANWHILE:
                prepare()
            run = launch(
                place,
                self.command,
                {"lines": plan.outline},
                self.timeout,
                lambda records: prepare().work_ahead(records),
                variables,
            )
            verdicts, confirmed = prepare().conclude(run.records)
            output = run.tail() if run.status != 0 else ""
        late = [f"the command ran for more than {self.timeout} s"] * (run.status is None)
        problems = (*late, *(each for each in run.problems if each != NOT_LOADED))
        notes = (NOT_LOADED,) * (NOT_LOADED in run.problems)  # Then no fix has run.
        return LineChecks(verdicts, run.status, output, problems, notes, confirmed)

    def _prepare(self, result: Result, plan: ProbePlan) -> "Judge":
        """Give the probe its sites, and only then spend time on importing the runtime."""
        sites = list(self._sites(result))
        watches = [s for path, each in result.guesses.items() for s in plan_watches(path, each)]
        origins = [self._origin(site) for site in sites]
        plan.deliver([*sites, *watches], [*origins, *[Origin(is_changed=True)] * len(watches)])
        from migrate.verify.lines.judging import Judge

        _warm_up(sites)
        return Judge(sites, origins, watches, self.backend)

    def _sites(self, result: Result) -> Iterator[Site | Unchecked]:
        for path, steps in result.steps.items():
            if is_notebook(path):
                made = {FixId.of(each, step.before) for step in steps for each in step.findings}
                if made:
                    yield Unchecked(path, tuple(sorted(made)), "a notebook's cells are not traced")
            elif any(self.rules[f.rule].is_checked_by_line for s in steps for f in s.findings):
                for site in plan_sites(path, steps, self.codebase):
                    fixes = [fix for fix in site.fixes if self.rules[fix.rule].is_checked_by_line]
                    if self.compares_discarded and isinstance(site, Site):
                        site = replace(site, is_discarded=False)
                    if fixes:
                        yield replace(site, fixes=tuple(fixes))

    def _origin(self, site: Site | Unchecked) -> Origin:
        rules = [loaded(self.rules[fix.rule]) for fix in site.fixes]
        upgrades = [rule.declaration for rule in rules if isinstance(rule, PackRule)]
        return Origin(
            {library: dotted((*release, 0)[:2]) for library, release in self.written_for.items()},
            worked_in={
                each.subject: max((example.written_for for example in each.examples), key=version)
                for each in upgrades
                if each.examples and each.fate in (Fate.REMOVED, Fate.STUB) and each.pack != "cupy"
            },
            is_changed=any(each.fate is Fate.CHANGED for each in upgrades),
            is_built_in=len(upgrades) == len(rules),
        )


def _warm_up(sites: Sequence[Site | Unchecked]) -> None:
    """Import what the replay of these sites will need."""
    forms = (form for site in sites if isinstance(site, Site) for form in (site.old, site.new))
    libraries = {name.partition(".")[0] for form in forms for name in form.imports.values()}
    import_module("migrate.verify.lines.replay").warm_up(libraries)
