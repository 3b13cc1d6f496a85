"""The command line. Each command is a thin module of its own."""

import sys

import typer

from codemods.model import RequestError, SourceError
from migrate.errors import Status, UserError

app = typer.Typer(
    name="tensor-migrate",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _describe() -> None:
    """Rewrite code that uses a tensor API, and show by running it that the meaning held."""


def main() -> None:
    """Run the command in `sys.argv`. Bad input ends in a message and status 2."""
    try:
        app(prog_name="tensor-migrate")
    except (UserError, RequestError, SourceError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(Status.ERROR)
