"""`move-method`."""

from typing import Annotated

import typer

from codemods.model import Language, RequestError, SourceError
from migrate import engine
from migrate.cli import options
from migrate.cli.job import Job
from migrate.results import Result


def move_method(
    method: Annotated[
        str,
        typer.Argument(
            metavar="CLASS.METHOD[,METHOD...]",
            help="The methods to move. METHOD(TYPES) selects one C++ overload.",
        ),
    ],
    destination: Annotated[
        str, typer.Argument(metavar="DEST", help="The handle class that holds a CLASS.")
    ],
    paths: options.Paths = None,
    via: Annotated[
        str | None,
        typer.Option("--via", metavar="FIELD", help="The field of DEST that holds the CLASS."),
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
) -> None:
    """Move methods from an implementation class to its handle, and rewrite their uses."""
    # Only this command needs these.
    from codemods.refactorings import lookup
    from codemods.refactorings.cpp.move_method import move_method as move_in_cpp
    from codemods.refactorings.move_method import move_method as move_in_python

    job = Job(paths, report_format)
    if job.unlisted:  # Uses that nobody can see would break.
        job.finish(Result(), diff=diff)
    owner, selectors = lookup.split_selectors(method)
    request = job.codebase, method, destination
    try:
        if lookup.language_of(job.codebase, owner, destination) is Language.CPP:
            outcome = move_in_cpp(*request, via=via, accessors=accessors or (), unsafe=unsafe_fixes)
        elif accessors:
            raise RequestError(f"--accessor is for C++, but `{owner}` is not a C++ class")
        else:
            outcome = move_in_python(*request, via=via, unsafe=unsafe_fixes)
        result = engine.result_of(outcome, job.reader)
    except SourceError as error:
        result = Result(errors=[error])
    if result.changes:
        job.note_other_mentions([each.name for each in selectors])
    job.verify(result, verify)
    job.finish(result, diff=diff)
