"""What a fresh process imports, and what it needs of the system."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import migrate

OLD, NEW = "import numpy\nnumpy.product(x)\n", "import numpy\nnumpy.prod(x)\n"
LIST_MODULES = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
WITHOUT_POSIX = """
import errno, os, signal, subprocess, sys, types

sys.modules.update(fcntl=None, resource=None)
for name in "fchmod fchown fork getuid killpg sched_getaffinity O_DIRECTORY O_NOFOLLOW".split():
    vars(os).pop(name, None)
del signal.SIGKILL, signal.SIGHUP

def lock(descriptor, mode, size, tries=[]):
    tries.append(descriptor)
    if len(tries) == 1:
        raise OSError(errno.EDEADLOCK, "another run has it")
    print("locked", file=sys.stderr)

from migrate.transaction import locking
locking.sys = types.SimpleNamespace(platform="win32")
sys.modules["msvcrt"] = types.SimpleNamespace(locking=lock, LK_LOCK=1)
"""
SLOW = (
    "codemods.api",
    "codemods.cpp.source",
    "codemods.packs.aten",
    "codemods.packs.cupy",
    "codemods.refactorings.cpp",
    "codemods.refactorings.make_tensor.rule",
    "codemods.refactorings.requests",
    "importlib.metadata",
    "jinja2",
    "libcst",
    "migrate.plan",
    "migrate.verify.verdict",
    "numpy",
    "packaging",
    "pathspec",
    "pydantic",
    "torch",
    "tree_sitter",
)


@pytest.fixture
def start(tmp_path):
    def start(prelude, *arguments):
        code = f"{prelude}\nfrom migrate.cli import main\nmain()"
        env = {**os.environ, "PYTHONPATH": str(Path(migrate.__file__).parents[1])}
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return start


def test_help_imports_no_command(start):
    done = start(LIST_MODULES, "--help")
    assert "move-method" in done.stdout
    assert {*done.stderr.split()} & {*SLOW, "codemods.registry", "migrate.engine"} == set()


def test_a_check_of_a_clean_file_imports_nothing_slow(start, tmp_path):
    (tmp_path / "a.py").write_text("import numpy as np\nimport torch\ntorch.relu(np.ones(3))\n")
    (tmp_path / ".gitignore").write_text("*.so\nbuild/\n")
    (tmp_path / "requirements.txt").write_text("requests>=2\n")
    done = start(LIST_MODULES, "check", ".", "--force-exclude", "--format", "text")
    assert done.stdout == "Nothing to migrate.\n"
    assert {*done.stderr.split()} & {*SLOW} == set()


def test_a_finding_imports_only_its_own_pack(start, tmp_path):
    (tmp_path / "a.py").write_text(OLD + "getattr(numpy, 'float_')\n")
    done = start(LIST_MODULES, "check", "--select", "numpy")
    assert "numpy/getattr" in done.stdout
    others = {"codemods.packs.torch", "codemods.packs.numpy.text_io"}
    assert {*done.stderr.split()} & {*SLOW, *others} == set()


def test_all_but_verification_works_without_posix(start, tmp_path):
    file = tmp_path / "a.py"
    file.write_text(OLD)
    file.chmod(0o640)
    assert "numpy/product" in start(WITHOUT_POSIX, "check").stdout
    refused = start(WITHOUT_POSIX, "run", "--verify", "python a.py")
    assert (refused.returncode, file.read_text()) == (2, OLD)
    assert refused.stderr.startswith("error: verification needs a POSIX system")
    for command, text in ("run", NEW), ("undo", OLD):
        done = start(WITHOUT_POSIX, command)
        assert (done.returncode, file.read_text()) == (0, text), done.stderr
        assert "locked" in done.stderr
        assert file.stat().st_mode & 0o777 == 0o640
