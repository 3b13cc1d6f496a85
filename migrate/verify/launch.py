"""Runs the user's command once in the workspace, with the probe loaded."""

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from migrate.errors import UserError
from migrate.verify.workspace import Workspace

Command = str | Sequence[str]
"""A line for the shell, or a program with its arguments."""

_PROBE = "_tensor_migrate_probe"
_SITECUSTOMIZE = f"import {_PROBE}.boot\n\n{_PROBE}.boot.start(__file__.rpartition('/')[0])\n"
_SHELL_COULD_NOT_START = (126, 127)
_TAIL_BYTES = 1500


@dataclass(frozen=True)
class Launched:
    """What one run of the command left behind."""

    status: int | None
    """None if it ran out of time."""
    stdout: Path
    stderr: Path
    records: Path
    """The folder that the probe wrote to."""
    problems: tuple[str, ...]
    """The reasons why the run cannot be trusted."""

    def tail(self) -> str:
        """The last lines that it printed."""
        with (self.stderr if self.stderr.stat().st_size else self.stdout).open("rb") as file:
            start = file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = file.read().decode(errors="replace").splitlines()
        return "\n".join(lines[1:] if start else lines)


def launch(
    workspace: Workspace,
    command: Command,
    plan: Mapping[str, object],
    timeout: float | None,
    meanwhile: Callable[[], None] | None = None,
    variables: Mapping[str, str] | None = None,
) -> Launched:
    """Run `command` in the copy that `workspace` holds, with a probe that follows `plan`.

    `meanwhile` is called once the command has started. `variables` are added to its environment.
    """
    folder = Path(tempfile.mkdtemp(prefix="run-", dir=workspace.scratch))
    stdout, stderr, records = folder / "stdout", folder / "stderr", folder / "records"
    records.mkdir()
    common = {
        "root": str(workspace.copy_of(workspace.root)),
        "copies": [list(map(str, pair)) for pair in workspace.copies.items()],
        "records": str(records),
        "stdout": str(stdout),
    }
    environment = _prepare(workspace, {**common, **plan}, variables or {})
    with stdout.open("wb") as out, stderr.open("wb") as err:
        try:
            process = subprocess.Popen(
                _arguments(workspace, command),
                cwd=workspace.cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
        except OSError as error:
            raise UserError(f"cannot start `{shlex.join(command)}`: {error.strerror}") from error
    try:
        if meanwhile:
            meanwhile()
        status: int | None = process.wait(timeout)
    except subprocess.TimeoutExpired:
        status = None
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    launched = Launched(status, stdout, stderr, records, ())
    if isinstance(command, str) and status in _SHELL_COULD_NOT_START:
        raise UserError(f"cannot start `{command}`: {launched.tail()}")
    return launched


def _prepare(
    workspace: Workspace, plan: Mapping[str, object], variables: Mapping[str, str]
) -> dict[str, str]:
    """Install the probe with its plan, and return the environment that loads it."""
    site, temporary = workspace.scratch / "site", workspace.scratch / "scratch-tmp"
    for folder in (site, temporary):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
    shutil.copytree(Path(__file__).with_name("probe"), site / _PROBE)
    (site / "sitecustomize.py").write_text(_SITECUSTOMIZE, encoding="utf-8")
    (site / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    inherited = {name: workspace.redirect(value) for name, value in os.environ.items()}
    inherited |= variables
    inherited.pop("PYTHONPYCACHEPREFIX", None)
    return inherited | {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(site), inherited.get("PYTHONPATH")])),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PWD": str(workspace.cwd),
        "TMPDIR": str(temporary),
    }


def _arguments(workspace: Workspace, command: Command) -> list[str]:
    """The command, aimed at the copy. One that sets `PYTHONPATH` keeps the probe on it."""
    keep = f"PYTHONPATH={workspace.scratch / 'site'}{os.pathsep}"
    words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
    return [workspace.redirect(word).replace("PYTHONPATH=", keep) for word in words]
