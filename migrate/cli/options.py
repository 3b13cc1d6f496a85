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
ExtendSelect = Annotated[
    list[str] | None,
    typer.Option(
        "--extend-select", metavar="RULES", help="Rules or packs to add to the selection."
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
_UNSAFE_HELP = "Also apply fixes that rest on an unproven assumption."
UnsafeFixes = Annotated[bool, typer.Option("--unsafe-fixes", help=_UNSAFE_HELP)]
Interactive = Annotated[
    bool, typer.Option("--interactive", "-i", help="Show each fix and ask whether to apply it.")
]
UnsafeFixesOrSetting = Annotated[
    bool | None,
    typer.Option("--unsafe-fixes/--no-unsafe-fixes", help=_UNSAFE_HELP, show_default=False),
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
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        metavar="N",
        min=1,
        help="Apply rules in at most N processes. Default: one for each usable core.",
        show_default=False,
    ),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
_UNUSED_HELP = "Accepted as on `run`. It changes nothing here."
UnusedJobs = Annotated[int | None, typer.Option("--jobs", metavar="N", min=1, help=_UNUSED_HELP)]
UnusedNoCache = Annotated[bool, typer.Option("--no-cache", help=_UNUSED_HELP)]


def _scope(name: str, meaning: str, metavar: str | None = None) -> object:
    panel = "Files and baselines"
    return typer.Option(
        name, help=meaning, metavar=metavar, show_default=False, rich_help_panel=panel
    )


Config = Annotated[Path | None, _scope("--config", "Read the settings from this file.", "FILE")]
Exclude = Annotated[
    list[str] | None, _scope("--exclude", "Comma-separated paths to leave out.", "PATTERNS")
]
ExtendExclude = Annotated[
    list[str] | None,
    _scope("--extend-exclude", "Paths to leave out beside those in the settings.", "PATTERNS"),
]
ForceExclude = Annotated[
    bool | None,
    _scope(
        "--force-exclude/--no-force-exclude", "Leave excluded paths out even if they are named."
    ),
]
RespectGitignore = Annotated[
    bool | None,
    _scope(
        "--respect-gitignore/--no-respect-gitignore", "Leave out what git ignores. Default: on."
    ),
]
StdinFilename = Annotated[
    Path | None,
    _scope("--stdin-filename", "The file that standard input (`-`) stands for.", "FILE"),
]
ChangedSince = Annotated[
    str | None,
    _scope("--changed-since", "Only files changed since the merge base with this ref.", "GIT_REF"),
]
BaselineFile = Annotated[
    Path | None, _scope("--baseline", "Do not report the findings recorded in this file.", "FILE")
]
NoBaseline = Annotated[bool, _scope("--no-baseline", "Report the findings in the baseline too.")]
WriteBaseline = Annotated[
    Path | None, _scope("--write-baseline", "Record the findings in this file, and exit 0.", "FILE")
]
