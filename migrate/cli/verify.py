"""The `verify` command."""

from pathlib import Path
from typing import Annotated

import typer

from codemods.model import SourceError
from migrate.cli import options
from migrate.cli.job import recover_aloud
from migrate.cli.options import Backend, BackendOption
from migrate.cli.reporter import Reporter
from migrate.errors import Status, UserError
from migrate.report.json import dumps
from migrate.results import Result
from migrate.verify.system import check_system
from migrate.verify.verdict import Verdict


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
    report_format: options.ReportFormat = options.Format.TEXT,
    output: options.Output = None,
    jobs: options.UnusedJobs = None,
    no_cache: options.UnusedNoCache = False,
) -> None:
    """Run a command in two trees, or on a library and on the runtime, and compare behaviour."""
    from migrate.report.terminal import Terminal
    from migrate.report.verdict import conclusion, print_verdict

    reporter = Reporter(report_format, output)
    result = Result(root=after.resolve())
    try:
        with Terminal(stderr=True).working("Running the command on both sides"):
            verdict = _compare(command, before, after, before_python, reference, backend)
    except UserError as error:
        result.errors.append(SourceError(result.root, str(error)))
        errors = [{"path": str(after), "message": str(error)}]
        reporter.publish(result, "Nothing was compared.", lambda: _to_json(None, errors))
        raise
    result.verdict = verdict
    print_verdict(reporter.console(), verdict)
    reporter.publish(result, conclusion(verdict).plain, lambda: _to_json(verdict, []))
    raise typer.Exit(Status.DONE if verdict.passed else Status.REMAINS)


def _compare(
    command: list[str],
    before: str | None,
    after: Path,
    before_python: Path | None,
    reference: str | None,
    backend: Backend,
) -> Verdict:
    check_system()
    from migrate.config import load_settings
    from migrate.verify.reference import verify_reference
    from migrate.verify.trees import verify_trees

    project = load_settings([after])
    recover_aloud(project.root)
    settings = project.verify
    if before is None and before_python is not None:
        before = str(after)
    if before is not None and reference is None:
        return verify_trees(before, after, command, settings, before_python, backend)
    if reference is not None and before is None:
        return verify_reference(reference, after, command, settings, backend)
    raise UserError(
        "verify needs either --before or --reference; --before-python goes with the first"
    )


def _to_json(verdict: Verdict | None, errors: list[dict[str, str]]) -> str:
    report = {
        "version": 1,
        "findings": [each.to_finding() for each in verdict.differences] if verdict else [],
        "errors": errors,
        "verification": verdict.to_json() if verdict else None,
    }
    return dumps(report)
