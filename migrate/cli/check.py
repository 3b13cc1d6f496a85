"""`check`."""

from pathlib import Path
from typing import Annotated

import typer

from migrate.cli import options
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter
from migrate.errors import UserError
from migrate.selection import Selection


def check(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    rule_files: options.RuleFiles = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    plan: Annotated[
        Path | None,
        typer.Option("--plan", metavar="PLAN.toml", help="Report the unfinished steps of a plan."),
    ] = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
) -> None:
    """Report what is left to migrate. Write nothing."""
    if plan is not None:
        if select or ignore or rule_files or target or written_for or diff:
            raise UserError("--plan takes its rules from the plan; for a patch, use `apply --diff`")
        from migrate.cli.plan_job import PlanJob  # Slow to import.

        PlanJob(plan, paths, Reporter(report_format, output), unsafe=unsafe_fixes).check()
    job = Job(paths, Reporter(report_format, output))
    job.add_rules(rule_files or ())
    selection = Selection(select or (), ignore or (), target or (), written_for or ())
    result = job.migrate(selection, None, unsafe=unsafe_fixes) if diff else job.check(selection)
    job.finish(result, diff=diff)
