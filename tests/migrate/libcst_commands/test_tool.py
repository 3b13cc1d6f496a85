"""The commands under LibCST's own tool. The results are run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from libcst import parse_module, tool
from libcst.codemod import CodemodContext

import migrate
from migrate.libcst_commands.refactor import RemoveFlagCommand
from migrate.libcst_commands.upgrade import UpgradeCommand
from tests.projects import output, snapshot, write

CONFIG = "modules: [migrate.libcst_commands]\nformatter: []\nblacklist_patterns: ['.*/kept.py']\n"
LIBRARY = """
# file: lib.py
def unwrap(x): return x[0]
def double(x):
    return 2 * x
def call(x):
    return double(unwrap(x))
def size(x, legacy=False):
    return -1 if legacy else x

class Impl:
    def __init__(self, n):
        self.n = n

    def grow(self):
        return self.n + 1

    @staticmethod
    def zero():
        return 0

class Tensor:
    def __init__(self, impl: Impl):
        self._impl = impl
# file: main.py
from lib import Impl, Tensor, call, size
try:
    print(Tensor(Impl(1))._impl.grow(), call([4]), size(3, legacy=False))
except OSError :
    pass
"""
USE = "from lib import Impl, Tensor\nprint(Tensor(Impl(5))._impl.grow())\n"
RENAME = "refactor.RenameMethodCommand --method Impl.grow --to enlarge"


@pytest.fixture
def project(tmp_path, monkeypatch):
    write(tmp_path, LIBRARY)
    (tmp_path / ".libcst.codemod.yaml").write_text(CONFIG)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def codemod(command):
    try:
        return tool.main("tool", ["codemod", *command.split(), ".", "-j1", "--no-format"])
    except SystemExit as stop:
        return stop.code


def in_workers(*arguments):
    command = [sys.executable, "-B", "-m", "libcst.tool", "codemod", *arguments, ".", "-j2"]
    env = {**os.environ, "PYTHONPATH": str(Path(migrate.__file__).parents[1])}
    done = subprocess.run([*command, "--no-format"], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


def test_a_move_reaches_the_files_of_every_worker(project):
    for number in range(6):
        (project / f"use{number}.py").write_text(USE)
    in_workers("refactor.MoveMethodCommand", "--method", "Impl.grow", "--to", "Tensor")
    assert "_impl.grow" not in "".join(snapshot(project).values())
    assert (output(project), output(project, "use5.py")) == ("2 8 3\n", "6\n")


def test_an_upgrade_keeps_other_bytes_and_warns_of_manual_work(project):
    old = (
        "import numpy as np\ntry:\n    print(np.product([2, 3]))\nexcept OSError :\n    np.who()\n"
    )
    for number in range(6):
        (project / f"use{number}.py").write_text(old)
    before = snapshot(project)
    printed = in_workers("-x", "migrate.libcst_commands.upgrade.UpgradeCommand", "--select=numpy")
    assert snapshot(project) == {k: v.replace("product", "prod") for k, v in before.items()}
    assert output(project, "use5.py") == "6\n"
    assert "WARNING: use5.py:5:5: numpy/who [manual]" in printed


@pytest.mark.parametrize(
    ("command", "gone"),
    [
        (RENAME, "grow"),
        ("refactor.RemoveFlagCommand --flag size.legacy=False", "legacy"),
        ("refactor.MoveUnwrapCommand --function unwrap --from call --to double", "(unwrap(x))"),
    ],
)
def test_refactorings_keep_the_behaviour(project, command, gone):
    assert codemod(command) == 0
    assert gone not in "".join(snapshot(project).values())
    assert output(project) == "2 8 3\n"


def test_a_diff_writes_nothing(project, capsys):
    before = snapshot(project)
    assert codemod(f"{RENAME} -u 1") == 0
    assert snapshot(project) == before
    assert "+    def enlarge(self):" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "text", "command", "status", "reason"),
    [
        ("kept.py", USE, RENAME, 1, "blacklist_patterns"),
        ("made.py", "# @" + "generated\n" + USE, RENAME, 1, "--include-generated"),
        ("lib.pyi", "class Impl:\n    def grow(self): ...\n", RENAME, 1, "--include-stubs"),
        ("other.py", USE + "class B(Impl):\n    def enlarge(self): ...\n", RENAME, 1, "[blocks]"),
        ("broken.py", USE + "(", RENAME, 2, "broken.py"),
        ("a.py", "", "refactor.MoveMethodCommand --method Impl.zero --to new", 1, "existing"),
        ("a.py", "", "upgrade.UpgradeCommand --select nunpy", 2, "numpy"),
    ],
)
def test_nothing_is_applied_in_part(project, capsys, name, text, command, status, reason):
    (project / name).write_text(text)
    before = snapshot(project)
    assert codemod(command) == status
    assert reason in capsys.readouterr().err
    assert snapshot(project) == before


def test_make_tensor_comes_with_its_helper(project):
    write(
        project,
        """
        # file: lib.py
        def make_intrusive(cls, *args):
            return cls(*args)
        class TensorImpl:
            def __init__(self, n):
                self.n = n
        class Tensor:
            def __init__(self, impl):
                self.impl = impl
        # file: main.py
        from lib import Tensor, TensorImpl, make_intrusive
        print(Tensor(make_intrusive(TensorImpl, 7)).impl.n)
        """,
    )
    assert codemod("upgrade.MakeTensorCommand") == 0
    assert "make_tensor(TensorImpl, 7)" in snapshot(project)["main.py"]
    assert output(project) == "7\n"


def test_a_lone_module_can_be_upgraded_but_not_refactored():
    tree = parse_module("import numpy\nnumpy.product(x)\n")
    new = UpgradeCommand(CodemodContext(), select="numpy").transform_module(tree)
    assert new.code == "import numpy\nnumpy.prod(x)\n"
    with pytest.raises(migrate.MigrateError, match="every use"):
        RemoveFlagCommand(CodemodContext(), flag="f.x=1").transform_module(tree)


def test_only_the_commands_are_listed(project, capsys):
    tool.main("tool", ["list"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [
        "refactor.MoveMethodCommand",
        "refactor.MoveUnwrapCommand",
        "refactor.RemoveFlagCommand",
        "refactor.RenameMethodCommand",
        "upgrade.MakeTensorCommand",
        "upgrade.UpgradeCommand",
    ]
