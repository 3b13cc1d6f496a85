"""`check`."""

from pathlib import Path
from typing import Annotated

import typer

from migrate.cli import options
from migrate.cli.job import Effort
from migrate.cli.reporter import Reporter
from migrate.cli.rule_job import RuleJob, Scope
from migrate.errors import UserError
from migrate.selection import Selection


def check(
    paths: options.Paths = None,
    select: options.Select = None,
    extend_select: options.ExtendSelect = None,
    ignore: options.Ignore = None,
    rule_files: options.RuleFiles = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    plan: Annotated[
        Path | None,
        typer.Option("--plan", metavar="PLAN.toml", help="Report the unfinished steps of a plan."),
    ] = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixesOrSetting = None,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
    config: options.Config = None,
    exclude: options.Exclude = None,
    extend_exclude: options.ExtendExclude = None,
    force_exclude: options.ForceExclude = None,
    respect_gitignore: options.RespectGitignore = None,
    stdin_filename: options.StdinFilename = None,
    changed_since: options.ChangedSince = None,
    baseline: options.BaselineFile = None,
    no_baseline: options.NoBaseline = False,
    write_baseline: options.WriteBaseline = None,
) -> None:
    """Report what is left to migrate. Write nothing."""
    scope = Scope(
        config=config,
        exclude=exclude,
        extend_exclude=extend_exclude,
        force_exclude=force_exclude,
        respect_gitignore=respect_gitignore,
        stdin_filename=stdin_filename,
        changed_since=changed_since,
        baseline=baseline,
        no_baseline=no_baseline,
        write_baseline=write_baseline,
    )
    if write_baseline and (diff or output or report_format is not options.Format.TEXT):
        raise UserError("--write-baseline makes no report; leave out --diff, --format and --output")
    reporter, effort = Reporter(report_format, output), Effort(jobs, no_cache)
    if plan is not None:
        if scope != Scope():
            raise UserError("--plan takes no option on files or baselines; use the settings")
        if select or extend_select or ignore or rule_files or target or written_for or diff:
            raise UserError("--plan takes its rules from the plan; for a patch, use `apply --diff`")
        from migrate.cli.plan_job import PlanJob  # Slow to import.

        PlanJob(plan, paths, reporter, effort, unsafe=bool(unsafe_fixes)).check()
    job = RuleJob(paths, reporter, scope, effort)
    job.add_rules(rule_files or ())
    selection = Selection(
        select or (), ignore or (), target or (), written_for or (), extend_select or ()
    )
    unsafe = job.allows_unsafe(unsafe_fixes)
    result = job.migrate(selection, None, unsafe=unsafe) if diff else job.check(selection)
    job.finish(result, diff=diff)
