"""`run`."""

from migrate.cli import options, prompt
from migrate.cli.job import Effort
from migrate.cli.reporter import Reporter
from migrate.cli.rule_job import RuleJob, Scope
from migrate.errors import UserError
from migrate.review import Review
from migrate.selection import Selection


def run(
    paths: options.Paths = None,
    select: options.Select = None,
    extend_select: options.ExtendSelect = None,
    ignore: options.Ignore = None,
    rule_files: options.RuleFiles = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixesOrSetting = None,
    interactive: options.Interactive = False,
    verify: options.Verify = None,
    backend: options.BackendOption = options.Backend.NUMPY,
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
) -> None:
    """Apply the selected rules in place."""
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
    )
    if interactive and scope.piped_file(paths or ()):
        raise UserError("--interactive reads its answers from stdin, so it does not go with `-`")
    if verify and scope.piped_file(paths or ()):
        raise UserError("standard input cannot be combined with --verify")
    job = RuleJob(paths, Reporter(report_format, output), scope, Effort(jobs, no_cache))
    job.add_rules(rule_files or ())
    job.review = Review(prompt.ask) if interactive else None
    selection = Selection(
        select or (), ignore or (), target or (), written_for or (), extend_select or ()
    )
    result = job.migrate(selection, verify, backend, unsafe=job.allows_unsafe(unsafe_fixes))
    job.finish_fixing(result, diff=diff)
