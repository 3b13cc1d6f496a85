"""The command's reports, and what `--verify` makes of values that differ by design."""

import sys

import pytest

from tests import projects
from tests.commands import invoke, report

PROJECT = """
    # file: lib.py
    import numpy as np

    class Variable:
        def __init__(self, data):
            self.data = data

    def unwrap(value):
        return value.data if isinstance(value, Variable) else value

    def legacy(x):
        return x + 1

    def native(x):
        return {native}

    def make():
        def call(name, *args):
            args = [unwrap(each) for each in args]
            result = {{"legacy": legacy, "native": native}}[name](*args)
            return Variable(unwrap(result))

        return call
    # file: main.py
    import numpy as np
    from lib import Variable, make

    for name in ("legacy", "native"):
        make()(name, Variable(np.arange(3.0)))
"""
COMMAND = ["move-unwrap", "unwrap", "--from", "call", "--to", "legacy"]
NOTE = "`lib.native` now receives unconverted values from `make.call`."


@pytest.fixture(autouse=True)
def _in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_other_callees_are_named_and_may_see_other_values(tmp_path):
    projects.write(tmp_path, PROJECT.format(native="x"))
    result = invoke(*COMMAND, "--verify", f"{sys.executable} main.py")
    assert result.exit_code == 0, result.output
    assert f"Note: {NOTE}" in result.stdout
    assert "x = unwrap(x)" in (tmp_path / "lib.py").read_text()


def test_a_callee_that_needed_the_conversion_fails_verification(tmp_path):
    projects.write(tmp_path, PROJECT.format(native="np.ones(2) * isinstance(x, np.ndarray)"))
    before = projects.snapshot(tmp_path)
    status, found = report(*COMMAND, "--verify", f"{sys.executable} main.py")
    assert status == 1
    assert NOTE in found["notes"]
    assert "of make.call" in str(found["verification"])
    assert projects.snapshot(tmp_path) == before
