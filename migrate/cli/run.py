"""`run`."""

from migrate.cli import options
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter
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
    verify: options.Verify = None,
    backend: options.BackendOption = options.Backend.NUMPY,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
) -> None:
    """Apply the selected rules in place."""
    job = Job(paths, Reporter(report_format, output))
    job.add_rules(rule_files or ())
    selection = Selection(select or (), ignore or (), target or (), written_for or ())
    job.finish(job.migrate(selection, verify, backend, unsafe=unsafe_fixes), diff=diff)
