"""`apply`."""

from pathlib import Path
from typing import Annotated

import typer

from migrate.cli import options
from migrate.cli.job import Effort
from migrate.cli.reporter import Reporter
from migrate.errors import UserError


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
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Run the steps of a plan in order, skipping those that are done."""
    if commit and diff:
        raise UserError("--diff writes nothing, so it does not go with --commit")
    from migrate.cli.plan_job import PlanJob  # Slow to import, and most commands do not need it.

    reporter, effort = Reporter(report_format, output), Effort(jobs, no_cache)
    job = PlanJob(plan, paths, reporter, effort, verify, unsafe=unsafe_fixes)
    if commit:
        job.commit(backend)
    else:
        job.apply(backend, diff=diff)
