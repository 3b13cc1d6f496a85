"""Runs the user's command once in the workspace, with the probe loaded."""

import contextlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from migrate.errors import UserError
from migrate.verify.records import Trace, read_trace
from migrate.verify.settings import VerifySettings
from migrate.verify.source_map import SourceMap, Sources
from migrate.verify.workspace import Workspace

Command = str | Sequence[str]
"""A line for the shell, or a program with its arguments."""

_PROBE = "_tensor_migrate_probe"
_SITECUSTOMIZE = f"import {_PROBE}.boot\n\n{_PROBE}.boot.start(__file__.rpartition('/')[0])\n"
_SHELL_COULD_NOT_START = (126, 127)
_TAIL_BYTES = 1500


@dataclass(frozen=True)
class Run:
    """What one run of the command did."""

    status: int | None
    """None if it ran out of time."""
    stdout: Path
    stderr: Path
    trace: Trace

    def tail(self) -> str:
        """The last lines that it printed."""
        with (self.stderr if self.stderr.stat().st_size else self.stdout).open("rb") as file:
            start = file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = file.read().decode(errors="replace").splitlines()
        return "\n".join(lines[1:] if start else lines)


@dataclass(frozen=True)
class Runner:
    """Runs one command in whatever copy the workspace holds."""

    workspace: Workspace
    command: Command
    settings: VerifySettings
    library: str = ""
    """The module that is compared with the runtime, if any."""

    def run(
        self, side: Sources, sources: SourceMap, stand_in: Mapping[str, object] | None = None
    ) -> Run:
        """Run the copy, whose files are `side`."""
        folder = Path(tempfile.mkdtemp(prefix="run-", dir=self.workspace.scratch))
        stdout, stderr, records = folder / "stdout", folder / "stderr", folder / "records"
        records.mkdir()
        plan = {
            "root": str(self.workspace.copy_of(self.workspace.root)),
            "copies": [list(map(str, pair)) for pair in self.workspace.copies.items()],
            "records": str(records),
            "stdout": str(stdout),
            "adapters": self.settings.adapters,
            "library": self.library,
            "stand_in": stand_in,
            **_watch_list(side, sources),
        }
        status = self._execute(self._prepare(plan), stdout, stderr)
        run = Run(status, stdout, stderr, read_trace(records))
        if isinstance(self.command, str) and status in _SHELL_COULD_NOT_START:
            raise UserError(f"cannot start `{self.command}`: {run.tail()}")
        return run

    def _prepare(self, plan: Mapping[str, object]) -> dict[str, str]:
        """Install the probe with its plan, and return the environment that loads it."""
        site, temporary = self.workspace.scratch / "site", self.workspace.scratch / "scratch-tmp"
        for folder in (site, temporary):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
        shutil.copytree(Path(__file__).with_name("probe"), site / _PROBE)
        (site / "sitecustomize.py").write_text(_SITECUSTOMIZE, encoding="utf-8")
        (site / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
        inherited = {name: self.workspace.redirect(value) for name, value in os.environ.items()}
        inherited.pop("PYTHONPYCACHEPREFIX", None)
        return inherited | {
            "PYTHONPATH": os.pathsep.join(filter(None, [str(site), inherited.get("PYTHONPATH")])),
            "PYTHONHASHSEED": "0",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONUNBUFFERED": "1",
            "PWD": str(self.workspace.cwd),
            "TMPDIR": str(temporary),
        }

    def _arguments(self) -> list[str]:
        """The command, aimed at the copy. One that sets `PYTHONPATH` keeps the probe on it."""
        keep = f"PYTHONPATH={self.workspace.scratch / 'site'}{os.pathsep}"
        words = ["/bin/sh", "-c", self.command] if isinstance(self.command, str) else self.command
        return [self.workspace.redirect(word).replace("PYTHONPATH=", keep) for word in words]

    def _execute(self, environment: dict[str, str], stdout: Path, stderr: Path) -> int | None:
        with stdout.open("wb") as out, stderr.open("wb") as err:
            try:
                process = subprocess.Popen(
                    self._arguments(),
                    cwd=self.workspace.cwd,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=out,
                    stderr=err,
                    start_new_session=True,
                )
            except OSError as error:
                shown = shlex.join(self.command)
                raise UserError(f"cannot start `{shown}`: {error.strerror}") from error
        try:
            return process.wait(self.settings.timeout)
        except subprocess.TimeoutExpired:
            return None
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _watch_list(side: Sources, sources: SourceMap) -> dict[str, object]:
    """The part of the probe's plan that says where the change is."""
    statements, watched = {}, {}
    paths = [path for path in sources.changed_files if path in side.files]
    for path in paths:
        scopes = side.outline(path).scopes.values()
        statements[path] = [
            (line, statement.line)
            for scope in scopes
            for statement in scope.statements
            for line in statement.lines[1:]
        ]
        watched[path] = [
            (scope.name.rpartition(".")[2].partition("#")[0], scope.lines.start)
            for scope in scopes
            if scope.is_function and sources.is_rewritten(path, scope.name)
        ]
    modules = list(filter(None, map(side.module_name, paths)))
    return {"statements": statements, "watched": watched, "changed_modules": modules}
