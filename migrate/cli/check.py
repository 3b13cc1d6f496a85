"""`check`."""

from migrate import engine
from migrate.assumptions import Assumptions
from migrate.cli import options
from migrate.cli.job import Job
from migrate.report.progress import track
from migrate.selection import select_rules


def check(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    report_format: options.ReportFormat = options.Format.TEXT,
) -> None:
    """Report what is left to migrate. Write nothing."""
    job = Job(paths, report_format)
    assumptions = Assumptions.of(job.settings, target or (), written_for or ())
    rules = select_rules(job.settings, select or (), ignore or (), assumptions.releases)
    if diff:
        result = engine.migrate(job.codebase, job.reader, rules, track, unsafe=unsafe_fixes)
    else:
        result = engine.check(job.codebase, job.reader, rules, track)
    result.libraries = assumptions.report(rules, result.entries)
    job.finish(result, diff=diff)
