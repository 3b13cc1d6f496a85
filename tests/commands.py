"""Run the command line in this process."""

import json

from typer.testing import CliRunner

from migrate.cli import app


def invoke(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def report(*arguments):
    """The exit status and the JSON report of a command."""
    result = invoke(*arguments, "--format", "json")
    return result.exit_code, json.loads(result.stdout)
