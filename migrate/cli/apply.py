"""`apply`, and its counterpart `check --plan`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.text import Text

from migrate.cli import options
from migrate.cli.options import Format
from migrate.config import load_settings
from migrate.errors import UserError
from migrate.plan.committing import commit_step
from migrate.plan.model import Attempt, State, Step, status_of
from migrate.plan.reading import Invocation, read_plan
from migrate.plan.repository import Repository
from migrate.plan.running import Staging, check_steps, run_steps, write_together
from migrate.report import plan as report
from migrate.report.patch import make_patch


def apply(
    plan: Annotated[Path, typer.Argument(metavar="PLAN.toml", help="The file with the steps.")],
    paths: options.Paths = None,
    commit: Annotated[
        bool, typer.Option("--commit", help="Make one git commit a step. Needs a clean work tree.")
    ] = False,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    backend: options.BackendOption = options.Backend.NUMPY,
    report_format: options.ReportFormat = Format.TEXT,
) -> None:
    """Run the steps of a plan in order, skipping those that are done."""
    if commit and diff:
        raise UserError("--diff writes nothing, so it does not go with --commit")
    given = paths or [Path()]
    settings = load_settings(given)
    steps = read_plan(Invocation(plan, given, settings, verify, unsafe_fixes))
    repository = (
        Repository([path for step in steps for path in step.paths], plan) if commit else None
    )
    output = _Output(plan, report_format, len(steps), diff=diff)
    together = Staging(settings, backend)

    def take(step: Step) -> Attempt:
        staging = Staging(settings, backend) if repository else together
        attempt = staging.attempt(step, steps)
        if repository and attempt.state is State.READY:
            commit_step(attempt, staging, repository)
        output.show(attempt, all_sites=False)
        return attempt

    attempts = run_steps(steps, take)
    patch = make_patch(together.net_changes, together.reader, settings.root) if diff else None
    if not diff:
        write_together(attempts, together)
    output.finish(attempts, report.apply_summary(attempts), patch)


def check_plan(
    plan: Path, paths: Sequence[Path] | None, report_format: Format, *, unsafe: bool
) -> NoReturn:
    """Report the steps that are not done."""
    given = paths or [Path()]
    settings = load_settings(given)
    attempts = check_steps(read_plan(Invocation(plan, given, settings, unsafe=unsafe)), settings)
    output = _Output(plan, report_format, len(attempts), diff=False)
    for attempt in attempts:
        output.show(attempt, all_sites=True)
    output.finish(attempts, report.check_summary(attempts), None)


class _Output:
    """The report of a plan. As text it comes step by step, and on stderr beside a patch."""

    def __init__(self, file: Path, report_format: Format, total: int, *, diff: bool) -> None:
        self._file = file
        self._is_text = report_format is Format.TEXT
        self._total = total
        self._console = Console(stderr=diff, highlight=False)

    def show(self, attempt: Attempt, *, all_sites: bool) -> None:
        if self._is_text:
            report.print_attempt(self._console, attempt, self._total, all_sites=all_sites)

    def finish(self, attempts: Sequence[Attempt], summary: str, patch: bytes | None) -> NoReturn:
        report.print_errors(Console(stderr=True, highlight=False), attempts, self._file)
        if self._is_text:
            if patch:
                sys.stdout.buffer.write(patch)
                sys.stdout.buffer.flush()
            self._console.print(Text(summary, "bold"), soft_wrap=True)
        else:
            print(report.to_json(attempts, self._file, patch))
        raise typer.Exit(status_of(attempts))
