"""Runs a command in a copy in which `pkg.core.SIDE` says "copy", where the original differs."""

import os
import venv
from contextlib import contextmanager

from migrate.verify.launch import launch
from migrate.verify.scratch import scratch_folder
from migrate.verify.workspace import Version, Workspace
from tests.migrate.verify.support import contents, write

PACKAGE = {"src/pkg/__init__.py": "", "src/pkg/core.py": "SIDE = 'original'\n"}
SHOW = "import pkg.core; print(pkg.core.SIDE)"
LINES = {"lines": {"files": [], "sites": ""}}


def project(tmp_path, files=()):
    return write(tmp_path / "project", PACKAGE | dict(files))


def bare_environment(folder):
    """The Python and the site-packages of a new environment that has no packages."""
    venv.create(folder, symlinks=os.name == "posix")
    return str(folder / "bin" / "python"), next(folder.glob("lib/python*/site-packages"))


@contextmanager
def launched(root, command, plan=LINES, timeout=60, changed="src/pkg/core.py", **options):
    """The run, after which the original must be as it was."""
    before = contents(root)
    with scratch_folder() as scratch:
        workspace = Workspace(scratch, root, root)
        workspace.lay_out(Version(root, {root / changed: b"SIDE = 'copy'\n"}))
        yield launch(workspace, command, plan, timeout, **options)
    assert not scratch.exists()
    assert contents(root) == before


def printed(root, command, **options):
    """The words that a trusted and successful run printed."""
    with launched(root, command, **options) as run:
        assert (run.status, run.problems) == (0, ()), run.tail()
        return run.stdout.read_text().split()


def problems(root, command, **options):
    with launched(root, command, **options) as run:
        return "\n".join(run.problems)
