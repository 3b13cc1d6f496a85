"""Programs print the same before and after their own library's rules are applied."""

import subprocess
import sys

import pytest

from tests.commands import report

LIBRARY = """
def minus(b, a=10): return a - b
def sub(a, b): return a - b
def twice(x): return 2 * x
"""
RULES = """
[[rules]]
name = "lib/minus"
call = "lib.minus(b, a=10)"
rewrite = "lib.sub(a, b)"
[[rules]]
name = "lib/twice"
call = "lib.twice(x)"
rewrite = "2 * x"
"""


def output(folder):
    return subprocess.check_output([sys.executable, "-B", "main.py"], cwd=folder)


@pytest.mark.parametrize(
    "expression",
    [
        "lib.minus(say(1), say(2))",
        "lib.minus(a=say(1), b=say(2))",
        "minus(minus(say(1)), 3)",
        "minus(y := 4, a=y)",
        "lib.twice(1 + say(2)) ** 2",
        "lib.twice(1 +  # one\n 2)",
        "f'{lib.twice(3)=}'",
    ],
)
def test_results_and_side_effects_keep_their_order(expression, tmp_path):
    (tmp_path / "lib.py").write_text(LIBRARY)
    (tmp_path / "tensor-migrate.toml").write_text(RULES)
    (tmp_path / "main.py").write_text(
        "import lib\nfrom lib import minus\n"
        f"def say(x): return print(x) or x\nprint({expression})\n"
    )
    before = output(tmp_path)
    assert report("run", tmp_path)[0] == 0
    (tmp_path / "lib.py").write_text("def sub(a, b): return a - b\n")
    assert output(tmp_path) == before


def test_importers_of_an_old_name_keep_working(tmp_path):
    (tmp_path / "compat.py").write_text("from numpy import product\nimport numpy as np\nnp.int\n")
    (tmp_path / "main.py").write_text("from compat import np, product\nprint(product([2, 5]))\n")
    assert report("run", tmp_path / "compat.py")[0] == 0
    assert output(tmp_path).strip() == b"10"
