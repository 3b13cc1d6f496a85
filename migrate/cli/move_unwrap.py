"""`move-unwrap`."""

from typing import Annotated

import typer

from codemods.refactorings.requests import MoveUnwrap
from migrate.cli import options
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter


def move_unwrap(
    function: Annotated[
        str, typer.Argument(metavar="FUNCTION", help="The function that converts an argument.")
    ],
    caller: Annotated[
        str, typer.Option("--from", metavar="CALLER", help="The shared caller that applies it now.")
    ],
    callees: Annotated[
        list[str],
        typer.Option(
            "--to", metavar="CALLEE[,CALLEE...]", help="The callees that are to apply it on entry."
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
    """Move an argument conversion from a shared caller into the callees that need it."""
    request = MoveUnwrap(function, caller, tuple(",".join(callees).split(",")))
    job = Job(paths, Reporter(report_format, output))
    job.finish(job.refactor(request, verify, unsafe=unsafe_fixes), diff=diff)
