"""`--before-python` and `--backend`."""

import json
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from reference_runtime import torch
from tests.migrate.verify.support import verify, write

# Under NumPy 1, the result of `np.sqrt(2)` promoted as Python's floats do.
OLD_NUMPY = "import numpy; numpy.sqrt = lambda x: x**0.5; numpy.set_printoptions(legacy='1.25')"
LIB = """
    import numpy as np

    def local(x):
        y = x * np.sqrt(2)
        return len(y)

    def returned(x):
        return x * np.sqrt(2)

    def innocent(x):
        y = x + 1
        return y

    class Model:
        def __init__(self, x):
            self.scaled = x * np.sqrt(2)
            self.shifted = x + 1
"""
START = "import lib, numpy as np\nx = np.ones(3, np.float32)\nprint([x[0], x[0] > 0])\n"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """An environment with our packages, in which NumPy acts as it used to."""
    folder = tmp_path_factory.mktemp("old")
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "old.pth").write_text(f"{sysconfig.get_path('purelib')}\n{OLD_NUMPY}\n")
    return folder


def compare(folder, python, *command):
    """The exit status and the report."""
    done = verify(folder, "--format", "json", "--before-python", python, "--", *command)
    return done.returncode, json.loads(done.stdout)


def test_each_promotion_is_found_once_where_it_starts(tmp_path, old):
    uses = "lib.local(x)\nlib.innocent(lib.returned(x))\nlib.Model(x)\nlib.innocent(x * np.sqrt(2))"
    write(tmp_path, {"lib.py": LIB, "client.py": START + uses})
    status, found = compare(tmp_path, old, sys.executable, "client.py")
    assert status == 1
    assert [(each["path"], each["line"], each["function"]) for each in found["findings"]] == [
        ("lib.py", 4, "local"),
        ("lib.py", 8, "returned"),
        ("lib.py", 16, "Model.__init__"),
        ("client.py", 7, None),
    ]
    assert all("float32 became float64" in each["message"] for each in found["findings"])


def test_spellings_and_discarded_values_are_no_difference(tmp_path, old):
    write(tmp_path, {"lib.py": LIB, "client.py": START + "_ = x * np.sqrt(2)\nlib.innocent(x)"})
    status, found = compare(tmp_path, old / "bin" / "python", sys.executable, "client.py")
    assert status == 0, found


@pytest.mark.parametrize(
    ("python", "command", "cause"),
    [
        ("nowhere", ["true"], "does not exist"),
        ("lib", ["true"], "is no interpreter"),
        (".", [Path(sysconfig.get_path("scripts"), "pytest")], "has no command `pytest`"),
        (".", [sys.executable, "-m", "absent"], "has no module `absent`"),
    ],
)
def test_an_unfit_environment_is_an_error(tmp_path, old, python, command, cause):
    status, found = compare(tmp_path, old / python, *command)
    assert status == 2
    assert cause in found["errors"][0]["message"]


def test_a_python_that_is_too_old_is_an_error(tmp_path):
    write(tmp_path, {"python": """#!/bin/sh\necho '["python", "", "", [3, 6, 9]]'"""})
    (tmp_path / "python").chmod(0o755)
    assert "3.7 or newer" in compare(tmp_path, tmp_path, "true")[1]["errors"][0]["message"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_cupy_without_a_gpu_is_an_error(tmp_path):
    done = verify(tmp_path, "--reference", "mylib", "--backend", "cupy", "--", "true")
    assert done.returncode == 2
    assert "--backend cupy: cannot use device 'cuda'" in done.stderr
