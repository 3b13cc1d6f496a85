"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from codemods.releases import DEFAULT_TARGETS, dotted
from migrate.cli.completion import rule_names
from migrate.errors import UserError
from migrate.report.formats import Format as Format


class PlainFormat(StrEnum):
    """The form of a listing that has no findings."""

    TEXT = "text"
    JSON = "json"


class Backend(StrEnum):
    """The array library that the reference runtime computes with."""

    NUMPY = "numpy"
    CUPY = "cupy"


def _command(value: str | None) -> str | None:
    if value is not None and not value.strip():
        raise UserError("--verify needs a command")
    return value


Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help="Files and folders. Default: the current folder."),
]
Select = Annotated[
    list[str] | None,
    typer.Option(
        "--select",
        metavar="RULES",
        help="Comma-separated rules or packs. Default: all.",
        autocompletion=rule_names,
    ),
]
Ignore = Annotated[
    list[str] | None,
    typer.Option(
        "--ignore",
        metavar="RULES",
        help="Comma-separated rules or packs to leave out.",
        autocompletion=rule_names,
    ),
]
RuleFiles = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="Add the rules of a file. May be repeated."),
]
Target = Annotated[
    list[str] | None,
    typer.Option(
        "--target",
        metavar="LIB=VERSION",
        help="The oldest release that the result must run on. Default: "
        + ", ".join(f"{name}={dotted(release)}" for name, release in DEFAULT_TARGETS.items()),
    ),
]
WrittenFor = Annotated[
    list[str] | None,
    typer.Option(
        "--written-for",
        metavar="LIB=VERSION",
        help="The release that the code was written for. Turns on the rules for calls that now "
        "mean something else. Default: an exact pin in the project's requirements.",
    ),
]
Diff = Annotated[
    bool, typer.Option("--diff", help="Print a patch and write nothing. Exit 1 if it is not empty.")
]
UnsafeFixes = Annotated[
    bool,
    typer.Option("--unsafe-fixes", help="Also apply fixes that rest on an unproven assumption."),
]
Interactive = Annotated[
    bool, typer.Option("--interactive", "-i", help="Show each fix and ask whether to apply it.")
]
Verify = Annotated[
    str | None,
    typer.Option(
        "--verify",
        metavar="COMMAND",
        help="Run COMMAND on a rewritten copy, and write only what it does not contradict.",
        callback=_command,
    ),
]
ReportFormat = Annotated[
    Format, typer.Option("--format", "--output-format", help="The form of the report.")
]
ListFormat = Annotated[PlainFormat, typer.Option("--format", help="The form of the listing.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "--output-file", "-o", metavar="FILE", help="Write the report to this file."
    ),
]
BackendOption = Annotated[
    Backend,
    typer.Option("--backend", help="What the reference runtime computes with. CuPy needs a GPU."),
]
