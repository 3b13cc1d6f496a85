"""`move-method`."""

from typing import Annotated

import typer

from codemods.refactorings.requests import MoveMethod
from migrate.cli import options
from migrate.cli.job import Job
from migrate.cli.reporter import Reporter


def move_method(
    method: Annotated[
        str,
        typer.Argument(
            metavar="CLASS.METHOD[,METHOD...]",
            help="The methods to move. METHOD(TYPES) selects one C++ overload.",
        ),
    ],
    destination: Annotated[
        str,
        typer.Argument(
            metavar="DEST",
            help="The handle class that holds a CLASS. For a static method, also a dotted module "
            "or a header, created if missing.",
        ),
    ],
    paths: options.Paths = None,
    via: Annotated[
        str | None,
        typer.Option("--via", metavar="FIELD", help="The field of DEST that holds the CLASS."),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="The function's name in a module or header."),
    ] = None,
    accessors: Annotated[
        list[str] | None,
        typer.Option(
            "--accessor",
            metavar="FIELD=GETTER[,SETTER]",
            help="C++: the methods that stand in for a private field. May be repeated.",
        ),
    ] = None,
    diff: options.Diff = False,
    unsafe_fixes: options.UnsafeFixes = False,
    verify: options.Verify = None,
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
    jobs: options.UnusedJobs = None,
    no_cache: options.UnusedNoCache = False,
) -> None:
    """Move methods from an implementation class to its handle, or static ones to a module."""
    request = MoveMethod(method, destination, via, tuple(accessors or ()), name)
    job = Job(paths, Reporter(report_format, output))
    job.finish(job.refactor(request, verify, unsafe=unsafe_fixes), diff=diff)
