"""The command line. Each command is a thin module of its own."""

import atexit
import gc
import io
import shutil
import sys
from typing import Annotated

import typer

from codemods.model import RequestError, SourceError
from migrate.cli.commands import SUMMARIES, LazyGroup
from migrate.errors import Status, UserError
from migrate.report.terminal import Terminal


def _has_room_for_panels() -> bool:
    """Typer's panels cut off names on a narrow screen, and are bold even with `NO_COLOR`."""
    terminal = Terminal()
    return terminal.can_animate and terminal.width >= 80


app = typer.Typer(
    name="tensor-migrate",
    cls=LazyGroup,
    help="Rewrite code that uses a tensor API, and show by running it that the meaning held.",
    no_args_is_help=True,
    rich_markup_mode="rich" if _has_room_for_panels() else None,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "terminal_width": min(shutil.get_terminal_size((100, 24)).columns, 100) - 1,
    },
    pretty_exceptions_enable=False,
)
for _name, _summary in SUMMARIES.items():
    app.command(_name, help=_summary)(lambda: None)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib import metadata  # Slow to import.

        try:
            print("tensor-migrate", metadata.version("tensor-migrate"))
        except metadata.PackageNotFoundError:
            print("tensor-migrate (not installed)")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool,
        typer.Option(
            "--version", "-V", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Holds the options that come before any command."""


def main() -> None:
    """Run the command in `sys.argv`. Bad input ends in a message and status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Source text may not fit the locale.
    gc.set_threshold(300_000, 0, 0)  # Trees are millions of objects. The engine picks most times.
    atexit.register(gc.freeze)  # Nor is it worth looking for garbage among them at the end.
    try:
        app(prog_name="tensor-migrate")
    except (UserError, RequestError, SourceError) as error:
        Terminal(stderr=True, soft_wrap=True).print(f"error: {error}")
        sys.exit(Status.ERROR)
