"""`remove-flag`."""

from typing import Annotated

import typer

from codemods.refactorings.requests import RemoveFlag
from migrate.cli import options
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter


def remove_flag(
    flag: Annotated[
        str,
        typer.Argument(
            metavar="FUNCTION.PARAMETER=VALUE",
            help="The parameter, and the Python literal that it is to have for good.",
        ),
    ],
    paths: options.Paths = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
    jobs: options.UnusedJobs = None,
    no_cache: options.UnusedNoCache = False,
) -> None:
    """Fix a flag to a value, fold its branches, and delete what becomes dead."""
    job = Job(paths, Reporter(report_format, output))
    job.finish(job.refactor(RemoveFlag(flag), verify, unsafe=unsafe_fixes), diff=diff)
