"""`undo` and recovery, as the commands show them."""

import subprocess

import pytest
from libcst import tool
from typer.testing import CliRunner

from migrate import rewrite_tree
from migrate.cli import app
from tests.migrate.transaction.support import OLD, is_killed, prepared, replacing, tree

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
SITE = "import numpy as np\nn = np.product([2, 3])\n"


def invoke(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False)


def test_undo_restores_once(root):
    assert invoke("undo").stdout == "Nothing to undo.\n"
    assert not (root / ".tensor-migrate").exists()
    prepared(root)()
    (root / "a.py").chmod(0o600)
    assert invoke("undo").stdout == "Restored a.py\nRemoved sub/c.py\nRestored b.py\n"
    assert invoke("undo").stdout == "Nothing to undo.\n"
    assert tree(root) == OLD


def test_undo_declines_for_edited_files(root):
    prepared(root)()
    (root / "sub/c.py").write_text("mine")
    (root / "b.py").unlink()
    before, done = tree(root), invoke("undo")
    assert (done.exit_code, tree(root)) == (1, before)
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["sub/c.py", "b.py", "Nothing"]


@pytest.mark.parametrize("command", ["check", "undo"])
def test_the_next_command_recovers(root, command):
    assert is_killed(prepared(root), replacing("b.py"))
    assert "an interrupted write was rolled back" in invoke(command).stderr
    assert tree(root) == OLD


def test_a_write_of_the_api_is_undone(root):
    (root / "m.py").write_text(SITE)
    assert rewrite_tree("m.py", write=True).written
    assert (invoke("undo").exit_code, (root / "m.py").read_text()) == (0, SITE)


def test_a_commit_is_left_to_git(root):
    def git(command):
        return subprocess.check_output(["git", *command.split()], text=True).strip()

    (root / "m.py").write_text(SITE)
    (root / "plan.toml").write_text('[[step]]\nselect = "numpy"\n')
    for each in ("init", "config user.name t", "config user.email t@t", "add .", "commit -m t"):
        git(each)
    assert invoke("apply", "plan.toml", "m.py", "--commit").exit_code == 0
    done = invoke("undo")
    assert (done.exit_code, git("status --porcelain")) == (1, "")
    assert git("rev-parse HEAD") in done.stdout


def test_a_libcst_command_is_formatted_and_undone(root):
    (root / "m.py").write_text(SITE)
    config = "modules: [migrate.libcst_commands]\nformatter: [sed, s/3/4/]\n"
    (root / ".libcst.codemod.yaml").write_text(config)
    command = "codemod upgrade.UpgradeCommand --select numpy m.py -j1"
    assert tool.main("tool", command.split()) == 0
    assert "np.prod([2, 4])" in (root / "m.py").read_text()
    assert (invoke("undo").exit_code, (root / "m.py").read_text()) == (0, SITE)
