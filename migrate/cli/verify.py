"""The `verify` command."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from migrate.cli.options import Backend, BackendOption
from migrate.errors import Status, UserError
from migrate.verify.verdict import Verdict


class _Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def verify(
    command: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help="The command to run twice.")
    ],
    before: Annotated[
        str | None, typer.Option(metavar="DIR_OR_GIT_REF", help="The tree before the change.")
    ] = None,
    after: Annotated[Path, typer.Option(metavar="DIR", help="The tree after the change.")] = Path(),
    before_python: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="The interpreter or environment for the old side. Without --before, both sides "
            "run the same tree.",
        ),
    ] = None,
    reference: Annotated[
        str | None, typer.Option(metavar="MODULE", help="Compare this library with the runtime.")
    ] = None,
    backend: BackendOption = Backend.NUMPY,
    output_format: Annotated[
        _Format, typer.Option("--format", help="The form of the report.")
    ] = _Format.TEXT,
) -> None:
    """Run a command in two trees, or on a library and on the runtime, and compare behaviour."""
    from rich.console import Console

    from migrate.report.verdict import print_verdict

    try:
        with Console(stderr=True).status("Running the command on both sides"):
            verdict = _compare(command, before, after, before_python, reference, backend)
    except UserError as error:
        if output_format is _Format.JSON:
            _print_json(None, [{"path": str(after), "message": str(error)}])
        raise
    if output_format is _Format.JSON:
        _print_json(verdict, [])
    else:
        print_verdict(Console(), verdict)
    raise typer.Exit(Status.DONE if verdict.passed else Status.REMAINS)


def _compare(
    command: list[str],
    before: str | None,
    after: Path,
    before_python: Path | None,
    reference: str | None,
    backend: Backend,
) -> Verdict:
    from migrate.config import load_settings
    from migrate.verify.reference import verify_reference
    from migrate.verify.trees import verify_trees

    settings = load_settings([after]).verify
    if before is None and before_python is not None:
        before = str(after)
    if before is not None and reference is None:
        return verify_trees(before, after, command, settings, before_python, backend)
    if reference is not None and before is None:
        return verify_reference(reference, after, command, settings, backend)
    raise UserError(
        "verify needs either --before or --reference; --before-python goes with the first"
    )


def _print_json(verdict: Verdict | None, errors: list[dict[str, str]]) -> None:
    report = {
        "version": 1,
        "findings": [each.to_finding() for each in verdict.differences] if verdict else [],
        "errors": errors,
        "verification": verdict.to_json() if verdict else None,
    }
    print(json.dumps(report, indent=2))
