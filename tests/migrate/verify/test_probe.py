"""The program cannot tell that the probe is there."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.migrate.verify.support import migrated, verify_edit, verify_library, write

LIFETIMES = """
    import os, weakref

    class Tensor:
        def __init__(self):
            self.data = [1.0]

        @property
        def lazy(self):
            os._exit(9)

    def alive(reference):
        return reference() is not None

    def make(seen):
        t = Tensor()
        seen.append(weakref.ref(t))
        return t

    def main(n=1):
        seen = []
        make(seen); assert not alive(seen[0])
        t = make(seen)
        del t; assert not alive(seen[1])
        return n + n

    main()
"""


def oldest_python():
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for path in [*pyenv.glob("versions/3.7.*/bin/python"), shutil.which("python3.7")]:
        if path and subprocess.run([path, "-c", ""], capture_output=True).returncode == 0:
            return str(path)
    return pytest.skip("needs Python 3.7")


def test_lifetimes_and_properties_are_left_alone(tmp_path):
    verdict = verify_edit(tmp_path, LIFETIMES, "n + n", "2 * n")
    assert verdict.passed, verdict


def test_python_3_7(tmp_path):
    command = [oldest_python(), "client.py"]
    assert verify_edit(tmp_path / "lifetimes", LIFETIMES, "n + n", "2 * n", command).passed
    assert verify_library(migrated(tmp_path), command).passed


def test_the_users_sitecustomize_still_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "site", {"sitecustomize.py": "N = 1"})))
    client = "from sitecustomize import N\nx = N + N\n"
    assert verify_edit(tmp_path, client, "N + N", "2 * N", [sys.executable, "client.py"]).passed
