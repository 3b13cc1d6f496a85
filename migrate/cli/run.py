"""`run`."""

from pathlib import Path

from migrate.cli import options, prompt
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter
from migrate.errors import UserError
from migrate.review import Review
from migrate.selection import Selection


def run(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    rule_files: options.RuleFiles = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    interactive: options.Interactive = False,
    verify: options.Verify = None,
    backend: options.BackendOption = options.Backend.NUMPY,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
) -> None:
    """Apply the selected rules in place."""
    if interactive and Path("-") in (paths or ()):
        raise UserError("--interactive reads its answers from stdin, so it does not go with `-`")
    job = Job(paths, Reporter(report_format, output))
    job.add_rules(rule_files or ())
    job.review = Review(prompt.ask) if interactive else None
    selection = Selection(select or (), ignore or (), target or (), written_for or ())
    job.finish(job.migrate(selection, verify, backend, unsafe=unsafe_fixes), diff=diff)
