"""Inputs of the kinds on which `python -m benchmarks.fuzz` once failed."""

import json
from pathlib import Path

import pytest

from migrate.errors import UserError
from tests.commands import invoke, report


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def migrated(name, before, *options):
    Path(name).write_bytes(before.encode())
    assert report("run", "--unsafe-fixes", *options)[1]["errors"] == []
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("torch.qr(a \\\n, False)", 'torch.linalg.qr(a, \\\n mode="complete")'),
        ("torch.qr((a)  # all, too\n)", "torch.linalg.qr((a)  # all, too\n)"),
        ("torch.qr(m[f'{d['k']}'], False)", """torch.linalg.qr(m[f'{d['k']}'], mode="complete")"""),
        ("torch.qr(m[t'{k}'], False)", """torch.linalg.qr(m[t'{k}'], mode="complete")"""),
    ],
)
def test_arguments_keep_their_odd_layout_and_newer_syntax(before, after):
    assert migrated("a.py", f"import torch\nq, r = {before}\n") == f"import torch\nq, r = {after}\n"


def test_an_integer_with_underscores_gets_parentheses_before_a_dot():
    rule = '[[rules]]\nname = "lib/bits"\ncall = "lib.bits(x)"\nrewrite = "x.bit_length()"'
    Path("tensor-migrate.toml").write_text(rule)
    assert "(1_000).bit_length()" in migrated("a.py", "import lib\nlib.bits(1_000)\n")


def test_a_literal_of_the_wrong_type_does_not_fail_the_rule():
    assert "torch.fft.rfftn(x" in migrated("a.py", "import torch\ntorch.rfft(x, [3])\n")


@pytest.mark.parametrize(
    ("name", "code", "suffix"),
    [
        ("a.py", "class A:\n    @staticmethod\n    def make():\n        return 1\n", ""),
        ("a.h", "struct A {\n  static int make() { return 1; }\n};\n", ".h"),
    ],
)
def test_a_destination_that_is_too_long_for_a_file_is_an_error(name, code, suffix):
    Path(name).write_text(code)
    status, result = report("move-method", "A.make", "m" * 300 + suffix)
    assert status == 2
    assert "too long" in result["errors"][0]["message"]


def test_nesting_that_only_the_imports_meet_costs_one_file():
    deep = f"import numpy as np\nf = {'lambda: ' * 400}np\nnp.float\n"
    Path("deep.py").write_text(deep)
    Path("fine.py").write_text("import numpy as np\nnp.NaN\n")
    status, result = report("run")
    assert (status, [each["path"] for each in result["errors"]]) == (2, ["deep.py"])
    assert Path("deep.py").read_text() == deep
    assert Path("fine.py").read_text() == "import numpy as np\nnp.nan\n"


def test_a_baseline_with_an_impossible_path_is_an_error():
    finding = {"path": "\ud800", "rule": "numpy/in1d", "code": "", "count": 1}
    Path("old.json").write_text(json.dumps({"version": 1, "findings": [finding]}))
    with pytest.raises(UserError, match=r"old\.json: finding 1"):
        invoke("check", "--baseline", "old.json")


def test_a_flag_that_is_passed_twice_is_refused():
    Path("a.py").write_text("def f(on=True):\n    return on\n\n\nf(True, on=True)\n")
    status, result = report("remove-flag", "f.on=True", "--unsafe-fixes")
    assert status == 1
    assert "twice" in result["findings"][0]["message"]
