"""`rename-method`."""

from typing import Annotated

import typer

from codemods.refactorings.requests import RenameMethod
from migrate.cli import options
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter


def rename_method(
    method: Annotated[
        str,
        typer.Argument(
            metavar="CLASS.METHOD",
            help="The method to rename. METHOD(TYPES) selects one C++ overload.",
        ),
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Its new name.")],
    paths: options.Paths = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
    jobs: options.UnusedJobs = None,
    no_cache: options.UnusedNoCache = False,
) -> None:
    """Rename a method, its overrides and its uses."""
    job = Job(paths, Reporter(report_format, output))
    job.finish(job.refactor(RenameMethod(method, new), verify, unsafe=unsafe_fixes), diff=diff)
