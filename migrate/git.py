"""Run git, without a shell."""

import os
import subprocess
from pathlib import Path

from migrate.errors import UserError


def git(folder: Path, *arguments: str, index: Path | None = None, stdin: str = "") -> str:
    """What the command prints. `index` takes the place of the repository's index."""
    environment = {**os.environ, "GIT_INDEX_FILE": str(index)} if index else None
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=environment,
            input=stdin.encode(errors="surrogateescape"),
            capture_output=True,
        )
    except OSError as error:
        raise UserError(f"cannot run git: {error.strerror}") from error
    if done.returncode:
        output = os.fsdecode(done.stderr or done.stdout).strip() or f"status {done.returncode}"
        raise UserError(f"git {arguments[0]} failed: {output}")
    return os.fsdecode(done.stdout)
