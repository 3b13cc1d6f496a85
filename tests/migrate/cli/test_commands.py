"""Commands are built on demand and read their arguments quickly, and nobody can tell."""

import random
from importlib import import_module
from inspect import signature

import pytest
import typer
from typer.core import TyperCommand
from typer.testing import CliRunner

from migrate.cli.commands import SUMMARIES, build
from migrate.cli.quick import QuickCommand

VALUES = ["json", "numpy", "a.py", ".", "-", "", " ", "0", "2", "-1", "1.0", "é,b", "JSON", "--"]


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_command_is_listed_with_its_own_words(name):
    assert build(name).help == SUMMARIES[name]


def outcome(name, command_class, arguments):
    """What the command is called with, or else what the user is told."""
    identifier, calls = name.replace("-", "_"), []
    function = getattr(import_module(f"migrate.cli.{identifier}"), identifier)

    def record(**given):
        bound = signature(function).bind(**given)
        bound.apply_defaults()
        calls.append(repr(bound.arguments))

    record.__signature__, record.__annotations__ = signature(function), function.__annotations__
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=command_class)(record)
    result = CliRunner().invoke(app, arguments)
    return calls, result.exit_code, result.output, repr(result.exception)


@pytest.mark.parametrize("name", SUMMARIES)
def test_arguments_mean_what_they_mean_to_typer(name):
    chance, parameters = random.Random(0), build(name).params
    options = [each for each in parameters if each.opts[0].startswith("-")]
    required = [
        word
        for each in parameters
        if each.required
        for word in ([each.opts[0], "x"] if each in options else ["x"])
    ]
    lines = [[], ["--help"], ["--nothing"], required, [*required, "a.py", "b"]]
    for each in options * 2:
        value = [] if each.is_flag else [chance.choice(VALUES)]
        lines.append([*required, *[chance.choice(each.opts + each.secondary_opts), *value] * 2])
    lines += ([*required, "--format", "json"], [*required, "--jobs", "2"], ["--jobs=0"])
    for line in lines:
        assert outcome(name, QuickCommand, line) == outcome(name, TyperCommand, line), line
