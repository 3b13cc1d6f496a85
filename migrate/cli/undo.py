"""`undo`."""

from pathlib import Path
from typing import Annotated

import typer

from migrate import transaction
from migrate.cli import options
from migrate.cli.job import recover_aloud
from migrate.config import load_settings
from migrate.errors import Status, UserError
from migrate.report.paths import shown
from migrate.report.terminal import Terminal


def undo(
    path: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="A place in the project.", show_default=False),
    ] = Path(),
    config: options.Config = None,
) -> None:
    """Restore the files of the last write, unless one was edited since."""
    if not path.exists():
        raise UserError(f"{path}: no such file or folder")
    root, console = load_settings([path], config).root, Terminal(soft_wrap=True)
    recover_aloud(root)
    try:
        entries = transaction.undo(root)
    except transaction.Declined as reasons:
        console.print(f"{reasons}\nNothing was undone.")
        raise typer.Exit(Status.REMAINS) from None
    for entry in entries:
        console.print(f"{'Removed' if entry.old is None else 'Restored'} {shown(entry.path)}")
    if not entries:
        console.print("Nothing to undo.")
