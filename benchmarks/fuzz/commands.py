"""Run the tool's commands in this process, on a project in the current folder."""

import io
import os
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.fuzz.seeds import Files
from codemods.model import RequestError, SourceError
from migrate import selection
from migrate.cache import cache as keeping
from migrate.cli.commands import build
from migrate.errors import Status, UserError
from migrate.own_rules import plugins
from migrate.transaction.journal import FOLDER

_MAX_REMEMBERED = 60
_command = cache(build)


@dataclass(frozen=True)
class Run:
    """What one command did."""

    status: object
    stdout: bytes
    stderr: str
    files: Files
    """The project afterwards."""


def write(folder: Path, files: Files) -> None:
    """Create a project."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def snapshot() -> Files:
    """The project's files, without the tool's own folder."""
    found = {}
    for folder, folders, names in os.walk("."):
        folders[:] = [each for each in folders if each != FOLDER]
        found |= {str(path): path.read_bytes() for path in (Path(folder, each) for each in names)}
    return found


def reuse_preparations() -> None:
    """From now on, do once what every command repeats but no input can change.

    It would take longer than the work on a small input.
    """
    selection.builtin_rules = _remembered(selection.builtin_rules)
    plugins.entry_points = _remembered(plugins.entry_points)
    keeping.tool_key = _remembered(keeping.tool_key)


def _remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like `functools.cache`, for arguments that cannot be hashed."""
    results: dict[str, Any] = {}

    def recall(*arguments: object) -> Any:
        if (key := repr(arguments)) not in results:
            if len(results) > _MAX_REMEMBERED:
                results.clear()
            results[key] = function(*arguments)
        return results[key]

    return recall


def run(command: Sequence[str]) -> Run:
    """Run a command as `main` does. What would be a traceback is raised."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in range(2))
    name, *arguments = command
    status: object = None
    with redirect_stdout(out), redirect_stderr(err):
        try:
            _command(name).main(arguments, prog_name="tensor-migrate")
        except SystemExit as stop:
            status = stop.code
        except (UserError, RequestError, SourceError) as error:
            print(f"error: {error}", file=err)
            status = Status.ERROR
    out.seek(0)
    err.seek(0)
    return Run(status, out.buffer.read(), err.read(), snapshot())
