import shlex
import sys

import pytest

from migrate.errors import UserError
from tests import projects
from tests.commands import invoke
from tests.migrate.plan.helpers import (
    PRINTED,
    git,
    move,
    plan,
    rename,
    start_repository,
    states,
    subjects,
)

COMMIT = "apply", "plan.toml", "--commit"


def hook(root, script):
    path = root / ".git/hooks/pre-commit"
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_each_commit_tells_how_to_make_it_again(root):
    start_repository()
    message = "Say `$(touch oops)`\n\n# And why."
    steps = move("Impl.doubled"), {"select": "numpy"}, rename("Impl.plus", "add", message=message)
    plan(*steps, verify=f"{sys.executable} main.py")
    assert states(*COMMIT) == (0, ["committed", "done", "committed"])
    assert subjects() == ["Move Impl.doubled to Handle", "Say `$(touch oops)`"]
    assert git("status", "--porcelain") == "?? plan.toml\n"
    assert states(*COMMIT) == (0, ["done"] * 3)

    body, after = git("log", "-1", "--format=%b"), projects.snapshot(root)
    assert all(each in body for each in ("# And why.\n", "  lib/core.py\n", "\nVerified: "))
    git("reset", "--hard", "HEAD~")
    invoke(*shlex.split(body.partition("Command: tensor-migrate")[2].splitlines()[0]))
    assert projects.snapshot(root) == after


def test_a_failing_hook_leaves_the_last_good_step(root):
    plan(move("Impl.doubled"), move("Impl.unit", "lib.extra.units"), move("Impl.plus"))
    start_repository()
    veto = hook(root, "test ! -d lib/extra || { echo >>main.py; echo 'no extras'; exit 1; }")
    result = invoke(*COMMIT)
    assert result.exit_code == 2
    assert "step 2: git commit failed: no extras" in result.stderr
    assert "Stopped at step 2 (error). Committed: step 1. Not run: step 3." in result.stdout
    assert (git("status", "--porcelain"), (root / "lib/extra").exists()) == ("", False)
    veto.unlink()
    assert states(*COMMIT) == (0, ["done", "committed", "committed"])
    assert projects.output(root) == PRINTED


def test_what_a_hook_leaves_behind_is_not_committed(root):
    plan(move("Impl.doubled"), move("Impl.plus"), move("Impl.unit", "lib.units"))
    start_repository()
    hook(root, "test ! -e log || echo '# Mine.' >>main.py; touch log")
    assert states(*COMMIT) == (2, ["committed", "committed", "error"])
    assert git("status", "--porcelain") == " M main.py\n?? log\n"


def test_a_step_that_changes_an_ignored_file_is_taken_back(root):
    plan(move("Impl.doubled"))
    (root / ".gitignore").write_text("main.py\n")
    (root / "tensor-migrate.toml").write_text("respect-gitignore = false\n")
    start_repository()
    before = projects.snapshot(root)
    assert states(*COMMIT) == (2, ["error"])
    assert (git("status", "--porcelain"), projects.snapshot(root)) == ("", before)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda root: (root / ".git").rename(root / "away"), "needs a git work tree"),
        (lambda root: (root / "lib/__init__.py").write_text("#"), "clean work tree.* lib/__init__"),
        (lambda root: (root / "notes.txt").touch(), "clean work tree.* notes.txt"),
        (lambda root: git("config", "user.name", ""), "set user.name"),
    ],
)
def test_the_repository_is_checked_before_anything_is_written(root, spoil, words):
    plan(move("Impl.doubled"))
    start_repository()
    spoil(root)
    before = projects.snapshot(root)
    with pytest.raises(UserError, match=words):
        invoke(*COMMIT)
    assert projects.snapshot(root) == before
