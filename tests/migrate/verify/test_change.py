"""`--verify` works on copies, with the commands that people type."""

import py_compile
import sys

import pytest

from migrate.errors import UserError
from migrate.verify.change import verify_change
from migrate.verify.settings import VerifySettings
from tests.migrate.verify.support import contents, first, write

LIB = (
    "class Tensor:\n    pass\n\ndef make():\n    t = Tensor()\n    t.data = [1 + 1]\n    return t\n"
)
CLIENT = "import lib\nlib.make()\nopen('litter', 'w').close()\n"


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = write(tmp_path / "my project", {"src/lib.py": LIB, "tools/client.py": CLIENT})
    monkeypatch.chdir(root / "tools")
    return root


def check(root, file, expression, command):
    changes = {file: LIB.replace("1 + 1", expression).encode()}
    return verify_change(
        root, changes, command.replace("PY ", f"{sys.executable} "), VerifySettings()
    )


@pytest.mark.parametrize(
    "command",
    ["PYTHONPATH=../src PY client.py", "cd .. && PYTHONPATH='{0}/src' PY '{0}/tools/client.py'"],
)
def test_shell_lines_run_in_the_copy(root, command):
    file = root / "src/lib.py"
    py_compile.compile(file, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    untouched = contents(root)
    assert check(root, file, "2 * 1", command.format(root)).passed
    assert first(check(root, file, "3 * 1", command.format(root))) == ("values", "src/lib.py:6")
    assert contents(root) == untouched


def test_a_file_outside_the_root(root):
    verdict = check(root / "tools", root / "src/lib.py", "3", "PYTHONPATH=../src PY client.py")
    assert first(verdict) == ("values", "../src/lib.py:6")
    assert (root / "src/lib.py").read_text() == LIB


def test_a_command_that_cannot_start(root):
    with pytest.raises(UserError, match="cannot start"):
        check(root, root / "src/lib.py", "2", "no-such-program")
