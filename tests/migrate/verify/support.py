"""Builds small trees and verifies them."""

import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from migrate.verify.settings import VerifySettings
from migrate.verify.trees import verify_trees

FIXTURES = Path(__file__).parents[3] / "fixtures" / "verify"
CLIENT = [sys.executable, "client.py"]
VERIFY = [sys.executable, "-m", "migrate", "verify"]


def verify(folder, *arguments):
    return subprocess.run([*VERIFY, *arguments], cwd=folder, capture_output=True, text=True)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"))
    return folder


def migrated(tmp_path, file=None, old="", new=""):
    """A copy of the rightly migrated library, with one mistake if `file` is given."""
    after = shutil.copytree(FIXTURES / "after", tmp_path / "after")
    if file:
        text = (after / file).read_text()
        assert text.count(old) == 1
        (after / file).write_text(text.replace(old, new))
    return after


def verify_library(after, command=CLIENT, **settings):
    return verify_trees(str(FIXTURES / "before"), after, command, VerifySettings(**settings))


def verify_edit(tmp_path, files, old, new, command=CLIENT, **settings):
    """Verify the change of `old` to `new` in `files`, which may be the text of one client."""
    files = {"client.py": files} if isinstance(files, str) else files
    assert any(old in text for text in files.values())
    before = write(tmp_path / "before", files)
    after = write(tmp_path / "after", {n: text.replace(old, new) for n, text in files.items()})
    return verify_trees(str(before), after, command, VerifySettings(**settings))


def first(verdict):
    """The aspect and place of the first difference."""
    assert verdict.outcome == "differs", verdict
    return verdict.differences[0].aspect, str(verdict.differences[0].location)


def listed(verdict):
    """The place, function and aspect of each difference."""
    assert verdict.outcome == "differs", verdict
    return [(str(each.location), each.function, each.aspect) for each in verdict.differences]


def contents(folder):
    paths = (path for path in folder.rglob("*") if ".tensor-migrate" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}
