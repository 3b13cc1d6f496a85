"""`--before-python`: the environment that the old side runs in."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from migrate.errors import UserError
from migrate.verify.launch import Launched

_OLDEST = [3, 7]
_SECONDS_TO_ANSWER = 60
_QUESTION = (
    "import json, os, sys, sysconfig; print(json.dumps([sys.executable, "
    "os.path.realpath(sys.prefix), sysconfig.get_path('scripts'), sys.version_info[:3]]))"
)
_NO_MODULE = re.compile(r"No module named '?([\w.]+)'?\s*$")


@dataclass(frozen=True)
class Environment:
    """An interpreter with its installed packages."""

    executable: str
    prefix: str
    scripts: str
    version: list[int]

    def variables(self) -> dict[str, str]:
        """What activating it would set."""
        path = os.pathsep.join([self.scripts, os.environ.get("PATH", os.defpath)])
        return {"PATH": path, "VIRTUAL_ENV": self.prefix}

    def require_modules(self, run: Launched) -> None:
        """Raise if the run ended for want of a package."""
        if run.status and run.stderr.stat().st_size and (found := _NO_MODULE.search(run.tail())):
            raise UserError(f"--before-python: {self.executable} has no module `{found[1]}`")


def find_environment(path: Path) -> Environment:
    """Ask the interpreter at `path`, or that of the environment there, about itself."""
    candidates = [path / name for name in ("bin/python", "bin/python3", "python", "python3")]
    python = next(filter(None, map(shutil.which, [*candidates, path.absolute(), path])), None)
    if python is None:
        cause = "is no interpreter and holds none" if path.exists() else "does not exist"
        raise UserError(f"--before-python: {path} {cause}")
    try:
        answer = subprocess.run(
            [os.path.abspath(python), "-c", _QUESTION],
            cwd=path.absolute().anchor,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_SECONDS_TO_ANSWER,
        )
        environment = Environment(*json.loads(answer.stdout.splitlines()[-1]))
    except (OSError, subprocess.TimeoutExpired, ValueError, IndexError, TypeError):
        raise UserError(f"--before-python: {path} is not a working Python interpreter") from None
    if environment.version < _OLDEST:
        release = ".".join(map(str, environment.version))
        raise UserError(f"--before-python: {path} is Python {release}; 3.7 or newer is needed")
    return environment
