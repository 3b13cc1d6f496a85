"""Runs the user's command once in the workspace, with the probe loaded."""

import contextlib
import json
import os
import re
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from migrate.errors import UserError
from migrate.verify import supervisor
from migrate.verify.chatter import first_error
from migrate.verify.provenance import Provenance
from migrate.verify.scratch import remove, uninterrupted
from migrate.verify.supervisor import Job, Report
from migrate.verify.workspace import Workspace

Command = str | Sequence[str]
"""A line for the shell, or a program with its arguments."""

Work = Callable[[Path], Iterable[float]]
"""Given the folder of records, works in steps and yields the seconds to rest after each."""

_PROBE = "_tensor_migrate_probe"
_SITECUSTOMIZE = f"""\
import sys

if sys.version_info >= (3, 7):
    sys.dont_write_bytecode = False  # The first process compiles the probe for the others.
    import {_PROBE}.boot

    sys.dont_write_bytecode = True
    {_PROBE}.boot.start(__file__.rpartition("/")[0])
"""
_SETS_PYTHONPATH = re.compile(r"(?<![\w,])(?<!, )(?<!\w\()PYTHONPATH=")
"""An assignment for the shell, as opposed to a keyword argument in `python -c`."""
_MAX_OUTPUT_BYTES = 64 << 20
_MAX_RECORD_BYTES = 512 << 20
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
    meanwhile: Work | None = None,
    variables: Mapping[str, str] | None = None,
    changed: Iterable[Path] = (),
) -> Launched:
    """Run `command` in the copy that `workspace` holds, with a probe that follows `plan`.

    `meanwhile` does its first step, and more while the command runs. `variables` are added to the
    command's environment.
    The files written over the copy, and those at the real paths `changed`, must come from the copy.
    """
    folder = Path(tempfile.mkdtemp(prefix="run-", dir=workspace.scratch))
    stdout, stderr, records = folder / "stdout", folder / "stderr", folder / "records"
    records.mkdir()
    provenance = Provenance(workspace, {*workspace.changed, *changed}, folder)
    common = {
        "root": str(workspace.copy_of(workspace.root)),
        "copies": [list(map(str, pair)) for pair in workspace.copies.items()],
        "records": str(records),
        "stdout": str(stdout),
        "provenance": provenance.plan(),
    }
    site = _install_probe(workspace.scratch, {**common, **plan})
    job = Job(
        arguments=_arguments(workspace, command, site),
        cwd=str(workspace.cwd),
        environment=_environment(workspace, variables or {}, site),
        stdout=str(stdout),
        stderr=str(stderr),
        records=str(records),
        scratch=str(workspace.scratch),
        timeout=timeout,
        max_output_bytes=_MAX_OUTPUT_BYTES,
        max_record_bytes=_MAX_RECORD_BYTES,
    )
    report = _supervise(job, meanwhile)
    problems = (
        *_limits_passed(report, compares_output="lines" not in plan),
        *_make_readable(records, [stdout, stderr]),
        *provenance.problems(),
    )
    launched = Launched(report.status, stdout, stderr, records, problems)
    is_missing = isinstance(command, str) and report.status in _SHELL_COULD_NOT_START
    if report.error or (is_missing and not first_error([stderr, stdout])):
        shown = command if isinstance(command, str) else shlex.join(command)
        raise UserError(f"cannot start `{shown}`: {report.error or launched.tail()}")
    return launched


def _install_probe(scratch: Path, plan: Mapping[str, object]) -> Path:
    """Return a folder that, on `PYTHONPATH`, loads the probe with its plan."""
    site = scratch / "site"
    if not (site / _PROBE).exists():
        shutil.copytree(Path(__file__).with_name("probe"), site / _PROBE)
    (site / "sitecustomize.py").write_text(_SITECUSTOMIZE, encoding="utf-8")
    (site / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    return site


def _environment(workspace: Workspace, variables: Mapping[str, str], site: Path) -> dict[str, str]:
    """The user's variables, aimed at the copy and at an empty folder for temporary files."""
    temporary = workspace.scratch / "scratch-tmp"
    remove(temporary)
    temporary.mkdir(exist_ok=True)
    inherited = {name: workspace.redirect(value) for name, value in os.environ.items()}
    inherited |= variables
    inherited.pop("PYTHONPYCACHEPREFIX", None)
    return inherited | {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(site), inherited.get("PYTHONPATH")])),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PWD": str(workspace.cwd),
        "TMPDIR": str(temporary),
    }


def _arguments(workspace: Workspace, command: Command, site: Path) -> list[str]:
    """The command, aimed at the copy. One that sets `PYTHONPATH` keeps the probe on it."""
    keep = f"PYTHONPATH={shlex.quote(str(site))}{os.pathsep}"
    words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
    return [_SETS_PYTHONPATH.sub(lambda _: keep, workspace.redirect(word)) for word in words]


def _supervise(job: Job, meanwhile: Work | None) -> Report:
    """Run the job. However this ends, the command's processes have ended first."""
    process = subprocess.Popen(
        [sys.executable, "-I", "-S", "-B", supervisor.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(json.dumps(job).encode() + b"\n")
            process.stdin.flush()
        for rest in meanwhile(Path(job.records)) if meanwhile else ():
            if select.select([process.stdout], [], [], rest)[0]:
                break
        answer = process.stdout.read()
    finally:
        with uninterrupted():
            process.communicate()
    if not answer:
        raise UserError(f"the process that ran the command ended with status {process.returncode}")
    return Report(*json.loads(answer))


def _limits_passed(report: Report, compares_output: bool) -> Iterator[str]:
    if report.overflowed:
        yield f"the command filled its {_MAX_RECORD_BYTES >> 20} MiB of records; run less at once"
    if report.clipped and compares_output:
        yield f"the command printed over {_MAX_OUTPUT_BYTES >> 20} MiB, too much to compare"


def _make_readable(records: Path, outputs: Sequence[Path]) -> Iterator[str]:
    """Leave plain files only, since reading a pipe or a device might never end."""
    lost = [] if records.is_dir() and not records.is_symlink() else [records]
    files = [*outputs, *(() if lost else records.iterdir())]
    lost += (p for p in files if p.is_symlink() or not (p.is_file() and os.access(p, os.R_OK)))
    for path in lost:
        remove(path)
    records.mkdir(parents=True, exist_ok=True)
    for path in outputs:
        path.touch()
    if lost:
        yield f"the probe's records are damaged: the command removed or replaced {lost[0].name!r}"
