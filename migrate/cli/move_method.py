"""`move-method`."""

from typing import Annotated

import typer

from codemods.model import SourceError
from migrate import engine
from migrate.cli import options
from migrate.cli.job import Job
from migrate.results import Result


def move_method(
    method: Annotated[
        str, typer.Argument(metavar="CLASS.METHOD[,METHOD...]", help="The methods to move.")
    ],
    destination: Annotated[
        str, typer.Argument(metavar="DEST", help="The handle class that holds a CLASS.")
    ],
    paths: options.Paths = None,
    via: Annotated[
        str | None,
        typer.Option("--via", metavar="FIELD", help="The field of DEST that holds the CLASS."),
    ] = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    report_format: options.ReportFormat = options.Format.TEXT,
) -> None:
    """Move methods from an implementation class to its handle, and rewrite their uses."""
    from codemods.refactorings.move_method import move_method as move  # Only this command needs it.

    job = Job(paths, report_format)
    if job.unlisted:  # Uses that nobody can see would break.
        job.finish(Result(), diff=diff)
    try:
        outcome = move(job.codebase, method, destination, via=via, unsafe=unsafe_fixes)
        result = engine.result_of(outcome, job.reader)
    except SourceError as error:
        result = Result(errors=[error])
    if result.changes:
        job.note_other_mentions(method.replace("::", ".").rpartition(".")[2].split(","))
    job.verify(result, verify)
    job.finish(result, diff=diff)
