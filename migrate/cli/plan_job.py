"""What `apply` and `check --plan` share: read the plan, go through it, report and exit."""

from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import typer
from rich.text import Text

from migrate.cli.job import Effort, recover_aloud
from migrate.cli.reporter import Reporter
from migrate.config import load_settings
from migrate.plan.committing import commit_step
from migrate.plan.model import Attempt, State, Step, status_of
from migrate.plan.overview import overview
from migrate.plan.reading import Invocation, read_plan
from migrate.plan.repository import Repository
from migrate.plan.running import Staging, check_steps, run_steps, write_together
from migrate.report import plan as report
from migrate.report.patch import make_patch
from migrate.report.terminal import Terminal


class PlanJob:
    """One command's run of a plan. As text, the report comes step by step."""

    def __init__(
        self,
        file: Path,
        paths: Sequence[Path] | None,
        reporter: Reporter,
        effort: Effort,
        verify: str | None = None,
        *,
        unsafe: bool,
    ) -> None:
        given = paths or [Path()]
        self._file = file
        self._settings = effort.over(load_settings(given))
        recover_aloud(self._settings.root)
        self._steps = read_plan(Invocation(file, given, self._settings, verify, unsafe))
        self._reporter = reporter
        self._console = reporter.console()

    def apply(self, backend: str, *, diff: bool) -> NoReturn:
        """Write all the steps or none, or else print their patch."""
        self._console = self._reporter.console(diff=diff)
        staging = Staging(self._settings, backend)
        attempts = run_steps(
            self._steps, lambda step: self._show(staging.attempt(step, self._steps))
        )
        patch = None
        if diff:
            patch = make_patch(staging.net_changes, staging.reader, self._settings.root)
        else:
            write_together(attempts, staging)
        self._finish(attempts, report.apply_summary(attempts), patch)

    def commit(self, backend: str) -> NoReturn:
        """Make a commit of each step that changes something."""
        repository = Repository({path for step in self._steps for path in step.paths}, self._file)

        def take(step: Step) -> Attempt:
            staging = Staging(self._settings, backend)
            attempt = staging.attempt(step, self._steps)
            if attempt.state is State.READY:
                commit_step(attempt, staging, repository)
            return self._show(attempt)

        attempts = run_steps(self._steps, take)
        self._finish(attempts, report.apply_summary(attempts))

    def check(self) -> NoReturn:
        """Report the steps that are not done, with their sites."""
        attempts = check_steps(self._steps, self._settings)
        for attempt in attempts:
            self._show(attempt, all_sites=True)
        self._finish(attempts, report.check_summary(attempts))

    def _show(self, attempt: Attempt, *, all_sites: bool = False) -> Attempt:
        report.print_attempt(self._console, attempt, len(self._steps), all_sites=all_sites)
        return attempt

    def _finish(
        self, attempts: Sequence[Attempt], summary: str, patch: bytes | None = None
    ) -> NoReturn:
        report.print_errors(Terminal(stderr=True), attempts, self._file)
        self._console.print(Text(summary, "bold"), soft_wrap=True)
        result = overview(attempts, self._file, self._settings.root)
        result.patch = patch
        self._reporter.publish(result, summary, lambda: report.to_json(attempts, self._file, patch))
        raise typer.Exit(status_of(attempts))
