"""Sites that look like any other code: what is found with and without `--written-for`."""

import pytest

from codemods.packs.inputs import program
from codemods.packs.numpy.silent.displays import uneven
from codemods.registry import declarations
from tests import projects
from tests.commands import report

OLD = "--written-for", "numpy=1.19", "--written-for", "torch=1.0"
RULES = [each for each in declarations() if each.evidence]


def lines(folder, rule, *options):
    found = report("check", folder, "--no-cache", "--select", rule, *options)[1]["findings"]
    return [(each["path"].rpartition("/")[2], each["line"], each["column"]) for each in found]


@pytest.mark.parametrize("rule", RULES, ids=lambda each: each.name)
def test_a_rule_finds_all_its_examples_without_the_old_release(rule, tmp_path):
    for number, example in enumerate(rule.examples):
        (tmp_path / f"example{number}.py").write_text(program(rule.pack, example.code))
    assert lines(tmp_path, rule.name) == lines(tmp_path, rule.name, *OLD) != []


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("numpy/array-to-scalar", "def f():\n    a = np.ones(1)\n    b = a * 2\n    int(b)"),
        ("numpy/array-to-scalar", "A = np.ones(\n    (1, 1),\n    float,\n)\ndef f():\n    int(A)"),
        ("numpy/integer-overflow", "kind = 'u1'\ndef f():\n    np.array([\n300,\n], kind)"),
        ("numpy/ragged-array", "def f():\n    rows = [[1],\n [2, 3]]\n    np.array(rows)"),
        ("torch/uint8-mask", "def f(x: torch.Tensor, m: torch.ByteTensor):\n    x[m]"),
        (
            "torch/uint8-mask",
            "class A:\n    def f(self, x):\n        x.masked_fill(self.m, 0)\n"
            "    def __init__(self):\n        self.m = torch.ones(2).byte()",
        ),
    ],
)
def test_a_sign_reaches_a_site_through_variables(rule, code, tmp_path):
    (tmp_path / "case.py").write_text(f"import numpy as np, torch\n{code}\n")
    assert len(lines(tmp_path, rule)) == 1


def test_only_old_code_is_followed_into_other_files(tmp_path):
    projects.write(
        tmp_path,
        """
        # file: maker.py
        import numpy
        def make(size):
            return numpy.zeros(size + 0).reshape(-1)
        # file: user.py
        import numpy, maker
        float(maker.make(1))
        """,
    )
    assert lines(tmp_path, "numpy/array-to-scalar") == []
    assert lines(tmp_path, "numpy/array-to-scalar", *OLD) == [("user.py", 2, 1)]


@pytest.mark.parametrize(
    ("display", "is_uneven"),
    [
        ("[[1, 2], [3, 4,],]", False),
        ("[[f(1, 2), 3], (g(), ']')]", False),
        ("[[[1], [2]], [[3], [4]]]", False),
        ("[[1, 2], [3]]", True),
        ("[[1], []]", True),
        ("[[1], 2]", True),
        ("[[[1], [2]], [[3]]]", True),
        ("[[[1], [2]], [[3], [4, f(5)]]]", True),
        ("[np.zeros(2), np.zeros(3)]", True),
    ],
)
def test_uneven_displays(display, is_uneven):
    assert list(uneven(f"x = {display}\n")) == [4] * is_uneven


def test_a_library_that_comes_through_another_file(tmp_path):
    (tmp_path / "compat.py").write_text("import numpy as backend\n")
    (tmp_path / "user.py").write_text("from compat import backend as np\nnp.array([[1], [2, 3]])\n")
    assert lines(tmp_path, "numpy/ragged-array") == [("user.py", 2, 1)]
