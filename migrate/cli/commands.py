"""The table of commands. Only the one that is asked for is imported and built."""

from importlib import import_module
from typing import Any

import typer
from typer.core import MarkupMode, TyperGroup
from typer.main import get_command

from migrate.cli.quick import QuickCommand

SUMMARIES = {
    "run": "Apply the selected rules in place.",
    "check": "Report what is left to migrate. Write nothing.",
    "move-method": "Move methods from an implementation class to its handle, or static ones to a "
    "module.",
    "move-unwrap": "Move an argument conversion from a shared caller into the callees that need "
    "it.",
    "rename-method": "Rename a method, its overrides and its uses.",
    "apply": "Run the steps of a plan in order, skipping those that are done.",
    "remove-flag": "Fix a flag to a value, fold its branches, and delete what becomes dead.",
    "verify": "Run a command in two trees, or on a library and on the runtime, and compare "
    "behaviour.",
    "undo": "Restore the files of the last write, unless one was edited since.",
    "rules": "List the rules, explain one, or test your own.",
}
"""What `--help` lists. Each command is the function of its name in the module of its name."""


def build(name: str, markup: MarkupMode = None) -> Any:
    """A command with all its options. Its class is Click's, or that of Typer's copy of Click."""
    identifier = name.replace("-", "_")
    app = typer.Typer(add_completion=False, rich_markup_mode=markup)
    function = getattr(import_module(f"migrate.cli.{identifier}"), identifier)
    app.command(name, cls=QuickCommand)(function)
    return get_command(app)


class LazyGroup(TyperGroup):
    """Holds a placeholder for each command until the command line names it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Read the options before the command."""
        if args and args[0] in SUMMARIES:
            # None is given, and validating their defaults would import Pydantic.
            self.params, self.add_help_option = [], False
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Find the command that the first argument names."""
        if args and args[0] in SUMMARIES:
            self.add_command(build(args[0], self.rich_markup_mode))
        return super().resolve_command(ctx, args)
