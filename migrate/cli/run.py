"""`run`."""

from migrate import engine
from migrate.assumptions import Assumptions
from migrate.cli import options
from migrate.cli.job import Job
from migrate.report.progress import track
from migrate.selection import select_rules


def run(
    paths: options.Paths = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    target: options.Target = None,
    written_for: options.WrittenFor = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    backend: options.BackendOption = options.Backend.NUMPY,
    report_format: options.ReportFormat = options.Format.TEXT,
) -> None:
    """Apply the selected rules in place."""
    job = Job(paths, report_format)
    assumptions = Assumptions.of(job.settings, target or (), written_for or ())
    releases = assumptions.releases
    rules = select_rules(job.settings, select or (), ignore or (), releases)
    if verify is None:
        result = engine.migrate(job.codebase, job.reader, rules, track, unsafe=unsafe_fixes)
    else:
        result = job.migrate_verified(rules, releases, verify, backend, unsafe=unsafe_fixes)
    result.libraries = assumptions.report(rules, result.entries)
    job.finish(result, diff=diff)
