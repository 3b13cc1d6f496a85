"""Run an example in a process of its own, which can import from the current folder."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Rule
from migrate.own_rules.trials import driver
from migrate.results import Result
from migrate.verify.lines.run import LineChecker
from migrate.verify.lines.verdict import LineChecks


@dataclass(frozen=True)
class Run:
    """What one side of an example did."""

    lines: Sequence[int] = ()
    value: driver.Described | None = None
    """That of its last expression, unless it is None or cannot be compared."""
    error: str | None = None


def run(code: str, timeout: float) -> Run:
    """Run a program in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        file, record = Path(folder, "example.py"), Path(folder, "record.json")
        file.write_bytes(code.encode())
        try:
            process = subprocess.run(
                [sys.executable, "-B", "-P", driver.__file__, file, record],
                cwd=folder,
                env={**os.environ, "PYTHONPATH": _import_path()},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=timeout,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return Run(error=f"it ran for more than {timeout} s")
        if not record.exists():
            return Run(error=f"its process ended with status {process.returncode}")
        return Run(**json.loads(record.read_bytes()))


def check_lines(
    codebase: Codebase, rules: Sequence[Rule], result: Result, timeout: float
) -> LineChecks:
    """Run the codebase's one file after the change, and compare each site with its old form."""
    (file,) = codebase.paths
    python = shlex.join([sys.executable, file.name])
    command = (
        f"cd {shlex.quote(str(file.parent))} && PYTHONPATH={shlex.quote(_import_path())} {python}"
    )
    named = {rule.name: rule for rule in rules}
    checker = LineChecker(codebase, named, {}, command, timeout, "numpy", compares_discarded=True)
    return checker.check(result, {})


def _import_path() -> str:
    inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return os.pathsep.join(map(os.path.abspath, [".", "src", *inherited]))
